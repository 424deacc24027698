"""Pictures cropped to their content, drawn by the window's own painters."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize

from nqueens_gui.analysis.rows import Row
from nqueens_gui.drawing.canvas import FOR_FIGURES, Canvas
from nqueens_gui.drawing.panels.comparison import paint_comparison
from nqueens_gui.drawing.panels.table import Table
from nqueens_gui.drawing.picture import is_deep, picture_of
from nqueens_gui.drawing.tree import camera
from nqueens_gui.drawing.tree.fitting import FOOTROOM, HEADROOM, MOST_ROWS, full_style
from nqueens_gui.drawing.tree.layout import TreeLayout, lay_out, source_of
from nqueens_gui.drawing.tree.painter import gutter_width, paint_level_names, paint_tree
from nqueens_gui.search.modes import NAIVE, PRUNED
from nqueens_gui.search.position import Position
from nqueens_gui.search.problem import Problem
from nqueens_gui.search.progress import Progress
from nqueens_gui.search.snapshot import snapshot_of
from nqueens_gui.search.tree import SearchTree
from nqueens_gui.teaching.wording import wording_of
from nqueens_gui.text.numerals import exact
from nqueens_gui.text.translation import tr

MOST_UNFOLDED = 20_000  # nodes
WIDEST_PAGE = 16_000  # pixels
_MARGIN = 8
PITCH = 68
_DEEP_PITCH, _MOST_ROOMY_ROWS = 42, 20  # edges keep room for labels, and 300 levels fit the largest page


class Figure(NamedTuple):
    size: QSize
    paint: Callable[[Canvas], None]


def tree_to_write(
    search: SearchTree, position: Position, folded: bool, widest: float, progress: Progress
) -> tuple[TreeLayout, str]:
    """The tree so far; and, if it had to be folded unasked, a sentence that says so."""

    source = source_of(snapshot_of(search, position), progress)

    def laid_out(whole: bool) -> TreeLayout:
        return lay_out(source, full_style(source.snapshot, whole=whole))

    if folded:
        return laid_out(False), ""
    if position.nodes > MOST_UNFOLDED:
        why = tr("The tree is folded: it has {nodes} nodes, and the most written unfolded is {most}.")
        return laid_out(False), why.format(nodes=exact(position.nodes), most=exact(MOST_UNFOLDED))
    tree = laid_out(True)
    if not tree.style.whole:
        return tree, tr("The tree is folded: it has more than {most} levels.", most=MOST_ROWS)
    if _width_of(tree) > widest:
        why = tr("The tree is folded: unfolded it is wider than {most} pixels, which only SVG and DOT take.")
        return laid_out(False), why.format(most=exact(WIDEST_PAGE))
    return tree, ""


def _width_of(tree: TreeLayout) -> int:
    return math.ceil(gutter_width(tree.snapshot.tree, FOR_FIGURES) + tree.width + 3 * _MARGIN)


def tree_figure(tree: TreeLayout, progress: Progress, pitch: int = PITCH) -> Figure:
    bottoms = (node.row + node.height for node in tree.nodes)
    rows = max(1, math.ceil(max(bottoms)))
    if is_deep(tree.snapshot.tree.problem) and rows > _MOST_ROOMY_ROWS:
        pitch = min(pitch, _DEEP_PITCH)
    size = QSize(_width_of(tree), rows * pitch + HEADROOM + FOOTROOM + 2 * _MARGIN)
    viewport = QRectF(size.width() - _MARGIN - tree.width, _MARGIN, tree.width, size.height() - 2 * _MARGIN)
    middle = camera.Camera((tree.left + tree.right) / 2, rows / 2, 1)
    view = camera.Projection(middle, viewport, tree.style._replace(rows=rows))

    def each_node() -> None:
        progress.add(1)
        progress.check()

    def paint(canvas: Canvas) -> None:
        progress.expect(len(tree.nodes))
        paint_level_names(canvas, _MARGIN, tree.snapshot, view, is_cropped=True)
        paint_tree(canvas, tree, view, halo=False, each_node=each_node)

    return Figure(size, paint)


def board_figure(search: SearchTree, position: Position) -> Figure:
    picture = picture_of(search.problem)
    return Figure(
        picture.figure_size(), lambda canvas: picture.paint_figure(canvas, snapshot_of(search, position))
    )


def compare_figure(problem: Problem, rows: Sequence[Row]) -> Figure:
    table = Table(rows)
    leading = [row for row in rows if row.mode in (NAIVE, PRUNED) or row.mode.is_users_own]
    width = max(math.ceil(table.size.width()) + 120, 640)
    bars = QRectF(_MARGIN, 40, width, 90 + 66 * len(leading))
    grid = QRectF(_MARGIN, bars.bottom() + 16, width, 1.25 * table.size.height())
    estimated = any(row.estimated & table.headings.keys() for row in rows)

    def paint(canvas: Canvas) -> None:
        canvas.text(_MARGIN, 20, wording_of(problem).title(), 17, canvas.theme.text, bold=True)
        paint_comparison(canvas, bars, leading)
        table.paint(canvas, grid)
        if estimated:
            canvas.text(_MARGIN, grid.bottom() + 12, tr("≈ marks an estimate."), 12, canvas.theme.muted)

    return Figure(QSize(width + 2 * _MARGIN, math.ceil(grid.bottom()) + _MARGIN + 20 * estimated), paint)
