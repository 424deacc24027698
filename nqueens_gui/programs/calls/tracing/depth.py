"""Gives the program the very depth of recursion that plain Python would, with room for the probes on top."""

import sys
from contextlib import suppress
from itertools import count
from operator import index
from sys import getrecursionlimit, setrecursionlimit  # the real ones

_ROOM = 50  # frames
_HIGHEST = 2**31 - 1


class DepthLimit:
    def __init__(self) -> None:
        self._limit = 1000
        self._ours = 0  # how much deeper Python is, in `is_passed`, than the program's own frames make it
        self.deepest, self.was_too_deep = sys.maxsize, False  # our own limit
        self.check_from = 0  # with fewer frames than this there is no need to ask

    def install(self, wrappers: int) -> None:
        """Call it from an `exec`, as the program will be run. It then stands where a probe will.

        `wrappers` is how many more frames there are between the program's and the probe's.
        """
        self._ours = _lowest_limit() - 1 + wrappers
        self._set(self._limit)
        vars(sys).update(getrecursionlimit=lambda: self._limit, setrecursionlimit=self._set)

    def lift(self) -> None:
        """Once the program has ended, for its most deeply nested lists."""
        setrecursionlimit(_HIGHEST)

    def _set(self, limit: int) -> None:
        if not 1 <= index(limit) <= _HIGHEST:
            setrecursionlimit(limit)  # it refuses, in Python's own words
        setrecursionlimit(min(limit + self._ours + _ROOM, _HIGHEST))
        self._limit, self.check_from = limit, min(limit // 8, self.deepest - 1)

    def is_passed(self) -> bool:
        """Python refuses a limit that it is already beyond, and only Python knows how it counts."""
        try:
            setrecursionlimit(min(self._limit + self._ours, _HIGHEST))
        except RecursionError:
            return True
        setrecursionlimit(min(self._limit + self._ours + _ROOM, _HIGHEST))
        return False

    def is_too_deep(self, running: int) -> bool:
        """The calls that are running include generators that wait, which are on no stack."""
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
