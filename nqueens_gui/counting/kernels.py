"""Counting loops that run as plain Python or compiled, and the loading of the compiled ones, the kernels.

A loop is a function of `int` and `Sequence[int]` arguments, annotated so, whose numbers fit in 64 bits with a
sign. It returns a list made by `zeros`. Of our functions, it calls only `zeros`, `popcount`, `unsigned` and
its own inner ones.
"""

import gc
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pkgutil import resolve_name
from typing import TypeVar

from nqueens_gui.search.progress import Progress

Loop = Callable[..., list[int]]
_SomeLoop = TypeVar("_SomeLoop", bound=Loop)

# Up to this many nodes, running a loop as plain Python is quicker than loading Numba.
PLAIN_NODES = 100_000
# A larger tree is tried in plain Python for this many nodes, in case the goal is near. Going on any longer
# would slow the loading down, by fighting it for the GIL.
PLAIN_PATIENCE = 30_000
PLAIN_TASK = 600  # nodes for one uninterrupted plain call

TWIN_MAKERS: dict[Loop, Callable[[], Loop]] = {}
_kernels: dict[Loop, Future[Loop]] = {}
_ready: set[Future[Loop]] = set()  # A seek asks a hundred times, and a future takes a lock to answer.
_lock = threading.Lock()
_loading = threading.Lock()
_around_loading: Callable[[], AbstractContextManager[None]] = nullcontext


def zeros(length: int) -> list[int]:
    return [0] * length


def popcount(mask: int) -> int:
    return mask.bit_count()


def unsigned(index: int) -> int:
    """Spares compiled code the test for an index that counts from the end."""
    return index


def with_twin(make_twin: Callable[[], Loop]) -> Callable[[_SomeLoop], _SomeLoop]:
    """Gives a loop a twin: a faster function that is its kernel instead. `make_twin` may load Numba."""

    def mark(loop: _SomeLoop) -> _SomeLoop:
        TWIN_MAKERS[loop] = make_twin
        return loop

    return mark


def hide_from_garbage_collector() -> None:
    """Numba makes so many lasting objects that one full collection would stall a window for frames.

    This freezes every object of the process after each load, so only a process of our own may ask for it.
    """
    global _around_loading
    _around_loading = _uncollected


def is_ready(loop: Loop) -> bool:
    """Whether the loop's kernel can be had without waiting.

    It never is under NUMBA_DISABLE_JIT, where a loop is its own kernel and its calls must stay short.
    """
    return (loaded := _kernels.get(loop)) is not None and loaded in _ready


def is_loading() -> bool:
    return not all(kernel.done() for kernel in list(_kernels.values()))


def request(loop: Loop) -> Future[Loop]:
    """Starts to load the loop's kernel in the background, unless that has been done."""
    with _lock:
        if loop not in _kernels:
            _kernels[loop] = Future()
            # A daemon, because compiling cannot be cancelled and must not hold up an exit.
            threading.Thread(target=_load, args=(loop,), name="compiler", daemon=True).start()
        return _kernels[loop]


def kernel(loop: Loop, progress: Progress) -> Loop:
    """Returns the loop's kernel, after a wait that can be cancelled."""
    loaded = _kernels.get(loop) or request(loop)
    while not loaded.done():
        progress.poll()
        wait([loaded], timeout=0.02)
    return loaded.result()


def _load(loop: Loop) -> None:
    with _loading, _around_loading():
        loaded = _kernels[loop]
        try:
            compiled = resolve_name("nqueens_gui.counting.jit:compiled")(loop)  # This loads Numba.
        except Exception as error:
            _ready.add(loaded)
            loaded.set_exception(error)
        else:
            if compiled is not loop:
                _ready.add(loaded)
            loaded.set_result(compiled)


@contextmanager
def _uncollected() -> Iterator[None]:
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        if collecting:
            gc.enable()
