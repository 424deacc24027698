"""How it looks: theme, words, layout, and painters that take any QPainter. No widgets."""
