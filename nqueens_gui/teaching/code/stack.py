"""The call stack, worked out from the path, and so right after any jump."""

from collections.abc import Sequence
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from nqueens_gui.problems.queens.recording.tree import RecordedTree
from nqueens_gui.programs.stack import Calls
from nqueens_gui.search.snapshot import Snapshot
from nqueens_gui.search.steps import Step
from nqueens_gui.teaching.code.lines import CodeLine, present_line
from nqueens_gui.teaching.code.listings import Role
from nqueens_gui.teaching.narration import row_in_turn
from nqueens_gui.text.translation import tr, tr_n


class State(Enum):
    WAITING = auto()  # for the call above it
    RUNNING = auto()
    POPPED = auto()  # it has just returned


class Frame(NamedTuple):
    call: str
    state: State
    queen: int = 0  # how many queens deep in the present path its own is; 0 if it has none there
    row: int | None = None
    column: int | None = None
    left: Sequence[Step] | None = None  # what its loop has yet to try, where that is known
    line: int | None = None  # in a user's own source


def frames_of(snapshot: Snapshot) -> list[Frame]:
    """Outermost first."""
    if line := present_line(snapshot):
        return _our_frames(snapshot, line)
    return _users_frames(snapshot.tree, snapshot.step) if isinstance(snapshot.tree, RecordedTree) else []


def row_of_call(snapshot: Snapshot, depth: int) -> int | None:
    """The row that a call's loop keeps to, if it keeps to one."""
    tree = snapshot.tree
    if tree.mode.by_rows:
        return depth
    if not tree.mode.one_per_row:
        return None
    children = snapshot.children(snapshot.step.ancestor(depth - 1))
    return row_in_turn(children) or (tree.space.empty_row if depth == 1 else None)


def left_to_try(frame: Frame, *, as_columns: bool) -> list[str]:
    """Ways to say it, the fullest first."""
    if frame.state is State.POPPED:
        return [tr("returned"), "↩"]
    if frame.left is None:
        return [""]
    count = len(frame.left)
    if not count:
        return [tr("none"), "–"]
    squares = [visit.path[-1] for visit in frame.left]
    if not as_columns:
        counted = tr_n("{count} square", "{count} squares", count)
        return [" ".join(map(str, squares)), f"{squares[0]} … {squares[-1]}", counted, "…"]
    columns = [square.column for square in squares]
    runs = [[c for _, c in run] for _, run in groupby(enumerate(columns), lambda pair: pair[1] - pair[0])]
    parts = [part for run in runs for part in ([f"{run[0]}–{run[-1]}"] if len(run) > 3 else map(str, run))]
    cut_short = (", ".join([*parts[:kept], "…"]) for kept in range(len(parts) - 1, -1, -1))
    return [", ".join(parts), *cut_short]


def describe_frame(frame: Frame, *, as_columns: bool) -> str:
    if frame.line is not None:
        return tr("{call}, at line {line}.", call=frame.call, line=frame.line)
    if frame.state is State.POPPED:
        return tr("{call} has returned.", call=frame.call)
    fields = frame._asdict() | {"left": left_to_try(frame, as_columns=as_columns)[0]}
    if frame.column:
        return tr("{call}: row {row}, column {column}; left to try: {left}.", **fields)
    if frame.left is None:
        return tr("{call} has just begun.", **fields)
    return tr("{call}: left to try: {left}.", **fields)


def _our_frames(snapshot: Snapshot, line: CodeLine) -> list[Frame]:
    step = snapshot.step

    def frame(depth: int, state: State, index: int) -> Frame:
        """With its loop on that child: -1 is before the first."""
        children = snapshot.visits.get(step.address[: depth - 1])
        made = Frame(f"solve({depth})", state, left=None if children is None else children[index + 1 :])
        if not children or not 0 <= index < len(children):
            return made._replace(row=row_of_call(snapshot, depth))
        row, column = children[index].path[-1]
        return made._replace(row=row, column=column, queen=depth * children[index].is_on_way_to(step.address))

    frames = [frame(depth, State.WAITING, step.address[depth - 1]) for depth in range(1, line.depth)]
    children = snapshot.visits.get(step.address[: line.depth - 1], [])
    if line.role in (Role.ENTER, Role.CHOOSE_ROW):
        index = -1
    else:
        index = next((i for i, child in enumerate(children) if child.path[-1] == line.square), len(children))
    is_over = line.role is Role.RETURN and line.depth == 1
    top = frame(line.depth, State.POPPED if is_over else State.RUNNING, index)
    if line.role is Role.ENTER and not snapshot.tree.mode.by_rows:
        top = top._replace(row=None, left=None if snapshot.tree.mode.one_per_row else top.left)
    frames.append(top)
    if line.role is Role.LIFT and line.depth < snapshot.tree.n:
        frames.append(frame(line.depth + 1, State.POPPED, len(snapshot.children(step))))
    return frames


def _users_frames(tree: RecordedTree, step: Step) -> list[Frame]:
    calls = tree.calls_at(step) if tree.deepest_stack else ()
    queens = {
        _last_shared(tree.calls_at(step.ancestor(depth)), calls): depth
        for depth in range(1, len(step.path) + 1)
    }
    frames = []
    for index, (name, line) in enumerate(calls):
        state, queen = State.RUNNING if index == len(calls) - 1 else State.WAITING, queens.get(index, 0)
        row, column = step.path[queen - 1] if queen else (None, None)
        frames.append(Frame(name, state, queen, row, column, line=line))
    return frames


def _last_shared(then: Calls, now: Calls) -> int | None:
    """The innermost call that put a queen down then, itself or through others, and is still running now."""
    shared = None
    for index, (one, other) in enumerate(zip(then, now, strict=False)):
        if one.function == other.function:
            shared = index
        if one != other:
            break
    return shared
