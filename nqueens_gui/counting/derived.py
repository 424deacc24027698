"""Modes whose sizes follow from another's, and so take no counting of their own.

If pruned visits 3, 9 and 18 nodes on its levels, of which 3, 6 and 6 are promising, then grouped visits just
those 3, 6 and 6. Naive visits 3, 9 and 27 whatever is cut, and needs only the 6 solutions.
"""

import sys
from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate
from operator import mul

from nqueens_gui.counting.tree import PROBES, TEAMS, ComputedTree, Estimate
from nqueens_gui.counting.walking import SizeCache, TooLarge, WalkedTree
from nqueens_gui.search.progress import OutOfTime, Progress
from nqueens_gui.search.solver import Search, Tally
from nqueens_gui.search.steps import START, Choices, Step

_FIRST_TRY_WORK = 1_200_000  # choices, of the count of solutions that is tried before any estimate

# It gives the solutions found below a node and those that they stand for, or None if it runs out of room.
CountSolutions = Callable[[Choices, Progress], tuple[int, int] | None]


class DerivedTree(ComputedTree):
    """Passes every question on to the `counted` tree, and turns its tallies into this mode's."""

    def __init__(self, search: Search, counted: ComputedTree) -> None:
        super().__init__(search)
        self._counted, self.has_key = counted, counted.has_key

    def known_below(self, node: Step) -> Tally | None:
        return self._from(node, self._counted.known_below)

    def below(self, node: Step, progress: Progress) -> Tally:
        tally = self._from(node, lambda same: self._counted.below(same, progress))
        assert tally
        return tally

    def below_if_quick(
        self, node: Step, counted: int, progress: Progress, *, within_frame: bool
    ) -> Tally | None:
        return self._from(
            node,
            lambda same: self._counted.below_if_quick(same, counted, progress, within_frame=within_frame),
        )

    def remember(self, node: Step, progress: Progress) -> None:
        self.below_if_quick(node, 0, progress, within_frame=True)

    def is_soon_counted(self, progress: Progress) -> bool:
        return self._counted.is_soon_counted(progress)

    def count_by_key(self, progress: Progress) -> bool:
        return self._counted.count_by_key(progress)

    def prepare_seeking(self, progress: Progress) -> None:
        self._counted.prepare_seeking(progress)

    def most_work(self, nodes: int) -> int:
        return self._counted.most_work(nodes)

    def seconds_for(self, work: float) -> float:
        return self._counted.seconds_for(work)

    def estimate(self, node: Step, progress: Progress, teams: int = TEAMS, probes: int = PROBES) -> Estimate:
        if known := self.known_below(node):
            return Estimate([known] * teams)
        guess = self._counted.estimate(node, progress, teams, probes)
        return replace(guess, samples=[self._derived(node.path, sample) for sample in guess.samples])

    def _from(self, node: Step, count: Callable[[Step], Tally | None]) -> Tally | None:
        tally = count(node)
        return tally and self._derived(node.path, tally)

    @abstractmethod
    def _derived(self, path: Choices, counted: Tally) -> Tally:
        """This tree's tally below a node, given the counted tree's."""


class RedrawnTree(DerivedTree):
    """Shares the sizes of a problem's `without_layout` form, so that moving a vertex counts nothing again."""

    def __init__(self, search: Search, counted: ComputedTree) -> None:
        super().__init__(search, counted)
        self.knows_nodes = counted.knows_nodes

    def visits(self, node: Step, first: int = 0) -> Iterator[Step]:
        """The steps are the same, and the other problem then has at hand the state that its key needs."""
        return self._counted.visits(node, first)

    def known_last_node(self) -> int | None:
        return self._counted.known_last_node()

    def known_nodes_below(self, node: Step) -> int | None:
        return self._counted.known_nodes_below(node)

    def below_all(self, nodes: Iterable[Step], progress: Progress) -> Tally:
        return self._counted.below_all(nodes, progress)

    def _derived(self, path: Choices, counted: Tally) -> Tally:
        return counted


class SolutionsTree(DerivedTree):
    """Stands under an `UncutTree`, for a problem with a key that can count its solutions in another way.

    That way is taken only where the `counted` tree is slow. Its tallies then hold nothing but the solutions.
    """

    def __init__(self, counted: ComputedTree, count: CountSolutions) -> None:
        super().__init__(counted.search, counted)
        self._count = count
        # These last as long as the instance, since a derived tree is made anew for each who asks.
        self._sizes: SizeCache[Tally] = self.problem.kept.setdefault(SolutionsTree, SizeCache())
        self._too_large: set[Hashable] = self.problem.kept.setdefault(TooLarge, set())

    def known_below(self, node: Step) -> Tally | None:
        return self._sizes.get(self._key_of(node)) or self._counted.known_below(node)

    def below(self, node: Step, progress: Progress) -> Tally:
        if not self.known_below(node) and not self._counted.is_soon_counted(progress):
            self._count_solutions(node, progress)
        return self.known_below(node) or self._counted.below(node, progress)

    def below_if_quick(
        self, node: Step, counted: int, progress: Progress, *, within_frame: bool
    ) -> Tally | None:
        if self._sizes.get(self._key_of(START)) and not within_frame:
            self._count_solutions(node, progress)
        return self.known_below(node) or super().below_if_quick(
            node, counted, progress, within_frame=within_frame
        )

    def is_soon_counted(self, progress: Progress) -> bool:
        if not self.known_below(START) and not self._counted.is_soon_counted(progress):
            with suppress(OutOfTime):
                self._count_solutions(START, progress.part(0, _FIRST_TRY_WORK))
        return self.known_below(START) is not None

    def count_by_key(self, progress: Progress) -> bool:
        self._count_solutions(START, progress)
        return self.known_below(START) is not None or self._counted.count_by_key(progress)

    def _count_solutions(self, node: Step, progress: Progress) -> None:
        """Keeps the solutions below a node, unless they are known or there is no room to count them."""
        if self.known_below(node) or (key := self._key_of(node)) in self._too_large:
            return
        if counts := self._count(node.path, progress):
            tally = self._nothing._replace(found=counts[0], solutions=counts[1])
            # The root's is kept apart, as the dearest, so that no other pushes it out.
            self._sizes.put(key, tally, 0 if node.path else sys.maxsize)
        else:
            self._too_large.add(key)

    def _key_of(self, node: Step) -> Hashable:
        return len(node.path), self.problem.key(node.path)

    def _derived(self, path: Choices, counted: Tally) -> Tally:
        return counted


class GroupedTree(DerivedTree):
    """Grouped's tree is pruned's without the cut nodes."""

    def known_nodes_below(self, node: Step) -> int | None:
        if isinstance(self._counted, WalkedTree):
            return self._counted.known_nodes_below(node, promising=True)
        return super().known_nodes_below(node)

    def below_all(self, nodes: Iterable[Step], progress: Progress) -> Tally:
        return self._derived((), self._counted.below_all(nodes, progress))

    def most_work(self, nodes: int) -> int:
        """Below each of this tree's nodes, pruned may try every value."""
        return super().most_work(nodes * max(map(len, self.problem.choices)))

    def _derived(self, path: Choices, counted: Tally) -> Tally:
        return counted._replace(visited=counted.levels)


class PrunedTree(DerivedTree):
    """Pruned's tree is grouped's with the cut nodes, if every value is offered and no solution is short."""

    def _derived(self, path: Choices, counted: Tally) -> Tally:
        depth, choices = len(path), self.problem.choices
        parents = (1, *counted.levels[depth + 1 :])
        return counted._replace(visited=(*[0] * (depth + 1), *map(mul, map(len, choices[depth:]), parents)))


class UncutTree(DerivedTree):
    """Naive cuts nothing above the last level, so only its solutions are counted, in a mode that does cut."""

    knows_nodes = True

    def known_last_node(self) -> int:
        return 1 + sum(self._widths(()))

    def known_nodes_below(self, node: Step) -> int:
        return sum(self._widths(node.path))

    def _from(self, node: Step, count: Callable[[Step], Tally | None]) -> Tally | None:
        path, problem = node.path, self.problem
        if len(path) == self.depth:
            return self._nothing
        if problem.first_conflict(path):
            return self._derived(path, self._nothing)
        if problem.is_solution(path):  # a short one, which just one candidate completes
            return self._derived(path, self._nothing._replace(found=1, solutions=problem.weight(path)))
        return super()._from(node, count)

    def _derived(self, path: Choices, counted: Tally) -> Tally:
        visited = (*[0] * (len(path) + 1), *self._widths(path))
        found = min(counted.found, visited[-1])  # an estimate could be more
        return Tally(visited, (*visited[:-1], found), found, counted.solutions)

    def _widths(self, path: Choices) -> Sequence[int]:
        """The number of nodes on each level below a node."""
        return self.problem.uncut_below(path)


class PermutationsTree(UncutTree):
    """This is right only if every variable has the same values, and no solution uses one twice."""

    def _widths(self, path: Choices) -> Sequence[int]:
        values = self.problem.domains[0].bit_count()
        return list(accumulate((max(values - depth, 0) for depth in range(len(path), self.depth)), mul))
