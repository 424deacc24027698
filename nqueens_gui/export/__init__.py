"""Figures, animations and tables, written to files."""
