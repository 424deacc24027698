"""The lines of a listing that run from one step to the next. The two steps decide them all."""

from typing import NamedTuple

from nqueens_gui.search.snapshot import Snapshot
from nqueens_gui.search.steps import Choice, Event, Step
from nqueens_gui.teaching.code.listings import Listing, Role, listing_of

_ROLE_OF = {
    Event.START: Role.ENTER,
    Event.PLACE: Role.PLACE,
    Event.REJECT: Role.CUT,
    Event.SOLUTION: Role.REPORT,
    Event.BACKTRACK: Role.LIFT,
}


class CodeLine(NamedTuple):
    """A line that has just run."""

    role: Role
    depth: int  # of the call that ran it, from 1
    choice: Choice | None = None  # where that call's loop stands; None before it and after it


def lines_of(snapshot: Snapshot) -> list[CodeLine]:
    """The step's own line, then those before the next step's. A user's own search has none."""
    listing, step, following = listing_of(snapshot.tree), snapshot.step, snapshot.following
    if listing is None:
        return []
    depth, choice = max(len(step.path), 1), step.path[-1] if step.path else None
    lines = [CodeLine(_ROLE_OF[step.event], depth, choice)]
    if step.event is Event.SOLUTION or not snapshot.visits or step.address == snapshot.tree.stops_at:
        return lines
    if step.event is Event.PLACE:
        lines.append(CodeLine(Role.CALL, depth, choice))
        depth += 1
        lines.append(CodeLine(Role.ENTER, depth))
    if not step.leaves_node and Role.CHOOSE_VARIABLE in listing.roles:
        lines.append(CodeLine(Role.CHOOSE_VARIABLE, depth))
    if following is None or following.event is Event.BACKTRACK:
        return [*lines, CodeLine(Role.LOOP, depth), CodeLine(Role.RETURN, depth)]
    roles = [Role.LOOP, *_tests_before(listing, following, snapshot.tree.depth)]
    return lines + [CodeLine(role, depth, following.path[-1]) for role in roles]


def line_index(snapshot: Snapshot) -> int:
    """Which of `lines_of` is lit. A search that was run to its end has run its last line too."""
    if snapshot.line is not None:
        return snapshot.line
    return max(len(lines_of(snapshot)) - 1, 0) if snapshot.has_ended else 0


def present_line(snapshot: Snapshot) -> CodeLine | None:
    lines = lines_of(snapshot)
    return lines[line_index(snapshot)] if lines else None


def _tests_before(listing: Listing, visit: Step, depth: int) -> list[Role]:
    """They run in order, up to the first that holds."""
    goes_deeper = len(visit.path) < depth and visit.event is not Event.SOLUTION
    holds = {Role.TEST_CHOICE: visit.event is Event.REJECT, Role.TEST_DEPTH: goes_deeper}
    tests = []
    for role in listing.roles:
        if role in holds:
            tests.append(role)
            if holds[role]:
                break
    return tests
