"""Turns the program's values into codes, and keeps a copy of each container's slots to compare it with."""

import sys
from array import array
from collections import OrderedDict, defaultdict, deque
from collections.abc import Callable, Iterable
from enum import Enum
from itertools import chain
from types import BuiltinFunctionType, FunctionType, MemberDescriptorType, SimpleNamespace
from typing import Any, NamedTuple

from nqueens_gui.calls.recording import ABSENT, ContainerType, Described, Scalar, Store, ValueKind, numbers
from nqueens_gui.text.files import shortened

_LONGEST_TEXT = 200  # characters
_MOST_BITS = 660  # of an integer, which then has about as many digits as the longest text
_LARGEST_ARRAY = 10_000  # items of NumPy's, which are compared at every call and return
PLAIN = frozenset((int, str, type(None)))  # no value of one equals a value of another, as 1 does True
_AUDIT_BUDGET = 100_000  # slots that are compared at the start of a run, whether or not we saw a write
_MOST_TUPLES = 200_000
_FEWEST_TO_SWEEP = 2_000
_LIST, _TUPLE = ContainerType(ValueKind.LIST, "list"), ContainerType(ValueKind.TUPLE, "tuple")

address: Callable[[object], int] = object.__hash__  # `id` would call the audit hook each time

_SAFE_TO_SHOW = {"range", "slice", "complex", "bytes", "ellipsis", "Fraction", "Decimal", "date", "datetime"}
_CLASS_NAME: Callable[[type], str] = vars(type)["__name__"].__get__
_CLASS_NAMESPACE: Callable[[type], dict[str, Any]] = vars(type)["__dict__"].__get__


class Reader(NamedTuple):
    """How to read the slots of one type of container, without running the program's code."""

    kind: ValueKind
    base: Any  # the builtin type whose own methods are safe to call on it
    slots: Callable[[Any], Iterable[object]]


def _pairs(base: Any) -> Reader:
    return Reader(ValueKind.DICT, base, lambda value: chain.from_iterable(list(dict.items(value))))


_READERS = (
    Reader(ValueKind.LIST, list, list.copy),
    Reader(ValueKind.TUPLE, tuple, tuple.__iter__),
    Reader(ValueKind.SET, set, set.__iter__),
    Reader(ValueKind.SET, frozenset, frozenset.__iter__),
    _pairs(dict),
    Reader(ValueKind.LIST, deque, deque.__iter__),
    Reader(ValueKind.LIST, bytearray, bytearray.__iter__),
    Reader(ValueKind.LIST, array, array.__iter__),
)
_ORDERED = Reader(ValueKind.DICT, OrderedDict, lambda value: chain.from_iterable(_in_order(value)))
_ARRAY = Reader(ValueKind.LIST, None, lambda value: value.ravel().tolist())


def _in_order(value: "OrderedDict[object, object]") -> list[tuple[object, object]]:
    """Returns its items, in its own order only if finding that runs no `__hash__` of the program's."""
    is_safe = all(map(is_safe_key, dict.keys(value)))
    return list(OrderedDict.items(value) if is_safe else dict.items(value))


def _reader_of(kind: type) -> Reader | None:
    """Returns the reader of a type, or None if its values are scalars."""
    if issubclass(kind, OrderedDict):
        return _ORDERED
    for reader in _READERS:
        if issubclass(kind, reader.base):
            return reader
    if kind is getattr(sys.modules.get("numpy"), "ndarray", None):
        return _ARRAY
    if issubclass(kind, type):
        return Reader(ValueKind.OBJECT, type, _class_variables)
    is_scalar = issubclass(kind, (Enum, int, float, str, BaseException))
    if kind is SimpleNamespace or (_is_own(kind) and not is_scalar):
        return _object_reader(kind)
    return None


def _is_container(value: Any, reader: Reader) -> bool:
    if reader is _ARRAY:
        return bool(value.ndim in (1, 2) and value.size <= _LARGEST_ARRAY and value.dtype.kind in "biufU")
    return reader.base is not type or (_is_own(value) and not issubclass(value, Enum))


def _type_of(value: Any, reader: Reader) -> ContainerType:
    if type(value) is list:  # the commonest by far
        return _LIST
    if reader is _ARRAY:
        return ContainerType(reader.kind, "array", value.shape[1] if value.ndim == 2 else 0)
    return ContainerType(reader.kind, _CLASS_NAME(value if reader.base is type else type(value)))


def _is_own(kind: type) -> bool:
    return _CLASS_NAMESPACE(kind).get("__module__") == "__main__"


def _class_variables(kind: type) -> Iterable[object]:
    for name, value in list(_CLASS_NAMESPACE(kind).items()):
        if not name.endswith("__") and name != "_abc_impl" and not hasattr(type(value), "__get__"):
            yield from (name, value)


def _object_reader(kind: type) -> Reader:
    members = [
        (name, member)
        for base in kind.__mro__
        for name, member in _CLASS_NAMESPACE(base).items()
        if type(member) is MemberDescriptorType and not name.endswith("__")
    ]
    # Those of the class too, as `self.found` may be a list that all its objects share.
    classes = [base for base in kind.__mro__ if _is_own(base) and any(_class_variables(base))]

    def slots(value: object) -> Iterable[object]:
        found = {}
        for name, member in members:
            try:  # noqa: SIM105  # quicker
                found[name] = member.__get__(value)
            except AttributeError:
                pass
        if kind.__dictoffset__:
            found |= attributes_of(value)
        if classes:
            found["__class__"] = classes[0]
        return chain.from_iterable(found.items())

    return Reader(ValueKind.OBJECT, object if kind.__dictoffset__ else None, slots)


def attributes_of(value: object) -> dict[str, object]:
    attributes: dict[str, object] = object.__getattribute__(value, "__dict__")
    return attributes


def is_safe_key(key: Any) -> bool:
    """Whether it can be looked up without running the program's code."""
    kind = type(key)
    if kind is int or kind is str:
        return True
    if kind is tuple or kind is frozenset:
        return all(type(each) is int or (type(each) is not frozenset and _is_flat_key(each)) for each in key)
    return _is_flat_key(key)


def _is_flat_key(key: Any) -> bool:
    kind: Any = type(key)
    if kind is tuple:
        return all(type(each) in (int, str, bool, float) for each in key)
    return kind in (int, str, bool, float) or kind.__hash__ is object.__hash__


def _scalar_of(value: Any) -> Scalar:
    """Returns what is kept of a value that is no container. It runs none of the program's code."""
    kind = type(value)
    if value is None or kind is bool:
        scalar: bool | None = value
        return scalar
    if issubclass(kind, Enum):
        return Described(f"{_CLASS_NAME(kind)}.{attributes_of(value).get('_name_')}", address(value))
    if issubclass(kind, str):
        text = str.__str__(value)
        return text if len(text) <= _LONGEST_TEXT else Described(f"{text[:_LONGEST_TEXT]!r}…", hash(text))
    if issubclass(kind, int):
        number = int.__int__(value)
        return number if number.bit_length() <= _MOST_BITS else Described(_rounded(number), hash(number))
    if issubclass(kind, float):
        return float.__float__(value)
    if kind.__module__ == "numpy" and getattr(value, "ndim", 1) == 0 and value.dtype.kind in "biu":
        return _scalar_of(value.item())
    if _CLASS_NAME(kind) in _SAFE_TO_SHOW and not _is_own(kind):
        return _shown(value)
    return Described(_description(value), address(value))


def _shown(value: Any) -> Described:
    if type(value) is slice and not _is_flat_key((value.start or 0, value.stop or 0, value.step or 0)):
        return Described("<slice>", address(value))
    try:
        text = repr(value)
    except ValueError:  # too many digits
        text = f"<{_CLASS_NAME(type(value))}>"
    return Described(shortened(text, _LONGEST_TEXT, plus_ellipsis=True), hash(text))


def _rounded(number: int) -> str:
    from math import log10

    exponent, fraction = divmod(log10(abs(number)), 1)
    return f"≈{'-' * (number < 0)}{10**fraction:.3f}e{exponent:.0f}"


def _description(value: Any) -> str:
    kind = type(value)
    if issubclass(kind, BaseException):
        given = vars(BaseException)["args"].__get__(value)
        shown = [_scalar_of(each) for each in given[:3] if not issubclass(type(each), BaseException)]
        words = ", ".join(each.text if isinstance(each, Described) else repr(each) for each in shown)
        return f"{_CLASS_NAME(kind)}({words})"
    if kind is FunctionType or kind is BuiltinFunctionType:
        return f"<function {value.__name__.strip('<>')}>"
    return f"<class {_CLASS_NAME(value)}>" if issubclass(kind, type) else f"<{_CLASS_NAME(kind)}>"


class Watched:
    """A container that the recording has met. We hold it, so that its address stays its own."""

    __slots__ = ("base", "code", "content", "is_plain", "places", "reader", "slots", "value")

    def __init__(self, value: Any, code: int, reader: Reader) -> None:
        self.value = value
        self.code = code
        self.reader = reader
        self.base = base = reader.base
        # Whether a write does what the source shows. A subclass's methods might do anything.
        self.is_plain = type(value) is base or type(value) is defaultdict or base is object
        self.slots: list[int] = []
        self.places: dict[int, int] | None = None
        self.content = b""  # of a NumPy array

    def place_of(self, key: int) -> int | None:
        """Returns the slot of a set's member, a dict's key or an attribute's name."""
        if self.places is None:
            step = 1 if self.reader.kind is ValueKind.SET else 2
            self.places = dict(zip(self.slots[::step], range(0, len(self.slots), step), strict=True))
        return self.places.get(key)


class _PlainCodes(dict[object, int]):
    def __init__(self, heap: "Heap") -> None:
        self._heap = heap

    def __missing__(self, value: object) -> int:
        scalar = _scalar_of(value)
        if type(scalar) is Described:
            return self._heap.scalar_code(value)
        scalars = self._heap.store.scalars
        scalars.append(scalar)
        code = self[value] = len(scalars) - 1
        return code


class Heap:
    """The program's values as codes, with the log of the writes to its containers.

    A write is found in one of three ways. A probe that knows the slot logs it at once. A probe that knows
    only the container marks it *dirty*, and `settle` compares that with our copy. And early in the run an
    *audit* compares every container: one that changed with no probe is *polled* from then on.
    """

    def __init__(self) -> None:
        self.store = Store()
        self.log = numbers()  # three numbers for each write: the container, the slot and the value
        self.plain = _PlainCodes(self)
        self.watched: dict[int, Watched] = {}  # by address
        self.dirty: set[Watched] = set()  # written to in a way that only a comparison can tell
        self.needs_settling = True
        self._polled: set[Watched] = set()  # written to where no probe is
        self._unread: deque[Watched] = deque()
        self._others: dict[object, int] = {}
        self._tuples: dict[tuple[object, ...], int] = {}
        self._readers: dict[type, Reader | None] = {}
        self._types: dict[object, int] = {}
        self._audit_budget = _AUDIT_BUDGET
        self._sweep_at = _FEWEST_TO_SWEEP
        self._is_reading = False
        self._false, self._true = self.scalar_code(False), self.scalar_code(True)

    def code(self, value: Any) -> int:
        kind = type(value)
        if kind in PLAIN:
            return self.plain[value]
        if kind is bool:
            return self._true if value else self._false
        if kind is tuple and PLAIN.issuperset(map(type, value)) and not self._is_reading:
            return self._tuples.get(value) or self._new_tuple(value)
        if watched := self.watched.get(address(value)):
            return watched.code
        if kind not in self._readers:
            self._readers[kind] = _reader_of(kind)
        reader = self._readers[kind]
        if reader is None or not _is_container(value, reader):
            return self.scalar_code(value)
        return self._watch(value, reader)

    def codes(self, values: Iterable[object]) -> list[int]:
        plain, code = self.plain, self.code
        return [plain[each] if type(each) in PLAIN else code(each) for each in values]

    def scalar_code(self, value: object) -> int:
        return self._code_of(_scalar_of(value))

    def unread_code(self, value: object) -> int:
        """Returns a code that gives only the type of a container, such as `<list>`."""
        scalar = _scalar_of(value)
        return self._code_of(scalar._replace(identity=0) if isinstance(scalar, Described) else scalar)

    def _code_of(self, scalar: Scalar) -> int:
        if type(scalar) in PLAIN:
            return self.plain[scalar]
        key = scalar if type(scalar) is Described else repr(scalar)
        if key not in self._others:
            self.store.scalars.append(scalar)
            self._others[key] = len(self.store.scalars) - 1
        return self._others[key]

    def _number(self, kind: ContainerType) -> int:
        """Returns the code of a new container."""
        store = self.store
        if (index := self._types.get(kind)) is None:
            index = self._types[kind] = len(store.types)
            store.types.append(kind)
        store.type_of.append(index)
        return -len(store.type_of)

    def _new_tuple(self, value: tuple[object, ...]) -> int:
        if len(self._tuples) > _MOST_TUPLES:
            self._tuples.clear()
        self.store.slots.fromlist(self.codes(value))
        self.store.starts.append(len(self.store.slots))
        code = self._tuples[value] = self._number(_TUPLE)
        return code

    def _watch(self, value: Any, reader: Reader) -> int:
        """Reads it and all that it holds, in the order of their codes. A long chain needs no deep stack."""
        first = self.watched[address(value)] = Watched(value, self._number(_type_of(value, reader)), reader)
        if reader is _ARRAY:
            self._polled.add(first)
        if reader is _ARRAY or len(self.watched) > self._sweep_at:
            self.needs_settling = True
        self._unread.append(first)
        if not self._is_reading:
            self._is_reading, store = True, self.store
            try:
                while self._unread:
                    watched = self._unread.popleft()
                    watched.slots = self.codes(watched.reader.slots(watched.value))
                    store.slots.fromlist(watched.slots)
                    store.starts.append(len(store.slots))
            finally:
                self._is_reading = False
        return first.code

    def suspect(self, watched: Watched) -> None:
        self.dirty.add(watched)
        self.needs_settling = True

    def settle(self) -> None:
        """Logs the writes that no probe could name. It comes before each call and return is recorded."""
        while self.dirty:
            self._compare(self.dirty.pop())
        for watched in list(self._polled):
            if watched.reader is not _ARRAY or watched.content != watched.value.tobytes():
                self._compare(watched)
            if sys.getrefcount(watched.value) <= _OURS_ALONE:
                self._polled.remove(watched)
        if self._audit_budget > 0:
            # An audit costs about as much as 50 slots, and each container 10 more than it has.
            self._audit_budget -= 50 + sum(len(each.slots) + 10 for each in self.watched.values())
            self._audit()
        if len(self.watched) > self._sweep_at:
            self._sweep()
        self.needs_settling = bool(self._polled or self.dirty) or self._audit_budget > 0

    def _audit(self) -> None:
        """A container that something writes to behind our back is compared every time from now on."""
        self._polled.update(each for each in list(self.watched.values()) if self._compare(each))

    def _sweep(self) -> None:
        """Lets go of what the program has let go of."""
        dropped = [key for key, each in self.watched.items() if sys.getrefcount(each.value) <= _OURS_ALONE]
        released = [self.watched.pop(key) for key in dropped]
        self._sweep_at = 2 * len(self.watched) + _FEWEST_TO_SWEEP
        released.clear()  # last, as it may run the program's finalizers

    def _compare(self, watched: Watched) -> bool:
        """Logs how a container differs from our copy, and returns whether it does."""
        old, new = watched.slots, self.codes(watched.reader.slots(watched.value))
        if watched.reader is _ARRAY:
            watched.content = watched.value.tobytes()
        if old == new:
            return False
        if watched.reader.kind is ValueKind.SET:
            new = self._in_old_order(old, new)
        writes: list[int] = []
        code = watched.code
        for slot in range(len(old) - 1, len(new) - 1, -1):
            writes += (code, slot, ABSENT)
        for slot, value in enumerate(new):
            if slot >= len(old) or (old[slot] != value and not self._are_equal_tuples(old[slot], value)):
                writes += (code, slot, value)
        self.log.fromlist(writes)
        watched.slots, watched.places = new, None
        return bool(writes)

    def _are_equal_tuples(self, first: int, second: int) -> bool:
        """One tuple can have two codes: one by its address, and one by its items."""
        store = self.store
        return (
            first < 0 > second
            and store.type(first) == store.type(second) == _TUPLE
            and store.first_slots(first) == store.first_slots(second)
        )

    @staticmethod
    def _in_old_order(old: list[int], new: list[int]) -> list[int]:
        """A set has no order, so the members that stay keep their slots."""
        members = set(new)
        if len(members) < len(new):
            return new
        staying = members.intersection(old[: len(new)])
        arriving = iter(members - staying)
        return [each if each in staying else next(arriving) for each in old[: len(new)]] + [*arriving]


def _count_of_one_held() -> int:
    watched = Watched([], 0, _ARRAY)
    return sys.getrefcount(watched.value)


_OURS_ALONE = _count_of_one_held()  # the count of references to a value that only we hold
