"""The probes at the start and the end of each function, and which functions turn out to recurse."""

import sys
from collections.abc import Callable, Collection, Sequence
from types import CellType, FrameType
from typing import Any, TypeVar

from nqueens_gui.programs.calls.recording import MOST_CALLS, CallEnd
from nqueens_gui.programs.calls.store import ABSENT, numbers
from nqueens_gui.programs.calls.tracing.depth import DepthLimit
from nqueens_gui.programs.calls.tracing.heap import PLAIN, Heap
from nqueens_gui.programs.calls.tracing.instrumenting import SourceFunction
from nqueens_gui.programs.calls.tracing.writes import WriteProbes
from nqueens_gui.search.stack import Call, Calls

Result = TypeVar("Result")

# A row of `rows` is a call or a return. A call is known by where its row begins; the root is row 0.
# A call has its function and its parent; a return has minus its CallEnd, and its call.
WHAT, CALL, LINE, MARK, OFFSET, ROW = range(6)

TRIAL_CALLS = 2_000  # of each function are recorded, in case it recurses later
_UNRECORDED = -1
_UNBOUND = object()
_RETURNED = -int(CallEnd.RETURNED)


class TracedFunction:
    def __init__(self, index: int, source: SourceFunction, *, is_kept: bool) -> None:
        self.index = index
        self.name = source.facts.name
        self.global_names = source.global_names
        self.callers: set[TracedFunction] = set()
        self.is_recursive = False
        self.calls = 0
        self.most_calls = sys.maxsize if is_kept else TRIAL_CALLS if source.is_probed else -1

    def with_all_callers(self) -> set["TracedFunction"]:
        found, pending = {self}, [self]
        while pending:
            more = pending.pop().callers - found
            found |= more
            pending += more
        return found


# A running call: where its row begins, its function, its frame, and the cells of its outer names.
Running = tuple[int, TracedFunction, FrameType, Sequence[CellType]]


class CallProbes:
    """Nobody knows that a function recurses until it has. So its first calls are recorded on trial.

    If it recurses only after those, `on_late` is called, and the program has to be run again.
    """

    def __init__(
        self,
        file: str,
        sources: list[SourceFunction],
        kept: Collection[int],
        *,
        on_limit: Callable[[], None],
        on_late: Callable[[], None],
    ) -> None:
        self.heap = Heap()
        self.writes = WriteProbes(self.heap, file)
        self.depth = DepthLimit()
        self.rows = numbers([0] * ROW)
        self.seen = numbers()
        self.routes: dict[Calls, int] = {}
        self.prints = numbers()  # for each: the rows' length, the call, and the bytes printed so far
        self.functions = [TracedFunction(at, each, is_kept=at in kept) for at, each in enumerate(sources)]
        self.names: dict[str, object] = {}  # the program's globals
        self.recursive_calls = 0
        self._file = file
        self._on_limit, self._on_late = on_limit, on_late
        self._running: dict[FrameType, Running] = {}
        self._unprobed = {
            (source.facts.line, source.facts.name): function
            for source, function in zip(sources, self.functions, strict=True)
            if not source.is_probed
        }

    def by_name(self) -> dict[str, Callable[..., object]]:
        ours: dict[str, Callable[..., object]] = {
            "enter": self.enter,
            "leave": self.leave,
            "error": self.error,
        }
        return self.writes.by_name() | ours | {"without_probes": _without_probes}

    def enter(
        self, frame: FrameType, index: int, values: tuple[object, ...], cells: Sequence[CellType] = ()
    ) -> Running:
        running, function = self._running, self.functions[index]
        if len(running) > self.depth.check_from:
            if self.depth.is_passed():
                raise RecursionError("maximum recursion depth exceeded")
            if self.depth.is_too_deep(len(running)):
                self._on_limit()
        back: Any = frame.f_back
        caller = running.get(back)
        if caller and caller[1] not in function.callers:
            self._link(caller[1], function)
        if function.calls >= function.most_calls:
            if not caller:
                self._route(back, function)
            if function.calls >= function.most_calls:  # unless that has shown it to recurse
                function.most_calls = -1
                running[frame] = (_UNRECORDED, function, frame, ())
                return running[frame]
        if caller and caller[0] != _UNRECORDED:
            parent, line = caller[0], back.f_lineno
        else:
            parent, route = self._route(back, function)
            line = ~self.routes.setdefault(route, len(self.routes))
        function.calls += 1
        if function.is_recursive:
            self.recursive_calls += 1
            if self.recursive_calls > MOST_CALLS:
                self._on_limit()
        call = running[frame] = (
            self._note(index, parent, line, function, values, cells),
            function,
            frame,
            cells,
        )
        return call

    def leave(self, call: Running, line: int, result: Result) -> Result:
        """At line 0 it is an exception that leaves, and `result` is that and its line."""
        row, function, frame, cells = call
        self._running.pop(frame, None)
        if row == _UNRECORDED:
            return result
        if line:
            self._note(_RETURNED, row, line, function, (result,), cells)
        else:
            error, line = result  # type: ignore[misc]
            end = CallEnd.CLOSED if type(error) is GeneratorExit else CallEnd.RAISED  # type: ignore[has-type]
            self._note(-end, row, line, function, (error,), cells)  # type: ignore[has-type]
            error = None
        return result

    def _note(
        self,
        what: int,
        call: int,
        line: int,
        function: TracedFunction,
        values: tuple[object, ...],
        cells: Sequence[CellType],
    ) -> int:
        heap, seen = self.heap, self.seen
        if heap.needs_settling:
            heap.settle()
        for name in function.global_names:
            values += (self.names.get(name, _UNBOUND),)
        for cell in cells:
            try:
                values += (cell.cell_contents,)
            except ValueError:
                values += (_UNBOUND,)
        offset = len(seen)
        for value in values:
            if type(value) in PLAIN:
                seen.append(heap.plain[value])
            else:
                seen.append(ABSENT if value is _UNBOUND else heap.code(value))
        mark = self.writes.last_mark = len(heap.log)
        self.rows.fromlist([what, call, line, mark, offset])
        return len(self.rows) - ROW

    def error(self, error: BaseException | None = None) -> tuple[BaseException | None, int]:
        """The exception at hand and its line. The lambdas that it has come up through are ended first."""
        error = error or sys.exception()
        trace = first = error and error.__traceback__
        lambdas = []
        while trace and (trace := trace.tb_next):
            code = trace.tb_frame.f_code
            if code.co_name == "<lambda>" and (call := self._running.get(trace.tb_frame)):
                lambdas.append((call, trace.tb_lineno))
            elif code.co_filename == self._file and not code.co_name.startswith("<"):
                break
        for call, line in reversed(lambdas):
            self.leave(call, 0, (error, line))
        return error, first.tb_lineno if first else 0

    def printed(self, frame: FrameType | None, total: int) -> None:
        row = self.call_at(frame)
        if self.prints[-3:-1].tolist() == [len(self.rows), row]:
            self.prints[-1] = total
        else:
            self.prints.fromlist([len(self.rows), row, total])

    def call_at(self, frame: FrameType | None) -> int:
        """The innermost recorded call on a stack."""
        while frame:
            if (call := self._running.get(frame)) and call[0] != _UNRECORDED:
                return call[0]
            frame = frame.f_back
        return 0

    def _route(self, frame: FrameType | None, callee: TracedFunction) -> tuple[int, Calls]:
        """The nearest recorded call above, and the file's frames from there down."""
        route: list[Call] = []
        line = 0  # a comprehension's, which stands for its function's
        while frame:
            call = self._running.get(frame)
            function = call and call[1]
            if not call and (code := frame.f_code).co_filename == self._file:
                function = self._unprobed.get((code.co_firstlineno, code.co_name))
                if code.co_name == "<module>":
                    route.append(Call(code.co_name, line or frame.f_lineno))
                    break
                line = line or frame.f_lineno
            if function:
                route.append(Call(function.name, line or frame.f_lineno))
                if function not in callee.callers:
                    self._link(function, callee)
                callee, line = function, 0
            if call and call[0] != _UNRECORDED:
                return call[0], tuple(route[::-1])
            frame = frame.f_back
        return 0, tuple(route[::-1])

    def _link(self, caller: TracedFunction, callee: TracedFunction) -> None:
        callee.callers.add(caller)
        on_cycle = [each for each in caller.with_all_callers() if callee in each.with_all_callers()]
        is_late = False
        for function in on_cycle:
            if not function.is_recursive:
                is_late = is_late or function.most_calls < 0
                function.is_recursive, function.most_calls = True, sys.maxsize
                self.recursive_calls += function.calls
        if is_late:
            self._on_late()


def _without_probes(names: Any) -> object:
    """What `locals()` or `dir()` gives."""
    if type(names) is list:
        return [name for name in names if not name.startswith("@")]
    for name in [name for name in names if name.startswith("@")]:
        if "__name__" not in names:  # a module's are the variables themselves, and no copy
            del names[name]
    return names
