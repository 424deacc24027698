"""The probes that an instrumented program calls: at each function's start and end, and at each write."""

import sys
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from itertools import count, islice
from operator import index
from sys import getrecursionlimit, setrecursionlimit  # the real ones
from threading import get_ident
from types import BuiltinFunctionType, CellType, FrameType, FunctionType, MethodType, MethodWrapperType
from typing import Any, TypeVar

from nqueens_gui.calls.recording import ABSENT, MOST_CALLS, CallEnd, numbers
from nqueens_gui.calls.tracing.heap import PLAIN, Heap, Watched, address, attributes_of, is_safe_key
from nqueens_gui.calls.tracing.instrumenting import WRITING_METHODS, SourceFunction
from nqueens_gui.calls.tracing.yields import YieldProbes
from nqueens_gui.search.steps import Call, Calls

# A row of `rows` is a call or a return. A call is known by where its row begins; the root is row 0.
# A call has its function and its parent; a return has minus its CallEnd, and its call.
WHAT, CALL, LINE, MARK, OFFSET, ROW = range(6)

_ROOM = 50  # frames for the probes, beyond the program's limit on recursion
_HIGHEST = 2**31 - 1  # the highest limit on recursion that Python takes
_TRIAL_CALLS = 2_000  # of each function are recorded, in case it recurses later
_UNRECORDED = -1
UNBOUND = object()  # stands for a variable that has no value
_MOST_LOCAL_SLOTS = 2_000_000  # once so many are stored, new containers in local variables are not read
_RETURNED = -int(CallEnd.RETURNED)
_LONGEST_BURST = 30_000  # numbers logged between two moments, after which only the net change is logged
_READING_MODULES = ("math", "copy", "itertools", "_bisect", "time")
_NOTHING = object()
_USUAL = frozenset((list, set, dict))
Result = TypeVar("Result")


class _TracedFunction:
    def __init__(self, index: int, source: SourceFunction, *, is_kept: bool) -> None:
        self.index = index
        self.name = source.facts.name
        self.global_names = source.global_names
        self.has_more = bool(source.facts.outer_names or source.facts.local_names)  # to note than its result
        self.callers: set[_TracedFunction] = set()
        self.is_recursive = False
        self.calls = 0
        self.most_calls = sys.maxsize if is_kept else _TRIAL_CALLS if source.is_probed else -1

    def with_all_callers(self) -> set["_TracedFunction"]:
        found, pending = {self}, [self]
        while pending:
            more = pending.pop().callers - found
            found |= more
            pending += more
        return found


# A running call: where its row begins, its function, its frame, and the cells of its outer names.
_Running = tuple[int, _TracedFunction, FrameType, Sequence[CellType]]


class CallProbes:
    """The probes that record calls and returns.

    Nobody knows that a function recurses until it has, so its first calls are recorded on trial. If it
    recurses only after those, `on_late` is called, and the program has to be run again.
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
        self.writes = _WriteProbes(self.heap, file)
        self.yields = YieldProbes(self.heap, file)
        self.depth = _DepthLimit()
        self.rows = numbers([0] * ROW)
        self.seen = numbers()
        self.routes: dict[Calls, int] = {}
        self.prints = numbers()  # for each: the rows' length, the call, and the bytes printed so far
        self.functions = [_TracedFunction(at, each, is_kept=at in kept) for at, each in enumerate(sources)]
        self.names: dict[str, object] = {}  # the program's globals
        self.recursive_calls = 0
        self._file = file
        self._on_limit, self._on_late = on_limit, on_late
        self._running: dict[FrameType, _Running] = {}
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
            "generator": self.yields.generator,
            "yielded": self.yields.yielded,
            "delegating": self.yields.delegating,
        }
        return self.writes.by_name() | ours | {"without_probes": _without_probes}

    def enter(
        self, frame: FrameType, index: int, values: tuple[object, ...], cells: Sequence[CellType] = ()
    ) -> _Running:
        running, function = self._running, self.functions[index]
        if len(running) > self.depth.unsafe_from:
            if self.depth.is_exceeded():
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

    def leave(
        self, call: _Running, line: int, result: Result, local_values: tuple[object, ...] = ()
    ) -> Result:
        """Records the end of a call. Line 0 means an exception, and `result` is then that and its line."""
        row, function, frame, cells = call
        self._running.pop(frame, None)
        if row == _UNRECORDED:
            return result
        if line and type(result) in PLAIN and not (function.has_more or self.heap.needs_settling):
            # This is `_note`, written out for the commonest return.
            seen, mark = self.seen, len(self.heap.log)
            seen.append(self.heap.plain[result])
            self.writes.end_of_burst = mark + _LONGEST_BURST
            self.rows.fromlist([_RETURNED, row, line, mark, len(seen) - 1])
        elif line:
            self._note(_RETURNED, row, line, function, (result,), cells, local_values)
        else:
            error, line = result  # type: ignore[misc]
            end = CallEnd.CLOSED if type(error) is GeneratorExit else CallEnd.RAISED  # type: ignore[has-type]
            self._note(-end, row, line, function, (error,), cells, local_values)  # type: ignore[has-type]
            error = None
        return result

    def _note(
        self, what: int, call: int, line: int, function: _TracedFunction, values: tuple[object, ...],
        cells: Sequence[CellType], local_values: tuple[object, ...] = (),
    ) -> int:  # fmt: skip
        heap, seen = self.heap, self.seen
        if heap.needs_settling:
            heap.settle()
        if function.global_names:
            for name in function.global_names:
                values += (self.names.get(name, UNBOUND),)
        if cells:
            for cell in cells:
                try:
                    values += (cell.cell_contents,)
                except ValueError:
                    values += (UNBOUND,)
        offset = len(seen)
        for value in values:
            if type(value) in PLAIN:
                seen.append(heap.plain[value])
            elif type(value) in _USUAL and (watched := heap.watched.get(address(value))):
                seen.append(watched.code)
            else:
                seen.append(ABSENT if value is UNBOUND else heap.code(value))
        if local_values:
            for value in local_values:
                seen.append(heap.plain[value] if type(value) in PLAIN else self._local_code(value))
        mark = len(heap.log)
        self.writes.end_of_burst = mark + _LONGEST_BURST
        self.rows.fromlist([what, call, line, mark, offset])
        return len(self.rows) - ROW

    def _local_code(self, value: object) -> int:
        """Local containers must not use up the room that the calls need, so later ones are only described."""
        heap = self.heap
        if value is UNBOUND:
            return ABSENT
        has_room = len(heap.store.slots) < _MOST_LOCAL_SLOTS
        return heap.code(value) if has_room or address(value) in heap.watched else heap.unread_code(value)

    def error(self, error: BaseException | None = None) -> tuple[BaseException | None, int]:
        """Returns the exception at hand and its line, and ends the lambdas that it has come up through."""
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
        """Returns the row of the innermost recorded call on a stack."""
        while frame:
            if (call := self._running.get(frame)) and call[0] != _UNRECORDED:
                return call[0]
            frame = frame.f_back
        return 0

    def _route(self, frame: FrameType | None, callee: _TracedFunction) -> tuple[int, Calls]:
        """Returns the row of the nearest recorded call above, and the file's frames from there down."""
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

    def _link(self, caller: _TracedFunction, callee: _TracedFunction) -> None:
        """Adds an edge to the call graph. Every function on a cycle that it closes is recursive."""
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
    """Returns what `locals()` or `dir()` gave, less the probes' own variables."""
    if type(names) is list:
        return [name for name in names if not name.startswith("@")]
    for name in [name for name in names if name.startswith("@")]:
        if "__name__" not in names:  # a module's are the variables themselves, and no copy
            del names[name]
    return names


class _WriteProbes:
    """The probes that log writes to containers. One that stands round an expression passes its result on."""

    def __init__(self, heap: Heap, file: str) -> None:
        self._heap = heap
        self._file = file
        self._watched, self._dirty, self._log, self._code = heap.watched, heap.dirty, heap.log, heap.code
        self._plain = heap.plain
        self._held: dict[int, object] = {}  # by thread
        self._kept: dict[int, object] = {}
        self._passed: list[Any] = []
        self.end_of_burst = _LONGEST_BURST  # Once the log is so long, writes wait for `settle`.

    def by_name(self) -> dict[str, Callable[..., object]]:
        names = "hold take keep kept passed called touched stored deleted set appended popped grown "
        names += "added_to added removed read"
        return {name: getattr(self, name) for name in names.split()} | {"passed_count": self._passed.__len__}

    def hold(self, value: Result) -> Result:
        """Holds the owner of a method or an item for `take`, so that it is evaluated only once."""
        self._held[get_ident()] = value
        return value

    def take(self) -> object:
        return self._held.pop(get_ident())

    def keep(self, member: Result) -> Result:
        """Keeps the member that is about to be added or removed, until `kept` asks for it."""
        self._kept[get_ident()] = member
        return member

    def kept(self) -> object:
        return self._kept.pop(get_ident(), _NOTHING)

    def passed(self, value: Result) -> Result:
        """Notes a callee that the source does not show, and then each argument that is passed to it."""
        self._passed.append(value)
        return value

    def called(self, first: int, result: Result) -> Result:
        """Marks as dirty whatever that callee may have written to. Its notes begin at `first`."""
        passed = self._passed[first:]
        del self._passed[first:]
        if passed and not self._writes_in_sight(callee := passed[0]):
            is_bound = type(callee) in (BuiltinFunctionType, MethodWrapperType, MethodType)
            for value in (*passed[1:], callee.__self__ if is_bound else None):
                self.touched(value)
        elif passed and type(callee) is BuiltinFunctionType and callee.__name__ in WRITING_METHODS:
            (self.appended if callee.__name__ == "append" else self.touched)(callee.__self__, None)
        return result

    def _writes_in_sight(self, callee: Any) -> bool:
        """Whether it leaves its arguments alone, or else has probes of its own."""
        function = callee.__func__ if type(callee) is MethodType else callee
        if type(function) is FunctionType:
            return function.__code__.co_filename == self._file or function.__module__ in _READING_MODULES
        if type(function) is BuiltinFunctionType:
            is_reading = function.__module__ in _READING_MODULES and "insort" not in function.__name__
            return is_reading or function.__module__ is None
        return issubclass(type(function), type)

    def touched(self, owner: Any, result: Any = None) -> Any:
        """Marks a container as dirty, after a write of which we know no more."""
        if type(owner) is super:
            owner = owner.__self__  # type: ignore[attr-defined]
        if watched := self._watched.get(address(owner)):
            self._heap.suspect(watched)
        return result

    def _followed(self, owner: Any) -> Watched | None:
        """Returns our copy of a container, if that was right until the write at hand."""
        watched = self._watched.get(address(owner))
        if watched is None:
            return self.touched(owner) if type(owner) is super else None
        if watched.is_plain and watched not in self._dirty and len(self._log) < self.end_of_burst:
            return watched
        self._heap.suspect(watched)
        return None

    def _put(self, watched: Watched, slot: int, value: object) -> None:
        code = self._code(value)
        if watched.slots[slot] != code:
            watched.slots[slot] = code
            self._log.fromlist([watched.code, slot, code])

    def _push(self, watched: Watched, code: int) -> None:
        self._log.fromlist([watched.code, len(watched.slots), code])
        watched.slots.append(code)

    def _pop(self, watched: Watched) -> int:
        self._log.fromlist([watched.code, len(watched.slots) - 1, ABSENT])
        return watched.slots.pop()

    def stored(self, owner: Any, key: Any, in_place: bool) -> None:
        """Logs `owner[key] = …`. With `in_place`, as after `+=`, the item itself may have changed."""
        watched = self._followed(owner)
        if watched is None and not in_place:
            return
        if type(owner) is list and type(key) is int and -len(owner) <= key < len(owner):
            value = owner[key]
            slot = key % len(owner) if watched and len(owner) == len(watched.slots) else None
        elif issubclass(type(owner), dict) and is_safe_key(key):
            value, slot = dict.get(owner, key), None
            if watched and 2 * len(owner) > len(watched.slots):
                self._grow(watched)
                slot = len(watched.slots) - 1 if watched.slots[-1] == self._code(value) else None
            elif watched and (place := watched.place_of(self._code(key))) is not None:
                slot = place + 1
        else:
            self._suspect_items(owner) if in_place else self.touched(owner)
            return
        if watched:
            self._heap.suspect(watched) if slot is None else self._put(watched, slot, value)
        if in_place and type(value) not in PLAIN:
            self.touched(value)

    def _suspect_items(self, owner: Any) -> None:
        if watched := self._watched.get(address(owner)):
            for value in (owner, *watched.reader.slots(owner)):
                self.touched(value)

    def set(self, owner: Any, name: str, in_place: bool) -> None:
        """Logs `owner.name = …`."""
        watched = self._followed(owner)
        if watched and watched.base is object and name in (attributes := attributes_of(owner)):
            place = watched.place_of(self._plain[name])
            self._heap.suspect(watched) if place is None else self._put(watched, place + 1, attributes[name])
            if in_place:
                self.touched(attributes[name])
        elif in_place:
            self._suspect_items(owner)
        elif watched:
            self._heap.suspect(watched)

    def deleted(self, owner: Any, key: Any, _in_place: bool) -> None:
        self.removed(owner, None, key)

    def appended(self, owner: Any, result: Result) -> Result:
        if watched := self._followed(owner):
            slots = watched.slots
            if watched.base is list and len(owner) == len(slots) + 1:
                value = owner[-1]
                code = self._plain[value] if type(value) in PLAIN else self._code(value)
                self._log.fromlist([watched.code, len(slots), code])
                slots.append(code)
            else:
                self._heap.suspect(watched)
        return result

    def popped(self, owner: Any, result: Result) -> Result:
        if watched := self._followed(owner):
            if watched.base is list and len(owner) == len(watched.slots) - 1:
                self._log.fromlist([watched.code, len(owner), ABSENT])
                watched.slots.pop()
            else:
                self._heap.suspect(watched)
        return result

    def grown(self, owner: Any, result: Result) -> Result:
        if watched := self._followed(owner):
            self._grow(watched)
        return result

    def added_to(self, value: Any) -> None:
        if type(value) not in PLAIN:
            self.grown(value, None) if type(value) is list else self.touched(value)

    def read(self, owner: Any, result: Result) -> Result:
        """Logs the item that a defaultdict may have made as it was read."""
        if type(owner) is not list and issubclass(type(owner), defaultdict):
            self.grown(owner, None)
        return result

    def _grow(self, watched: Watched) -> None:
        """Logs the new items of a list or a dict, which are all at its end."""
        owner, known = watched.value, len(watched.slots)
        if watched.base is list and len(owner) >= known:
            for code in self._heap.codes(owner[known:]):
                self._push(watched, code)
        elif watched.base is dict and 2 * len(owner) >= known:
            for key, value in [*islice(reversed(owner.items()), len(owner) - known // 2)][::-1]:
                self._push(watched, self._code(key))
                self._push(watched, self._code(value))
                if watched.places is not None:
                    watched.places[watched.slots[-2]] = len(watched.slots) - 2
        else:
            self._heap.suspect(watched)

    def added(self, owner: Any, result: Result, member: object) -> Result:
        if watched := self._followed(owner):
            slot = len(watched.slots)
            if watched.base is set and member is not _NOTHING and len(owner) == slot + 1:
                code = self._plain[member] if type(member) in PLAIN else self._code(member)
                self._log.fromlist([watched.code, slot, code])
                watched.slots.append(code)
                if watched.places is not None:
                    watched.places[code] = slot
            elif watched.base is not set or len(owner) != slot:
                self._heap.suspect(watched)
        return result

    def removed(self, owner: Any, result: Result, member: object) -> Result:
        if watched := self._followed(owner):
            slots, places = watched.slots, watched.places
            is_one_fewer = watched.base is set and len(owner) == len(slots) - 1
            if is_one_fewer and places and type(member) in PLAIN and self._plain[member] == slots[-1]:
                # This is `_remove`, written out for backtracking, which removes what it added last.
                del places[slots.pop()]
                self._log.fromlist([watched.code, len(slots), ABSENT])
            elif not self._remove(watched, member):
                self._heap.suspect(watched)
        return result

    def _remove(self, watched: Watched, member: object) -> bool:
        """Logs that a member went from a set or a dict. Returns whether we could tell what went."""
        width = 1 if watched.base is set else 2 if watched.base is dict else 0
        if not width or member is _NOTHING:
            return False
        gone = len(watched.slots) - width * len(watched.value)
        if gone != width:
            return gone == 0
        slot = watched.place_of(code := self._code(member))
        if slot is None or watched.places is None or (width == 2 and slot != len(watched.slots) - 2):
            return False
        del watched.places[code]
        last = self._pop(watched)
        if width == 2:
            self._pop(watched)
        elif slot < len(watched.slots):  # a set's last member fills the gap
            watched.slots[slot], watched.places[last] = last, slot
            self._log.fromlist([watched.code, slot, last])
        return True


class _DepthLimit:
    """Makes a RecursionError come at the depth where it would without our frames on the stack."""

    def __init__(self) -> None:
        self._limit = 1000
        self._ours = 0  # how much deeper Python is, in `is_exceeded`, than the program's own frames make it
        self.deepest, self.was_too_deep = sys.maxsize, False  # our own limit
        self.unsafe_from = 0  # with fewer frames than this there is no need to ask

    def install(self, wrappers: int) -> None:
        """Stands in for Python's limit. Call it from an `exec`, so that it stands where a probe will.

        `wrappers` is how many more frames there are between the program's and the probe's.
        """
        self._ours = _lowest_limit() - 1 + wrappers
        self._set(self._limit)
        vars(sys).update(getrecursionlimit=lambda: self._limit, setrecursionlimit=self._set)

    def lift(self) -> None:
        """Removes the limit once the program has ended, so that we can read its most deeply nested lists."""
        setrecursionlimit(_HIGHEST)

    def _set(self, limit: int) -> None:
        if not 1 <= index(limit) <= _HIGHEST:
            setrecursionlimit(limit)  # it refuses, in Python's own words
        setrecursionlimit(min(limit + self._ours + _ROOM, _HIGHEST))
        self._limit, self.unsafe_from = limit, min(limit // 8, self.deepest - 1)

    def is_exceeded(self) -> bool:
        """Whether the program is deeper than its limit.

        Only Python knows how it counts, so we try the limit: it refuses one that it is already beyond.
        """
        try:
            setrecursionlimit(min(self._limit + self._ours, _HIGHEST))
        except RecursionError:
            return True
        setrecursionlimit(min(self._limit + self._ours + _ROOM, _HIGHEST))
        return False

    def is_too_deep(self, running: int) -> bool:
        """Whether the stack is deeper than our own limit. `running` also counts generators that wait."""
        if running >= self.deepest:
            with suppress(ValueError):
                self.was_too_deep = bool(sys._getframe(self.deepest))
        return self.was_too_deep


def _lowest_limit() -> int:
    before = getrecursionlimit()
    for limit in count(1):
        try:
            setrecursionlimit(limit)
        except RecursionError:
            continue
        setrecursionlimit(before)
        break
    return limit
