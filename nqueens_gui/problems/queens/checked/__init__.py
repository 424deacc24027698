"""A user's program or rule once it has been judged: its tree, and what is said of it."""
