"""A Sudoku's trees, counted by compiled loops."""
