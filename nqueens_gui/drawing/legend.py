"""A line of small marks, each with its meaning."""

from collections.abc import Hashable, Sequence

from PySide6.QtCore import QRectF

from nqueens_gui.drawing.canvas import Canvas, Glyph
from nqueens_gui.drawing.fonts import text_width

# The meaning, then a glyph that stays within 12 of its origin, then that glyph's details.
Entry = tuple[str, Glyph, *tuple[Hashable, ...]]


def paint_legend(canvas: Canvas, area: QRectF, entries: Sequence[Entry]) -> None:
    """As many entries as there is room for, in type no smaller than can be read."""
    size, x, y = canvas.sizing.small, area.left(), area.center().y()
    while size > canvas.sizing.least + 1 and _width_of(entries, size) > area.width():
        size -= 1
    for meaning, glyph, *details in entries:
        width = 1.55 * size + text_width(meaning, size)
        if x + width <= area.right():
            canvas.stamp(x + 0.7 * size, y, size / 17, 12, glyph, *details)
            canvas.caption(x + 1.55 * size, y, meaning, size)
            x += width + 0.9 * size


def _width_of(entries: Sequence[Entry], size: int) -> float:
    return sum(2.45 * size + text_width(meaning, size) for meaning, *_ in entries) - 0.9 * size
