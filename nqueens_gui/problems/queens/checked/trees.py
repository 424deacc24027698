"""A user's own search together with its verdict, so that whatever shows the one can show the other."""

from typing import NamedTuple

from nqueens_gui.analysis.rows import Row
from nqueens_gui.problems.queens.checked.turning import turned_like
from nqueens_gui.problems.queens.judging.reports import (
    LARGEST_CHECKED,
    USUAL_SIZE,
    Fault,
    FaultKind,
    Loss,
    ProgramRequest,
    Report,
    RuleReport,
)
from nqueens_gui.problems.queens.judging.true_solutions import solutions_of
from nqueens_gui.problems.queens.recording.recording import Recording
from nqueens_gui.problems.queens.recording.tree import RecordedTree
from nqueens_gui.problems.queens.space import Space
from nqueens_gui.problems.queens.squares import Queens, Square
from nqueens_gui.search import seeking
from nqueens_gui.search.modes import MODES, PRUNED, Mode
from nqueens_gui.search.progress import Progress
from nqueens_gui.search.snapshot import Snapshot
from nqueens_gui.search.solver import TreeShape
from nqueens_gui.search.steps import START, Event, Step
from nqueens_gui.text.language import language
from nqueens_gui.text.translation import tr


class Time(NamedTuple):
    seconds: float
    is_estimate: bool = False


class JudgedTree(RecordedTree):
    """Too slow to make on the GUI thread."""

    right_mode: Mode = PRUNED  # what it is set against, side by side
    right_tree: RecordedTree | None = None  # that mode's search, where it has to be turned to match

    @property
    def false_solutions(self) -> int:
        return self.false_among(self.known_below(START).found)

    def fault_at(self, step: Step) -> Fault | None:
        raise NotImplementedError

    def lost_solution(self, fault: Fault) -> Queens:
        """One of those that the fault loses, if there is any."""
        raise NotImplementedError

    def compared(self, rows: list[Row]) -> list[Row]:
        """Its own row is the last."""
        return rows


class ProgramTree(JudgedTree):
    def __init__(self, request: ProgramRequest, report: Report, progress: Progress) -> None:
        """A program whose queens were not seen has only a root."""
        n = min(report.n or request.n or USUAL_SIZE, LARGEST_CHECKED)
        recording = report.recording or Recording(Space(n))
        super().__init__(recording, title=request.file.name, source=report.source)
        self.request, self.report = request, report
        self.language = language().code  # of the report's message
        self.right_mode = MODES.get(report.mode or "", PRUNED)
        if turned := turned_like(recording, self.right_mode, progress):
            self.right_tree = RecordedTree(turned, title=tr(self.right_mode.title))
        self.true_solutions = 0  # of its board; counted only if the program is wrong
        if report.fault:
            self.true_solutions = len(solutions_of(Space(self.n)))
        self.fault_step = self._step_of(report.fault, progress) if report.fault else None
        self._lost: Queens = ()
        if (fault := report.fault) and fault.lost_below:
            below = (each for each in solutions_of(Space(self.n)) if set(fault.queens) <= set(each))
            self._lost = next(below, ())

    @property
    def has_steps(self) -> bool:
        return len(self.recording) > 1

    def fault_at(self, step: Step) -> Fault | None:
        return self.report.fault if step == self.fault_step else None

    def lost_solution(self, fault: Fault) -> Queens:
        return self._lost

    def compared(self, rows: list[Row]) -> list[Row]:
        return rows if self.has_steps else [row for row in rows if row.mode is not self.mode]

    def _step_of(self, fault: Fault, progress: Progress) -> Step:
        """A node that was never visited was due once its elder sibling had been left."""
        step, depth = seeking.to_node(self, fault.node, progress).step, len(fault.queens)
        if is_missing(fault, step) and len(step.path) >= depth:
            sibling = step if len(step.path) == depth else step.ancestor(depth)
            if sibling.event is not Event.REJECT:
                return seeking.to_step(self, sibling.backtrack, progress).step
        return step


class RuleTree(JudgedTree):
    def __init__(self, report: RuleReport, title: str, source: str) -> None:
        super().__init__(report.recording, title=title, source=source)
        self.report = report
        self.times: dict[str, Time] = {}  # by the name of the mode; they come later
        self.chosen: Loss | None = None  # from the list of lost solutions
        self._losses: dict[Queens, list[Loss]] = {}
        for loss in report.losses:
            self._losses.setdefault(loss.queens, []).append(loss)

    def fault_at(self, step: Step) -> Fault | None:
        if not (losses := self._losses.get(step.path)):
            return None
        calls = self.calls_at(step)
        line = calls[-1].line if calls else None
        return Fault(FaultKind.SKIPPED, step.path, line, losses[0].node, None, self.report.lost, len(losses))

    def lost_solution(self, fault: Fault) -> Queens:
        losses = self._losses[fault.queens]
        loss = self.chosen if self.chosen and self.chosen in losses else losses[0]
        return tuple(Square(*queen) for queen in enumerate(loss.solution, 1))

    def compared(self, rows: list[Row]) -> list[Row]:
        def timed(row: Row) -> Row:
            if not (time := self.times.get(row.mode.name)):
                return row
            return (row.with_estimated if time.is_estimate else row.with_exact)(seconds=time.seconds)

        return [*map(timed, rows)]


def false_among(tree: TreeShape, found: int) -> int:
    """Of the first so many found. Only a user's own search takes anything else for a solution."""
    return tree.false_among(found) if isinstance(tree, JudgedTree) else 0


def false_below(tree: TreeShape, node: Step) -> int:
    return tree.false_below(node) if isinstance(tree, JudgedTree) else 0


def fault_in(snapshot: Snapshot) -> Fault | None:
    """The fault at this very step."""
    tree = snapshot.tree
    return tree.fault_at(snapshot.step) if isinstance(tree, JudgedTree) else None


def is_missing(fault: Fault, step: Step) -> bool:
    """Whether the fault's node is not in the tree, though its parent is on this step's path."""
    depth = len(fault.queens)
    is_about_a_node = fault.kind in (FaultKind.SKIPPED, FaultKind.ATTACKED) and depth > 0
    return (
        is_about_a_node and step.path[: depth - 1] == fault.queens[:-1] and step.path[:depth] != fault.queens
    )
