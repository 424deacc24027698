"""The subtree sizes of one search: looked up, or counted."""

from nqueens_gui.counting import kernels
from nqueens_gui.counting.cache import SizeCache
from nqueens_gui.counting.counter import Counter
from nqueens_gui.counting.formulas import FORMULAS, Formula
from nqueens_gui.counting.rules import Levels, Rows
from nqueens_gui.counting.watch import Watch
from nqueens_gui.search.position import Tally, start
from nqueens_gui.search.solver import Search, explore
from nqueens_gui.search.squares import Path

_FEW_SUBTREES = 400


class _NotCounted(Exception):
    pass


class Sizes:
    """Every path given here is a promising node. Only `known…` and `work` are fit for the GUI thread."""

    def __init__(self, search: Search, counter: Counter) -> None:
        self.search = search
        self.counter = counter
        self.formula = FORMULAS.get(search.mode, Formula)(search.space)
        self.rule = self.formula.rule
        self._has_formula = search.mode in FORMULAS
        # The sizes just worked out: after a seek, the tree's triangles ask for the very same ones.
        self._recent: SizeCache[Tally] = SizeCache(400)
        self._nothing = Tally.empty(search.n)

    def known(self, path: Path) -> Tally | None:
        """The nodes below `path`, if the cache has them."""
        if len(path) == self.search.n:
            return self._nothing
        if (recent := self._recent.get(path)) or not self._has_formula:
            return recent
        try:
            return self.formula.below(path, self._look_up) if self.formula.is_prepared else None
        except _NotCounted:
            return None

    def below(self, path: Path, watch: Watch) -> Tally:
        if len(path) == self.search.n:
            return self._nothing
        if recent := self._recent.get(path):
            return recent
        if self._has_formula:
            self.formula.prepare()
            tally = self.formula.below(path, lambda rows: self.counter.count(self.rule, rows, watch))
        else:
            tally = self._walk(path, watch)
        self._recent.put(path, tally, tally.nodes)
        return tally

    def known_whole(self) -> Tally | None:
        below = self.known(())
        return below and start(self.search).tally + below

    def whole(self, watch: Watch) -> Tally:
        return start(self.search).tally + self.below((), watch)

    def known_last_node(self) -> int | None:
        """The number of nodes, which some modes know without counting their solutions."""
        if self.formula.knows_nodes and self.formula.is_prepared:
            return 1 + self.formula.below((), lambda _: Levels((0,), (0,))).nodes
        whole = self.known_whole()
        return whole.nodes if whole else None

    def work(self, path: Path) -> float:
        """Roughly how many nodes of the rule's tree lie below `path`."""
        rows = self.formula.rows(path)
        return self.counter.size(self.rule, rows) if rows else 0

    def below_if_quick(self, path: Path, most_work: float, watch: Watch) -> Tally | None:
        if recent := self._recent.get(path):
            return recent
        return self.below(path, watch) if self.work(path) <= most_work else self.known(path)

    def remember(self, path: Path, watch: Watch) -> None:
        """Keep the size of a subtree that was passed through piece by piece."""
        rows = self.formula.rows(path)
        if rows and len(path) < self.search.n and not self.counter.known(self.rule, rows):
            self.counter.gather(self.rule, rows, watch)

    def count_top_levels(self, watch: Watch) -> None:
        """Count the subtrees of the top few levels ahead of time, so that a seek has only small ones left."""
        level: list[Path] = [()]
        while 0 < len(level) < _FEW_SUBTREES:
            large = [path for path in level if self.work(path) > self.rule.task / 8]
            level = [
                visit.path for path in large for visit in self.search.visits_below(path) if not visit.reason
            ]
            for path in level:
                watch.check()
                self.below(path, watch)

    def warm_up(self, wait: Watch | None) -> None:
        """Load the compiled counter, if this tree is large enough to want it."""
        if not kernels.is_ready(self.rule.loop) and self.work(()) > kernels.PLAIN_NODES:
            kernels.request(self.rule.loop)
            if wait:
                kernels.kernel(self.rule.loop, wait)

    def _look_up(self, rows: Rows) -> Levels:
        levels = self.counter.known(self.rule, rows)
        if levels is None:
            raise _NotCounted
        return levels

    def _walk(self, path: Path, watch: Watch) -> Tally:
        tally = self._nothing
        for step in explore(self.search, path):
            watch.check()
            tally = tally.counting(self.search, step)
        return tally
