"""The commands that only queens have."""
