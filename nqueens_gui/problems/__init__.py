"""The problems, a folder each."""
