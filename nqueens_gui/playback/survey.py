"""Measures a lane's whole search in the background."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from nqueens_gui.counting import kernels
from nqueens_gui.counting.comparison import Row, compare
from nqueens_gui.counting.counter import LONG_WAIT
from nqueens_gui.counting.estimate import estimate
from nqueens_gui.counting.sizes import Sizes
from nqueens_gui.counting.watch import Watch
from nqueens_gui.playback.errand import Errand
from nqueens_gui.playback.lane import Lane
from nqueens_gui.search.position import Tally, start

_WORTH_RECOUNTING = 10  # seconds


@dataclass(frozen=True)
class Facts:
    total: Tally | None = None
    counted: bool = False  # if not, `total` is an estimate
    error: float = 0  # of the number of nodes, as a share; 0 where a formula gives it
    too_big: bool = False
    duel: tuple[Row, ...] = ()  # naive, then pruned
    settled: bool = False  # nothing better is coming


class Survey(QObject):
    changed = Signal()

    def __init__(self, lane: Lane) -> None:
        super().__init__(lane)
        self.facts = Facts()
        self.errand = Errand(self)
        self._lane = lane
        self._surveyed: Sizes | None = None
        self.errand.result.connect(self._learn)
        lane.restarted.connect(self.begin)
        lane.moved.connect(self._notice_count)

    def begin(self) -> None:
        sizes = self._lane.sizes
        if sizes is self._surveyed:
            return
        same_space = self._surveyed is not None and self._surveyed.search.space == sizes.search.space
        self._surveyed = sizes
        total = sizes.known_whole()
        self._learn(Facts(total, total is not None, duel=self.facts.duel if same_space else ()))
        self.errand.start(partial(_survey, sizes, self.facts))

    def stop(self) -> None:
        self.errand.cancel()
        self._surveyed = None

    def _learn(self, facts: Facts) -> None:
        self.facts = facts
        self.changed.emit()

    def _notice_count(self) -> None:
        """A long jump may have counted a tree that was too big to count unasked."""
        if self.facts.too_big and self._lane.run.has_ended:
            self._learn(
                replace(self.facts, total=self._lane.position.tally, counted=True, error=0, too_big=False)
            )


def _survey(sizes: Sizes, facts: Facts, watch: Watch) -> Iterator[Facts]:
    def with_duel(seconds: float) -> Iterator[Facts]:
        for rows in compare(sizes.search.space, sizes.counter, watch, seconds, duel=True):
            yield replace(facts, duel=tuple(rows))

    if not facts.counted and sizes.work(()) > kernels.PLAIN_NODES:
        guess = estimate(sizes, (), watch)
        yield (
            facts := replace(
                facts,
                total=start(sizes.search).tally + guess.tally,
                error=guess.error(),
                too_big=sizes.counter.seconds_for(sizes.rule, guess.work) > LONG_WAIT,
            )
        )
        if not facts.duel:
            yield (facts := next(with_duel(0)))
    if not facts.too_big:
        yield (facts := replace(facts, total=sizes.whole(watch), counted=True, error=0))
    *_, facts = with_duel(LONG_WAIT)
    if facts.counted and sizes.counter.seconds_for(sizes.rule, sizes.work(())) < _WORTH_RECOUNTING:
        yield facts
        sizes.count_top_levels(watch)
    yield replace(facts, settled=True)
