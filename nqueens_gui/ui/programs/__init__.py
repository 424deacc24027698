"""A user's program in the window: opening it, running it again, and the strip that speaks of it."""
