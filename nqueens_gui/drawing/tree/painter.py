"""Paints the search tree."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF

from nqueens_gui.drawing.canvas import Canvas
from nqueens_gui.drawing.fonts import text_width
from nqueens_gui.drawing.sizing import Sizing
from nqueens_gui.drawing.tree import camera, glyphs
from nqueens_gui.drawing.tree.camera import Projection
from nqueens_gui.drawing.tree.edges import Edges
from nqueens_gui.drawing.tree.fault import paint_fault, paint_missing_edge
from nqueens_gui.drawing.tree.fitting import lay_out_to_fit
from nqueens_gui.drawing.tree.folds import paint_folds
from nqueens_gui.drawing.tree.glyphs import HALF_HEIGHT, MARK_DEPTH, Look
from nqueens_gui.drawing.tree.layout import LABEL_SIZE, Detail, LaidOutNode, TreeLayout, source_of
from nqueens_gui.search.progress import Progress
from nqueens_gui.search.snapshot import Snapshot
from nqueens_gui.search.solver import TreeShape
from nqueens_gui.search.steps import Event
from nqueens_gui.teaching.narration import missed_attack
from nqueens_gui.teaching.words import level_name


def look_of(layout: TreeLayout, node: LaidOutNode) -> Look:
    if node.visit.event is Event.REJECT:
        return Look.CUT
    if node.visit.event is Event.SOLUTION:
        return Look.FALSE_SOLUTION if missed_attack(layout.snapshot.tree, node.visit) else Look.SOLUTION
    lifted = node is layout.path[-1] and layout.snapshot.step.leaves_node
    return Look.ON_BOARD if node.on_path and not lifted else Look.EXPLORED


def is_bold(layout: TreeLayout, node: LaidOutNode) -> bool:
    """Whether the edge down to it is: on the present path, unless its queen has just been lifted."""
    return node.on_path and not (node is layout.path[-1] and layout.snapshot.step.event is Event.BACKTRACK)


def label_of(node: LaidOutNode) -> str:
    if not node.visit.path:
        return ""
    row, column = node.visit.path[-1]
    return str(column) if node.detail is Detail.COLUMN else f"{row},{column}"


def gutter_width(tree: TreeShape, sizing: Sizing) -> float:
    return text_width(level_name(tree, tree.n), sizing.small) + 6


def paint_level_names(
    canvas: Canvas, left: float, tree: TreeShape, view: Projection, *, is_cropped: bool = False
) -> None:
    """Unless the picture `is_cropped` to its nodes, its last row stands for all the levels left."""
    size, style = canvas.sizing.small, view.style
    every = int(-(-(size + 2) // view.pitch))
    for depth in range(1, tree.n + 1):
        row = style.row_of(depth)
        y = view.y_of(row)
        is_in_view = row <= style.rows and view.viewport.top() + size / 2 <= y <= view.viewport.bottom()
        y = min(y, view.viewport.bottom() - size / 2)  # or a fitted tree's last level would lose its name
        if is_in_view and row % every == 0 and depth not in style.hidden[1:]:
            stands_for_more = depth in style.hidden or (
                row == style.rows and depth < tree.n and not is_cropped
            )
            canvas.caption(left, y, "…" if stands_for_more else level_name(tree, depth), size)


def paint_still_tree(canvas: Canvas, area: QRectF, snapshot: Snapshot, progress: Progress) -> None:
    """As a view would show it at rest, for a page. It may count, so it is not for the GUI thread."""
    viewport = area.adjusted(gutter_width(snapshot.tree, canvas.sizing), 0, 0, 0)
    layout = lay_out_to_fit(source_of(snapshot, progress), camera.room_in(viewport, canvas.sizing))
    view = Projection(
        camera.following(layout, viewport, canvas.sizing, layout.path[-1]), viewport, layout.style
    )
    paint_level_names(canvas, area.left(), snapshot.tree, view)
    paint_tree(canvas, layout, view)


def paint_tree(
    canvas: Canvas, layout: TreeLayout, view: Projection, slack: float = 0, *, halo: bool = True,
    each_node: Callable[[], None] | None = None,
) -> None:  # fmt: skip
    """Only what the viewport shows. `slack`, from 1 to 0, eases nodes over from where they last were."""
    scale, viewport, theme = view.scale, view.viewport, canvas.theme
    left, right = viewport.left() - 90 * view.across, viewport.right() + 90 * view.across
    shown = []
    thin, bold = Edges(view, max(1.1 * scale * _thinning(layout), 1)), Edges(view, max(2.6 * scale, 1.2))
    origin, across, lowest = view.origin_x, view.across, viewport.bottom() + HALF_HEIGHT * scale
    for node in layout.nodes:
        x, y = origin + (node.x + node.slack * slack) * across, view.origin_y + node.row * view.pitch
        if y > lowest:
            continue
        if left <= x <= right:
            shown.append((node, x, y))
        if node.children:
            ends = [(origin + (child.x + child.slack * slack) * across, child) for child in node.children]
            if ends[0][0] <= right and ends[-1][0] >= left:
                thin.add(node, x, y, ends)
                if is_bold(layout, node.children[-1]):
                    bold.add(node, x, y, ends[-1:])
    paint_missing_edge(canvas, layout, view, slack)
    thin.paint(canvas, theme.faint)
    bold.paint(canvas, theme.accent)
    has_labels = LABEL_SIZE * scale >= canvas.sizing.least - 0.01
    paint_folds(canvas, layout, view, [(node, x) for node, x, _ in shown], has_labels=has_labels)
    dot_width = round(2 * layout.widths[Detail.DOT]) / 2  # few sizes, as each is a glyph to draw anew
    extent = max(layout.widths[Detail.SQUARE] / 2 + 5, MARK_DEPTH + 4)
    dots: dict[Look, list[tuple[float, float]]] = {look: [] for look in Look}
    for node, x, y in shown:
        if node.detail is Detail.DOT:
            dots[look_of(layout, node)].append((x, y))
    for look, places in dots.items():  # first, as in a squeezed tree they run under the labels
        canvas.stamp_each(places, scale, 8, glyphs.dot, look, dot_width)
    for node, x, y in shown:
        if each_node:
            each_node()
        if node.detail is Detail.DOT:
            continue
        if node.detail is Detail.GAP or not node.visit.path:
            canvas.stamp(x, y, scale, 10, glyphs.gap if node.visit.path else glyphs.root)
        else:
            details = (
                label_of(node) * has_labels,
                layout.widths[node.detail],
                halo and node is layout.path[-1],
            )
            canvas.stamp(x, y, scale, extent, glyphs.labelled, look_of(layout, node), *details)
    paint_fault(canvas, layout, view, slack)


def paint_cursor(canvas: Canvas, layout: TreeLayout, view: Projection, node: LaidOutNode) -> None:
    half = QPointF(layout.widths[node.detail] / 2 + 3, HALF_HEIGHT + 3) * view.scale
    middle = view.point_of(node)
    canvas.box(QRectF(middle - half, middle + half), None, canvas.theme.text, 2 * canvas.sizing.unit, 3)


def node_at(layout: TreeLayout, view: Projection, point: QPointF) -> LaidOutNode | None:
    """The nearest node at a point; else the folded node whose triangle lies there."""
    near, triangles = [], []
    for node in layout.nodes:
        away = point - view.point_of(node)
        across, down = abs(away.x()), away.y()
        if (
            abs(down) <= (HALF_HEIGHT + 3) * view.scale
            and across <= (layout.widths[node.detail] / 2 + 2) * view.scale
        ):
            near.append((across, node))
        elif (
            node.fold
            and 0 < down <= node.height * view.pitch + 14
            and across <= node.base * view.across / 2 + 3
        ):
            triangles.append((across, node))
    return min(near or triangles, key=lambda pair: pair[0], default=(0, None))[1]


def _thinning(layout: TreeLayout) -> float:
    """A crowded tree has finer edges."""
    return 0.55 + 0.45 * layout.style.looseness if layout.style.whole else 1
