"""Keeps the figures that set naive, pruned and the present mode against each other."""

from collections.abc import Iterator

from PySide6.QtCore import QObject, Signal

from nqueens_gui.analysis.comparison import SECONDS, compare, row_of, with_symmetry_weighed
from nqueens_gui.analysis.rows import Row
from nqueens_gui.playback.background import BackgroundTask
from nqueens_gui.playback.run import Run
from nqueens_gui.problems import registry
from nqueens_gui.problems.registry import Trees
from nqueens_gui.search.modes import NAIVE, PRUNED, Mode, Strategy
from nqueens_gui.search.problem import Problem
from nqueens_gui.search.progress import Progress
from nqueens_gui.search.tree import LONG_WAIT, Time
from nqueens_gui.teaching.words import solutions_remaining

_CHECKS_UP_TO = 10  # beyond this depth they take seconds


class Comparer(QObject):
    changed = Signal()

    def __init__(self, run: Run, trees: Trees, task: BackgroundTask) -> None:
        super().__init__(task)
        self._rows: list[Row] = []
        self._run, self._trees, self._task = run, trees, task
        self._subject: tuple[Problem, Strategy] | None = None
        self._has_totals = False
        self._baseline: Row | None = None
        task.result.connect(self._learn)
        task.ended.connect(self._go_on)
        run.measured.connect(self._go_on)
        self._go_on()

    @property
    def rows(self) -> list[Row]:
        """Naive, pruned, and the present mode if it is another."""
        tree = self._run.tree
        rows = [row for row in self._rows if tree.has_steps or row.mode is not tree.mode]
        return [_with_time(row, tree.times.get(row.mode.name)) for row in rows]

    @property
    def is_settled(self) -> bool:
        return self._has_totals and not self._task.progress

    @property
    def cost_of_shape(self) -> str:
        """What the user's additions have cost, once both instances are counted."""
        rows = [*self.rows[1:2], self._baseline]
        counts = [row.values["solutions"] for row in rows if row and row.is_exact("solutions")]
        return solutions_remaining(*counts) if len(counts) == len(rows) > 1 else ""

    def _go_on(self) -> None:
        """First solutions at once; totals only after the run's own count, which has much the same to do."""
        tree, measurement = self._run.tree, self._run.measurement
        if self._subject != (tree.problem.bare, tree.mode):
            same_problem = self._subject and self._subject[0] == tree.problem.bare
            self._subject, self._has_totals = (tree.problem.bare, tree.mode), False
            self._learn((self._rows[:2], self._baseline) if same_problem else ([], None))
            if tree.problem.has_rules:
                self._start(("first",))
            else:
                self._has_totals = True
                self._task.cancel()
        elif not (self._task.progress or self._has_totals) and (measurement.counted or measurement.too_big):
            self._has_totals = True
            self._start(("first", "levels", *["checks"] * (tree.depth <= _CHECKS_UP_TO)))
        self.changed.emit()

    def _start(self, keys: tuple[str, ...]) -> None:
        tree, trees, known, baseline = self._run.tree, self._trees, self._rows, self._baseline

        def tables(progress: Progress) -> Iterator[tuple[list[Row], Row | None]]:
            is_own = tree.mode.is_users_own
            own = [row_of(tree, progress)] if is_own else []
            modes = [mode for mode in dict.fromkeys([NAIVE, PRUNED, tree.mode]) if isinstance(mode, Mode)]
            seconds = LONG_WAIT if "levels" in keys else SECONDS
            for rows in compare(tree.problem, trees, progress, seconds, modes=modes, keys=keys, known=known):
                yield rows + own, baseline
            if "levels" in keys and not is_own:
                rows = with_symmetry_weighed(rows, trees, progress, tree.mode)
                yield rows, baseline
            plain = registry.kind_of(tree.problem).baseline(tree.problem)
            if "levels" in keys and plain and not baseline:
                *_, (row,) = compare(plain, trees, progress, modes=[PRUNED], keys=["levels"])
                yield rows + own, row

        self._task.start(tables)

    def _learn(self, figures: tuple[list[Row], Row | None]) -> None:
        self._rows, self._baseline = figures
        self.changed.emit()


def _with_time(row: Row, time: Time | None) -> Row:
    if time is None:
        return row
    return (row.with_estimated if time.is_estimate else row.with_exact)(seconds=time.seconds)
