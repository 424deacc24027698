"""The calls of a user's program, in the shape of a problem, so that every view can play them."""
