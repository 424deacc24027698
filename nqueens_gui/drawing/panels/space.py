"""The Search space panel, which the problem's picture paints."""

from PySide6.QtCore import QRectF

from nqueens_gui.drawing.canvas import Canvas
from nqueens_gui.drawing.panels.still import Still
from nqueens_gui.drawing.picture import picture_of


def paint_panel(canvas: Canvas, area: QRectF, still: Still) -> None:
    picture_of(still.snapshot.tree.problem).paint_space(canvas, area, still.snapshot)


def describe_panel(still: Still) -> str:
    return picture_of(still.snapshot.tree.problem).describe_space(still.snapshot)
