"""A way from the top left to E. A * is on the way, and an x led nowhere."""

PLAN = """\
..#....
#.#.##.
....#..
.##.#.#
.#..#..
.####.#
...#..E
"""
maze = [list(line) for line in PLAN.splitlines()]


def is_open(row, column):
    return 0 <= row < len(maze) and 0 <= column < len(maze[0]) and maze[row][column] in ".E"


def walk(row, column):
    if maze[row][column] == "E":
        return True
    maze[row][column] = "*"
    for down, right in ((1, 0), (0, -1), (0, 1), (-1, 0)):
        if is_open(row + down, column + right) and walk(row + down, column + right):
            return True
    maze[row][column] = "x"
    return False


print("There is a way." if walk(0, 0) else "There is no way.")
for line in maze:
    print("".join(line))
