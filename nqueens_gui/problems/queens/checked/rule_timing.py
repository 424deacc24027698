"""Times a rule against naive and pruned: one plain loop in one process, with only the test changed."""

import math
import time
from collections.abc import Callable
from functools import partial
from itertools import accumulate, combinations
from operator import mul
from pathlib import Path

from nqueens_gui.problems.queens.recording.tree import UsersOwn
from nqueens_gui.problems.queens.space import Space
from nqueens_gui.programs.process import Outcome, run_in_child
from nqueens_gui.programs.running import ProgramRun
from nqueens_gui.programs.source import USUAL_SECONDS
from nqueens_gui.search.modes import NAIVE, PRUNED
from nqueens_gui.search.progress import OutOfTime, Progress
from nqueens_gui.search.tree import Time

_SHORTEST = 0.1  # seconds; a quicker search is repeated, as clocks are coarse
_MOST_NAIVE = 200_000  # nodes; a larger search is scaled up from so many

_Queens = tuple[tuple[int, int], ...]
_Test = Callable[[_Queens, int], object]


def time_rule(source: str, file: Path, space: Space, progress: Progress) -> dict[str, Time]:
    """By the name of the mode. Empty if the rule fails this time."""
    outcome: Outcome[dict[str, Time]] = run_in_child(
        partial(_run, source, file.absolute(), space), USUAL_SECONDS, progress
    )
    return outcome.result or {}


def _run(source: str, file: Path, space: Space, hand_back: Callable[[dict[str, Time]], None]) -> None:
    run = ProgramRun(file, USUAL_SECONDS, str(space.n), lambda _: hand_back({}))

    def work() -> None:
        names = run.namespace("rule", source, [str(space.n)])
        exec(compile(source, str(file), "exec", dont_inherit=True), names)
        own, pruned = _time(names["promising"], space), _time(_is_safe, space)
        hand_back({UsersOwn.name: own, PRUNED.name: pruned, NAIVE.name: _time(_keep, space, _MOST_NAIVE)})

    run.start(work)


def _time(promising: _Test, space: Space, most: float = math.inf) -> Time:
    """Only naive may stop at the `most` nodes, as only its total is known beforehand."""
    n, rows = space.n, [[(row, column) for row, column in squares] for squares in space.squares]
    nodes = 0

    def extend(queens: _Queens) -> None:
        nonlocal nodes
        if nodes > most:
            raise OutOfTime
        for square in rows[len(queens)]:
            nodes += 1
            if promising(path := (*queens, square), n):
                (extend if len(path) < n else _is_solution)(path)

    began, runs = time.thread_time(), 0
    while (spent := time.thread_time() - began) < _SHORTEST:
        nodes, runs = 0, runs + 1
        try:
            extend(())
        except OutOfTime:
            total = sum(accumulate(map(len, rows), mul))
            return Time((time.thread_time() - began) * total / nodes, is_estimate=True)
    return Time(spent / runs)


def _keep(queens: _Queens, n: int) -> bool:
    return True


def _is_safe(queens: _Queens, n: int) -> bool:
    row, column = queens[-1]
    for r, c in queens[:-1]:  # noqa: SIM110  # as a student writes it; a generator would be slower
        if c == column or abs(c - column) == row - r:
            return False
    return True


def _is_solution(queens: _Queens) -> bool:
    """Every full board that is kept pays for this, so a weak rule pays most."""
    for (r, c), (row, column) in combinations(queens, 2):
        if c == column or abs(c - column) == row - r:
            return False
    return True
