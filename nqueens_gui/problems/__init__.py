"""The problems, a folder each. The method reaches them only through the registry."""
