"""A user's own program or rule, in the window."""
