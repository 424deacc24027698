"""Which levels a deep tree's picture skips. The present node and the real choices on its path matter most."""

from nqueens_gui.search.modes import Lookahead
from nqueens_gui.search.snapshot import Snapshot
from nqueens_gui.text.translation import tr, tr_n

_NEAREST = 3  # levels that always show: the present one, and those just above it
_KNOW_THEIR_VALUES = Lookahead.VALUES, Lookahead.AHEAD


def is_fork(snapshot: Snapshot, level: int) -> bool:
    """Whether the choice on this level of the path had an alternative that does not conflict."""
    parent = snapshot.step.address[: level - 1]
    if snapshot.tree.mode.lookahead in _KNOW_THEIR_VALUES:
        return len(snapshot.visits.get(parent, [])) > 1
    return snapshot.promising_below(parent) > 1


def levels_to_skip(snapshot: Snapshot, rows: int) -> tuple[int, ...]:
    """Some rows are left free below the path, so that the picture holds still for the next few steps."""
    depth = len(snapshot.step.path)
    if has_room(snapshot, rows, 0):
        return ()
    room = rows - min(max(rows // 4, 1), snapshot.tree.depth - depth) - _NEAREST
    above = range(depth - _NEAREST, 0, -1)
    forks = [level for level in above if is_fork(snapshot, level)]
    kept = [*dict.fromkeys([*forks[-1:], *forks, *above])][:room]  # the first fork, and then the latest
    return tuple(sorted(set(above).difference(kept)))


def has_room(snapshot: Snapshot, rows: int, skipped: int) -> bool:
    """For the path, and a row that stands for any levels below it."""
    return min(len(snapshot.step.path) + 1, snapshot.tree.depth) - skipped <= rows


def note_beside(snapshot: Snapshot, level: int, skipped: range) -> str:
    """For a node of the path: its place among its variable's values, and the levels skipped below it."""
    step, notes = snapshot.step, []
    is_standing = 0 < level <= len(step.kept)  # on a node just left, it would give away a practice's answer
    if is_standing and snapshot.tree.mode.lookahead in _KNOW_THEIR_VALUES and is_fork(snapshot, level):
        count = len(snapshot.visits[step.address[: level - 1]])
        notes.append(tr("{number} of {count}", number=step.address[level - 1] + 1, count=count))
    if any(is_fork(snapshot, each) for each in skipped):
        notes.append(tr_n("then {count} level not shown", "then {count} levels not shown", len(skipped)))
    elif skipped:
        notes.append(tr_n("then {count} forced choice", "then {count} forced choices", len(skipped)))
    return "; ".join(notes)
