"""Verdicts on a user's own program or rule."""
