"""Keeps a program from changing the user's files, and from opening a window or a connection."""
