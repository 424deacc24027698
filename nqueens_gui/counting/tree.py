"""A built-in search as a tree whose sizes are worked out when they are asked for."""

from collections.abc import Iterator

from nqueens_gui.counting.cache import SizeCache
from nqueens_gui.counting.estimate import PROBES, TEAMS, Estimate, probe_search
from nqueens_gui.counting.kernels.loading import PLAIN_NODES
from nqueens_gui.problems.queens.space import Space
from nqueens_gui.search.modes import Mode
from nqueens_gui.search.position import Tally, start
from nqueens_gui.search.progress import Progress
from nqueens_gui.search.search import Search
from nqueens_gui.search.seeking import visits_up_to
from nqueens_gui.search.steps import PAST_THE_END, START, Event, Step
from nqueens_gui.search.tree import LONG_WAIT, Cost, Measurement, SearchTree

_TRIFLE = 0.5  # seconds of counting that are not worth estimating
_SECONDS_PER_NODE = 5e-6  # of the plain generator
_QUICK_HEIGHT = 2


class ComputedTree(SearchTree):
    """Counts by walking, which serves any mode. `FormulaTree` is far quicker, for those that it knows."""

    finds_all = False  # whether it is known to find every solution
    knows_nodes = False  # whether estimates give `visited` exactly

    def __init__(self, search: Search) -> None:
        self.search = search
        # The sizes just worked out: after a seek, the tree's triangles ask for the very same ones.
        self._recent: SizeCache[Tally] = SizeCache(400)
        self._nothing = Tally.empty(search.n)

    @property
    def n(self) -> int:
        return self.search.space.n

    @property
    def space(self) -> Space:
        return self.search.space

    @property
    def mode(self) -> Mode:
        return self.search.mode

    @property
    def stops_at(self) -> None:
        return None

    def visits(self, node: Step, first: int = 0) -> Iterator[Step]:
        return self.search.visits(node, first)

    def known_below(self, node: Step) -> Tally | None:
        return self._nothing if len(node.path) == self.n else self._recent.get(node.path)

    def below(self, node: Step, progress: Progress) -> Tally:
        if len(node.path) == self.n:
            return self._nothing
        if not (tally := self._recent.get(node.path)):
            tally = self._count(node, progress)
            self._recent.put(node.path, tally, tally.nodes)
        return tally

    def below_if_quick(self, node: Step, counted: int, progress: Progress, *, brisk: bool) -> Tally | None:
        is_low = self.n - len(node.path) <= _QUICK_HEIGHT
        return self.below(node, progress) if is_low else self.known_below(node)

    def remember(self, node: Step, progress: Progress) -> None:
        children = (visit for visit in self.visits(node) if not visit.reason)
        if all(self.below_if_quick(child, 0, progress, brisk=True) for child in children):
            self.below(node, progress)

    def estimate(self, node: Step, progress: Progress, teams: int = TEAMS, probes: int = PROBES) -> Estimate:
        samples = []
        for team_number in range(teams):
            visited, promising, solutions = [0] * (len(node.path) + 1), [0] * (len(node.path) + 1), 0
            for weight, pot, team in probe_search(self.search, node.path, probes, team_number, progress):
                visited.append(round(weight * len(pot)))
                promising.append(round(weight * len(team)))
                full = (path for path in team if len(path) == self.n)
                solutions = round(weight * sum(self.mode.solutions_at(self.space, path) for path in full))
            samples.append(Tally(tuple(visited), tuple(promising), solutions))
        return Estimate(samples, sum(sample.nodes for sample in samples) // teams)

    def rough_work(self, node: Step) -> float:
        """In microseconds, and so perhaps far too high: the nodes that counting this subtree visits."""
        return float(self.n ** (self.n - len(node.path)))

    def seconds_for(self, work: float) -> float:
        return work * _SECONDS_PER_NODE

    def cost_to_step(self, step: Step, progress: Progress) -> Cost:
        if self._is_trifle(self.rough_work(START)):
            return Cost()
        finished = [visit for visit, is_finished in visits_up_to(self, step) if is_finished]
        work = sum(
            self._work_below(node, progress) for node in ([START] if step == PAST_THE_END else finished)
        )
        return Cost(work, self.seconds_for(work))

    def cost_to_node(self, number: int, since: int, progress: Progress) -> Cost:
        if self._is_trifle(min(number - since, self.rough_work(START))) or self.known_below(START):
            return Cost()
        work, ahead = 0, number - 1
        visits = self.visits(START)
        while ahead > 1 and (visit := next(visits, None)):
            ahead -= 1
            if visit.event is not Event.PLACE:
                continue
            known = self.known_below(visit)
            guess = Estimate([known], 0) if known else self.estimate(visit, progress, 1, 30)
            if guess.tally.nodes < ahead:
                work, ahead = work + guess.work, ahead - guess.tally.nodes
            elif self._is_trifle(10 * guess.work):
                break
            else:
                visits = self.visits(visit)
        return Cost(work, self.seconds_for(work))

    def measure(self, progress: Progress) -> Iterator[Measurement]:
        if not self.known_below(START) and self.rough_work(START) > PLAIN_NODES:
            guess = self.estimate(START, progress)
            too_big = self.seconds_for(guess.work) > LONG_WAIT
            yield Measurement(start(self).tally + guess.tally, False, guess.error(), too_big, settled=too_big)
            if too_big:
                return
        yield Measurement(self.whole(progress), counted=True)
        self._prepare_seeking(progress)
        yield from super().measure(progress)

    def _count(self, node: Step, progress: Progress) -> Tally:
        tally = self._nothing
        for visit in self.visits(node):
            progress.add(1)
            progress.check()
            tally = tally.counting(self, visit)
            if visit.event is Event.PLACE:
                tally += self.below(visit, progress)
        return tally

    def _prepare_seeking(self, progress: Progress) -> None:
        """Walking has kept the sizes of the top levels already."""

    def _is_trifle(self, work: float) -> bool:
        return self.seconds_for(work) < _TRIFLE

    def _work_below(self, node: Step, progress: Progress) -> int:
        if self.known_below(node):
            return 0
        rough = self.rough_work(node)
        return int(rough / 2) if self._is_trifle(10 * rough) else self.estimate(node, progress, 2, 30).work
