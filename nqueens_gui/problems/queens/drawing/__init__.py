"""The chessboard: its grid, its marks and its painter."""
