"""Looks into the program's values without running any of its code: no `__repr__`, `__iter__` or `__eq__`."""

import sys
from array import array
from collections import OrderedDict, deque
from collections.abc import Callable, Iterable
from enum import Enum
from itertools import chain
from types import BuiltinFunctionType, FunctionType, MemberDescriptorType, SimpleNamespace
from typing import Any, NamedTuple

from nqueens_gui.programs.calls.store import ContainerType, Described, Scalar, ValueKind

LONGEST_TEXT = 200  # characters
_MOST_BITS = 660  # as many digits
_LARGEST_ARRAY = 10_000  # items of NumPy's, which are compared at every call and return

address: Callable[[object], int] = object.__hash__  # `id` would call the audit hook each time

_SAFE_TO_SHOW = {"range", "slice", "complex", "bytes", "ellipsis", "Fraction", "Decimal", "date", "datetime"}
_CLASS_NAME: Callable[[type], str] = vars(type)["__name__"].__get__
_CLASS_NAMESPACE: Callable[[type], dict[str, Any]] = vars(type)["__dict__"].__get__


class Reader(NamedTuple):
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
ARRAY = Reader(ValueKind.LIST, None, lambda value: value.ravel().tolist())


def _in_order(value: "OrderedDict[object, object]") -> list[tuple[object, object]]:
    """Its own order is found by looking its keys up, which may run their `__hash__`."""
    is_safe = all(map(is_safe_key, dict.keys(value)))
    return list(OrderedDict.items(value) if is_safe else dict.items(value))


def reader_of(kind: type) -> Reader | None:
    """None for a type whose values are scalars."""
    if issubclass(kind, OrderedDict):
        return _ORDERED
    for reader in _READERS:
        if issubclass(kind, reader.base):
            return reader
    if kind is getattr(sys.modules.get("numpy"), "ndarray", None):
        return ARRAY
    if issubclass(kind, type):
        return Reader(ValueKind.OBJECT, type, _class_variables)
    is_scalar = issubclass(kind, (Enum, int, float, str, BaseException))
    if kind is SimpleNamespace or (_is_own(kind) and not is_scalar):
        return _object_reader(kind)
    return None


def is_container(value: Any, reader: Reader) -> bool:
    if reader is ARRAY:
        return bool(value.ndim in (1, 2) and value.size <= _LARGEST_ARRAY and value.dtype.kind in "biufU")
    return reader.base is not type or (_is_own(value) and not issubclass(value, Enum))


def type_of(value: Any, reader: Reader) -> ContainerType:
    if reader is ARRAY:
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


def scalar_of(value: Any) -> Scalar:
    kind = type(value)
    if value is None or kind is bool:
        scalar: bool | None = value
        return scalar
    if issubclass(kind, Enum):
        return Described(f"{_CLASS_NAME(kind)}.{attributes_of(value).get('_name_')}", address(value))
    if issubclass(kind, str):
        text = str.__str__(value)
        return text if len(text) <= LONGEST_TEXT else Described(f"{text[:LONGEST_TEXT]!r}…", hash(text))
    if issubclass(kind, int):
        number = int.__int__(value)
        return number if number.bit_length() <= _MOST_BITS else Described(_rounded(number), hash(number))
    if issubclass(kind, float):
        return float.__float__(value)
    if kind.__module__ == "numpy" and getattr(value, "ndim", 1) == 0 and value.dtype.kind in "biu":
        return scalar_of(value.item())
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
    return Described(text if len(text) <= LONGEST_TEXT else f"{text[:LONGEST_TEXT]}…", hash(text))


def _rounded(number: int) -> str:
    from math import log10

    exponent, fraction = divmod(log10(abs(number)), 1)
    return f"≈{'-' * (number < 0)}{10**fraction:.3f}e{exponent:.0f}"


def _description(value: Any) -> str:
    kind = type(value)
    if issubclass(kind, BaseException):
        given = vars(BaseException)["args"].__get__(value)
        shown = [scalar_of(each) for each in given[:3] if not issubclass(type(each), BaseException)]
        words = ", ".join(each.text if isinstance(each, Described) else repr(each) for each in shown)
        return f"{_CLASS_NAME(kind)}({words})"
    if kind is FunctionType or kind is BuiltinFunctionType:
        return f"<function {value.__name__.strip('<>')}>"
    return f"<class {_CLASS_NAME(value)}>" if issubclass(kind, type) else f"<{_CLASS_NAME(kind)}>"
