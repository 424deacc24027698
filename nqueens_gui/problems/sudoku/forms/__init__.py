"""Sudokus as text, read and written."""
