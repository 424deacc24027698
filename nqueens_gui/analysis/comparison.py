"""Modes on one space, as exactly as a few seconds allow."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace

from nqueens_gui.analysis.rows import COUNTED, KEYS, Row
from nqueens_gui.analysis.scheduling import Job, run_until
from nqueens_gui.analysis.totals import totals_of
from nqueens_gui.counting.tree import ComputedTree
from nqueens_gui.problems.queens.counting.checks import CheckCounter, estimated_checks, seconds_to_sum
from nqueens_gui.problems.queens.counting.counter import SubtreeCounter
from nqueens_gui.problems.queens.counting.formula_tree import tree_of
from nqueens_gui.problems.queens.space import Space
from nqueens_gui.search.modes import NAIVE, PRUNED, Mode
from nqueens_gui.search.position import Tally, start
from nqueens_gui.search.progress import Progress
from nqueens_gui.search.search import Search, searches_on
from nqueens_gui.search.seeking import to_solution
from nqueens_gui.search.steps import START
from nqueens_gui.search.strategy import Lookahead, first_attack
from nqueens_gui.search.tree import SearchTree

SECONDS = 7.0  # leaves room, within ten, to start up and to finish the task in hand
ALWAYS_EXACT = 200_000  # nodes
_WORST_ERROR = 0.9  # an estimate vaguer than this is reported as unknown


def compare(
    space: Space, counter: SubtreeCounter, progress: Progress, seconds: float = SECONDS, *,
    modes: Sequence[Mode] = (), keys: Sequence[str] = KEYS, known: Sequence[Row] = (),
) -> Iterator[list[Row]]:  # fmt: skip
    """Ever better tables: estimates first, then exact `keys`, the cheapest first, until time is up.

    By default it takes every mode that applies. What is exact in the `known` rows is not worked out again.
    """
    deadline = time.monotonic() + seconds
    searches = [Search(space, mode) for mode in modes] or searches_on(space)
    rows, check_counter = {row.mode: row for row in known}, CheckCounter()
    lines = [
        _Line(tree_of(search, counter), rows.get(search.mode, Row(search.mode, space.n)), keys, progress)
        for search in searches
    ]
    yield _table(lines)
    jobs = [job for line in lines for key, job in line.jobs(check_counter) if key in keys]
    for _, finished in run_until(deadline, jobs, progress):
        if finished:
            yield _table(lines)


class _Line:
    """One mode: what is exact so far, and an estimate for the rest."""

    def __init__(self, tree: ComputedTree, known: Row, keys: Sequence[str], progress: Progress) -> None:
        self.tree = tree
        self.exact = {key: value for key, value in known.values.items() if known.is_exact(key)}
        self.guess = tree.estimate(START, progress)
        self.tally = start(tree).tally + self.guess.tally
        self._checks_of = estimated_checks(tree, self.tally, progress) if "checks" in keys else None
        if tree.knows_nodes:
            self.exact |= {"nodes": self.tally.nodes, "candidates": self.tally.candidates}
        if tree.space.empty_row:
            self.exact["first"] = None

    @property
    def is_counted(self) -> bool:
        return "levels" in self.exact

    @property
    def error_in_found(self) -> float:
        return 0 if self.is_counted else self.guess.error(lambda tally: tally.found)

    def jobs(self, check_counter: CheckCounter) -> Iterator[tuple[str, Job]]:
        """Those that would make it exact, each with a key that it gives."""
        tree, work = self.tree, self.guess.work

        def count(progress: Progress) -> None:
            values = asdict(totals_of(tree, tree.whole(progress)))
            self.exact |= {key: values[key] for key in COUNTED}

        def find_first(progress: Progress) -> None:
            position = to_solution(tree, 1, progress)
            self.exact["first"] = position.nodes if position.tally.found else None

        def sum_checks(progress: Progress) -> None:
            self.exact["checks"] = check_counter.checks(tree, progress)

        counting = 0 if tree.known_below(START) else tree.seconds_for(work)
        small = self.tally.nodes <= 4 * ALWAYS_EXACT  # with room for the estimate's error
        jobs = {
            "levels": Job(count, counting, required=small),
            "first": Job(find_first, min(counting, 0.2), share=0.4, required=small),
            "checks": Job(sum_checks, seconds_to_sum(tree, work), required=small),
        }
        return ((key, job) for key, job in jobs.items() if key not in self.exact)

    def row(self, lender: "_Line") -> Row:
        """All estimates come from one tally, so they keep its identities. `lender` gives the solutions."""
        mode, n = self.tree.mode, self.tree.n
        found, solutions = (
            lender.exact.get(key, getattr(lender.tally, key)) for key in ("found", "solutions")
        )
        if lender is not self and not mode.one_per_row:
            found *= math.factorial(n)
        only_solutions_complete = self.tree.finds_all and mode.lookahead in (Lookahead.ROW, Lookahead.AHEAD)
        candidates = found if only_solutions_complete else max(self.tally.candidates, found)
        tally = Tally((*self.tally.visited[:-1], candidates), (*self.tally.levels[:-1], found), solutions)
        values = asdict(totals_of(self.tree, tally))
        vague = set()
        if lender.error_in_found > _WORST_ERROR:
            vague |= {"found", "solutions", "levels", *(["candidates"] if only_solutions_complete else [])}
        if not only_solutions_complete and self.guess.error(lambda tally: tally.candidates) > _WORST_ERROR:
            vague.add("candidates")
        row = Row(mode, n).with_estimated(**{key: values[key] for key in COUNTED if key not in vague})
        if self._checks_of:
            row = row.with_estimated(checks=self._checks_of(tally))
        return row.with_exact(**({"solutions": solutions} if lender.is_counted else {}) | self.exact)


def _table(lines: list[_Line]) -> list[Row]:
    """The modes that find every solution have the same ones, so each borrows the best figure."""
    lenders = [line for line in lines if line.tree.finds_all and line.tree.mode.one_per_row]
    best = min(lenders, key=lambda line: line.error_in_found, default=None)
    return [line.row(best if best and line.tree.finds_all else line) for line in lines]


def best_table(space: Space, counter: SubtreeCounter, progress: Progress) -> list[Row]:
    *_, rows = compare(space, counter, progress)
    return rows


def leading_rows(search: Search, progress: Progress, counter: SubtreeCounter) -> list[Row]:
    """Naive, pruned, and the search's own mode if it is another."""
    modes = list(dict.fromkeys([NAIVE, PRUNED, search.mode]))
    *_, rows = compare(search.space, counter, progress, modes=modes)
    return rows


def row_of(tree: SearchTree, progress: Progress) -> Row:
    """Of a tree whose sizes are at hand."""
    first, values = to_solution(tree, 1, progress), asdict(totals_of(tree, tree.whole(progress)))
    row = Row(tree.mode, tree.n).with_exact(**{key: values[key] for key in COUNTED})
    row = replace(row, stops_early=tree.stops_at is not None)
    if first.tally.found and first_attack(first.path)[0]:  # a wrong program's: it must not seem to win
        return row
    return row.with_exact(first=first.nodes if first.tally.found else None)
