"""Watches a program from inside: probes are added to its syntax tree, and log what it does."""
