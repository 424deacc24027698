"""The chessboard."""
