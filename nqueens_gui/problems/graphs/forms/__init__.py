"""The forms in which people have graphs. Each reader gives None for text that is not in its form."""
