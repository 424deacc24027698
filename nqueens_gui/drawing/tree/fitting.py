"""Fits the tree into a viewport: first the fullest style that can be read there, and then a camera.

Type is never shrunk below what can be read; detail is given up instead. The styles are tried from the fullest
to the barest: every node with its label, every node as a dot, finished subtrees as triangles with counts, and
triangles without them. The first that fits is taken. The fullest keep room for the reasons of cuts.

Within a style, a looseness from 0 to 1 scales the triangles and dots. The width is nearly linear in it, so
two trial layouts tell which looseness fits. Say that a style is 900 pixels wide at 1 and 400 at 0, and is
worth having down to 0.4. A room of 700 takes it at (700 - 400) / (900 - 400) = 0.6. A room of 500 would need
0.2, and so tries the next style. The barest is always taken, and the camera squeezes its nodes together if it
is still too wide.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF

from nqueens_gui.drawing.picture import is_deep
from nqueens_gui.drawing.theme import Sizing
from nqueens_gui.drawing.tree.layout import (
    LABEL_SIZE,
    Detail,
    LaidOutNode,
    Source,
    Style,
    TreeLayout,
    breadth_of,
    has_room,
    label_widths,
    lay_out,
    levels_to_skip,
    most_abreast,
)
from nqueens_gui.search.snapshot import MOST_HELD_WHOLE, Snapshot
from nqueens_gui.search.solver import may_have_children
from nqueens_gui.search.steps import Address
from nqueens_gui.teaching.wording import wording_of

# At scale 1: from one level to the next, with and without marks under labels; and above and below them all.
ROOMY_PITCH, TIGHT_PITCH = 35, 21
HEADROOM, FOOTROOM = 10, 26
MOST_ROWS = 120  # of any picture; a deeper tree has its middle left out
_TOP_LEVELS = 2  # that stay in view when the middle of the path is left out
_LEAST_COUNT_WIDTH = 30  # with less for each triangle, numbers beneath them are not worth trying
_FIXED_PART = 0.3  # the width at looseness 0, against what looseness 1 adds; about right for large trees
_LEAST_ROOMY_ROWS = 7  # of a deep tree: fewer say too little of its path
_LEAST_SKETCHED_PITCH = 3
_MOST_SAVED = 12  # times: no shortening of labels makes a tree so much narrower
_DOTS_UP_TO = 5  # in a deeper tree, triangles say more than a mass of dots

_LOOSEST_PITCH = 96  # the most from one level to the next, at scale 1
_SIDE_ROOM = 8
_MOST_STRETCH = 4
_SCALE_STEP = 1.06  # the ratio of each scale that a fitted tree may have to the next smaller


def lay_out_to_fit(
    source: Source, room: QSizeF, opened: Mapping[Address, bool] | None = None, *,
    earlier: Style | None = None, hold_steady: bool = False, numbers: bool = False,
) -> TreeLayout:  # fmt: skip
    """Lays the tree out in the fullest style that fits `room`, which is at scale 1.

    To `hold_steady`, it tries nothing fuller than the `earlier` style.
    """
    styles = _styles(source.snapshot, room, earlier or Style(0), numbers=numbers)
    kinds = [_kind(style) for style, _ in styles]
    if hold_steady and earlier and _kind(earlier) in kinds:
        styles = styles[kinds.index(_kind(earlier)) :]
    if _triangles_in(source.snapshot, styles[-1][0]) > room.width() / _LEAST_COUNT_WIDTH:
        styles = [each for each in styles if each[0].whole or not each[0].counts]
    *choices, (last_resort, _) = styles
    layouts = (_if_it_fits(source, style, least, room.width()) for style, least in choices)
    if not (layout := next(filter(None, layouts), None)):
        is_as_earlier = earlier and _kind(earlier) == _kind(last_resort)
        looseness = earlier.looseness if earlier and is_as_earlier else 1
        layout = _nearly_fitted(source, last_resort._replace(looseness=looseness), room.width())
    if opened:
        style, tree = layout.style, source.snapshot.tree
        if is_deep(tree.subject) and any(
            opened.get(node.visit.address) for node in layout.nodes if node.fold
        ):
            style = style._replace(rows=tree.depth, skipped=())  # what is open has a node on each level
        return lay_out(source, style, opened)
    layout.may_squeeze = True
    return layout


def lay_out_in_full(
    source: Source, room: QSizeF, opened: Mapping[Address, bool] | None = None, *, numbers: bool = False
) -> TreeLayout:
    """Lays the tree out with every level and label, however large that makes it.

    The labels of calls are shortened, if they can then be read in `room`.
    """
    snapshot = source.snapshot
    style = full_style(snapshot, whole=snapshot.position.nodes <= MOST_HELD_WHOLE)._replace(numbers=numbers)
    full, width = lay_out(source, style, opened), room.width() / _SCALE_STEP
    if snapshot.tree.has_verdicts and full.width <= width:
        explained = lay_out(source, style._replace(reasons=True), opened)
        return explained if explained.width <= width else full
    height = room.height() - HEADROOM - FOOTROOM
    if snapshot.tree.has_verdicts or height < style.rows * TIGHT_PITCH or full.width > _MOST_SAVED * width:
        return full
    style = style._replace(is_tight=height < style.rows * ROOMY_PITCH)
    if full.width <= width and not style.is_tight:
        return full
    layouts = (lay_out(source, each, opened) for each in (style, *_shortened(style)))
    return next((layout for layout in layouts if layout.width <= width), full)


def _triangles_in(snapshot: Snapshot, style: Style) -> int:
    """Counts the promising siblings that are drawn left of the path, without laying anything out."""
    address, most, skipped = snapshot.step.address, most_abreast(snapshot.tree), {*style.skipped}
    shown = (
        snapshot.visits.get(address[:depth], [])[max(index + 1 - most, 0) : index + 1][:-1]
        for depth, index in enumerate(address)
        if index and depth not in style.hidden and depth + 1 not in skipped
    )
    return sum(may_have_children(snapshot.tree, visit) for visits in shown for visit in visits)


def _shortened(style: Style) -> list[Style]:
    """Returns the styles in which the labels of calls drop their names, and then all but one value."""
    unnamed = style._replace(detail=Detail.SHORT, path_detail=Detail.SHORT)
    return [unnamed, unnamed._replace(is_brief=True), unnamed._replace(is_brief=True, is_path_brief=True)]


def full_style(snapshot: Snapshot, *, whole: bool) -> Style:
    """A tree of calls, whose depth has no limit, can be `whole` only until it passes `MOST_ROWS` levels."""
    if snapshot.tree.has_depth_limit:
        return Style(snapshot.tree.depth, whole)
    n, visited = snapshot.tree.depth, snapshot.position.tally.visited
    if not any(visited[MOST_ROWS + 1 :]):
        return Style(min(n, MOST_ROWS), whole)
    return Style(MOST_ROWS, hidden=_hidden(n, MOST_ROWS, len(snapshot.step.path), range(0)))


def _if_it_fits(source: Source, style: Style, least_looseness: float, width: float) -> TreeLayout | None:
    """Returns the layout at about the loosest that fits, or None if that is under `least_looseness`."""
    loosest = lay_out(source, style)
    if loosest.width <= width:
        return loosest
    if least_looseness == 1:
        return None
    tightest = lay_out(source, style._replace(looseness=0)).width
    looseness = (width - tightest) / max(loosest.width - tightest, 1)
    if looseness < least_looseness:
        return None
    layout = lay_out(source, style._replace(looseness=looseness))
    # Long counts do not shrink, so that falls short, and the largest triangles would be drawn too narrow.
    for _ in range(3 if source.snapshot.has_ended and not style.whole else 0):
        looseness += (1 - looseness) * (width - layout.width) / max(loosest.width - layout.width, 1)
        layout = lay_out(source, style._replace(looseness=looseness))
    return layout


def _nearly_fitted(source: Source, style: Style, width: float) -> TreeLayout:
    """Returns a layout of about this width, in at most three tries, as these layouts are the largest.

    The camera squeezes in what is left over.
    """
    for _ in range(3):
        layout = lay_out(source, style)
        share = layout.width / width
        looseness = min(max((style.looseness + _FIXED_PART) * 0.94 / share - _FIXED_PART, 0), 1)
        if 0.75 <= share <= 1.06 or looseness == style.looseness:
            break
        style = style._replace(looseness=looseness)
    return layout


def _kind(style: Style) -> object:
    """Returns what tells the styles on offer apart, whatever their sizes."""
    labels = style.detail, style.path_detail, style.is_brief, style.is_path_brief, style.outcomes
    return style.whole, style.counts, style.reasons, style.edges, labels


def _styles(snapshot: Snapshot, room: QSizeF, earlier: Style, *, numbers: bool) -> list[tuple[Style, float]]:
    """Lists the styles, fullest first, each with the least looseness at which it is worth having."""
    n, height = snapshot.tree.depth, room.height() - HEADROOM - FOOTROOM
    rows = min(n, MOST_ROWS, max(int(height // TIGHT_PITCH), _TOP_LEVELS + 3))
    plain = Style(
        rows,
        # So that naive's finished tree fills the room.
        base=room.width() / (snapshot.tree.branching or 1) / max(n - 1, 1),
        hidden=_hidden(n, rows, len(snapshot.step.path), earlier.hidden),
        is_tight=height < rows * ROOMY_PITCH,
        numbers=numbers,
    )
    if rows < n and is_deep(snapshot.tree.subject):
        plain = _skipping(snapshot, plain, height, earlier)
    has_marks = snapshot.tree.has_verdicts  # cuts and solutions are marked, which takes room
    labelled = (
        [] if plain.is_tight and has_marks else [Detail.FULL, *[Detail.SHORT] * snapshot.tree.mode.in_order]
    )
    # Where the edges tell the choices, a node's label is a figure that nothing else in the picture gives.
    has_figures = bool(labelled and label_widths(snapshot.tree.subject)[-1])
    styles: list[tuple[Style, float]] = []
    if snapshot.position.nodes <= MOST_HELD_WHOLE and rows < n:
        if snapshot.has_ended and is_deep(snapshot.tree.subject) and height >= n * _LEAST_SKETCHED_PITCH:
            styles.append((Style(n, True, Detail.DOT, is_tight=True, is_sketch=True), 0))
    elif snapshot.position.nodes <= MOST_HELD_WHOLE:
        whole = plain._replace(whole=True)
        # A large tree is ruled out unseen: the widest level of one that fits holds few nodes.
        if snapshot.position.nodes <= min(n, 5) * room.width() / 20:
            styles += [
                (whole._replace(detail=detail, reasons=True), 1) for detail in labelled[:1] if has_marks
            ]
            styles += [(whole._replace(detail=detail), 1) for detail in labelled]
            styles += [(whole._replace(detail=labelled[-1], edges=False), 1)] if has_figures else []
            styles += [(each, 1) for each in _shortened(whole) if not has_marks]
        if numbers and labelled:
            pass  # Dots have no numbers.
        elif (n <= _DOTS_UP_TO and not has_figures) or snapshot.has_ended:
            styles.append((whole._replace(detail=Detail.DOT), 0))
        elif not has_marks:  # the shape of a small recursion says more than its triangles
            styles.append((whole._replace(detail=Detail.DOT), 0.5))
    # A folded tree grows and shrinks by turns. So that it holds still, the room for reasons, once given up,
    # comes back only with the path at the top of the tree.
    if has_marks and (not earlier.rows or earlier.whole or earlier.reasons or len(snapshot.step.path) <= 1):
        styles += [(plain._replace(detail=detail, reasons=True), 0.7) for detail in labelled[:1]]
    styles += [(plain._replace(detail=detail), 0.4) for detail in labelled or [Detail.DOT]]
    styles += [(each, 0.4) for each in _shortened(plain) if not has_marks]
    styles += [(plain._replace(detail=detail, counts=False), 0.3) for detail in labelled[-1:]]
    styles += [(plain._replace(detail=labelled[-1], counts=False, edges=False), 0)] if has_figures else []
    barest = plain._replace(detail=Detail.DOT, counts=False)
    if not wording_of(snapshot.tree.subject).has_own_labels:
        return [*styles, (barest, 0)]
    # Names can make the path alone too wide.
    unnamed = barest._replace(path_detail=Detail.SHORT)
    if has_marks:
        return [*styles, (barest, 0), (_shortened(plain)[0], 0.4), (unnamed, 0)]
    brief = unnamed._replace(is_brief=True, is_path_brief=True)
    return [*styles, *((each, 0) for each in (barest, unnamed, brief, brief._replace(outcomes=False)))]


def _skipping(snapshot: Snapshot, plain: Style, height: float, earlier: Style) -> Style:
    """Returns the style that skips some of a deep tree's levels: the `earlier` ones, while they serve."""
    is_tight = height < _LEAST_ROOMY_ROWS * ROOMY_PITCH
    rows, address = plain.rows if is_tight else int(height // ROOMY_PITCH), snapshot.step.address
    skipped, along = earlier.skipped, earlier.skipped_along
    can_keep = skipped and address[: len(along)] == along and len(address) > len(along) + 1
    if not (can_keep and rows == earlier.rows and has_room(snapshot, rows, len(skipped))):
        skipped = levels_to_skip(snapshot, rows)
        along = address[: max(skipped, default=0)]
    return plain._replace(rows=rows, hidden=range(0), is_tight=is_tight, skipped=skipped, skipped_along=along)


def _hidden(n: int, rows: int, depth: int, earlier: range) -> range:
    """Returns the middle levels to leave out, so that a path of this depth fits the rows.

    It takes a few more than it must, and keeps the `earlier` ones while they serve, so that the picture holds
    still. With 20 levels, 8 rows and a path of 10, four must go, and it takes levels 3 to 8.
    """
    needed = min(depth + 1, n) - rows + 1  # the gap takes a row of its own
    if earlier and depth > earlier.stop and needed <= len(earlier) <= n - rows + 1:
        return earlier
    if needed <= 1:
        return range(0)
    first = _TOP_LEVELS + 1
    return range(first, first + min(needed + (rows - _TOP_LEVELS) // 3, n - rows + 1, depth - first))


@dataclass(frozen=True)
class Camera:
    """A zoom, and the point of the tree that is in the middle of the viewport: `x` across, `row` down."""

    x: float
    row: float
    scale: float
    stretch: float = 1  # moves nodes apart without making them larger

    def towards(self, other: "Camera", share: float) -> "Camera":
        return Camera(
            self.x + (other.x - self.x) * share,
            self.row + (other.row - self.row) * share,
            self.scale * (other.scale / self.scale) ** share,
            self.stretch + (other.stretch - self.stretch) * share,
        )

    def is_near(self, other: "Camera") -> bool:
        moves = abs(self.x - other.x) * self.scale, abs(self.row - other.row) * _LOOSEST_PITCH
        zooms = abs(self.scale / other.scale - 1), abs(self.stretch - other.stretch)
        return max(moves) < 0.5 and max(zooms) < 0.004


class Projection:
    """Maps the tree to a viewport. Rows spread to fill the height, so they stay put as the tree grows."""

    def __init__(self, camera: Camera, viewport: QRectF, style: Style) -> None:
        self.camera, self.viewport, self.style = camera, viewport, style
        self.scale = scale = camera.scale
        self.across = scale * camera.stretch
        room = (viewport.height() - (HEADROOM + FOOTROOM) * scale) / style.rows
        self.pitch = min(max(room, _least_pitch(style) * scale), _LOOSEST_PITCH * max(scale, 1))
        self.origin_x = viewport.center().x() - camera.x * self.across
        self.origin_y = viewport.center().y() - (FOOTROOM - HEADROOM) / 2 * scale - camera.row * self.pitch

    def y_of(self, row: float) -> float:
        return self.origin_y + row * self.pitch

    def point_of(self, node: LaidOutNode) -> QPointF:
        return QPointF(self.origin_x + node.x * self.across, self.y_of(node.row))

    def panned(self, by: QPointF) -> Camera:
        camera = self.camera
        return replace(camera, x=camera.x - by.x() / self.across, row=camera.row - by.y() / self.pitch)

    def zoomed(self, scale: float, about: QPointF) -> Camera:
        """Returns the camera at a new scale, with the point under `about` still there."""
        x, row = (about.x() - self.origin_x) / self.across, (about.y() - self.origin_y) / self.pitch
        after = Projection(replace(self.camera, scale=scale), self.viewport, self.style)
        return after.panned(about - QPointF(after.origin_x + x * after.across, after.y_of(row)))


class TriangleScale(NamedTuple):
    """How wide a triangle is drawn for its nodes. The lengths are in pixels."""

    branching: int
    least: float
    per_breadth: float


def triangle_scale(layout: TreeLayout, view: Projection) -> TriangleScale | None:
    """Returns the scale that a tree has by itself, or None if it has no triangles to compare."""
    branching, style = layout.snapshot.tree.branching, layout.style
    if branching is None or not any(node.fold for node in layout.nodes):
        return None
    least = style.base_for(0)
    return TriangleScale(branching, least * view.across, (style.base_for(1) - least) * view.across)


def shared_scale(scales: Iterable[TriangleScale | None]) -> TriangleScale | None:
    """Returns one scale for trees that stand together. It widens no triangle, so each keeps to its room."""
    if not (known := [scale for scale in scales if scale]):
        return None
    branchings, leasts, per_breadths = zip(*known, strict=True)
    return TriangleScale(max(branchings), min(leasts), min(per_breadths))


def rescale_triangles(layout: TreeLayout, view: Projection, scale: TriangleScale) -> None:
    """Gives each counted triangle its width on this scale. No node moves."""
    tree = layout.snapshot.tree
    for node in layout.nodes:
        if node.fold and node.fold.below:
            breadth = breadth_of(tree, node.fold.below.nodes + 1, scale.branching)
            breadth = min(breadth, tree.depth - len(node.visit.path))
            node.base = (scale.least + scale.per_breadth * breadth) / view.across


def _least_scale(sizing: Sizing) -> float:
    return max(sizing.least, 0.8 * sizing.type) / LABEL_SIZE


def room_in(viewport: QRectF, sizing: Sizing) -> QSizeF:
    """Returns the room, at scale 1, for a tree that is drawn as small as can be read."""
    return viewport.size() / _least_scale(sizing) - QSizeF(2 * _SIDE_ROOM, 0)


def fitting(layout: TreeLayout, viewport: QRectF, sizing: Sizing, largest: float = math.inf) -> Camera:
    """Returns the camera that shows all of the tree, however small that makes it."""
    across = viewport.width() / (layout.width + 2 * _SIDE_ROOM)
    down = viewport.height() / (layout.style.rows * _least_pitch(layout.style) + HEADROOM + FOOTROOM)
    # Few scales, as each has its own glyphs to draw.
    stepped = _SCALE_STEP ** math.floor(math.log(max(across, 0.005), _SCALE_STEP))
    if layout.style.is_tight and wording_of(layout.snapshot.tree.subject).has_own_labels:
        largest = min(largest, max(sizing.unit, _least_scale(sizing)))  # or long labels would hide the edges
    scale = max(min(stepped, down, 1.35 * sizing.unit, largest), 0.005)
    stretch = min(across / scale, _MOST_STRETCH) if layout.snapshot.has_ended else 1
    return Camera((layout.left + layout.right) / 2, layout.style.rows / 2, scale, stretch)


def following(
    layout: TreeLayout, viewport: QRectF, sizing: Sizing, focus: LaidOutNode, largest: float = math.inf
) -> Camera:
    """Returns a camera at a readable scale: on all of the tree or, if that is too large, around `focus`."""
    scale = _least_scale(sizing)
    whole = fitting(layout, viewport, sizing, max(largest, scale))
    if whole.scale >= scale:
        return whole
    room, rows = room_in(viewport, sizing), layout.style.rows
    pitch = Projection(Camera(0, 0, scale), viewport, layout.style).pitch
    down = (room.height() - HEADROOM - FOOTROOM) * scale / pitch / 2
    if layout.may_squeeze:
        # A view too low for every row starts at the root, as long as that leaves the focus in it.
        row = max(min(down, whole.row), focus.row - down)
        return Camera(whole.x, row, scale, min(room.width() / layout.width, 1))
    across = room.width() / 2
    # Off centre, because what has been visited lies above and to the left.
    x = _clamped(focus.x - 0.5 * across, layout.left + across, layout.right - across)
    return Camera(x, _clamped(focus.row - 0.4 * down, down, rows - down), scale)


def _least_pitch(style: Style) -> float:
    if style.is_sketch:
        return 1
    return TIGHT_PITCH if style.is_tight else ROOMY_PITCH


def _clamped(value: float, least: float, most: float) -> float:
    return min(max(value, least), most) if least < most else (least + most) / 2
