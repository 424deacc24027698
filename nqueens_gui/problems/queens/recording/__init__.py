"""Searches that are recorded rather than computed: a user's program or rule. No Qt."""
