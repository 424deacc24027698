"""Where in its search a scene starts and ends, and the steps between."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from nqueens_gui.search import seeking
from nqueens_gui.search.position import Position, walk
from nqueens_gui.search.progress import OutOfTime, Progress
from nqueens_gui.search.search import Search
from nqueens_gui.search.snapshot import Snapshot, snapshot_of
from nqueens_gui.search.steps import Event
from nqueens_gui.search.tree import SearchTree
from nqueens_gui.teaching.lessons.lesson import Lesson, Place, Scene, naming_scene
from nqueens_gui.teaching.lessons.reading import backwards
from nqueens_gui.text.errors import InputError

TreeOf = Callable[[Search], SearchTree]
Snapshots = tuple[Snapshot, ...]  # of one run, or of two side by side


class Span(NamedTuple):
    """Without an `until`, the two are the same."""

    first: Snapshots
    last: Snapshots

    @property
    def steps(self) -> int:
        return clock(self.last) - clock(self.first)


def clock(snapshots: Snapshots) -> int:
    """The steps from the root. Side by side a step is a node, and the last backtracks make one more."""
    if len(snapshots) == 1:
        return snapshots[0].position.steps
    node = max(each.position.nodes for each in snapshots)
    lifted = any(each.position.nodes == node and each.step.event is Event.BACKTRACK for each in snapshots)
    return node - 1 + (lifted and all(each.has_ended for each in snapshots))


def span_of(scene: Scene, tree_of: TreeOf, progress: Progress) -> Span:
    trees = [tree_of(search) for search in scene.searches]
    first = _snapshots_at(scene.at, trees, progress)
    span = Span(first, first if scene.until is None else _snapshots_at(scene.until, trees, progress))
    if span.steps < 0:
        raise backwards(*(max(each.position.nodes for each in snapshots) for snapshots in span))
    if scene.ask and first[0].has_ended:
        raise InputError("There is nothing to ask at the end of a search.")
    return span


def to_an_answer(span: Span) -> Span:
    """For a question: at least one step long, and not ending among the cuts that lead up to an answer."""
    (last,) = span.last
    if span.steps and last.step.event is not Event.REJECT:
        return span
    position = last.position
    for position in walk(last.tree, last.position):
        if position.step.event is not Event.REJECT:
            break
    return Span(span.first, (snapshot_of(last.tree, position, last),))


def check_places(lesson: Lesson, tree_of: TreeOf, progress: Progress, seconds: float = 0.3) -> None:
    """Refuses a place that does not exist, as far as a moment's counting can tell. Shallow trees go first."""
    moment = progress.part(seconds)
    with suppress(OutOfTime):
        for number, scene in sorted(enumerate(lesson.scenes, 1), key=lambda each: each[1].search.depth):
            moment.check()
            with naming_scene(number):
                span_of(scene, tree_of, moment)


def steps_through(span: Span, progress: Progress) -> Iterator[Snapshots]:
    """The first place, and the one after each step."""
    snapshots = span.first
    yield snapshots
    while clock(snapshots) < clock(span.last):
        progress.check()
        if len(snapshots) == 1:
            positions = [next(walk(snapshots[0].tree, snapshots[0].position))]
        else:
            node = max(each.position.nodes for each in snapshots) + 1
            positions = [seeking.to_node(each.tree, node, progress, each.position) for each in snapshots]
        snapshots = tuple(
            snapshot_of(each.tree, position, each)
            for each, position in zip(snapshots, positions, strict=True)
        )
        yield snapshots


def place_of(snapshots: Snapshots) -> Place:
    """A backtrack has no number of its own, so it counts as the visit before it."""
    if all(each.has_ended for each in snapshots):
        return "end"
    return max(each.position.nodes for each in snapshots)


def _snapshots_at(place: Place, trees: list[SearchTree], progress: Progress) -> Snapshots:
    positions: list[Position]
    if place == "end":
        positions = [seeking.to_end(tree, progress) for tree in trees]
    elif place == "first":
        found = seeking.to_solution(trees[0], 1, progress)
        positions = [found, *(seeking.to_node(tree, found.nodes, progress) for tree in trees[1:])]
    else:
        if all(lasts := [tree.known_last_node() or 0 for tree in trees]):
            seeking.refuse_past_end(place, max(lasts))
        positions = [seeking.to_node(tree, place, progress) for tree in trees]
        seeking.refuse_past_end(place, max(position.nodes for position in positions))
    return tuple(map(snapshot_of, trees, positions))
