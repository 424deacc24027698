"""Everything that moves a run. A move holds no state, and is carried out on the worker thread.

Two runs side by side share a clock, the node number: after any move both are at the same node, or ended.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from nqueens_gui.counting import estimate, seeking
from nqueens_gui.counting.sizes import Sizes
from nqueens_gui.counting.watch import Watch
from nqueens_gui.search.modes import Mode
from nqueens_gui.search.position import Position, Tally, back, start, walk
from nqueens_gui.search.solver import Search, is_last
from nqueens_gui.search.steps import Event, Step
from nqueens_gui.search.switching import landing

FRAME_BUDGET = 0.003  # seconds of searching for one frame
_MOST_WALKED = 40  # steps; more than this go by counting


class Run(NamedTuple):
    sizes: Sizes
    position: Position

    @property
    def has_ended(self) -> bool:
        return is_last(self.sizes.search, self.position.step)


Runs = tuple[Run, ...]


class Move(ABC):
    def work(self, runs: Runs, watch: Watch) -> list[tuple[Sizes, int]]:
        """The counting that it is expected to take, where that can be told beforehand."""
        return []

    @abstractmethod
    def apply(self, runs: Runs, watch: Watch) -> Runs: ...


def _meet(runs: Runs, moved: list[Position], node: int, watch: Watch) -> Runs:
    """Put every run at `node`, keeping the positions in `moved` that are there already."""

    def there(run: Run, position: Position) -> Position:
        if position.nodes == node:
            return position
        if run.position.nodes < node and run.has_ended:
            return run.position
        return seeking.to_node(run.sizes, node, watch, run.position)

    return tuple(Run(run.sizes, there(run, position)) for run, position in zip(runs, moved, strict=True))


class _Onward(Move):
    """Side by side, the run that goes least far sets the clock."""

    @abstractmethod
    def _one(self, run: Run, paired: bool, watch: Watch) -> Position: ...

    def apply(self, runs: Runs, watch: Watch) -> Runs:
        moved = [self._one(run, len(runs) > 1, watch) for run in runs]
        clock = max(run.position.nodes for run in runs)
        later = [position.nodes for position in moved if position.nodes > clock]
        if not later:
            return tuple(Run(run.sizes, position) for run, position in zip(runs, moved, strict=True))
        return _meet(runs, moved, min(later), watch)


class _Backward(Move):
    @abstractmethod
    def _one(self, run: Run, paired: bool, watch: Watch) -> Position: ...

    def apply(self, runs: Runs, watch: Watch) -> Runs:
        moved = [self._one(run, len(runs) > 1, watch) for run in runs]
        return _meet(runs, moved, max(position.nodes for position in moved), watch)


@dataclass(frozen=True)
class Forward(_Onward):
    """By steps, or side by side by nodes. A long way stops short when its frame is used up."""

    distance: int = 1

    def _one(self, run: Run, paired: bool, watch: Watch) -> Position:
        sizes, position = run

        def gauge(tally: Tally) -> int:
            return tally.nodes if paired else tally.nodes + tally.promising  # a backtrack for each queen

        goal = gauge(position.tally) + self.distance
        if self.distance > _MOST_WALKED:
            frame = watch.part(FRAME_BUDGET)
            return seeking.advance(sizes, position, lambda tally: gauge(tally) >= goal, frame, brisk=True)
        for position in islice(walk(sizes.search, run.position), None if paired else self.distance):
            if position.step.event is Event.BACKTRACK:
                sizes.remember(position.path, watch)  # so that its triangle never shows "…"
            elif paired and position.nodes == goal:
                break
        return position


class Back(_Backward):
    def _one(self, run: Run, paired: bool, watch: Watch) -> Position:
        position = back(run.sizes.search, run.position)
        while paired and position.step.event is Event.BACKTRACK:
            position = back(run.sizes.search, position)
        return position


class NextSolution(_Onward):
    def _one(self, run: Run, paired: bool, watch: Watch) -> Position:
        return seeking.to_solution(run.sizes, run.position.tally.found + 1, watch, run.position)


class PreviousSolution(_Backward):
    def _one(self, run: Run, paired: bool, watch: Watch) -> Position:
        number = run.position.tally.found - (run.position.step.event is Event.SOLUTION)
        return seeking.to_solution(run.sizes, number, watch) if number else start(run.sizes.search)


@dataclass(frozen=True)
class ToNode(Move):
    node: int
    must_exist: bool = True  # if not, a number past the end goes to the end

    def refuse_if_past_known_end(self, runs: Runs) -> None:
        """It counts nothing, so the GUI thread may ask."""
        lasts = [run.sizes.known_last_node() or 0 for run in runs]
        if self.must_exist and all(lasts):
            seeking.refuse_past_end(self.node, max(lasts))

    def work(self, runs: Runs, watch: Watch) -> list[tuple[Sizes, int]]:
        self.refuse_if_past_known_end(runs)
        return [(run.sizes, estimate.work_to_node(run.sizes, self.node, watch)) for run in runs]

    def apply(self, runs: Runs, watch: Watch) -> Runs:
        moved = tuple(Run(sizes, seeking.to_node(sizes, self.node, watch, near)) for sizes, near in runs)
        if self.must_exist:
            seeking.refuse_past_end(self.node, max(run.position.nodes for run in moved))
        return moved


@dataclass(frozen=True)
class Scrub(Move):
    """To any node in a range, for a drag that will have moved on by the next frame."""

    first: int
    last: int

    def apply(self, runs: Runs, watch: Watch) -> Runs:
        moved = [run.position for run in runs]
        moved[0] = seeking.to_any_node(runs[0].sizes, self.first, self.last, watch)
        return _meet(runs, moved, moved[0].nodes, watch)


class ToEnd(Move):
    def work(self, runs: Runs, watch: Watch) -> list[tuple[Sizes, int]]:
        return [(run.sizes, estimate.work_below(run.sizes, (), watch)) for run in runs]

    def apply(self, runs: Runs, watch: Watch) -> Runs:
        return tuple(Run(run.sizes, seeking.to_end(run.sizes, watch)) for run in runs)


@dataclass(frozen=True)
class ToStep(Move):
    """A step of one run, chosen when the move's turn comes; any other run follows by node number."""

    choose: Callable[[Step], Step]
    lane: int = 0

    def work(self, runs: Runs, watch: Watch) -> list[tuple[Sizes, int]]:
        sizes, position = runs[self.lane]
        return [(sizes, estimate.work_to_step(sizes, self.choose(position.step), watch))]

    def apply(self, runs: Runs, watch: Watch) -> Runs:
        sizes, position = runs[self.lane]
        moved = [run.position for run in runs]
        moved[self.lane] = seeking.to_step(sizes, self.choose(position.step), watch)
        return _meet(runs, moved, moved[self.lane].nodes, watch)


def past_subtree(step: Step) -> Step:
    """The lifting of the last queen that stands."""
    return Step(Event.BACKTRACK, step.queens) if step.queens else step


@dataclass(frozen=True)
class Switch(Move):
    """To another row-by-row mode, keeping the place."""

    mode: Mode

    def work(self, runs: Runs, watch: Watch) -> list[tuple[Sizes, int]]:
        sizes, step = self._destination(runs[0])
        return [(sizes, estimate.work_to_step(sizes, step, watch))]

    def apply(self, runs: Runs, watch: Watch) -> Runs:
        sizes, step = self._destination(runs[0])
        return (Run(sizes, seeking.to_step(sizes, step, watch)),)

    def _destination(self, run: Run) -> tuple[Sizes, Step]:
        search = Search(run.sizes.search.space, self.mode)
        return Sizes(search, run.sizes.counter), landing(search, run.position.step)
