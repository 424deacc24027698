"""Widgets, one table of actions, and the window that assembles them."""
