"""A built-in search as a tree whose sizes are counted, or estimated, when they are asked for.

The estimate is Knuth's. A probe runs down the tree at random, and each node on its way stands for all the
choices that were passed up. Here the probes go in teams. On each level, all the children of a team's
promising nodes go into one pot, from which the team draws its next nodes, so a dead end costs it no probe.

Take 4 queens in `pruned`, and a team of two. It draws 2 of the root's 4 children, so each stands for 2 nodes.
Of their 8 children it draws 2 again, so each stands for 2 × 8 / 2 = 8. If one of those is promising, level 2
is put at 16 nodes, 8 of them promising; in truth 6 are. Several teams do this, and how far they disagree
gives the error.
"""

import math
import statistics
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce
from itertools import accumulate, chain, repeat
from operator import add, mul
from random import Random
from typing import Any, TypeVar

from nqueens_gui.search.modes import Mode
from nqueens_gui.search.problem import Problem
from nqueens_gui.search.progress import OutOfTime, Progress
from nqueens_gui.search.seeking import visits_up_to
from nqueens_gui.search.solver import Search, Tally, start
from nqueens_gui.search.steps import PAST_THE_END, START, Choice, Choices, Step
from nqueens_gui.search.tree import LONG_WAIT, Cost, Measurement, SearchTree

TEAMS, PROBES = 10, 160  # the teams of one estimate, and the probes of each team
_PROBED_NODES = 3500  # Each team visits about so many nodes, so a deep tree gets fewer probes.
_POLL_EVERY = 600  # nodes times their depth
_POLL_SECONDS = 0.01  # while waiting for another thread
_STUDENTS_T = 3.25  # at 99% for ten samples: with skewed counts, that holds the truth 95 times in 100
# If the effective sample size is below this share of the teams, a few lucky ones carry the mean.
_LEAST_EFFECTIVE = 0.65
_LEAST_ERROR = 0.05  # teams that agree may all have missed something rare, and a figure shows two digits
_MOST_HIDDEN = Fraction(1, 10)  # of the nodes, on levels that no probe reached
_NEGLIGIBLE_SECONDS = 0.5  # of counting, which are not worth estimating
_MOST_WORK = 10**290  # nodes; any more would not fit a float

Item = TypeVar("Item")
Node = TypeVar("Node")
Branch = TypeVar("Branch")


@dataclass(frozen=True)
class Estimate:
    """What the teams of probes made of the nodes below one node."""

    samples: list[Tally]  # one from each team
    works: Sequence[int] = (0,)  # for each team, the nodes that the counter would have to visit
    died_out: bool = False  # whether most of the tree may lie deeper than any probe got

    @property
    def work(self) -> int:
        return sum(self.works) // len(self.works)

    @property
    def has_settled_work(self) -> bool:
        """Whether the teams agree well enough on the work to foretell a wait."""
        return not self.died_out and (not self.work or error_of(self.works) is not None)

    @property
    def tally(self) -> Tally:
        """The mean of the teams' samples."""
        total, teams = reduce(add, self.samples), len(self.samples)
        return Tally(
            tuple(count // teams for count in total.visited),
            tuple(count // teams for count in total.levels),
            total.found // teams,
            max(total.found // teams + (total.solutions - total.found) // teams, 0),  # keeps their ratio
        )

    def error(self, of: Callable[[Tally], int] = lambda tally: tally.nodes) -> float | None:
        """Half the width of the 95% range, as a share of the estimate; None if the probes did not settle."""
        return None if self.died_out else error_of([of(sample) for sample in self.samples])


class ComputedTree(SearchTree):
    """Estimates a search, and says what counting it would cost. A subclass does the counting, in `below`.

    Work is measured in the nodes that the counting visits, which may be far fewer than the tree has.
    """

    knows_nodes = False  # whether estimates give `visited` exactly
    has_key = False  # whether like subtrees are counted once, so that its size says little of the work
    seconds_per_node = 8e-6  # of counting; only ever used for estimates

    def __init__(self, search: Search) -> None:
        self._search = search
        self._nothing = Tally.empty(search.depth)
        self._whole_estimate: Estimate | None = None
        self._turn = threading.Lock()
        self._has_outlasted_wait = False  # whether counting the whole was tried, and given up

    @property
    def search(self) -> Search:
        return self._search

    @property
    def depth(self) -> int:
        return self._search.problem.depth

    @property
    def problem(self) -> Problem:
        return self._search.problem

    @property
    def mode(self) -> Mode:
        return self._search.mode

    @property
    def stops_at(self) -> None:
        return None

    def visits(self, node: Step, first: int = 0) -> Iterator[Step]:
        return self._search.visits(node, first)

    def is_soon_counted(self, progress: Progress) -> bool:
        """Whether counting the whole is about as quick as estimating it. It may count for a moment to see."""
        return self.known_below(START) is not None

    def count_by_key(self, progress: Progress) -> bool:
        """Counts the whole, if like subtrees make that quick whatever its size. Returns whether it did."""
        return False

    def estimate(self, node: Step, progress: Progress, teams: int = TEAMS, probes: int = PROBES) -> Estimate:
        """Estimates the nodes below `node`. The teams are seeded, so the answer is the same every time."""
        if node.path or (teams, probes) != (TEAMS, PROBES):
            return self._probed(node, progress, teams, probes)
        with self._in_turn(progress):  # The trees derived from this one ask for the whole too.
            self._whole_estimate = self._whole_estimate or self._probed(node, progress, teams, probes)
        return self._whole_estimate

    @contextmanager
    def _in_turn(self, progress: Progress) -> Iterator[None]:
        """Lets one thread in at a time, so that the next finds the work done. Turns must not be nested."""
        while not self._turn.acquire(timeout=_POLL_SECONDS):
            progress.poll()
        try:
            yield
        finally:
            self._turn.release()

    def _probed(self, node: Step, progress: Progress, teams: int, probes: int) -> Estimate:
        search, samples = self._search, []
        probes = max(min(probes, _PROBED_NODES // self.depth), 1)
        for team_number in range(teams):
            visited, promising = [0] * (len(node.path) + 1), [0] * (len(node.path) + 1)
            found = solutions = 0
            for weight, pot, team in probe_search(search, node.path, probes, team_number, progress):
                visited.append(round(weight * len(pot)))
                promising.append(round(weight * len(team)))
                solved = list(filter(search.is_leaf, team))
                found += round(weight * len(solved))
                solutions += round(
                    weight * sum(self.mode.solutions_at(self.problem, path) for path in solved)
                )
            samples.append(Tally(tuple(visited), tuple(promising), found, solutions))
        died_out = have_died_out([sample.visited for sample in samples], probes, self.problem)
        return Estimate(samples, [sample.nodes for sample in samples], died_out)

    def whole_estimate(self, progress: Progress) -> Estimate:
        self._whole_estimate = self._whole_estimate or self.estimate(START, progress)
        return self._whole_estimate

    def rough_work(self, node: Step) -> float:
        """An instant guess at the nodes that counting this subtree visits. It may be far too high."""
        return min(sum(self.problem.uncut_below(node.path)), _MOST_WORK)

    def most_work(self, nodes: int) -> int:
        """The most that counting the whole adds to a `Progress`, if the tree has at most `nodes` nodes."""
        return nodes

    def seconds_for(self, work: float) -> float:
        return min(work, _MOST_WORK) * self.seconds_per_node

    def cost_to_step(self, step: Step, progress: Progress) -> Cost:
        if self._is_negligible(self.rough_work(START)) or self._is_counted_at_once(progress):
            return Cost()
        if step == PAST_THE_END:
            guess = self.whole_estimate(progress)
            if self._has_outlasted_wait:
                return Cost(0, math.inf)
            return self._cost(guess.work, is_settled=guess.has_settled_work)
        work, most, largest = 0, 0, START
        for node in [visit for visit, is_finished in visits_up_to(self, step) if is_finished]:
            work += (more := self._work_below(node, progress))
            if more > most:
                most, largest = more, node
            if 0 < 1000 * more < work:  # the lower levels add next to nothing
                break
        is_long = self.seconds_for(work) > LONG_WAIT  # so its time will be shown
        return self._cost(work, is_settled=not is_long or self.estimate(largest, progress).has_settled_work)

    def cost_to_node(self, number: int, since: int, progress: Progress) -> Cost:
        if self._is_negligible(min(number - since, self.rough_work(START))) or self._is_counted_at_once(
            progress
        ):
            return Cost()
        guess = self.whole_estimate(progress)
        if number - since <= guess.work or self._has_outlasted_wait:
            return self._cost(number - since, is_settled=number - since <= guess.work)
        return self._cost(guess.work, is_settled=guess.has_settled_work)

    def measure(self, progress: Progress) -> Iterator[Measurement]:
        """Yields an estimate, and then the count if that can be had without a long wait."""
        if not self.is_soon_counted(progress):
            guess = self.whole_estimate(progress)
            yield (estimated := self._measurement_from(guess))
            if not self._count_unless_long(guess, progress):
                yield replace(estimated, too_big=True, settled=True)
                return
        yield Measurement(self.whole(progress), counted=True)
        self.prepare_seeking(progress)
        yield from super().measure(progress)

    def _measurement_from(self, guess: Estimate) -> Measurement:
        error = None if self.knows_nodes else guess.error()
        if error is None and not self.knows_nodes:
            return Measurement()

        def unsettled(of: Callable[[Tally], tuple[int, ...]]) -> frozenset[int]:
            levels = enumerate(zip(*map(of, guess.samples), strict=True))
            return frozenset(level for level, counts in levels if level and error_of(counts) is None)

        return Measurement(
            start(self).tally + guess.tally,
            error=error,
            unknown_visited=frozenset() if self.knows_nodes else unsettled(lambda tally: tally.visited),
            unknown_promising=unsettled(lambda tally: tally.levels),
        )

    def _count_unless_long(self, guess: Estimate, progress: Progress) -> bool:
        """Counts the whole, unless that takes long, and returns whether it did.

        Probes that did not settle may make a vast tree look small, so such a count has a time limit.
        """
        if self.seconds_for(guess.work) > LONG_WAIT:
            return self.count_by_key(progress)
        try:
            self.whole(progress if guess.has_settled_work else progress.part(LONG_WAIT))
        except OutOfTime:
            progress.poll()  # the caller's own time may be what ran out
            self._has_outlasted_wait = True
            return False
        return True

    def prepare_seeking(self, progress: Progress) -> None:
        """Counts ahead of time whatever a seek would find too slow."""

    def _cost(self, work: int, *, is_settled: bool) -> Cost:
        if is_settled and work < _MOST_WORK:
            return Cost(work, self.seconds_for(work))
        return Cost(0, math.inf if self.seconds_for(work) > LONG_WAIT else 0)

    def _is_counted_at_once(self, progress: Progress) -> bool:
        return self.known_below(START) is not None or self.count_by_key(progress)

    def _is_negligible(self, work: float) -> bool:
        return self.seconds_for(work) < _NEGLIGIBLE_SECONDS

    def _work_below(self, node: Step, progress: Progress) -> int:
        if self.known_below(node):
            return 0
        rough = self.rough_work(node)
        return (
            int(rough / 2) if self._is_negligible(10 * rough) else self.estimate(node, progress, 2, 30).work
        )


def error_of(counts: Sequence[int]) -> float | None:
    """The relative error of the mean of the teams' counts, or None if they did not settle.

    A mean of heavy-tailed counts is mostly far too low, and their spread does not say by how much. So there
    is a range only if the effective sample size, (Σx)² / Σx², is near the number of teams.
    """
    if not (most := max(counts)):  # finding none does not show that there are none
        return None
    values = [count / most for count in counts]  # as a count may be too large for a float
    if sum(values) ** 2 < _LEAST_EFFECTIVE * len(values) * sum(value**2 for value in values):
        return None
    spread = _STUDENTS_T * statistics.stdev(values) / math.sqrt(len(values)) / statistics.fmean(values)
    return max(math.expm1(spread), _LEAST_ERROR)  # on a log scale, as the counts are skewed


def have_died_out(visited: Sequence[Sequence[int]], probes: int, problem: Problem) -> bool:
    """Whether the teams stopped so high that a rare way through could outweigh all that they saw.

    They may then agree closely on the top of the tree, and know nothing of the rest. `visited` has each
    team's nodes by level.
    """
    levels = [sum(counts) for counts in zip(*visited, strict=True)]
    if (widest := sum(map(max, visited))) < probes * len(visited) or not levels:  # no node was passed up
        return False
    unreached = next(height for height, count in enumerate(reversed(levels)) if count)
    below = sum(accumulate(map(len, problem.choices[problem.depth - unreached :]), mul))
    missed = Fraction(3 * widest, probes * len(visited))  # what n draws all miss is rarer than 3 in n
    return missed * below > _MOST_HIDDEN * sum(levels)


def probe(
    root: Node, height: int, choices: Callable[[Node], Iterable[Branch]],
    child: Callable[[Branch], Node | None], probes: int, team_number: int, progress: Progress,
) -> Iterator[tuple[Fraction, list[Branch], list[Node]]]:  # fmt: skip
    """Sends one team down any tree. `child` gives a branch's node, or None if that is cut.

    For each level it yields how many nodes each one drawn stands for, those drawn, and the promising among
    them. Exact weights keep a level where nothing is cut as large in promising nodes as in visited ones.
    """
    team, weight, random = [root], Fraction(1), Random(team_number)

    def polling(items: list[Item]) -> Iterator[Item]:
        for first in range(0, len(items), batch):
            progress.poll()
            yield from items[first : first + batch]

    batch = max(_POLL_EVERY // max(height, 1), 1)
    for _ in range(height):
        pot = [*chain.from_iterable(map(choices, polling(team)))]
        if len(pot) > probes:
            weight *= Fraction(len(pot), probes)
            pot = random.sample(pot, probes)
        team = [node for choice in polling(pot) if (node := child(choice))]
        yield weight, pot, team


def probe_search(
    search: Search, path: Choices, probes: int, team_number: int, progress: Progress
) -> Iterator[tuple[Fraction, list[tuple[Choices, Any]], list[Choices]]]:
    """Runs `probe` below a node of a search. Only the children drawn get a path, which is slow to copy."""

    def branches(parent: Choices) -> Iterator[tuple[Choices, Choice]]:
        return zip(repeat(parent), search.children(parent))

    def if_promising(branch: tuple[Choices, Choice]) -> Choices | None:
        child = (*branch[0], branch[1])
        return None if search.mode.verdict(search.problem, child) else child

    return probe(path, search.depth - len(path), branches, if_promising, probes, team_number, progress)
