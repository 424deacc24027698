"""A problem's own functions, and which of their lines the search's present line has to do with."""

from typing import NamedTuple

from nqueens_gui.search.snapshot import Snapshot
from nqueens_gui.search.steps import Conflict
from nqueens_gui.search.tree import SearchTree
from nqueens_gui.teaching.code.lines import present_line
from nqueens_gui.teaching.code.listings import Role, guide_of, listing_of
from nqueens_gui.teaching.code.program import calls_in


class OwnLine(NamedTuple):
    function: str
    index_in_it: int
    is_reason: bool  # for a cut


def own_functions(tree: SearchTree) -> dict[str, list[str]]:
    """The lines of each that this mode calls. A user's own search has none."""
    listing = listing_of(tree)
    shown = guide_of(tree.problem).shown(listing) if listing else {}
    return {name: text.splitlines() for name, text in shown.items()}


def lit_own_line(snapshot: Snapshot) -> OwnLine | None:
    """The test that cuts a choice; else, when stepping by lines, the function that has just been called."""
    listing, line = listing_of(snapshot.tree), present_line(snapshot)
    if not listing or not line:
        return None
    functions = own_functions(snapshot.tree)
    visit = {Role.CUT: snapshot.step, Role.TEST_CHOICE: snapshot.following}.get(line.role)
    reason = visit.reason if visit else None
    if isinstance(reason, Conflict) and (test := guide_of(snapshot.tree.problem).tests.get(reason.kind)):
        for name, lines in functions.items():
            for index in (index for index, text in enumerate(lines) if test in text):
                return OwnLine(name, index, True)
    if line.role is Role.LOOP and snapshot.step.leaves_node:  # it has its values already
        return None
    calling = listing.lines[listing.roles.index(Role.TEST_CHOICE if line.role is Role.CUT else line.role)]
    return next((OwnLine(name, 0, bool(reason)) for name in calls_in(calling) if name in functions), None)
