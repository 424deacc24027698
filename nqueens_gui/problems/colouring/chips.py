"""The colours, and the numbered squares that stand for them."""

import math

from PySide6.QtCore import QRectF

from nqueens_gui.drawing.canvas import CENTRE, Canvas

# The same in both themes. Each is light enough to carry INK, and the first four differ most.
COLOURS = (
    "#f5b041", "#6fb7f0", "#4fc392", "#e39be0", "#f7ee6a", "#f2796d",
    "#9a8cf2", "#a6cf35", "#b58c62", "#a8f2ef", "#ffc9d6", "#9aa3a8",
)  # fmt: skip
INK = "#11161d"
_ONE_ROW = 6  # chips
_LEAST_DIGIT = 7  # pixels


def rows_for(colours: int) -> tuple[int, int]:
    """How many chips stand across, and in how many rows."""
    rows = math.ceil(colours / _ONE_ROW)
    return math.ceil(colours / rows), rows


def chip(canvas: Canvas, colour: int, side: float) -> None:
    _chip(canvas, 0, 0, colour, side)


def chips_left(canvas: Canvas, left: int, colours: int, side: float) -> None:
    """Each colour has its own place, which tells it where a number would not fit."""
    (across, rows), theme = rows_for(colours), canvas.theme
    tray = QRectF(-across * side / 2, -rows * side / 2, across * side, rows * side)
    canvas.box(tray, theme.card if left else theme.cut, theme.faint if left else theme.card, 0.8, side / 6)
    for index in range(colours):
        x, y = tray.left() + (index % across + 0.5) * side, tray.top() + (index // across + 0.5) * side
        if left >> index & 1:
            _chip(canvas, x, y, index + 1, side)
        elif side >= 5:
            canvas.cross(x, y, 0.2 * side, theme.faint if left else theme.on_strong, max(side / 11, 0.8))


def slices_left(canvas: Canvas, left: int, colours: int, radius: float) -> None:
    """For a vertex with no room under it: each colour has its own slice, clockwise from the top."""
    for index in range(colours):
        if left >> index & 1:
            angles = [math.tau * (index + part / 8) / colours for part in range(9)]
            rim = [(radius * math.sin(angle), -radius * math.cos(angle)) for angle in angles]
            canvas.polygon([(0, 0), *rim], COLOURS[index])


def _chip(canvas: Canvas, x: float, y: float, colour: int, side: float) -> None:
    canvas.box(
        QRectF(x - side / 2, y - side / 2, side, side), COLOURS[colour - 1], INK, min(side / 18, 1), side / 6
    )
    size = round(side * (0.8 if colour < 10 else 0.62))
    if round(0.8 * side) >= _LEAST_DIGIT:
        canvas.text(x, y, str(colour), size, INK, CENTRE, bold=True)
