"""Draws on the board why something was refused, or was the wrong answer."""

from collections.abc import Sequence

from nqueens_gui.drawing.canvas import Canvas
from nqueens_gui.problems.queens.drawing.grid import Grid
from nqueens_gui.problems.queens.drawing.painter import frame_square, paint_attack, paint_queens
from nqueens_gui.problems.queens.squares import Attack, Square, attacks
from nqueens_gui.teaching.practice import Mistake


def paint_conflict(canvas: Canvas, grid: Grid, squares: Sequence[Square]) -> None:
    for square in squares:
        if max(square) <= grid.n and min(square) >= 1:
            frame_square(canvas, grid, square, canvas.theme.cut)
            canvas.cross(*grid.centre(square), grid.cell / 5, canvas.theme.cut, max(grid.cell / 14, 1.5))
    if len(squares) == 2 and attacks(*squares) and max(*squares[0], *squares[1]) <= grid.n:
        paint_attack(canvas, grid, squares[0], squares[1])


def paint_mistake(canvas: Canvas, grid: Grid, mistake: Mistake) -> None:
    theme = canvas.theme
    if mistake.variable:
        (whole_row,) = grid.runs(mistake.variable, (1 << grid.n) - 1)
        canvas.box(whole_row, None, theme.accent, max(grid.cell / 18, 2), dashed=True)
    if isinstance(attack := mistake.conflict, Attack):
        paint_attack(canvas, grid, attack.attacker, attack.queen)
    if mistake.first:
        frame_square(canvas, grid, Square(*mistake.first), theme.solution, dashed=True)
    if mistake.choice:
        square = Square(*mistake.choice)
        frame_square(canvas, grid, square, theme.cut)
        with canvas.faded(0.6):
            paint_queens(canvas, grid, [square], theme.cut)
