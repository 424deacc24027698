"""A way from the top left to E.

A * is on the way, and an x led nowhere.
"""

PLAN = """\
..#....
#.#.##.
....#..
.##.#.#
.#..#..
.####.#
...#..E
"""
maze = [list(line) for line in PLAN.split()]
SIZE = len(maze)
STEPS = ((1, 0), (0, -1), (0, 1), (-1, 0))


def is_open(r, c):
    is_inside = 0 <= r < SIZE and 0 <= c < SIZE
    return is_inside and maze[r][c] in ".E"


def walk(row, col):
    if maze[row][col] == "E":
        return True
    maze[row][col] = "*"
    for down, right in STEPS:
        r, c = row + down, col + right
        if is_open(r, c) and walk(r, c):
            return True
    maze[row][col] = "x"
    return False


print("Found." if walk(0, 0) else "No way.")
