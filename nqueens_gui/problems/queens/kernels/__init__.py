"""The loops that count queens, plain and compiled."""
