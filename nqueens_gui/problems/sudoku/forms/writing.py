"""A Sudoku as text that reads back the same."""

from nqueens_gui.problems.sudoku.puzzle import Puzzle


def as_text(puzzle: Puzzle) -> str:
    """A grid with bars and rules."""
    geometry, word, lines = puzzle.geometry, puzzle.word, []
    for number, row in enumerate(geometry.rows):
        boxes = [
            " ".join(word[cell] for cell in row[left : left + geometry.box_width])
            for left in range(0, puzzle.size, geometry.box_width)
        ]
        if number and number % geometry.box_height == 0:
            lines.append("-+-".join("-" * len(box) for box in boxes))
        lines.append(" | ".join(boxes))
    return "\n".join(lines) + "\n"
