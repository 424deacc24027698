"""Practice and code, for queens."""
