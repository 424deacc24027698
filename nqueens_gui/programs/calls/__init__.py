"""The calls of any recursive program as a tree, with its variables at each call and return. No Qt."""
