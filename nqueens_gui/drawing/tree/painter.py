"""Paints a tree that has been laid out, and finds the node under a point."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import filterfalse

from PySide6.QtCore import QPointF, QRectF

from nqueens_gui.drawing.canvas import CENTRE, RIGHT, Canvas, elided, text_width
from nqueens_gui.drawing.picture import Tint, picture_of
from nqueens_gui.drawing.theme import INK_ONLY, Sizing
from nqueens_gui.drawing.tree import glyphs
from nqueens_gui.drawing.tree.fitting import (
    Projection,
    following,
    lay_out_to_fit,
    rescale_triangles,
    room_in,
    shared_scale,
    triangle_scale,
)
from nqueens_gui.drawing.tree.glyphs import (
    CUT_DEPTH,
    HALF_HEIGHT,
    MARK_DEPTH,
    Edges,
    Look,
    Mark,
    label_place,
    mark_of,
    paint_flaw,
    paint_folds,
    paint_missing_edge,
)
from nqueens_gui.drawing.tree.layout import (
    EDGE_SIZE,
    LABEL_SIZE,
    MARK_ROOM,
    NOTE_GAP,
    NUMBER_GAP,
    Detail,
    LaidOutNode,
    TreeLayout,
    label_widths,
    left_out_label,
    number_label,
    reason_of,
    source_of,
)
from nqueens_gui.search.modes import Strategy
from nqueens_gui.search.problem import Subject
from nqueens_gui.search.progress import Progress
from nqueens_gui.search.snapshot import Snapshot
from nqueens_gui.search.solver import TreeShape
from nqueens_gui.search.steps import Choice, Event
from nqueens_gui.teaching.wording import wording_of
from nqueens_gui.text.language import language

_WIDEST_GUTTER = 9  # times the size of its type
_BEYOND_VIEW = 90  # at scale 1: a node so far outside the viewport may still reach into it
_MOST_ASIDE = 6  # at scale 1: any further, and a reason could be taken for the neighbour's
_CLEARANCE = 0.4  # of a reason's width, from a neighbour's mark: any nearer, and they would be read as one
_EDGE_LABELS_FROM = 42  # from one level to the next, at scale 1

_Shown = list[tuple[LaidOutNode, float, float]]  # the nodes in view, each with its x and y


def paint_fitted_tree(
    canvas: Canvas, area: QRectF, snapshot: Snapshot, progress: Progress, beside: Snapshot | None = None
) -> None:
    """Paints the tree as a view would at rest, for a page. It may count, so keep it off the GUI thread.

    Its triangles share their scale with any tree `beside` it, in an area of the same size.
    """

    def fitted(snapshot: Snapshot) -> tuple[TreeLayout, Projection]:
        viewport = area.adjusted(gutter_width(snapshot.tree, canvas.sizing), 0, 0, 0)
        layout = lay_out_to_fit(source_of(snapshot, progress), room_in(viewport, canvas.sizing))
        camera = following(layout, viewport, canvas.sizing, layout.path[-1])
        return layout, Projection(camera, viewport, layout.style)

    layout, view = fitted(snapshot)
    if beside and (scale := shared_scale([triangle_scale(layout, view), triangle_scale(*fitted(beside))])):
        rescale_triangles(layout, view, scale)
    paint_level_names(canvas, area.left(), snapshot, view)
    paint_tree(canvas, layout, view)


def paint_tree(
    canvas: Canvas, layout: TreeLayout, view: Projection, slack: float = 0, *, halo: bool = True,
    reasons: bool = True, each_node: Callable[[], None] | None = None,
) -> None:  # fmt: skip
    """Paints what the viewport shows. `slack`, from 1 to 0, eases nodes over from where they last were."""
    scale, viewport, theme = view.scale, view.viewport, canvas.theme
    left, right = viewport.left() - _BEYOND_VIEW * view.across, viewport.right() + _BEYOND_VIEW * view.across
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
    if has_labels and layout.style.edges and label_widths(layout.snapshot.tree.subject)[-1]:
        _paint_edge_labels(canvas, layout, view, slack, shown)
    tint = (lambda _: None) if canvas.theme is INK_ONLY else picture_of(layout.snapshot.tree.subject).tint
    _paint_dots(canvas, layout, view, shown, tint)  # first, as in a squeezed tree they run under the labels
    covered = _covered(shown, scale) if view.camera.stretch < 1 or slack else {}
    explained = _paint_reasons(canvas, layout, view, shown) if has_labels and reasons else set()
    if has_labels and layout.style.numbers:
        _paint_numbers(canvas, view, shown)
    for node, x, y in shown:
        if each_node:
            each_node()
        if node.detail is Detail.DOT:
            continue
        if node.skips:
            canvas.stamp(x, y + min(15 * scale, view.pitch / 2), scale, 8, glyphs.break_in_edge)
        if node.note and has_labels:
            beside = (node.width / 2 if node.visit.path or node.label else HALF_HEIGHT) + NOTE_GAP
            canvas.caption(x + beside * scale, y, node.note, max(int(EDGE_SIZE * scale), canvas.sizing.least))
        if node.detail is Detail.GAP or not (node.visit.path or node.label):
            canvas.stamp(x, y, scale, 10, glyphs.gap if node.visit.path else glyphs.root)
        else:
            details = (
                label_of(layout, node) * has_labels,
                node.width,
                halo and node is layout.path[-1],
                tint(node.visit.path[-1]) if node.visit.path else None,
                covered.get(node, 0),
                None if node in explained else mark_of(layout.snapshot.tree.subject, node.visit.reason),
            )
            look, half = look_of(layout, node), node.width / 2
            if node in covered or canvas.would_cut(x - half * scale, x + half * scale):
                canvas.draw(x, y, scale, glyphs.labelled, look, *details)
            else:
                canvas.stamp(x, y, scale, max(half + 5, MARK_DEPTH + 4), glyphs.labelled, look, *details)
    if has_labels:
        _paint_remarks(canvas, view, slack, shown)
    paint_flaw(canvas, layout, view, slack)


def look_of(layout: TreeLayout, node: LaidOutNode) -> Look:
    if node.visit.event is Event.REJECT:
        return Look.CUT
    if node.visit.event is Event.SOLUTION:
        return Look.FALSE_SOLUTION if layout.snapshot.tree.missed_conflict(node.visit) else Look.SOLUTION
    if node.label and node.label.has_failed:
        return Look.CUT
    lifted = node is layout.path[-1] and layout.snapshot.step.leaves_node
    return Look.ON_PATH if node.on_path and not lifted else Look.EXPLORED


def is_bold(layout: TreeLayout, node: LaidOutNode) -> bool:
    """Says whether the edge down to a node is on the present path, and not just taken back."""
    return node.on_path and not (node is layout.path[-1] and layout.snapshot.step.event is Event.BACKTRACK)


def label_of(layout: TreeLayout, node: LaidOutNode) -> str:
    if node.label:
        return node.label.text
    path, wording = node.visit.path, wording_of(layout.snapshot.tree.subject)
    return wording.label(path, short=node.detail is Detail.SHORT) if path else ""


def gutter_width(tree: TreeShape, sizing: Sizing) -> float:
    """Returns the width kept left of the tree for the levels' names."""
    widest = text_width(_widest_level_name(tree.subject, tree.mode, language().code), sizing.small)
    return min(widest, _WIDEST_GUTTER * sizing.small) + 6


@lru_cache(maxsize=8)
def _widest_level_name(subject: Subject, mode: Strategy, _language: str) -> str:
    names = wording_of(subject).level_names(mode)
    return max(names, key=lambda name: text_width(name, LABEL_SIZE), default="")


def paint_level_names(
    canvas: Canvas, left: float, snapshot: Snapshot, view: Projection, *, is_cropped: bool = False
) -> None:
    """Unless the picture `is_cropped` to its nodes, its last row stands for all the levels left."""
    size, style, tree = canvas.sizing.small, view.style, snapshot.tree
    every, wording = int(-(-(size + 2) // view.pitch)), wording_of(tree.subject)
    unnamed = {*style.hidden[1:], *style.skipped}
    deepest = min(tree.depth, style.rows + len(style.hidden) + len(style.skipped))
    for depth in filterfalse(unnamed.__contains__, range(1, deepest + 1)):
        row = style.row_of(depth)
        y = view.y_of(row)
        is_in_view = row <= style.rows and view.viewport.top() + size / 2 <= y <= view.viewport.bottom()
        y = min(y, view.viewport.bottom() - size / 2)  # or a fitted tree's last level would lose its name
        if is_in_view and row % every == 0:
            stands_for_more = depth in style.hidden or (
                row == style.rows and depth < tree.depth and not is_cropped
            )
            # On paper a level's name would be read as true of every branch, not just of the present path.
            name = wording.level(tree.mode, depth) if is_cropped else wording.level_on(snapshot, depth)
            name = "…" if stands_for_more else name
            canvas.caption(left, y, elided(name, _WIDEST_GUTTER * size + 1, size), size)


def _paint_dots(
    canvas: Canvas, layout: TreeLayout, view: Projection, shown: _Shown, tint: Callable[[Choice], Tint | None]
) -> None:
    dot_width = round(2 * layout.widths[Detail.DOT]) / 2  # few sizes, as each is a glyph to draw anew
    if layout.style.is_sketch:
        dot_width = min(dot_width, max(round(1.2 * view.pitch / view.scale), 5))
    dots: dict[tuple[Look, Tint | None, Mark], list[tuple[float, float]]] = defaultdict(list)
    for node, x, y in shown:
        if node.detail is Detail.DOT:
            its_tint = tint(node.visit.path[-1]) if node.visit.path else None
            mark = mark_of(layout.snapshot.tree.subject, node.visit.reason)
            dots[look_of(layout, node), its_tint, mark].append((x, y))
    # The order of the looks puts stars over the other dots.
    for (look, its_tint, mark), places in sorted(dots.items(), key=lambda pair: pair[0][0]):
        canvas.stamp_each(places, view.scale, 8, glyphs.dot, look, dot_width, its_tint, mark)


def _paint_reasons(canvas: Canvas, layout: TreeLayout, view: Projection, shown: _Shown) -> set[LaidOutNode]:
    """Writes the mark and the reason under each cut that has room for them, and returns those cuts."""
    size, scale = max(int(EDGE_SIZE * view.scale), canvas.sizing.least), view.scale
    subject, explained = layout.snapshot.tree.subject, set()
    for node, reason, area in reason_places(layout, view, shown, size):
        if not canvas.would_cut(area.left(), area.right()):
            y, mark = area.center().y(), mark_of(subject, node.visit.reason)
            canvas.stamp(area.left() + 3.5 * scale, y, scale, 6, glyphs.cut, mark)
            canvas.text(area.left() + MARK_ROOM * scale, y, reason, size, canvas.theme.cut)
            explained.add(node)
    return explained


def reason_places(
    layout: TreeLayout, view: Projection, shown: _Shown, size: int
) -> Iterator[tuple[LaidOutNode, str, QRectF]]:
    """Places the reasons of cuts. Where the layout has kept them no room, the latest go first.

    Each then lies clear of all marks, edges and triangles, a little aside if need be, or is left out.
    The present cut is the last of its row, so its reason can go beside it instead.
    """
    scale, has_room = view.scale, layout.style.reasons and view.camera.stretch >= 1
    cuts = [each for each in shown if each[0].visit.reason and each[0].detail <= Detail.SHORT]
    # For each row, the middle and the half width of all that crosses the line of its reasons.
    taken = defaultdict[int, dict[LaidOutNode, tuple[float, float]]](dict)
    rows = {node.row for node, _, _ in cuts}
    for node, x, _ in shown if cuts and not has_room else []:
        taken[node.row][node] = x, max(node.width / 2, 7) * scale
        if not node.fold:
            continue
        for row in rows.intersection(
            range(node.row, node.row + math.ceil(node.height) + layout.style.counts)
        ):
            share = (row - node.row + MARK_DEPTH * scale / view.pitch) / node.height
            half = node.base * view.across / 2 * min(share, 1) + 2
            if share > 1 and layout.style.counts:
                half = max(half, node.fold.labels_width * scale / 2)
            taken[row][node] = x, half if row > node.row else max(half, node.width / 2 * scale)
    for node, x, y in reversed(cuts):
        if not (reason := reason_of(layout.snapshot.tree.subject, node.visit)):
            continue
        half, middle = (MARK_ROOM * scale + text_width(reason, size)) / 2, x
        line = y + CUT_DEPTH * scale
        if not has_room:
            others = [
                (at, reach if other.visit.event is Event.PLACE else max(reach, _CLEARANCE * 2 * half))
                for other, (at, reach) in taken[node.row].items()
                if other is not node
            ]
            left = max((at + reach for at, reach in others if at < x), default=view.viewport.left())
            right = min((at - reach for at, reach in others if at >= x), default=view.viewport.right())
            middle = min(max(x, left + half), right - half)
            fits = right - left >= 2 * half and abs(middle - x) <= _MOST_ASIDE * scale
            if fits and not layout.style.is_tight:
                taken[node.row][node] = middle, half + scale
            elif node is layout.path[-1] and not node.note and not layout.flaw:
                middle, line = x + (node.width / 2 + NOTE_GAP) * scale + half, y
            else:
                continue
        yield node, reason, QRectF(middle - half, line - size / 2, 2 * half, size)


def _paint_numbers(canvas: Canvas, view: Projection, shown: _Shown) -> None:
    """Writes each node's number at its upper left, unless a squeezed tree has a neighbour there."""
    scale = view.scale
    size = max(int(EDGE_SIZE * scale), canvas.sizing.least)
    edges = defaultdict[int, float](lambda: -math.inf)
    for node, x, y in shown:
        half = node.width / 2 if node.visit.path or node.label else HALF_HEIGHT
        if node.detail <= Detail.SHORT:
            right, text = x - (half + NUMBER_GAP) * scale, number_label(node)
            left = right - text_width(text, size)
            if left >= edges[node.row] and not canvas.would_cut(left, right):
                middle = y - (0 if view.style.is_tight else 6) * scale
                canvas.box(QRectF(left, middle - size / 2, right - left, size), canvas.theme.card, radius=2)
                canvas.text(right, middle, text, size, canvas.theme.accent, RIGHT)
        edges[node.row] = x + half * scale


def _covered(shown: _Shown, scale: float) -> dict[LaidOutNode, float]:
    """Returns how far the later labels of its row reach over each node of a squeezed tree, at scale 1."""
    covered, edges = {}, defaultdict[int, float](lambda: math.inf)
    for node, x, _ in reversed(shown):
        if node.detail <= Detail.SHORT:
            if (reach := x / scale + node.width / 2 - edges[node.row]) > 0:
                covered[node] = reach
            edges[node.row] = min(edges[node.row], x / scale - node.width / 2)
    return covered


def _paint_remarks(canvas: Canvas, view: Projection, slack: float, shown: _Shown) -> None:
    """Writes each outcome beneath its node, and the count of children left out beside the first one drawn."""
    scale, theme = view.scale, canvas.theme
    size = max(int(EDGE_SIZE * scale), canvas.sizing.least)
    edges = defaultdict[int, float](lambda: math.inf)
    for node, x, y in reversed(shown):
        if node.label and (outcome := node.label.outcome):
            width, middle = text_width(outcome, size), y + (MARK_DEPTH - 3.5) * scale
            if x + width / 2 <= edges[node.row] + 1:  # in a squeezed tree, one would hide part of another
                edges[node.row] = x - width / 2
                canvas.box(QRectF(x - width / 2, middle - size / 2, width, size), theme.card, radius=2)
                canvas.text(x, middle, outcome, size, theme.accent, CENTRE)
        if node.left_out:
            first = node.children[0]
            edge = (
                view.point_of(first).x() + first.slack * slack * view.across - (first.width / 2 + 3) * scale
            )
            canvas.text(edge, y + view.pitch, left_out_label(node), size, theme.muted, RIGHT)


def _paint_edge_labels(
    canvas: Canvas, layout: TreeLayout, view: Projection, slack: float, shown: _Shown
) -> None:
    """Each lies on its edge, just above its node, where the layout has kept it room."""
    if view.pitch < _EDGE_LABELS_FROM * view.scale or view.camera.stretch < 1:
        return
    wording = wording_of(layout.snapshot.tree.subject)
    size = max(round(EDGE_SIZE * view.scale), canvas.sizing.least)
    for parent, x, y in shown:
        for child in parent.children:
            if child.detail in (Detail.FULL, Detail.SHORT):
                end = view.origin_x + (child.x + child.slack * slack) * view.across
                text = wording.edge(child.visit.path[-1])
                place = label_place(view, x, y, end)
                half = text_width(text, size) / 2
                if not canvas.would_cut(place[0] - half, place[0] + half):
                    canvas.stamp(*place, 1, max(half + 2, size), glyphs.edge_label, text, size)


def paint_cursor(canvas: Canvas, layout: TreeLayout, view: Projection, node: LaidOutNode) -> None:
    half = QPointF(node.width / 2 + 3, HALF_HEIGHT + 3) * view.scale
    middle = view.point_of(node)
    canvas.box(QRectF(middle - half, middle + half), None, canvas.theme.text, 2 * canvas.sizing.unit, 3)


def node_at(layout: TreeLayout, view: Projection, point: QPointF) -> LaidOutNode | None:
    """Returns the nearest node at a point, or else the folded node whose triangle lies there."""
    near, triangles = [], []
    for node in layout.nodes:
        away = point - view.point_of(node)
        across, down = abs(away.x()), away.y()
        if abs(down) <= (HALF_HEIGHT + 3) * view.scale and across <= (node.width / 2 + 2) * view.scale:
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
