"""A judged search, in the form that the window plays."""

from collections.abc import Callable
from operator import itemgetter

from nqueens_gui.problems.queens.recording.reading.deciding import is_on_board
from nqueens_gui.problems.queens.recording.reading.nodes import Node, ObservedSearch, Refusal
from nqueens_gui.problems.queens.recording.recording import Recording
from nqueens_gui.problems.queens.space import Space
from nqueens_gui.search.stack import Calls

MOST_CHILDREN = 200


def recording_of(
    search: ObservedSearch,
    space: Space,
    calls: Callable[[int], Calls],
    stops_early: bool,
    place: Node | None,
    time: int,
) -> tuple[Recording, int]:
    """Also the number of the last node visited by `time`, at `place` or below it."""
    recording = Recording(space, stops_early)
    indices = {0: 0}
    on_the_way = set(place.path()) if place else set()
    number = 1

    def stack(index: int) -> int:
        if index not in indices:
            indices[index] = len(recording.stacks)
            recording.stacks.append(calls(index))
        return indices[index]

    def add_below(parent: Node, is_inside: bool) -> None:
        nonlocal number
        visits: list[tuple[int, Node | Refusal]] = [(child.time, child) for child in parent.children]
        line = search.line_below(parent) if parent.refusals else None
        if line and is_on_board(search.square_on(line, 1), search.n):
            visits += [(each.time, each) for each in parent.refusals if 1 <= each.value <= search.n]
            visits.sort(key=itemgetter(0))
        for index, (when, visit) in enumerate(visits):
            if isinstance(visit, Refusal):
                if index >= MOST_CHILDREN or (stops_early and when > search.nodes[-1].time):
                    continue
                square = search.square_on(line or 0, visit.value)
                recording.add(parent.depth + 1, square, kept=False, stack=stack(visit.stack))
            elif is_on_board(visit.square, search.n) and (index < MOST_CHILDREN or visit in on_the_way):
                recording.add(visit.depth, visit.square, kept=visit.kept, stack=stack(visit.stack))
                recording.backtrack_stacks[-1] = stack(visit.lift_stack)
            else:
                continue
            if when <= time and (is_inside or visit in on_the_way):
                number = len(recording)
            if isinstance(visit, Node) and visit.kept and visit.depth < search.n:
                add_below(visit, is_inside or visit is place)

    add_below(search.root, place is search.root)
    return recording, number
