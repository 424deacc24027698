"""What views, playback and exports know of a search tree, whether it is computed or recorded."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import NamedTuple, Protocol

from nqueens_gui.search.modes import NAIVE, PRUNED
from nqueens_gui.search.position import Tally, start
from nqueens_gui.search.progress import Progress
from nqueens_gui.search.search import Search
from nqueens_gui.search.solver import TreeShape
from nqueens_gui.search.stack import Calls
from nqueens_gui.search.steps import START, Choices, Conflict, Step

LONG_WAIT = 60  # seconds of counting that nobody is kept waiting for unwarned


class Cost(NamedTuple):
    """An estimate of the counting that it takes to get somewhere."""

    work: int = 0  # in the units that the counting adds to its progress
    seconds: float = 0


@dataclass(frozen=True)
class Measurement:
    """What is known so far of a whole tree."""

    total: Tally | None = None
    counted: bool = False  # if not, `total` is an estimate
    error: float = 0  # of the number of nodes, as a share; 0 where a formula gives it
    too_big: bool = False  # to count unasked
    settled: bool = False  # nothing better is coming


class Time(NamedTuple):
    seconds: float
    is_estimate: bool = False


class Flaw(NamedTuple):
    """Where a user's own search goes wrong, as far as a picture of its tree shows it."""

    path: Choices
    label: str
    is_missing: bool = False  # its node is not in the tree, though the parent is on the present path
    lost_below: int = 0  # solutions
    line: int | None = None


class SearchTree(TreeShape, Protocol):
    """Every node given here is promising. Of the methods, only those named `known…` suit the GUI thread.

    The defaults are for a tree whose sizes are all at hand, and that no user's code made.
    """

    source: str = ""  # a user's code
    deepest_stack: int = 0  # of that code
    has_steps: bool = True
    times: Mapping[str, Time] = MappingProxyType({})  # of the plain algorithms, by the name of the mode

    @property
    def search(self) -> Search:
        """Itself; for a user's own, the one that a change of mode or of problem starts from."""

    @property
    def counterpart(self) -> "SearchTree | Search":
        """What it is set against, side by side."""
        return Search(self.problem, NAIVE if self.mode is PRUNED else PRUNED)

    @property
    def false_solutions(self) -> int:
        return 0

    def calls_at(self, step: Step) -> Calls:
        return ()

    def flaw_at(self, step: Step) -> Flaw | None:
        return None

    def missed_conflict(self, step: Step) -> Conflict | None:
        """One that was tested and let through, as only a user's own search does."""
        return None

    def false_among(self, found: int) -> int:
        """How many of the first so many that the search took for solutions are none."""
        return 0

    def false_below(self, node: Step) -> int:
        return 0

    def below(self, node: Step, progress: Progress) -> Tally:
        """The nodes below one, however long they take to count."""

    def known_below(self, node: Step) -> Tally | None:
        """The same, if that takes no counting."""

    def below_if_quick(self, node: Step, counted: int, progress: Progress, *, brisk: bool) -> Tally | None:
        """The same, if that takes little beside the work `counted` so far; when `brisk`, under a frame."""
        return self.known_below(node)

    def set_aside(self) -> None:
        """It has left the view, but Undo may hold it: let go of what is quick to work out again."""
        return

    def remember(self, node: Step, progress: Progress) -> None:
        """The search has just passed through this subtree, so its size is cheap to keep."""
        return

    def cost_to_step(self, step: Step, progress: Progress) -> Cost:
        return Cost()

    def cost_to_node(self, number: int, since: int, progress: Progress) -> Cost:
        return Cost()

    def measure(self, progress: Progress) -> Iterator[Measurement]:
        """Ever better measurements, of which the last is settled."""
        yield Measurement(self.whole(progress), counted=True, settled=True)

    def whole(self, progress: Progress) -> Tally:
        return start(self).tally + self.below(START, progress)

    def known_whole(self) -> Tally | None:
        below = self.known_below(START)
        return below and start(self).tally + below

    def known_last_node(self) -> int | None:
        whole = self.known_whole()
        return whole.nodes if whole else None
