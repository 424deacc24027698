"""Painting a graph or a map."""
