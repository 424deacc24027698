"""What colouring and circuits share: graphs and maps, read, written and laid out."""
