"""Finds the queens in a program's log, and builds the tree of its search."""
