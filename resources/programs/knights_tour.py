"""A knight visits every square once. Each square holds the number of its move."""

ROWS, COLUMNS = 3, 4
JUMPS = ((2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1))
board = [[0] * COLUMNS for _ in range(ROWS)]


def is_free(row, column):
    return 0 <= row < ROWS and 0 <= column < COLUMNS and board[row][column] == 0


def tour(row, column, move):
    board[row][column] = move
    if move == ROWS * COLUMNS:
        return True
    for down, right in JUMPS:
        if is_free(row + down, column + right) and tour(row + down, column + right, move + 1):
            return True
    board[row][column] = 0
    return False


if tour(0, 0, 1):
    for line in board:
        print(*(f"{move:2}" for move in line))
