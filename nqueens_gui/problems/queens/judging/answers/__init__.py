"""What a program prints and returns, judged with no knowledge of how it searched."""
