"""The tree's edges. They keep to the band between two levels, where no node and no mark can be."""

from PySide6.QtCore import QLineF, QRectF

from nqueens_gui.drawing.canvas import Canvas
from nqueens_gui.drawing.tree.camera import Projection
from nqueens_gui.drawing.tree.glyphs import HALF_HEIGHT, MARK_DEPTH
from nqueens_gui.drawing.tree.layout import Detail, LaidOutNode

_WIDEST_AS_HAIRLINES = 2.5


class Edges:
    """Gathers those of one width, to paint them at once."""

    def __init__(self, view: Projection, width: float) -> None:
        self._view, self._width = view, width
        self._are_slanted = _are_slanted(view)
        self._slants: list[QLineF] = []
        self._boxes: list[QRectF] = []  # sharp, and far quicker to paint than wide lines

    def add(self, parent: LaidOutNode, x: float, y: float, ends: list[tuple[float, LaidOutNode]]) -> None:
        view = self._view
        below = y + view.pitch
        if self._are_slanted:
            head = y if parent.detail is Detail.DOT else y + (MARK_DEPTH + 1) * view.scale
            self._slants.append(QLineF(x, y, x, head))
            for end, child in ends:
                drop = 4 if child.detail is Detail.DOT else HALF_HEIGHT
                self._slants.append(QLineF(x, head, end, below - drop * view.scale))
            return
        side = max(round(self._width), 1)
        bar = round(y + max(view.pitch / 2, 0 if view.style.is_tight else (MARK_DEPTH + 1.5) * view.scale))
        x, lefts = round(x) - side // 2, [round(end) - side // 2 for end, _ in ends]
        first, last, length = min(x, lefts[0]), max(x, lefts[-1]), below - 4 * view.scale - bar
        if view.style.is_sketch:
            length = below - bar
        self._boxes += [
            QRectF(x, y, side, bar - y),
            QRectF(first, bar - side // 2, last - first + side, side),
        ]
        self._boxes += [QRectF(left, bar, side, length) for left in lefts]

    def paint(self, canvas: Canvas, ink: str) -> None:
        canvas.fill(self._boxes, ink)
        if self._slants:
            lines = canvas.lines if self._width > _WIDEST_AS_HAIRLINES else canvas.many_lines
            lines(self._slants, ink, self._width)


def label_place(view: Projection, x: float, y: float, end: float) -> tuple[float, float]:
    """On the edge from a node at `x`, `y` to its child at `end`."""
    top = y + view.pitch - HALF_HEIGHT * view.scale
    if not _are_slanted(view):
        return end, top - 7 * view.scale
    head = y + (MARK_DEPTH + 1) * view.scale
    share = max(1 - 10 * view.scale / (top - head), 0.5)
    # Close siblings' labels would meet on the way down.
    return x + (end - x) * share if abs(end - x) > 30 * view.scale else end, head + (top - head) * share


def _are_slanted(view: Projection) -> bool:
    return view.pitch >= max(60, 48 * view.scale)  # any tighter, and slanted ones would merge
