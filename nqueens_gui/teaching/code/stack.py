"""The call stack, worked out from the path, and so right after any jump."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import partial
from itertools import groupby
from typing import NamedTuple, overload

from nqueens_gui.search.snapshot import Snapshot
from nqueens_gui.search.solver import TreeShape
from nqueens_gui.search.stack import Calls
from nqueens_gui.search.steps import Choice, Step
from nqueens_gui.search.tree import SearchTree
from nqueens_gui.teaching.code.lines import CodeLine, present_line
from nqueens_gui.teaching.code.listings import Role, guide_of
from nqueens_gui.teaching.wording import wording_of
from nqueens_gui.text.translation import tr


class State(Enum):
    WAITING = auto()  # for the call above it
    RUNNING = auto()
    POPPED = auto()  # it has just returned


class Frame(NamedTuple):
    call: str
    state: State
    level: int = 0  # how deep in the present path its own choice is; 0 if it has none there
    variable: int | None = None
    choice: Choice | None = None  # where its loop stands
    left: Sequence[Choice] | None = None  # what its loop has yet to try, where that is known
    line: int | None = None  # in a user's own source


class _Frames(Sequence[Frame]):
    """Of hundreds only a few are shown, so each is made when it is read."""

    def __init__(self, makers: Sequence[Callable[[], Frame]]) -> None:
        self._makers = makers

    def __len__(self) -> int:
        return len(self._makers)

    @overload
    def __getitem__(self, index: int) -> Frame: ...

    @overload
    def __getitem__(self, index: slice) -> "_Frames": ...

    def __getitem__(self, index: int | slice) -> "Frame | _Frames":
        return _Frames(self._makers[index]) if isinstance(index, slice) else self._makers[index]()


def frames_of(snapshot: Snapshot) -> Sequence[Frame]:
    """Outermost first."""
    if line := present_line(snapshot):
        return _our_frames(snapshot, line)
    return _users_frames(snapshot.tree, snapshot.step)


def _variable_of_call(snapshot: Snapshot, depth: int) -> int | None:
    """The one that a call's loop keeps to, if it keeps to one."""
    if not snapshot.tree.mode.once_per_variable:
        return None
    variable = snapshot.variable_below(snapshot.step.ancestor(depth - 1))
    return variable or (snapshot.tree.problem.empty_variable if depth == 1 else None)


def left_to_try(frame: Frame, tree: TreeShape) -> list[str]:
    """Ways to say it, the fullest first."""
    if frame.state is State.POPPED:
        return [tr("returned"), "↩"]
    if frame.left is None:
        return [""]
    count = len(frame.left)
    if not count:
        return [tr("none"), "–"]
    wording, choices = wording_of(tree.problem), frame.left
    if not tree.mode.once_per_variable:
        names = [*map(wording.choice, choices)]
        return [
            " ".join(names),
            f"{names[0]} … {names[-1]}",
            guide_of(tree.problem).choices_counted(count),
            "…",
        ]
    in_a_row = groupby(enumerate(choices), lambda pair: pair[1][1] - pair[0])
    runs = [[wording.value(choice) for _, choice in run] for _, run in in_a_row]
    parts = [part for run in runs for part in ([f"{run[0]}–{run[-1]}"] if len(run) > 3 else run)]
    cut_short = (", ".join([*parts[:kept], "…"]) for kept in range(len(parts) - 1, -1, -1))
    return [", ".join(parts), *cut_short]


def describe_frame(frame: Frame, tree: TreeShape) -> str:
    if frame.line is not None:
        return tr("{call}, at line {line}.", call=frame.call, line=frame.line)
    if frame.state is State.POPPED:
        return tr("{call} has returned.", call=frame.call)
    fields, wording = {"call": frame.call, "left": left_to_try(frame, tree)[0]}, wording_of(tree.problem)
    if choice := frame.choice:
        message = guide_of(tree.problem).frame
        return tr(message, variable=wording.variable(choice[0]), value=wording.value(choice), **fields)
    if frame.left is None:
        return tr("{call} has just begun.", **fields)
    return tr("{call}: left to try: {left}.", **fields)


def _our_frames(snapshot: Snapshot, line: CodeLine) -> Sequence[Frame]:
    step = snapshot.step

    def frame(depth: int, state: State, index: int) -> Frame:
        """With its loop on that child: -1 is before the first."""
        children = snapshot.choices_below(step.address[: depth - 1])
        made = Frame(f"solve({depth})", state, left=None if children is None else children[index + 1 :])
        if not children or not 0 <= index < len(children):
            return made._replace(variable=_variable_of_call(snapshot, depth))
        choice, is_on_path = children[index], step.address[depth - 1 : depth] == (index,)
        return made._replace(variable=choice[0], choice=choice, level=depth * is_on_path)

    frames = [partial(frame, depth, State.WAITING, step.address[depth - 1]) for depth in range(1, line.depth)]
    children = snapshot.choices_below(step.address[: line.depth - 1]) or []
    if line.role in (Role.ENTER, Role.CHOOSE_VARIABLE):
        index = -1
    else:
        index = next((i for i, child in enumerate(children) if child == line.choice), len(children))
    is_over = line.role is Role.RETURN and line.depth == 1
    top = frame(line.depth, State.POPPED if is_over else State.RUNNING, index)
    if line.role is Role.ENTER and not snapshot.tree.mode.in_order:
        top = top._replace(variable=None, left=None if snapshot.tree.mode.once_per_variable else top.left)
    last = [top]
    if line.role is Role.LIFT and not snapshot.tree.search.is_leaf(step.path):
        last.append(frame(line.depth + 1, State.POPPED, len(snapshot.children(step))))
    return _Frames([*frames, *(partial(Frame, *each) for each in last)])


def _users_frames(tree: SearchTree, step: Step) -> list[Frame]:
    calls = tree.calls_at(step) if tree.deepest_stack else ()
    if (known := tree.levels_in_stack(step)) is not None:
        last = State.POPPED if step.leaves_node and not tree.flaw_at(step) else State.RUNNING
        return [
            Frame(name, last if index == len(calls) - 1 else State.WAITING, known.get(index, 0), line=line)
            for index, (name, line) in enumerate(calls)
        ]
    levels = {
        _last_shared(tree.calls_at(step.ancestor(depth)), calls): depth
        for depth in range(1, len(step.path) + 1)
    }
    frames = []
    for index, (name, line) in enumerate(calls):
        state, level = State.RUNNING if index == len(calls) - 1 else State.WAITING, levels.get(index, 0)
        choice = step.path[level - 1] if level else None
        frames.append(Frame(name, state, level, choice[0] if choice else None, choice, line=line))
    return frames


def _last_shared(then: Calls, now: Calls) -> int | None:
    """The innermost call that made a choice then, itself or through others, and is still running now."""
    shared = None
    for index, (one, other) in enumerate(zip(then, now, strict=False)):
        if one.function == other.function:
            shared = index
        if one != other:
            break
    return shared
