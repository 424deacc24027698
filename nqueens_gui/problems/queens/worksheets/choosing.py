"""Choosing boards that can be searched by hand, no two alike."""

import base64
import hashlib
import secrets
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, combinations, islice
from random import Random
from typing import NamedTuple

from nqueens_gui.problems.queens.space import Space, space_in
from nqueens_gui.problems.queens.squares import Queens, Square
from nqueens_gui.search.modes import FEWEST, Lookahead
from nqueens_gui.search.position import Position, start
from nqueens_gui.search.progress import Progress
from nqueens_gui.search.search import Search
from nqueens_gui.search.solver import steps_after
from nqueens_gui.search.steps import Event, Step
from nqueens_gui.text.errors import InputError
from nqueens_gui.text.translation import tr

USUAL_SIZE, LARGEST_SIZE = 6, 16
MOST_COPIES = 200
MOST_NODES, FEWEST_BACKTRACKS = 60, 2

_SEEDS = range(10**14, 10**15)  # 15 digits, the most that a spreadsheet keeps
_HASH_ROUNDS = 20_000
_PATIENCE = 4000  # walks in a row that bring no new board
_DEEPEST_DETOUR = 6  # rows
_MOST_TRIED_IN_TURN = 2**14  # boards; 4×4 has half as many


class Sheet(NamedTuple):
    copy: int
    search: Search
    solved: Position  # at the first solution

    @property
    def solution(self) -> list[int]:
        return [queen.column for queen in sorted(self.solved.path)]

    @property
    def blocked(self) -> list[str]:
        return [f"{row},{column}" for row, column in sorted(space_in(self.search).blocked)]

    @property
    def flags(self) -> list[str]:
        """They give this search to any command, or to the window."""
        blocks = [f"--block {square}" for square in self.blocked]
        return [f"-n {self.search.depth}", f"--mode {self.search.mode.name}", *blocks]


class WorksheetBatch(NamedTuple):
    sheets: list[Sheet]
    seed: int  # it makes the key again, so no sheet may show it
    code: str  # shows that sheets and a key belong together

    @property
    def summary(self) -> str:
        return tr(
            "The batch is {code}, and its seed is {seed}. Whoever has the seed can make the key.",
            code=self.code,
            seed=str(self.seed),
        )


def choose_batch(base: Search, copies: int, seed: int | None, progress: Progress) -> WorksheetBatch:
    """With no seed, one is drawn at random."""
    seed = secrets.choice(_SEEDS) if seed is None else seed
    sheets = choose_sheets(base, copies, seed, progress)
    # A slow hash, so that the code gives no quicker way to try seeds than the boards do.
    digest = hashlib.pbkdf2_hmac(
        "sha256", str(seed).encode(), " ".join(sheets[0].flags).encode(), _HASH_ROUNDS
    )
    return WorksheetBatch(sheets, seed, base64.b32encode(digest)[:6].decode())


def choose_sheets(base: Search, copies: int, seed: int, progress: Progress) -> list[Sheet]:
    """Each blocks what `base` blocks, and more. Asking for more copies changes none of the earlier ones."""
    _check(space_in(base), copies)
    progress.expect(copies)
    chooser = _Chooser(base, seed, progress)
    sheets: list[Sheet] = []
    for search, steps in islice(chooser.boards(), copies):
        tally = start(search).tally
        for step in steps:
            tally = tally.counting(search, step)
        sheets.append(Sheet(len(sheets) + 1, search, Position(steps[-1], tally)))
        progress.add(1)
    if len(sheets) < copies:
        raise _too_few(base, copies, len(sheets), tried_all=chooser.tried_all)
    return sheets


def _check(space: Space, copies: int) -> None:
    if not 1 <= copies <= MOST_COPIES:
        raise InputError(
            "The number of copies must be from 1 to {most}, not {copies}.", most=MOST_COPIES, copies=copies
        )
    if space.n > LARGEST_SIZE:
        raise InputError(
            "A worksheet has room for boards up to {largest}×{largest}, not {n}×{n}.",
            largest=LARGEST_SIZE,
            n=space.n,
        )
    if space.mirror:
        raise InputError("Worksheets take no mirror: their blocked squares differ from left to right.")
    if space.fixed:
        raise InputError(
            "Worksheets take no fixed queen, such as {square}: a key gives blocked squares only.",
            square=min(space.fixed),
        )


def _too_few(base: Search, copies: int, found: int, *, tried_all: bool) -> InputError:
    fields = {"n": base.depth, "mode": base.mode.name, "copies": copies, "found": found}
    if not found:
        return InputError(
            "The most copies that could be found of {n}×{n} in {mode} mode is 0, not {copies}: each needs a "
            "solution within 60 nodes after at least two backtracks, so try another size from 4×4 to 16×16, "
            "or a mode that cuts sooner.",
            **fields,
        )
    if tried_all:
        return InputError(
            "The most copies that can be made of {n}×{n} in {mode} mode is {found}, not {copies}: "
            "each needs its own steps, and a solution within 60 nodes after at least two backtracks.",
            **fields,
        )
    return InputError(
        "The most copies that could be found of {n}×{n} in {mode} mode is {found}, not {copies}: "
        "each needs its own steps, and a solution within 60 nodes after at least two backtracks.",
        **fields,
    )


class _Chooser:
    def __init__(self, base: Search, seed: int, progress: Progress) -> None:
        self.tried_all = False
        self._base, self._progress = base, progress
        self._open = list(chain.from_iterable(space_in(base).squares))
        # Of all its methods, only `random` gives the same numbers in every version of Python.
        self._chance = Random(seed).random
        self._walks_in_vain = 0

    def boards(self) -> Iterator[tuple[Search, list[Step]]]:
        seen = set()
        for search, steps in chain(self._at_random(), self._in_turn()):
            trace = tuple((step.event, step.path[-1]) for step in steps)
            backtracks = sum(step.event is Event.BACKTRACK for step in steps)
            is_fit = _is_solved(steps) and backtracks >= FEWEST_BACKTRACKS and space_in(search).blocked
            if is_fit and trace not in seen:
                seen.add(trace)
                self._walks_in_vain = 0
                yield search, steps

    def _at_random(self) -> Iterator[tuple[Search, list[Step]]]:
        """Spare one solution, block a few other squares, and block more until the way is short enough."""
        n = self._base.depth
        while self._walks_in_vain < _PATIENCE:
            if not (solution := self._some_solution()):
                continue
            others = self._shuffled(square for square in self._open if square not in solution)
            # A few squares make the plainest sheet; more are taken once those give nothing new.
            most = n + (len(others) - n) * min(self._walks_in_vain / 400, 1)
            blocked = set(others[: 2 + int(self._chance() * max(most - 1, 0))])
            if self._base.mode.lookahead is Lookahead.NOTHING:  # it would never get past a wrong turn high up
                high = {queen.row: queen.column for queen in solution if queen.row <= n - _DEEPEST_DETOUR}
                blocked.update(square for square in others if square.column < high.get(square.row, 0))
            search, steps = self._walk(blocked)
            while not _is_solved(steps) and (left := [each for each in others if each not in blocked]):
                visited = {step.path[-1] for step in steps}
                in_the_way = [square for square in left if square in visited] or left
                blocked.update(self._shuffled(in_the_way)[: 1 + len(in_the_way) * n // 80])
                search, steps = self._walk(blocked)
            yield search, steps

    def _in_turn(self) -> Iterator[tuple[Search, list[Step]]]:
        """Every board that has a solution, where they are few. Then a shortage is certain."""
        spare = len(self._open) - self._base.depth
        if 2**spare > _MOST_TRIED_IN_TURN:
            return
        steps = steps_after(Search(space_in(self._base), FEWEST))
        solutions = [step.path for step in steps if step.event is Event.SOLUTION]
        if len(solutions) * 2**spare > _MOST_TRIED_IN_TURN:
            return
        for size in range(spare + 1):
            for solution in solutions:
                others = [square for square in self._open if square not in solution]
                yield from map(self._walk, combinations(others, size))
        self.tried_all = True

    def _walk(self, blocked: Iterable[Square]) -> tuple[Search, list[Step]]:
        """To the first solution, or for as many nodes as a sheet may have."""
        self._progress.check()
        self._walks_in_vain += 1
        space = space_in(self._base)
        search = Search(replace(space, blocked=space.blocked.union(blocked)), self._base.mode)
        steps, nodes = [], 1
        for step in steps_after(search):
            steps.append(step)
            nodes += step.event is not Event.BACKTRACK
            if step.event is Event.SOLUTION or nodes == MOST_NODES:
                break
        return search, steps

    def _some_solution(self) -> Queens:
        """One try, with no way back, by random safe squares of the tightest row. Empty if it fails."""
        self._progress.check()
        self._walks_in_vain += 1
        space = space_in(self._base)
        queens: Queens = ()
        while len(queens) < space.n:
            squares = FEWEST.children(space, queens)
            if not squares:
                return ()
            queens += (Square(*squares[int(self._chance() * len(squares))]),)
        return queens

    def _shuffled(self, squares: Iterable[Square]) -> list[Square]:
        return sorted(squares, key=lambda _: self._chance())


def _is_solved(steps: list[Step]) -> bool:
    return bool(steps) and steps[-1].event is Event.SOLUTION
