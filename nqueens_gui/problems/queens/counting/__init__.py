"""Sizes of the queens' subtrees, by compiled loops and formulas."""
