"""Draws in the tree where a user's own search goes wrong, and what that loses."""

from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF

from nqueens_gui.drawing.canvas import CENTRE, Canvas
from nqueens_gui.drawing.fonts import text_width
from nqueens_gui.drawing.tree.camera import Projection
from nqueens_gui.drawing.tree.edges import Edges
from nqueens_gui.drawing.tree.glyphs import HALF_HEIGHT, MARK_DEPTH
from nqueens_gui.drawing.tree.layout import LABEL_SIZE, LOST_BASE, Detail, FlawPlace, TreeLayout
from nqueens_gui.teaching.wording import wording_of


def paint_missing_edge(canvas: Canvas, layout: TreeLayout, view: Projection, slack: float) -> None:
    """Before the real edges, which share part of its way."""
    if (place := layout.flaw) and place.is_missing:
        edge, x = Edges(view, max(1.1 * view.scale, 1)), _x_of(place, view, slack)
        missing = replace(place.node, detail=Detail.FULL)
        edge.add(place.node, x - place.offset * view.across, view.y_of(place.node.row), [(x, missing)])
        edge.paint(canvas, canvas.theme.cut)


def _x_of(place: FlawPlace, view: Projection, slack: float) -> float:
    return view.origin_x + (place.node.x + place.node.slack * slack + place.offset) * view.across


def paint_flaw(canvas: Canvas, layout: TreeLayout, view: Projection, slack: float) -> None:
    if not (place := layout.flaw):
        return
    theme, scale, flaw = canvas.theme, view.scale, place.flaw
    x, y = _x_of(place, view, slack), view.y_of(place.row)
    half = (
        QPointF((place.node.width if place.node.label else layout.widths[Detail.FULL]) / 2, HALF_HEIGHT)
        * scale
    )
    body, size = QRectF(QPointF(x, y) - half, QPointF(x, y) + half), round(LABEL_SIZE * scale)
    is_readable = size >= canvas.sizing.least
    if flaw.lost_below and place.row < layout.style.rows:
        top = y + (HALF_HEIGHT if place.is_missing else MARK_DEPTH) * scale
        bottom, base = view.y_of(layout.style.rows) + HALF_HEIGHT * scale, LOST_BASE * scale
        corners = [(x, top), (x + base / 2, bottom), (x - base / 2, bottom)]
        canvas.polygon(corners, theme.solution_wash, theme.solution, 1.5 * scale, dashed=True)
        canvas.star(x, bottom - 8 * scale, 6.5 * scale, theme.solution)
    if place.is_missing:
        canvas.box(body, theme.card, theme.cut, 1.8 * scale, half.y(), dashed=True)
        if is_readable:
            label = wording_of(layout.snapshot.tree.problem).label(flaw.path, short=False)
            canvas.text(x, y, label, size, theme.cut, CENTRE, bold=True)
    else:
        ring = 3 * scale
        canvas.box(body.adjusted(-ring, -ring, ring, ring), None, theme.cut, 2 * scale, half.y() + ring)
    size = max(size, canvas.sizing.least)
    width = text_width(flaw.label, size, True)
    left = body.right() + 8 * scale
    if left + width > view.viewport.right():  # the tree is squeezed
        left, y = view.viewport.right() - width - 2, y + 2.4 * half.y()
        canvas.box(QRectF(left - 2, y - 0.65 * size, width + 4, 1.3 * size), theme.card)
    canvas.text(left, y, flaw.label, size, theme.cut, bold=True)
