"""What a loop may use, so that it runs both as plain Python and compiled.

A loop is a function of `int` and `Sequence[int]` arguments, annotated so, whose numbers fit in 64 bits with a
sign. It returns a list made by `zeros`, and calls no function of ours but those here and its own inner ones.
"""

from collections.abc import Callable
from typing import TypeVar

Loop = Callable[..., list[int]]
_SomeLoop = TypeVar("_SomeLoop", bound=Loop)

TWIN_MAKERS: dict[Loop, Callable[[], Loop]] = {}


def zeros(length: int) -> list[int]:
    return [0] * length


def popcount(mask: int) -> int:
    return mask.bit_count()


def unsigned(index: int) -> int:
    """Spares compiled code the test for an index that counts from the end."""
    return index


def with_twin(make_twin: Callable[[], Loop]) -> Callable[[_SomeLoop], _SomeLoop]:
    """Marks a loop that has a faster form than its own compiled one. `make_twin` may load Numba."""

    def mark(loop: _SomeLoop) -> _SomeLoop:
        TWIN_MAKERS[loop] = make_twin
        return loop

    return mark
