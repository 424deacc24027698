"""Worksheets and their keys, for a printer with black ink only."""
