"""What happens: the space, the modes, positions and the generator. Standard library only."""
