"""The probes that follow a write. Each logs it if it can tell the slot, or else suspects them all."""

from collections import defaultdict
from collections.abc import Callable
from itertools import islice
from threading import get_ident
from types import BuiltinFunctionType, FunctionType, MethodType, MethodWrapperType
from typing import Any, TypeVar

from nqueens_gui.programs.calls.store import ABSENT
from nqueens_gui.programs.calls.tracing.callees import WRITING_METHODS
from nqueens_gui.programs.calls.tracing.heap import PLAIN, Heap, Watched
from nqueens_gui.programs.calls.tracing.inspecting import address, attributes_of, is_safe_key

Result = TypeVar("Result")

_LONGEST_BURST = 30_000  # numbers logged between two moments, after which only the outcome is
_READING_MODULES = ("math", "copy", "itertools", "_bisect", "time")
_NOTHING = object()


class WriteProbes:
    """A probe that stands round an expression passes its result on."""

    def __init__(self, heap: Heap, file: str) -> None:
        self._heap = heap
        self._file = file
        self._watched, self._dirty, self._log, self._code = heap.watched, heap.dirty, heap.log, heap.code
        self._held: dict[int, object] = {}  # by thread
        self._kept: dict[int, object] = {}
        self._loans: list[Any] = []
        self.last_mark = 0  # the log's length at the last moment

    def by_name(self) -> dict[str, Callable[..., object]]:
        names = "hold take keep lend given_back touched stored deleted set appended popped grown added_to "
        names += "added removed read"
        return {name: getattr(self, name) for name in names.split()} | {"loans": self._loans.__len__}

    def hold(self, value: Result) -> Result:
        self._held[get_ident()] = value
        return value

    def take(self) -> object:
        return self._held.pop(get_ident())

    def keep(self, member: Result) -> Result:
        self._kept[get_ident()] = member
        return member

    def lend(self, value: Result) -> Result:
        """A callee that the source does not show, and then its arguments."""
        self._loans.append(value)
        return value

    def given_back(self, first: int, result: Result) -> Result:
        lent = self._loans[first:]
        del self._loans[first:]
        if lent and not self._writes_in_sight(callee := lent[0]):
            is_bound = type(callee) in (BuiltinFunctionType, MethodWrapperType, MethodType)
            for value in (*lent[1:], callee.__self__ if is_bound else None):
                self.touched(value)
        elif lent and type(callee) is BuiltinFunctionType and callee.__name__ in WRITING_METHODS:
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
        if type(owner) is super:
            owner = owner.__self__  # type: ignore[attr-defined]
        if watched := self._watched.get(address(owner)):
            self._heap.suspect(watched)
        return result

    def _followed(self, owner: Any) -> Watched | None:
        """Its copy, if that was right until the write at hand."""
        watched = self._watched.get(address(owner))
        if watched is None:
            return self.touched(owner) if type(owner) is super else None
        if watched in self._dirty:
            return None
        is_plain = type(owner) is watched.base or type(owner) is defaultdict or watched.base is object
        if is_plain and len(self._log) - self.last_mark < _LONGEST_BURST:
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
        """With `in_place`, as after `+=`, the item may have changed while it stayed the same object."""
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
        watched = self._followed(owner)
        if watched and watched.base is object and name in (attributes := attributes_of(owner)):
            place = watched.place_of(self._heap.plain[name])
            self._heap.suspect(watched) if place is None else self._put(watched, place + 1, attributes[name])
            if in_place:
                self.touched(attributes[name])
        elif in_place:
            self._suspect_items(owner)
        elif watched:
            self._heap.suspect(watched)

    def deleted(self, owner: Any, key: Any, _in_place: bool) -> None:
        self.removed(owner, self.keep(key))

    def appended(self, owner: Any, result: Result) -> Result:
        if watched := self._followed(owner):
            if watched.base is list and len(owner) == len(watched.slots) + 1:
                self._push(watched, self._code(owner[-1]))
            else:
                self._heap.suspect(watched)
        return result

    def popped(self, owner: Any, result: Result) -> Result:
        if watched := self._followed(owner):
            if watched.base is list and len(owner) == len(watched.slots) - 1:
                self._pop(watched)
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
        if type(owner) is not list and issubclass(type(owner), defaultdict):
            self.grown(owner, None)
        return result

    def _grow(self, watched: Watched) -> None:
        """Whatever is new is at its end."""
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

    def added(self, owner: Any, result: Result) -> Result:
        member = self._kept.pop(get_ident(), _NOTHING)
        if watched := self._followed(owner):
            if watched.base is set and member is not _NOTHING and len(owner) == len(watched.slots) + 1:
                self._push(watched, code := self._code(member))
                if watched.places is not None:
                    watched.places[code] = len(watched.slots) - 1
            elif watched.base is not set or len(owner) != len(watched.slots):
                self._heap.suspect(watched)
        return result

    def removed(self, owner: Any, result: Result) -> Result:
        member = self._kept.pop(get_ident(), _NOTHING)
        if (watched := self._followed(owner)) and not self._remove(watched, member):
            self._heap.suspect(watched)
        return result

    def _remove(self, watched: Watched, member: object) -> bool:
        """Whether we could tell what went."""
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
