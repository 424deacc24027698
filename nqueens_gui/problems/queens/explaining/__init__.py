"""Which way of counting gives a number."""
