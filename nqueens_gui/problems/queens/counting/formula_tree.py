"""A computed tree whose sizes follow by formula from the counter's."""

from functools import partial

from nqueens_gui.counting.estimate import PROBES, TEAMS, Estimate, probe_rows
from nqueens_gui.counting.kernels import loading as kernels
from nqueens_gui.counting.tree import ComputedTree
from nqueens_gui.problems.queens.counting.counted_trees import Levels, Rows, mirrored
from nqueens_gui.problems.queens.counting.counter import SubtreeCounter
from nqueens_gui.problems.queens.counting.formulas import FORMULAS, Count
from nqueens_gui.search.position import Tally
from nqueens_gui.search.progress import Progress
from nqueens_gui.search.search import Search
from nqueens_gui.search.steps import START, Step

_FEW_SUBTREES = 400
_WORTH_RECOUNTING = 10  # seconds


def tree_of(search: Search, counter: SubtreeCounter) -> ComputedTree:
    return FormulaTree(search, counter) if search.mode in FORMULAS else ComputedTree(search)


class _NotCounted(Exception):
    pass


class FormulaTree(ComputedTree):
    finds_all = True

    def __init__(self, search: Search, counter: SubtreeCounter) -> None:
        super().__init__(search)
        self.counter = counter
        self.formula = FORMULAS[search.mode](search.space)
        self.counted_tree = self.formula.counted_tree
        self.knows_nodes = self.formula.knows_nodes

    def known_below(self, node: Step) -> Tally | None:
        if (recent := super().known_below(node)) or not self.formula.is_prepared:
            return recent
        try:
            return self.formula.below(node.path, self._look_up)
        except _NotCounted:
            return None

    def known_last_node(self) -> int | None:
        """Some modes know their nodes without counting their solutions."""
        if self.knows_nodes and self.formula.is_prepared:
            return 1 + self.formula.below((), lambda _: Levels((0,), (0,))).nodes
        return super().known_last_node()

    def below_if_quick(self, node: Step, counted: int, progress: Progress, *, brisk: bool) -> Tally | None:
        task, loop = self.counter.task_size(self.counted_tree), self.counted_tree.loop
        wants_kernel = (brisk or counted > kernels.PLAIN_PATIENCE) and not kernels.is_ready(loop)
        if wants_kernel and self.rough_work(START) > kernels.PLAIN_NODES:
            kernels.request(loop)
            if not brisk:
                kernels.kernel(loop, progress)
        if recent := self._recent.get(node.path):
            return recent
        is_quick = self.rough_work(node) <= (task / 4 if brisk else max(task, counted / 3))
        return self.below(node, progress) if is_quick else self.known_below(node)

    def remember(self, node: Step, progress: Progress) -> None:
        rows = self.formula.rows(node.path)
        if rows and len(node.path) < self.n and not self.counter.known(self.counted_tree, rows):
            self.counter.gather(self.counted_tree, rows, progress)

    def set_aside(self) -> None:
        self._recent.clear()  # the counter still has those that took long

    def estimate(self, node: Step, progress: Progress, teams: int = TEAMS, probes: int = PROBES) -> Estimate:
        probed: list[Levels] = []

        def probe(team: int, rows: Rows) -> Levels:
            key = self.counted_tree, rows, team, probes  # modes with one counted tree share their probes
            levels = self.counter.cache.get(key) or probe_rows(
                self.counted_tree, rows, probes, team, progress
            )
            self.counter.cache.put(key, levels, levels.nodes)
            probed.append(levels)
            return levels

        self.formula.prepare()
        samples = [self.formula.below(node.path, partial(probe, team)) for team in range(teams)]
        rows = self.formula.rows(node.path)
        halves = 2 if rows and rows == mirrored(rows) else 1
        return Estimate(samples, sum(levels.nodes for levels in probed) // teams // halves)

    def rough_work(self, node: Step) -> float:
        rows = self.formula.rows(node.path)
        return self.counter.size(self.counted_tree, rows) if rows else 0

    def seconds_for(self, work: float) -> float:
        return self.counter.seconds_for(self.counted_tree, work)

    def counting(self, progress: Progress) -> Count:
        return lambda rows: self.counter.count(self.counted_tree, rows, progress)

    def _count(self, node: Step, progress: Progress) -> Tally:
        self.formula.prepare()
        return self.formula.below(node.path, self.counting(progress))

    def _prepare_seeking(self, progress: Progress) -> None:
        """Count the subtrees of the top few levels ahead of time, so that a seek has only small ones left."""
        level = [START] if self.seconds_for(self.rough_work(START)) < _WORTH_RECOUNTING else []
        while 0 < len(level) < _FEW_SUBTREES:
            large = [node for node in level if self.rough_work(node) > self.counted_tree.task / 8]
            level = [visit for node in large for visit in self.visits(node) if not visit.reason]
            for node in level:
                progress.check()
                self.below(node, progress)

    def _look_up(self, rows: Rows) -> Levels:
        levels = self.counter.known(self.counted_tree, rows)
        if levels is None:
            raise _NotCounted
        return levels
