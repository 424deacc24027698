"""A recorded run as a tree of calls, and the questions that a view asks of it."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from nqueens_gui.programs.calls.history import Snapshot
from nqueens_gui.programs.calls.recording import CallEnd, CallRecording, RecursiveFunction, Stop
from nqueens_gui.programs.calls.texts import USUAL_WIDTH, text_of
from nqueens_gui.programs.calls.variables import Value, Variable, value_at, variables_at
from nqueens_gui.search.stack import Call, Calls
from nqueens_gui.text.translation import tr

ROOT = 0
DEEPEST_SHOWN = 100  # frames of a stack


class Moment(NamedTuple):
    call: int
    is_return: bool  # or an exception, or the closing of a generator


class CallTree:
    """Calls count from 1 in the order made, below the root. Moments count from 1 too; 0 is the start."""

    def __init__(self, recording: CallRecording, source: str) -> None:
        self.recording, self.source = recording, source
        self.calls = len(recording.parent) - 1
        self.moments = len(recording.event) - 1
        self.depth = len(recording.level_starts) - 2
        self.functions = recording.functions
        self.is_nested = recording.is_nested

    @property
    def stop(self) -> Stop | None:
        return self.recording.stop

    @property
    def is_complete(self) -> bool:
        return self.stop is None

    @property
    def message(self) -> str:
        """Why the tree is unfinished or empty; else nothing."""
        if self.stop or self.calls:
            return self.stop.cause if self.stop else ""
        return tr(
            "No function of this file called itself, directly or through another. If the file only defines "
            "functions, start one with --call."
        )

    def parent(self, call: int) -> int:
        return self.recording.parent[call]

    def depth_of(self, call: int) -> int:
        return self.recording.depth[call]

    def size(self, call: int) -> int:
        """The calls below it, and itself."""
        return self.recording.size[call]

    def order(self, call: int) -> int:
        """Its place in a depth-first walk. That is its number, unless generators or threads interleave."""
        return self.recording.order[call]

    def level(self, depth: int, below: int = ROOT) -> Sequence[int]:
        """The calls of one depth in a subtree, from left to right. It costs no copy."""
        recording = self.recording
        if depth > self.depth:
            return ()
        level = memoryview(recording.by_level)[
            recording.level_starts[depth] : recording.level_starts[depth + 1]
        ]
        first, order = self.order(below), recording.order.__getitem__
        return level[
            bisect_left(level, first, key=order) : bisect_left(level, first + self.size(below), key=order)
        ]

    def children(self, call: int) -> Sequence[int]:
        return self.level(self.depth_of(call) + 1, call)

    def levels_before(self, call: int, depths: range | None = None) -> list[int]:
        """For each depth, from 1, the calls that a depth-first walk meets before this one."""
        starts, order = self.recording.level_starts, self.recording.order.__getitem__
        by_level, place = self.recording.by_level, self.order(call)
        return [
            bisect_left(by_level, place, starts[depth], starts[depth + 1], key=order) - starts[depth]
            for depth in (range(1, self.depth + 1) if depths is None else depths)
        ]

    def moment(self, moment: int) -> Moment:
        event = self.recording.event[moment]
        return Moment(abs(event), event < 0)

    def called_at(self, call: int) -> int:
        return self.recording.called[call]

    def ended_at(self, call: int) -> int | None:
        return self.recording.ended[call] or None

    def calls_until(self, moment: int) -> int:
        """How many have been made by then."""
        return bisect_right(self.recording.called, moment) - 1

    def function(self, call: int) -> RecursiveFunction:
        return self.functions[self.recording.function[call]]

    def arguments(
        self, call: int, width: int = USUAL_WIDTH, *, constant: bool = True
    ) -> list[tuple[str, str]]:
        """Names and values, as on entry. Without `constant`, only those that differ between its calls."""
        recording, function, moment = self.recording, self.function(call), self.called_at(call)
        snapshot, first = Snapshot(recording, recording.mark[moment]), recording.offset[moment]
        return [
            (name, text_of(snapshot, recording.seen[at], width))
            for at, name in enumerate(function.parameters, first)
            if constant or name not in function.constant
        ]

    def end(self, call: int) -> CallEnd:
        return CallEnd(self.recording.end[call])

    def result(self, call: int, width: int = USUAL_WIDTH) -> str:
        """What it returned, as it was then, or its exception. Empty if it did neither."""
        if self.end(call) not in (CallEnd.RETURNED, CallEnd.RAISED):
            return ""
        recording, moment = self.recording, self.recording.ended[call]
        return text_of(
            Snapshot(recording, recording.mark[moment]), recording.seen[recording.offset[moment]], width
        )

    def result_value(self, call: int) -> Value | None:
        if self.end(call) is not CallEnd.RETURNED:
            return None
        recording, moment = self.recording, self.recording.ended[call]
        return value_at(recording, recording.seen[recording.offset[moment]], moment)

    def changed(self, call: int) -> tuple[str, ...]:
        """The containers that it left otherwise than it found them."""
        return self.recording.changes[self.recording.changed[call]]

    def changed_names(self) -> list[str]:
        """Those that any call left changed, the earliest first."""
        return list(dict.fromkeys(name for names in self.recording.changes for name in names))

    def first_change(self, name: str) -> int | None:
        """The first call to return with this container changed, and so the deepest."""
        changes = self.recording.changes  # in the order of their first return
        index = next((at for at, names in enumerate(changes) if name in names), None)
        return None if index is None else self.recording.first_changed[index]

    def line(self, moment: int) -> int | None:
        """Of the call, in its caller; or of the return or the exception. None for a call from outside."""
        line = self.recording.line[moment]
        if line < 0:
            route = self.recording.routes[~line]
            return route[-1].line if route else None
        return line or None

    def stack(self, moment: int, most: int = DEEPEST_SHOWN) -> Calls:
        """The innermost frames, outermost first, with the helpers among them.

        The last is the call itself: at its `def` as it begins, and at its last line as it ends.
        """
        call, is_return = self.moment(moment)
        if call == ROOT:
            return ()
        function = self.function(call)
        frames = [Call(function.name, self.recording.line[moment] if is_return else function.line)]
        while call != ROOT and len(frames) < most:
            line, call = self.recording.line[self.called_at(call)], self.parent(call)
            frames += (
                self.recording.routes[~line][::-1] if line < 0 else [Call(self.function(call).name, line)]
            )
        return tuple(frames[:most][::-1])

    def variables(self, moment: int) -> list[Variable]:
        return variables_at(self.recording, moment)

    def output(self, moment: int | None = None) -> str:
        """What had been printed by then; or all of it, with what came after the last return."""
        recording = self.recording
        if moment is None:
            return recording.output.decode(errors="replace")
        count = bisect_left(recording.print_moments, moment)
        return recording.output[: recording.print_ends[count - 1] if count else 0].decode(errors="replace")

    def next_print(self, moment: int) -> tuple[int, int] | None:
        """The next call that printed, and the first later moment at which its output shows."""
        recording = self.recording
        for at in range(bisect_left(recording.print_moments, moment), len(recording.print_calls)):
            if recording.print_calls[at] != ROOT and moment < self.moments:
                return recording.print_calls[at], min(recording.print_moments[at] + 1, self.moments)
        return None
