"""A knight visits every square once.

Each square holds the number of its move.
"""

ROWS, COLS = 3, 4
JUMPS = [(2, 1), (1, 2), (-1, 2), (-2, 1)]
JUMPS += [(-2, -1), (-1, -2), (1, -2), (2, -1)]
board = [[0] * COLS for _ in range(ROWS)]


def is_free(r, c):
    is_inside = 0 <= r < ROWS and 0 <= c < COLS
    return is_inside and board[r][c] == 0


def tour(row, col, move):
    board[row][col] = move
    if move == ROWS * COLS:
        return True
    for down, right in JUMPS:
        r, c = row + down, col + right
        if is_free(r, c) and tour(r, c, move + 1):
            return True
    board[row][col] = 0
    return False


print("Found." if tour(0, 0, 1) else "No tour.")
