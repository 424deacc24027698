"""The marks that a tree is drawn with: nodes, edges, folded subtrees, and the legend."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF

from nqueens_gui.drawing.canvas import CENTRE, Canvas, text_width
from nqueens_gui.drawing.picture import Entry, Tint
from nqueens_gui.drawing.tree.fitting import Projection
from nqueens_gui.drawing.tree.layout import (
    LABEL_SIZE,
    LOST_BASE,
    STAR_ROOM,
    Detail,
    FlawPlace,
    LaidOutNode,
    TreeLayout,
)
from nqueens_gui.search.modes import Lookahead
from nqueens_gui.search.problem import Subject
from nqueens_gui.search.snapshot import MOST_HELD_WHOLE, Snapshot
from nqueens_gui.search.steps import Conflict, NoValueLeft, Reason
from nqueens_gui.teaching.wording import wording_of
from nqueens_gui.text.numerals import brief
from nqueens_gui.text.translation import tr

HALF_HEIGHT = 9  # of a node with a label
MARK_DEPTH = 20  # below a node's middle: where its cross or star ends, and edges may fan out
CUT_DEPTH = MARK_DEPTH - 4.5  # below a node's middle: the middle of a cut's mark, and of its reason

_WIDEST_AS_HAIRLINES = 2.5  # pixels: a wider edge is stroked as one line
_COUNT_LINES = (8, 20)  # how far beneath a triangle its two counts are, at scale 1
_DIGIT_HEIGHT = 0.85  # the height of digits and commas, against the size of their type
_SHORT_COUNT = 4  # digits: a longer count may be rounded to fit

Shown = Sequence[tuple[LaidOutNode, float]]  # the nodes in view, each with its place across


class Look(IntEnum):
    ON_PATH = auto()
    EXPLORED = auto()
    CUT = auto()
    SOLUTION = auto()
    FALSE_SOLUTION = auto()  # of a wrong program


class Mark(IntEnum):
    """The shape of a cut. A problem's kinds of conflict take the first three, in their order."""

    CROSS = 0
    TRIANGLE = 1
    SQUARE = 2
    EMPTY_SET = 3  # Some variable has no value left.


def mark_of(subject: Subject, reason: Reason | None) -> Mark:
    if isinstance(reason, Conflict):
        return _mark_for(subject, reason.kind)
    return Mark.EMPTY_SET if isinstance(reason, NoValueLeft) else Mark.CROSS


@lru_cache(maxsize=32)
def _mark_for(subject: Subject, kind: str) -> Mark:
    return dict(zip(wording_of(subject).conflict_names, Mark, strict=False)).get(kind, Mark.CROSS)


def cut(canvas: Canvas, mark: Mark, y: float = 0, arm: float = 3, width: float = 1.8) -> None:
    ink = canvas.theme.cut
    if mark is Mark.CROSS:
        canvas.cross(0, y, arm, ink, width)
    elif mark is Mark.TRIANGLE:  # It points down, unlike a fold.
        canvas.polygon([(-1.2 * arm, y - arm), (1.2 * arm, y - arm), (0, y + 1.2 * arm)], ink)
    elif mark is Mark.SQUARE:
        canvas.box(QRectF(-arm, y - arm, 2 * arm, 2 * arm), ink)
    else:
        canvas.disc(0, y, arm, None, ink, 0.65 * width)
        canvas.lines([QLineF(-1.15 * arm, y + 1.15 * arm, 1.15 * arm, y - 1.15 * arm)], ink, 0.65 * width)


def root(canvas: Canvas) -> None:
    canvas.disc(0, 0, 7, canvas.theme.accent)


def gap(canvas: Canvas) -> None:
    """Draws the three dots that stand for the middle of the path."""
    canvas.fill([QRectF(-4, -9, 8, 18)], canvas.theme.card)
    for y in (-6, 0, 6):
        canvas.disc(0, y, 2, canvas.theme.accent)


def break_in_edge(canvas: Canvas) -> None:
    """Draws the two strokes that mark where levels are skipped."""
    canvas.polygon([(-6, 0.5), (6, -3.5), (6, -0.5), (-6, 3.5)], canvas.theme.card)
    canvas.lines([QLineF(-5, 0.2, 5, -3.2), QLineF(-5, 3.2, 5, -0.2)], canvas.theme.accent, 1.3)


def labelled(
    canvas: Canvas, look: Look, label: str, width: float, is_present: bool, tint: Tint | None = None,
    covered: float = 0, mark: Mark | None = Mark.CROSS,
) -> None:  # fmt: skip
    """Draws a node with its label. A neighbour lies over `covered` pixels of its right end."""
    theme = canvas.theme
    fill, edge, ink = {
        Look.ON_PATH: (theme.accent, theme.accent, theme.on_strong),
        Look.EXPLORED: (theme.card, theme.muted, theme.text),
        Look.CUT: (theme.cut_wash if is_present else theme.card, theme.cut, theme.text),
        Look.SOLUTION: (theme.solution, theme.solution, theme.on_strong),
        Look.FALSE_SOLUTION: (theme.cut, theme.cut, theme.on_strong),
    }[look]
    body = QRectF(-width / 2, -HALF_HEIGHT, width, 2 * HALF_HEIGHT)
    if is_present:
        with canvas.faded(0.35):
            canvas.box(body.adjusted(-3, -3, 3, 3), edge, radius=HALF_HEIGHT + 3)
    # A tint takes the fill, so a thick edge marks the present path.
    is_strong = is_present or (tint is not None and ink == theme.on_strong)
    bold, (fill, ink) = is_present or ink == theme.on_strong, tint or (fill, ink)
    canvas.box(body, fill, edge, 2 if is_strong else 1.2, min(HALF_HEIGHT, width / 2))
    if label and covered:
        with canvas.clipped(body.adjusted(0, 0, -min(covered, width), 0)):
            canvas.text(0, 0, label, LABEL_SIZE, ink, CENTRE, bold=bold)
    elif label:
        canvas.text(0, 0, label, LABEL_SIZE, ink, CENTRE, bold=bold)
    if look is Look.CUT and mark is not None:
        cut(canvas, mark, CUT_DEPTH)
    elif look is Look.SOLUTION:
        canvas.star(0, MARK_DEPTH - 3.5, 7, theme.solution)
    elif look is Look.FALSE_SOLUTION:
        canvas.star(0, MARK_DEPTH - 3.5, 6, theme.card, theme.cut)


def dot(canvas: Canvas, look: Look, width: float, tint: Tint | None = None, mark: Mark = Mark.CROSS) -> None:
    theme, radius = canvas.theme, 0.38 * width
    if look is Look.SOLUTION:  # too important to shrink with the rest
        canvas.star(0, 0, max(width * 0.6, 7), theme.solution, theme.card)
    elif look is Look.FALSE_SOLUTION:
        canvas.star(0, 0, max(width * 0.5, 6), theme.card, theme.cut)
    elif width < 5:  # no shape would show, so cuts are the longer strokes
        length = 8 if look is Look.CUT else 4
        canvas.lines(
            [QLineF(0, -2, 0, length - 2)], theme.cut if look is Look.CUT else theme.muted, width * 0.6
        )
    elif look is Look.CUT:
        cut(canvas, mark, 0, 0.75 * radius, max(width / 6, 1.2))
    elif tint:
        canvas.disc(
            0, 0, radius, tint[0], theme.accent if look is Look.ON_PATH else theme.muted, max(width / 9, 1)
        )
    elif look is Look.ON_PATH:
        canvas.disc(0, 0, radius, theme.accent)
    else:
        canvas.disc(0, 0, radius, theme.card, theme.muted, max(width / 8, 1))


def edge_label(canvas: Canvas, text: str, size: int) -> None:
    width = text_width(text, size) + 2
    canvas.box(QRectF(-width / 2, -0.5 * size, width, size), canvas.theme.card, radius=2)
    canvas.text(0, 0, text, size, canvas.theme.muted, CENTRE)


def triangle(
    canvas: Canvas, x: float, top: float, base: float, bottom: float, *, has_solutions: bool
) -> None:
    fill = canvas.theme.solution_fill if has_solutions else canvas.theme.fill
    edge = canvas.theme.solution if has_solutions else canvas.theme.faint
    canvas.plain_polygon([(x, top), (x + base / 2, bottom), (x - base / 2, bottom)], fill, edge)


def tree_legend(snapshot: Snapshot) -> list[Entry]:
    """What the picture has most of comes first, as the last entries may find no room."""
    if not snapshot.tree.has_verdicts:
        return [
            (tr("under way"), dot, Look.ON_PATH, 18),
            (tr("ended"), dot, Look.EXPLORED, 17),
            (tr("folded: wider is more calls"), _folded_key),
        ]
    found = tr("new best") if snapshot.tree.subject.seeks_best else tr("solution")
    cuts, solution = cut_legend(snapshot), (found, dot, Look.SOLUTION, 16)
    folded = (tr("searched: wider is more nodes"), _folded_key)
    promising = (tr("promising"), dot, Look.EXPLORED, 17)
    if snapshot.tree.false_solutions:
        return [*cuts, solution, (tr("false solution"), dot, Look.FALSE_SOLUTION, 18), folded, promising]
    if not snapshot.has_ended or snapshot.tree.stops_at is not None:
        on_path = (wording_of(snapshot.tree.subject).on_path(), dot, Look.ON_PATH, 18)
        return [*cuts, solution, folded, on_path, promising]
    if snapshot.position.nodes <= MOST_HELD_WHOLE:
        return [*cuts, solution, promising, folded]
    return [folded, solution, promising, *cuts]


def cut_legend(snapshot: Snapshot) -> list[Entry]:
    """Names each kind of cut that the mode can make, met or not, so that the legend holds still."""
    subject, mode = snapshot.tree.subject, snapshot.tree.mode
    wording = wording_of(subject)
    names = {
        _mark_for(subject, kind): tr(wording.conflict_names[kind]) for kind in wording.conflicts_in(mode)
    }
    names = names or {Mark.EMPTY_SET if mode.lookahead is Lookahead.AHEAD else Mark.CROSS: tr("cut")}
    return [(name, dot, Look.CUT, 17, None, mark) for mark, name in names.items()]


def _folded_key(canvas: Canvas) -> None:
    triangle(canvas, 0, -9, 17, 8, has_solutions=False)


class Edges:
    """Gathers the edges of one width, to paint them at once."""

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
    """Returns where the label goes on the edge from a node at `x`, `y` to its child at `end`."""
    top = y + view.pitch - HALF_HEIGHT * view.scale
    if not _are_slanted(view):
        return end, top - 7 * view.scale
    head = y + (MARK_DEPTH + 1) * view.scale
    share = max(1 - 10 * view.scale / (top - head), 0.5)
    # Close siblings' labels would meet on the way down.
    return x + (end - x) * share if abs(end - x) > 30 * view.scale else end, head + (top - head) * share


def _are_slanted(view: Projection) -> bool:
    return view.pitch >= max(60, 48 * view.scale)  # any tighter, and slanted ones would merge


def paint_missing_edge(canvas: Canvas, layout: TreeLayout, view: Projection, slack: float) -> None:
    """Draws the edge to a node that a program skipped. Real edges share its way, and go over it."""
    if (place := layout.flaw) and place.is_missing:
        edge, x = Edges(view, max(1.1 * view.scale, 1)), _x_of(place, view, slack)
        missing = replace(place.node, detail=Detail.FULL)
        edge.add(place.node, x - place.offset * view.across, view.y_of(place.node.row), [(x, missing)])
        edge.paint(canvas, canvas.theme.cut)


def _x_of(place: FlawPlace, view: Projection, slack: float) -> float:
    return view.origin_x + (place.node.x + place.node.slack * slack + place.offset) * view.across


def paint_flaw(canvas: Canvas, layout: TreeLayout, view: Projection, slack: float) -> None:
    """Marks and names the fault of a user's program, with a triangle for any solutions that it loses."""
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
            label = wording_of(layout.snapshot.tree.subject).label(flaw.path, short=False)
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


class CountPlace(NamedTuple):
    node: LaidOutNode
    text: str
    area: QRectF
    is_upward: bool = False


def paint_folds(
    canvas: Canvas, layout: TreeLayout, view: Projection, shown: Shown, *, has_labels: bool
) -> None:
    theme, scale = canvas.theme, view.scale
    size = max(int(LABEL_SIZE * scale), canvas.sizing.least)
    for node, x in shown:
        if not (fold := node.fold):
            continue
        top, bottom = view.y_of(node.row), view.y_of(node.row + node.height)
        triangle(canvas, x, top, node.base * view.across, bottom, has_solutions=bool(fold.found))
        if not has_labels or not layout.style.counts:
            continue
        first, second = (bottom + line * scale for line in _COUNT_LINES)
        canvas.text(x, first, fold.nodes_label, size, theme.text, CENTRE)
        if fold.found_label:
            width = canvas.text(
                x + STAR_ROOM / 2 * scale, second, fold.found_label, size, theme.solution, CENTRE, bold=True
            )
            canvas.stamp(x - width / 2, second, scale * 0.8, 8, dot, Look.SOLUTION, 11)
    if has_labels and not layout.style.counts:
        for _, text, area, is_upward in crowded_counts(layout, view, shown, size):
            if is_upward:
                canvas.text_upward(area.center().x(), area.bottom(), text, size, theme.text)
            else:
                canvas.text(area.center().x(), area.center().y(), text, size, theme.text, CENTRE)


def crowded_counts(layout: TreeLayout, view: Projection, shown: Shown, size: int) -> Iterator[CountPlace]:
    """Places the counts where the layout has kept no room for them.

    Each lies wholly inside its triangle, or beneath it and clear of everything, or is left out.
    """
    scale, last = view.scale, layout.style.rows
    taken = [
        QRectF(x - half, view.y_of(node.row), 2 * half, (MARK_DEPTH + 4) * scale)
        for node, x in shown
        if node.row >= last and (half := node.width / 2 * scale)
    ]
    labels = [
        QRectF(x - half, view.y_of(node.row) - HALF_HEIGHT * scale, 2 * half, 2 * HALF_HEIGHT * scale)
        for node, x in shown
        if view.camera.stretch < 1 and node.detail <= Detail.SHORT and (half := node.width / 2 * scale)
    ]  # those of a squeezed tree lie over the triangles
    for node, x in shown:
        if not node.fold or not node.fold.below:
            continue
        texts = [*dict.fromkeys([node.fold.nodes_label, brief(node.fold.below.nodes + 1, _SHORT_COUNT)])]
        if (place := _inside(view, node, x, texts, size)) and not any(map(place.area.intersects, labels)):
            yield place
        elif node.row + node.height == last and (place := _beneath(view, node, x, texts[-1], size, taken)):
            taken.append(place.area.adjusted(-size / 3, 0, size / 3, 0))
            yield place


def _inside(view: Projection, node: LaidOutNode, x: float, texts: list[str], size: int) -> CountPlace | None:
    """Returns the place of the first text that fits in the foot of the triangle, level or upright."""
    height, floor = node.height * view.pitch, view.y_of(node.row + node.height) - 2
    for text in texts:
        sides = text_width(text, size), _DIGIT_HEIGHT * size
        for is_upward in (False, True):
            across, up = sides[::-1] if is_upward else sides
            if node.base * view.across * (1 - (up + 2) / height) >= across + 1:
                return CountPlace(node, text, QRectF(x - across / 2, floor - up, across, up), is_upward)
    return None


def _beneath(
    view: Projection, node: LaidOutNode, x: float, text: str, size: int, taken: list[QRectF]
) -> CountPlace | None:
    """Returns a free place under the last row, where neighbours can take turns on two lines."""
    width, height = text_width(text, size), _DIGIT_HEIGHT * size
    for line in _COUNT_LINES:
        middle = view.y_of(node.row + node.height) + line * view.scale
        area = QRectF(x - width / 2, middle - height / 2, width, height)
        is_in_view = view.viewport.left() <= area.left() and area.right() <= view.viewport.right()
        if is_in_view and not any(map(area.intersects, taken)):
            return CountPlace(node, text, area)
    return None
