"""Decides which nodes of the tree so far are drawn, and where each stands.

The path to the present node is open, and the finished subtrees to its left are usually folded into triangles.
So the work grows with what is drawn, not with the search. Lengths are in pixels at scale 1.

Subtrees are packed by their contours, as in Reingold and Tilford's tidy trees. A subtree's contours say, for
each row, how far it reaches to the left and right of its root. Each child goes as far left as it can without
meeting its elder siblings on any row, and the parent stands midway between the first and the last.

Say that each node needs 20 pixels, A and C have two leaves each, and B has none. With A at 0, its right
contour is [10, 20], so B goes at 20. Together they reach [30, 20]. The left contour of C is [-10, -20],
so C goes at max(30 + 10, 20 + 20) = 40. The parent is at 20, and B has cost no width at all:

          P
      A   B   C
    a   a   c   c
"""

import math
import sys
from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, auto
from functools import lru_cache
from itertools import islice, repeat
from operator import add, sub
from typing import NamedTuple

from nqueens_gui.drawing.canvas import text_width
from nqueens_gui.drawing.picture import is_deep
from nqueens_gui.search.modes import Lookahead
from nqueens_gui.search.problem import Subject
from nqueens_gui.search.progress import Progress
from nqueens_gui.search.snapshot import Snapshot
from nqueens_gui.search.solver import Tally, may_have_children
from nqueens_gui.search.steps import START, Address, Event, Step
from nqueens_gui.search.tree import Flaw, SearchTree
from nqueens_gui.teaching.wording import NodeLabel, wording_of
from nqueens_gui.text.language import language
from nqueens_gui.text.numerals import brief, exact
from nqueens_gui.text.translation import tr, tr_n

_NEAREST = 3  # levels that always show: the present one, and those just above it
_KNOW_THEIR_VALUES = Lookahead.VALUES, Lookahead.AHEAD

LABEL_SIZE, EDGE_SIZE = 12, 11  # of the type in nodes and on edges
STAR_ROOM = 13  # for the star before a count of solutions
LOST_BASE = 40  # of the triangle that stands for lost solutions
NOTE_GAP = 7  # between a node and the note beside it
MARK_ROOM = 10  # for the mark of a cut, before its reason
NUMBER_GAP = 1  # between a node and its number
_REASON_ROOM = 1.1  # times its width, so that long reasons stand clear of each other
_GAP = 3.5  # between neighbours
_LEAST_DOT, _LARGEST_DOT = 1.6, 11.0
_LEAST_BASE = 4.0
_CONTRAST = 1.2  # on a plain log scale, a pruned subtree would be over half as wide as a full one
_DEEP_CONTRAST = 0.6  # in a deep tree, where a pruned one would be a hairline
_LEAST_HEIGHT = 0.6  # in rows: short of the next, for a triangle whose depth is unknown or has no row
_MOST_CALLS_ABREAST = 24  # a loop can make a million; the earlier ones are only counted
_WIDE, _MOST_OF_WIDE_ABREAST = 40, 8  # a variable with over 40 values shows only its latest 8
_MOST_LABELLED = 240  # pixels that the present node's siblings may take as labels, where others are dots


class Fold(NamedTuple):
    """A finished subtree, drawn as a triangle."""

    below: Tally | None  # None while it is being counted
    nodes_label: str
    found_label: str
    labels_width: float
    breadth: float  # grows with the logarithm of its nodes, up to its levels for a full one
    deepest: int = 0  # the last level on which it has a node
    found: int = 0  # without any that a wrong program only takes for solutions


def fold_of(tree: SearchTree, node: Step, below: Tally | None) -> Fold:
    """Measures the triangle for a finished node, from the tally of what lies `below` it."""
    if below is None:
        return Fold(None, "…", "", 22, 1)
    nodes = below.nodes + 1
    found = below.found - tree.false_below(node)
    nodes_label, found_label = brief(nodes, 12), brief(found, 9) if found else ""
    widths = text_width(nodes_label, LABEL_SIZE), STAR_ROOM + text_width(found_label, LABEL_SIZE, True)
    if tree.branching is None:  # nothing says how large it could have been
        breadth = max(tree.depth - 1, 1) * math.sqrt(nodes / (tree.known_last_node() or nodes))
    else:
        breadth = breadth_of(tree, nodes, tree.branching)
    deepest = max((depth for depth, visited in enumerate(below.visited) if visited), default=0)
    return Fold(below, nodes_label, found_label, max(widths) + 4, breadth, deepest, found)


def breadth_of(tree: SearchTree, nodes: int, branching: int) -> float:
    """Returns a triangle's breadth, from the levels that its nodes would fill with this branching."""
    full, branching = max(tree.depth - 1, 1), max(branching, 2)
    levels = math.log(nodes * (branching - 1) + 1, branching) - 1 if nodes > 1 else 0
    return float(full * (levels / full) ** (_DEEP_CONTRAST if is_deep(tree.subject) else _CONTRAST))


class Detail(IntEnum):
    """How a node is drawn."""

    FULL = auto()  # with a label that needs nothing else
    SHORT = auto()  # with one that relies on its level's name
    DOT = auto()
    GAP = auto()  # stands for the levels left out


class Style(NamedTuple):
    """All the choices that make one picture of a tree fuller or smaller than another."""

    rows: int  # levels that there is room for
    whole: bool = False  # finished subtrees are open
    detail: Detail = Detail.FULL  # of nodes off the path
    counts: bool = True  # triangles have room beneath for their numbers
    base: float = 12  # of a triangle, for each unit of its breadth
    looseness: float = 1  # from 0 to 1: shrinks triangles and dots
    hidden: range = range(0)  # levels left out
    is_tight: bool = False  # levels are too close for marks under labels
    skipped: tuple[int, ...] = ()  # levels of a deep tree, which unlike those `hidden` leave no gap
    skipped_along: Address = ()  # the part of the path for which those were chosen
    is_sketch: bool = False  # all of a deep tree as dots, with its levels as close as they have to be
    path_detail: Detail = Detail.FULL  # of nodes on the path
    is_brief: bool = False  # short labels off the path are at their briefest
    is_path_brief: bool = False  # and so are those on it
    outcomes: bool = True  # a triangle whose node would be a dot has that node's outcome in its place
    reasons: bool = False  # each cut has room for its reason; otherwise it is written only where it fits
    edges: bool = True  # edges have room for their labels
    numbers: bool = False  # each node with a label has its number in the search

    def row_of(self, depth: int) -> int:
        """Returns the row of a level that is drawn."""
        if self.skipped:
            return depth - bisect_right(self.skipped, depth)
        return depth - len(self.hidden) + 1 if self.hidden and depth >= self.hidden.stop else depth

    def base_for(self, breadth: float) -> float:
        return _LEAST_BASE + self.base * self.looseness * breadth

    def row_standing_for(self, depth: int) -> int:
        """Returns the row that stands for a level, even for one that is left out."""
        return min(self.hidden.start if depth in self.hidden else self.row_of(depth), self.rows)


@dataclass(slots=True, eq=False)
class LaidOutNode:
    visit: Step
    on_path: bool
    row: int
    detail: Detail
    children: list["LaidOutNode"] = field(default_factory=list)
    fold: Fold | None = None
    base: float = 0  # of the fold's triangle
    height: float = 0  # of the fold's triangle, in rows
    label: NodeLabel | None = None  # where it has a width of its own
    width: float = 0
    left_out: int = 0  # how many of its first children are not drawn
    skips: int = 0  # levels between it and its children
    note: str = ""  # to its right
    number: int | None = None  # None unless the style has numbers, and the folds before it are counted
    x: float = 0  # from the root
    slack: float = 0  # how far from `x` it was last seen, for easing


class FlawPlace(NamedTuple):
    """Where the fault of a user's program is marked."""

    flaw: Flaw
    node: LaidOutNode  # its own; or, if that is missing, the parent
    row: int
    offset: float = 0  # from `node`

    @property
    def is_missing(self) -> bool:
        return self.row > self.node.row


@dataclass
class TreeLayout:
    snapshot: Snapshot
    style: Style
    widths: dict[Detail, float]
    nodes: list[LaidOutNode] = field(default_factory=list)  # in the order visited
    path: list[LaidOutNode] = field(default_factory=list)  # from the root to the node of the step
    left: float = 0
    right: float = 0
    may_squeeze: bool = False  # to fit its room, rather than run over the edge
    flaw: FlawPlace | None = None

    @property
    def width(self) -> float:
        return self.right - self.left

    def room_of(self, node: LaidOutNode) -> float:
        """Returns the width kept for a node's triangle, which is usually its base.

        At the end it is that of a full subtree, or every search would fill the view alike.
        """
        tree = self.snapshot.tree
        if tree.branching is None or not (node.fold and self.snapshot.has_ended and tree.stops_at is None):
            return node.base
        return self.style.base_for(tree.depth - len(node.visit.path))


class Source(NamedTuple):
    """Gives a layout the children and the folds that it asks for."""

    snapshot: Snapshot
    children: Callable[[Step], Sequence[Step] | None]  # None if they are not at hand
    fold: Callable[[Step], Fold]


def lay_out(source: Source, style: Style, opened: Mapping[Address, bool] | None = None) -> TreeLayout:
    """Lays the tree out. The subtrees in `opened` are open or folded as the user chose, in any style."""
    full, short, _ = label_widths(source.snapshot.tree.subject)
    widths = {
        Detail.FULL: full,
        Detail.SHORT: short,
        Detail.DOT: _LEAST_DOT + (_LARGEST_DOT - _LEAST_DOT) * style.looseness,
        Detail.GAP: 0,
    }
    layout = TreeLayout(source.snapshot, style, widths)
    _, lefts, rights = _Grower(layout, source, opened or {}).grow(START, True, Detail.FULL)
    for node in layout.nodes:
        for child in node.children:
            child.x += node.x
    layout.left, layout.right = min(lefts), max(rights)
    for node in layout.path:
        if node.note:
            reach = node.width / 2 + NOTE_GAP + text_width(node.note, LABEL_SIZE)
            layout.right = max(layout.right, node.x + reach)
    return layout


def source_of(snapshot: Snapshot, progress: Progress) -> Source:
    """Returns a source that works out whatever it is asked for, and so is not for the GUI thread."""
    tree, known = snapshot.tree, snapshot.tree.known_visits()
    return Source(
        snapshot,
        lambda node: known[node.address] if known else list(tree.visits(node)),
        lambda node: fold_of(tree, node, tree.below(node, progress)),
    )


@lru_cache(maxsize=32)
def label_widths(subject: Subject) -> tuple[float, float, float]:
    """Returns the widths of a node with a full label, of one with a short label, and of an edge's label."""
    wording = wording_of(subject)
    full, short = (
        max(
            (text_width(each, LABEL_SIZE, True) for each in set(wording.longest_labels(short=short))),
            default=0,
        )
        for short in (False, True)
    )
    edges = set(wording.edge_labels())
    return (
        max(full + 7, 26),
        max(short + 5, 17),
        max((text_width(each, EDGE_SIZE) for each in edges), default=0),
    )


def most_abreast(tree: SearchTree) -> int:
    """Returns how many children of one node a folded tree shows. The earlier ones are only counted."""
    if tree.branching is None:
        return _MOST_CALLS_ABREAST
    return _MOST_OF_WIDE_ABREAST if tree.problem.branching > _WIDE else sys.maxsize


def reason_of(subject: Subject, visit: Step) -> str:
    """Returns the few words under a cut, or nothing for any other node."""
    return _reason_in(subject, visit, language().code) if visit.reason else ""


@lru_cache(maxsize=1024)
def _reason_in(subject: Subject, visit: Step, _language: str) -> str:
    return wording_of(subject).cut_label(visit.path, visit.reason) if visit.reason else ""


def number_label(node: LaidOutNode) -> str:
    return "…" if node.number is None else exact(node.number)


def left_out_label(node: LaidOutNode) -> str:
    return tr_n("{count} earlier …", "{count} earlier …", node.left_out)


# A node with its left and right contours: for each row down, how far its subtree reaches.
_Grown = tuple[LaidOutNode, list[float], list[float]]


class _Grower:
    """Adds the nodes to a layout, depth first. Each `x` is from the parent until `lay_out` sums them."""

    def __init__(self, layout: TreeLayout, source: Source, opened: Mapping[Address, bool]) -> None:
        self._layout, self._source, self._opened = layout, source, opened
        self._step, self._style = source.snapshot.step, layout.style
        edge = label_widths(source.snapshot.tree.subject)[-1] * layout.style.edges
        self._halves = {detail: (max(width, edge) + _GAP) / 2 for detail, width in layout.widths.items()}
        self._halves[Detail.DOT] = layout.widths[Detail.DOT] / 2
        self._short = Detail.SHORT if source.snapshot.tree.mode.in_order else Detail.FULL
        self._wording = wording_of(source.snapshot.tree.subject)
        self._most_abreast = sys.maxsize if layout.style.whole else most_abreast(source.snapshot.tree)
        self._flaw = source.snapshot.tree.flaw_at(self._step)
        self._is_deep = is_deep(source.snapshot.tree.subject)
        self._chained: set[Address] = set()  # opened, as the only way on from a node that is open
        # The number of the next node in the order visited, or None if it is not known or not wanted.
        self._number: int | None = 1 if layout.style.numbers else None

    def grow(self, visit: Step, on_path: bool, detail: Detail) -> _Grown:
        """Lays out a node with all that is drawn below it, and returns it with its contours."""
        step, style = self._step, self._style
        node = LaidOutNode(visit, on_path, style.row_of(len(visit.path)), detail)
        self._layout.nodes.append(node)
        if style.numbers:
            self._set_number(node)
        if on_path:
            self._layout.path.append(node)
        elif visit.event is Event.REJECT and detail is Detail.DOT:  # Most nodes of a large picture are such.
            half = self._set_label_and_width(node, detail)
            return node, [-half], [half]
        lefts: list[float] = []
        rights: list[float] = []
        if on_path and len(visit.path) in style.hidden:
            node.detail, visit = Detail.GAP, step.ancestor(style.hidden[-1])
        if visit.path and not may_have_children(self._source.snapshot.tree, visit):
            pass  # a leaf
        elif on_path and visit.address != step.address:
            while len(visit.path) + node.skips + 1 in style.skipped:
                node.skips += 1
            if node.skips:
                visit = step.ancestor(len(visit.path) + node.skips)
            depth = len(visit.path)
            self._count_down(len(node.visit.path), depth)
            *earlier, ahead = self._last_of(node, self._source.children(visit) or [], step.address[depth] + 1)
            is_few = len(earlier) * self._short_half(ahead) <= _MOST_LABELLED / 2
            is_present_level = depth + 1 == len(step.path) and is_few and not style.is_tight
            detail = self._short if is_present_level and style.detail is Detail.DOT else style.detail
            on_it = Detail.DOT if style.is_sketch else style.path_detail
            if depth + 1 in style.hidden:
                self._count(earlier)
                earlier = []
            siblings = [self.grow(each, False, detail) for each in earlier]
            lefts, rights = self._pack(node, [*siblings, self.grow(ahead, True, on_it)])
        elif not on_path or step.leaves_node:
            lefts, rights = self._finished(node)
        if on_path and self._is_deep and node.detail is style.path_detail:
            level = len(node.visit.path)
            node.note = _note_beside(self._source.snapshot, level, range(level + 1, level + 1 + node.skips))
        if not visit.path:
            key = self._wording.figures_key(self._source.snapshot.tree.mode)
            node.note = "; ".join(filter(None, [key, node.note]))
        if node.detail is Detail.DOT and not style.is_tight and rights:
            spans = rights[0] - lefts[0] if node.children else self._layout.room_of(node)
            node.detail = (
                self._short if spans >= 2 * self._set_label_and_width(node, self._short) else Detail.DOT
            )
        half = self._set_label_and_width(node, node.detail)
        if node.fold and node.detail is Detail.DOT and style.outcomes and self._wording.has_own_labels:
            half = self._show_outcome(node) or half
        left = half
        if style.numbers and node.detail <= Detail.SHORT:
            left = max(half, node.width / 2 + NUMBER_GAP + text_width(number_label(node), LABEL_SIZE) + _GAP)
        if style.reasons and (reason := reason_of(self._source.snapshot.tree.subject, visit)):
            half = max(half, (MARK_ROOM + _REASON_ROOM * text_width(reason, LABEL_SIZE)) / 2)
        lefts, rights = [-max(left, half), *lefts], [half, *rights]
        if on_path and self._flaw:
            self._make_room_for(self._flaw, node, len(visit.path), lefts, rights)
        return node, lefts, rights

    def _set_number(self, node: LaidOutNode) -> None:
        tree = self._source.snapshot.tree
        if known := tree.known_position(node.visit):
            node.number, self._number = known.nodes - 1 + tree.root_number, None
        elif self._number is not None:
            node.number, self._number = self._number, self._number + 1

    def _count(self, visits: Iterable[Step]) -> None:
        """Moves the numbering past finished subtrees that are not drawn."""
        if self._number is not None:
            for visit in visits:
                self._number = self._number and self._number + 1
                if may_have_children(self._source.snapshot.tree, visit):
                    self._count_below(self._source.fold(visit))

    def _count_below(self, fold: Fold) -> None:
        self._number = self._number + fold.below.nodes if self._number and fold.below else None

    def _count_down(self, first: int, last: int) -> None:
        """Moves the numbering down the path, from one depth to another, through levels that are not drawn."""
        for depth in range(first, last if self._number else 0):
            siblings = self._source.children(self._step.ancestor(depth)) or []
            self._count(islice(siblings, self._step.address[depth]))
            self._number = self._number + 1 if self._number and siblings else None

    def _label_of(self, visit: Step, *, short: bool, on_path: bool = False) -> NodeLabel | None:
        if figures := self._wording.figures(self._source.snapshot.tree.mode, visit.path, short=short):
            return NodeLabel(figures)
        if not visit.path:
            return NodeLabel(root) if (root := self._wording.root_label()) else None
        if short and (self._style.is_path_brief if on_path else self._style.is_brief):
            return self._wording.briefest_label(visit.path)
        return self._wording.own_label(visit.path, short=short)

    def _show_outcome(self, node: LaidOutNode) -> float:
        """Labels a node with its outcome alone. Returns half of the room that it needs, or 0 for none."""
        label = self._wording.briefest_label(node.visit.path) if node.visit.path else None
        if not label or not label.outcome:
            return 0
        node.detail, node.label = Detail.SHORT, NodeLabel(label.outcome)
        node.width = text_width(label.outcome, LABEL_SIZE, True) + 9
        return (node.width + _GAP) / 2

    def _short_half(self, visit: Step) -> float:
        label = self._label_of(visit, short=True)
        return text_width(label.text, LABEL_SIZE, True) / 2 + 6 if label else self._halves[self._short]

    def _last_of(self, node: LaidOutNode, children: Sequence[Step], stop: int) -> Sequence[Step]:
        """Returns as many of the children before `stop` as may be drawn, and notes how many may not."""
        node.left_out = max(stop - self._most_abreast, 0)
        self._count(islice(children, node.left_out))
        return children[node.left_out : stop]

    def _set_label_and_width(self, node: LaidOutNode, detail: Detail) -> float:
        """Gives a node its label and its width. Returns half of the room that it needs."""
        node.label, node.width = None, self._layout.widths[detail]
        if detail > Detail.SHORT:
            return self._halves[detail]
        label = self._label_of(node.visit, short=detail is Detail.SHORT, on_path=node.on_path)
        if not label:
            return self._halves[detail]
        beneath = 0.0 if self._style.is_tight else text_width(label.outcome, EDGE_SIZE)
        if node.on_path and not (node.visit.address == self._step.address and self._step.leaves_node):
            label = NodeLabel(label.text)
        elif self._style.is_tight:
            label = label._replace(text=f"{label.text} {label.outcome}".rstrip(), outcome="")
        node.label, node.width = label, max(text_width(label.text, LABEL_SIZE, True) + 9, 18)
        return (max(node.width, beneath) + _GAP) / 2

    def _make_room_for(
        self, flaw: Flaw, node: LaidOutNode, depth: int, lefts: list[float], rights: list[float]
    ) -> None:
        """Widens the contours, if the flaw belongs to this node of the path."""
        below = flaw.is_missing
        if depth != (len(flaw.path) - 1 if below else len(self._step.path)):
            return
        half, row = (self._halves[Detail.FULL] if below else rights[0]) + 3, node.row + below
        halves = [half, *[LOST_BASE / 2 + 2] * (self._style.rows - row if flaw.lost_below else 0)]
        offset = max(map(add, rights[1:], halves), default=0.0) if below else 0
        for index, reach in enumerate(halves, below):
            if index == len(lefts):
                lefts.append(math.inf)
                rights.append(-math.inf)
            lefts[index], rights[index] = (
                min(lefts[index], offset - reach),
                max(rights[index], offset + reach),
            )
        rights[below] = max(rights[below], offset + half + text_width(flaw.label, LABEL_SIZE, True) + 10)
        self._layout.flaw = FlawPlace(flaw, node, row, offset)

    def _finished(self, node: LaidOutNode) -> tuple[list[float], list[float]]:
        """Opens a finished node or folds it into a triangle, and returns the contours below it."""
        style, by_user = self._style, self._opened.get(node.visit.address)
        if by_user is None and (node.visit.address in self._chained or self._starts_the_tree(node)):
            by_user = True
        if (style.whole if by_user is None else by_user) and (visits := self._source.children(node.visit)):
            detail = self._short if by_user and style.detail is Detail.DOT else style.detail
            visits = self._last_of(node, visits, len(visits))
            ways_on = [
                visit.address for visit in visits if may_have_children(self._source.snapshot.tree, visit)
            ]
            if self._is_deep and by_user and len(ways_on) == 1 and node.row + 3 < style.rows:
                self._chained.update(ways_on)
            # No comprehension: before Python 3.12 it takes a frame, and 300 levels would pass the limit.
            return self._pack(node, [*map(self.grow, visits, repeat(False), repeat(detail))])
        fold = self._source.fold(node.visit)
        self._count_below(fold)
        if fold.below and not fold.below.nodes:
            return [], []
        levels_left = self._source.snapshot.tree.depth - len(node.visit.path)
        node.fold = fold
        node.base = style.base_for(min(fold.breadth, levels_left))
        node.height = max(style.row_standing_for(fold.deepest) - node.row, _LEAST_HEIGHT)
        base, height = self._layout.room_of(node), node.height
        label_rows = (1 + bool(fold.found_label)) * (0.6 if style.is_tight else 0.38) * style.counts
        rights = [
            base / 2 * min((row + 0.4) / height, 1) + 0.5
            for row in range(1, math.floor(height + label_rows + 0.55) + 1)
        ]
        if style.counts:
            first = max(math.floor(node.height - 0.5), 0)
            rights[first:] = [max(edge, fold.labels_width / 2) for edge in rights[first:]]
        return [-edge for edge in rights], rights

    def _starts_the_tree(self, node: LaidOutNode) -> bool:
        """At the end, a deep tree that starts with a forced choice would be one triangle, and say nothing."""
        snapshot = self._source.snapshot
        if not self._is_deep or self._style.whole or node.row != 1 or not snapshot.has_ended:
            return False
        return sum(may_have_children(snapshot.tree, visit) for visit in snapshot.children(START)) == 1

    def _pack(self, node: LaidOutNode, children: list[_Grown]) -> tuple[list[float], list[float]]:
        """Puts each child as far left as the ones before allow. Returns the contours below the parent."""
        lefts: list[float] = []
        rights: list[float] = []
        for child, child_lefts, child_rights in children:
            child.x = x = max(map(sub, rights, child_lefts)) if rights else 0.0
            if len(child_lefts) > len(lefts):
                lefts += [x + edge for edge in child_lefts[len(lefts) :]]
            rights[: len(child_rights)] = [x + edge for edge in child_rights]
            node.children.append(child)
        if node.left_out:
            lefts[0] -= text_width(left_out_label(node), LABEL_SIZE) + 2 * _GAP
        middle = node.children[-1].x / 2
        for child in node.children:
            child.x -= middle
        return [edge - middle for edge in lefts], [edge - middle for edge in rights]


def levels_to_skip(snapshot: Snapshot, rows: int) -> tuple[int, ...]:
    """Returns the levels of a deep path to leave out so that it fits the rows. Forced choices go first.

    Some rows are left free below the path, so that the picture holds still for the next few steps.
    """
    depth = len(snapshot.step.path)
    if has_room(snapshot, rows, 0):
        return ()
    room = rows - min(max(rows // 4, 1), snapshot.tree.depth - depth) - _NEAREST
    above = range(depth - _NEAREST, 0, -1)
    forks = [level for level in above if is_fork(snapshot, level)]
    kept = [*dict.fromkeys([*forks[-1:], *forks, *above])][:room]  # the first fork, and then the latest
    return tuple(sorted(set(above).difference(kept)))


def has_room(snapshot: Snapshot, rows: int, skipped: int) -> bool:
    """Says whether the rows hold the path, and one more that stands for any levels below it."""
    return min(len(snapshot.step.path) + 1, snapshot.tree.depth) - skipped <= rows


def is_fork(snapshot: Snapshot, level: int) -> bool:
    """Says whether the choice on this level of the path had an alternative that does not conflict."""
    parent = snapshot.step.address[: level - 1]
    if snapshot.tree.mode.lookahead in _KNOW_THEIR_VALUES:
        return len(snapshot.visits.get(parent, [])) > 1
    return snapshot.promising_below(parent) > 1


def _note_beside(snapshot: Snapshot, level: int, skipped: range) -> str:
    """Returns the note of a node on the path: its place among its siblings, and any levels skipped."""
    step, notes = snapshot.step, []
    is_standing = 0 < level <= len(step.kept)  # on a node just left, it would give away a practice's answer
    if is_standing and snapshot.tree.mode.lookahead in _KNOW_THEIR_VALUES and is_fork(snapshot, level):
        count = len(snapshot.visits[step.address[: level - 1]])
        notes.append(tr("{number} of {count}", number=step.address[level - 1] + 1, count=count))
    # In a search for a best no choice is forced: whether its sibling is cut depends on what is found first.
    if any(snapshot.tree.subject.seeks_best or is_fork(snapshot, each) for each in skipped):
        notes.append(tr_n("then {count} level not shown", "then {count} levels not shown", len(skipped)))
    elif skipped:
        notes.append(tr_n("then {count} forced choice", "then {count} forced choices", len(skipped)))
    return "; ".join(notes)
