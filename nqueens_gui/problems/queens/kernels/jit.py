# mypy: allow-untyped-decorators
"""Compiles the loops. Importing this loads Numba, so only `loading` does, on a thread of its own."""

from collections.abc import Callable, Sequence
from typing import Any

import numba
import numpy as np
from numba.extending import intrinsic, overload

from nqueens_gui.counting.kernels.caching import compile_function
from nqueens_gui.problems.queens.kernels import loops
from nqueens_gui.problems.queens.kernels.blocks import BlockCounter
from nqueens_gui.problems.queens.kernels.vectors import supported

Loop = Callable[..., list[int]]

_SIGNATURES: dict[Callable[..., Any], str] = {
    loops.list_safe: "(int64[::1], int64)",
    loops.audit: "(int64[::1], int64[::1], int64)",
}


@intrinsic
def _count_bits(_typing: Any, mask: Any) -> Any:
    return mask(mask), lambda _context, builder, _signature, arguments: builder.ctpop(arguments[0])


@overload(loops.popcount)
def _popcount(mask):  # type: ignore[no-untyped-def]  # Numba wants the same bare signature twice
    return lambda mask: _count_bits(mask)


@overload(loops.zeros)
def _zeros(length):  # type: ignore[no-untyped-def]
    return lambda length: np.zeros(length, np.int64)


def compiled(loop: Loop, instruction_set: str | None = None) -> Loop:
    """A function that takes and returns what `loop` does, and runs without the GIL."""
    if numba.config.DISABLE_JIT:
        return loop
    if loop in (loops.count_safe, loops.count_ahead):
        looks_ahead = loop is loops.count_ahead
        counter = BlockCounter(instruction_set or supported()[0], looks_ahead=looks_ahead)
        return counter.count_ahead if looks_ahead else counter.count_safe
    kernel = compile_function(loop, _SIGNATURES[loop])

    def run(*arguments: int | Sequence[int]) -> list[int]:
        native = (value if isinstance(value, int) else np.array(value, np.int64) for value in arguments)
        counts: list[int] = kernel(*native).tolist()
        return counts

    return run
