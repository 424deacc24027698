"""Solutions under rotation and reflection."""

# A solution as its columns, from row 1 down.
Columns = tuple[int, ...]


def images(solution: Columns) -> set[Columns]:
    """The solution's class: itself and up to seven others."""
    far = len(solution) + 1
    transposed = tuple(sorted(range(1, far), key=lambda row: solution[row - 1]))
    return {
        image
        for board in (solution, transposed)
        for flipped in (board, tuple(far - column for column in board))
        for image in (flipped, flipped[::-1])
    }


def is_smallest_of_class(solution: Columns) -> bool:
    return solution == min(images(solution))
