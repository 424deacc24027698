"""Map colouring: no two neighbours may have the same colour."""
