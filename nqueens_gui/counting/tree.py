"""A built-in search as a tree whose sizes are worked out when they are asked for."""

from collections.abc import Iterator

from nqueens_gui.counting.estimate import PROBES, TEAMS, Estimate, probe_search
from nqueens_gui.search.modes import Mode
from nqueens_gui.search.position import Tally, start
from nqueens_gui.search.problem import Problem
from nqueens_gui.search.progress import Progress
from nqueens_gui.search.search import Search
from nqueens_gui.search.seeking import visits_up_to
from nqueens_gui.search.steps import PAST_THE_END, START, Step
from nqueens_gui.search.tree import LONG_WAIT, Cost, Measurement, SearchTree

_TRIFLE = 0.5  # seconds of counting that are not worth estimating
_MOST_WORK = 10**290  # any more would not fit a float
_PROBED_NODES = 3500  # for each team, about: a deep tree gets fewer probes


class ComputedTree(SearchTree):
    """Estimates, costs and measuring. A subclass gives the sizes: `below` and its quicker kin."""

    knows_nodes = False  # whether estimates give `visited` exactly
    has_key = False  # whether like subtrees are counted once, so that its size says little of the work
    seconds_per_node = 8e-6  # of counting; only ever used for estimates

    def __init__(self, search: Search) -> None:
        self._search = search
        self._nothing = Tally.empty(search.depth)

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
        return Estimate(samples, sum(sample.nodes for sample in samples) // teams)

    def rough_work(self, node: Step) -> float:
        """In microseconds, and so perhaps far too high: the nodes that counting this subtree visits."""
        return min(sum(self.problem.uncut_below(node.path)), _MOST_WORK)

    def seconds_for(self, work: float) -> float:
        return min(work, _MOST_WORK) * self.seconds_per_node

    def cost_to_step(self, step: Step, progress: Progress) -> Cost:
        if self._is_trifle(self.rough_work(START)) or self._is_counted_at_once(progress):
            return Cost()
        finished = [visit for visit, is_finished in visits_up_to(self, step) if is_finished]
        work = 0
        for node in [START] if step == PAST_THE_END else finished:
            work += (more := self._work_below(node, progress))
            if 0 < 1000 * more < work:  # the lower levels add next to nothing
                break
        return Cost(work, self.seconds_for(work))

    def cost_to_node(self, number: int, since: int, progress: Progress) -> Cost:
        if self._is_trifle(min(number - since, self.rough_work(START))) or self._is_counted_at_once(progress):
            return Cost()
        work = min(number - since, self._work_below(START, progress))
        return Cost(work, self.seconds_for(work))

    def measure(self, progress: Progress) -> Iterator[Measurement]:
        if not self.is_soon_counted(progress):
            guess = self.estimate(START, progress)
            total, error = start(self).tally + guess.tally, guess.error()
            yield Measurement(total, False, error)
            if self.seconds_for(guess.work) > LONG_WAIT and not self.count_by_key(progress):
                yield Measurement(total, False, error, too_big=True, settled=True)
                return
        yield Measurement(self.whole(progress), counted=True)
        self.prepare_seeking(progress)
        yield from super().measure(progress)

    def prepare_seeking(self, progress: Progress) -> None:
        """Counts ahead of time whatever a seek would find too slow."""

    def _is_counted_at_once(self, progress: Progress) -> bool:
        return self.known_below(START) is not None or self.count_by_key(progress)

    def _is_trifle(self, work: float) -> bool:
        return self.seconds_for(work) < _TRIFLE

    def _work_below(self, node: Step, progress: Progress) -> int:
        if self.known_below(node):
            return 0
        rough = self.rough_work(node)
        return int(rough / 2) if self._is_trifle(10 * rough) else self.estimate(node, progress, 2, 30).work
