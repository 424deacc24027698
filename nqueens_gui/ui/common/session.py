"""What every view shares: the player, the look, and a voice to the user."""

import sys
import traceback
from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QObject, QTimer, Signal

from nqueens_gui.playback.background import BackgroundTask
from nqueens_gui.playback.moves import Move, ToStep
from nqueens_gui.playback.player import Player
from nqueens_gui.problems.queens.checked.trees import JudgedTree
from nqueens_gui.problems.queens.space import Space
from nqueens_gui.problems.queens.squares import Square
from nqueens_gui.search.modes import NAIVE, PRUNED, Mode
from nqueens_gui.search.search import Search
from nqueens_gui.search.steps import Step
from nqueens_gui.teaching.narration import Sentence, Tone
from nqueens_gui.text.errors import InputError
from nqueens_gui.text.translation import tr
from nqueens_gui.ui.common.appearance import Appearance
from nqueens_gui.ui.common.comparer import Comparer
from nqueens_gui.ui.common.history import History
from nqueens_gui.ui.common.parts import key_name
from nqueens_gui.ui.common.practice import Practice
from nqueens_gui.ui.common.settings import Settings
from nqueens_gui.ui.common.stage import Stage
from nqueens_gui.ui.common.trees import Trees

_NOTICE_MS = 8000


class Session(QObject):
    notice_changed = Signal()
    pointed = Signal(int, int)  # a run's index, and how many queens deep the user points into its path, or 0
    broke = Signal(str)  # the traceback of an error that no user caused
    previewed = Signal(int, object)  # a run's index, and the node to show on its board or None

    def __init__(self, search: Search, settings: Settings, parent: QObject) -> None:
        super().__init__(parent)
        self.settings = settings
        self.appearance = Appearance(settings, self)
        self.trees = Trees()
        self.player = Player(search, self.trees.computed, self)
        self.player.set_speed(settings.speed)
        self.notice: Sentence | None = None  # shown in place of the step's sentence
        self.conflict: list[Square] = []  # the squares that the notice names
        self.long_tasks: dict[BackgroundTask, str] = {}  # whose progress shows, under this label
        self.takes_size: Callable[[int], bool] = lambda _: False  # an open program is checked at a new size
        self._to_say: Sentence | None = None
        self.player.changed.connect(self._say_if_arrived)
        self._notice_timer = QTimer(self, singleShot=True, interval=_NOTICE_MS)
        self._notice_timer.timeout.connect(self._expire_notice)
        self.player.failed.connect(self.report)
        self.player.run.moved.connect(self._expire_notice_if_paused)
        for run in self.player.both_runs:
            run.measuring.failed.connect(self.report)
        self.comparer = Comparer(self.player.run, self.trees, self.task(self))
        self.history = History(self.player)
        self.stage = Stage(self)
        self.practice = Practice(self.player, settings, self.task(self))
        self.practice.changed.connect(self._make_way_for_practice)

    @property
    def eases(self) -> bool:
        return not self.settings.reduce_motion

    def task(self, parent: QObject, label: str | None = None) -> BackgroundTask:
        """With a translatable label, it shows its progress, and Esc cancels it."""
        task = BackgroundTask(self.player.pool, parent)
        task.failed.connect(self.report)
        if label:
            self.long_tasks[task] = label
        return task

    def may_move(self) -> bool:
        """While a question is open only an answer moves the search, and the user is told so."""
        if not self.practice.is_on or self.player.has_ended:
            return True
        self.say(None)
        self.practice.hold()
        return False

    def move(self, move: Move) -> None:
        """One that the user asks for."""
        if self.may_move():
            self.player.go(move)

    def preview(self, run: int, node: Step | None) -> None:
        self.previewed.emit(run, node)

    def say(self, notice: Sentence | None, conflict: list[Square] | None = None) -> None:
        self.notice, self.conflict = notice, conflict or []
        if notice:
            self._notice_timer.start()
        self.notice_changed.emit()

    def say_on_arrival(self, notice: Sentence) -> None:
        """A move that arrives dismisses any notice, so this one waits for those under way."""
        self._to_say = notice
        self._say_if_arrived()

    def report(self, error: BaseException) -> None:
        if isinstance(error, InputError):
            squares = [value for value in error.fields.values() if isinstance(value, Square)]
            self.say(Sentence(str(error), "", Tone.CUT), squares)
            return
        trace = "".join(traceback.format_exception(error))
        print(trace, end="", file=sys.stderr)
        self.say(Sentence(tr("Stopped by an error."), f"{type(error).__name__}: {error}", Tone.CUT))
        self.broke.emit(trace)

    def attempt(self, change: Callable[[], None]) -> None:
        """A refusal is explained, and leaves the run as it was."""
        try:
            change()
        except InputError as error:
            self.report(error)
            self.player.changed.emit()  # puts back any control that moved

    def reshape(self, change: Callable[[Space], Space]) -> None:
        search = self.player.search
        self.attempt(lambda: self._set_search(Search(change(search.space), search.mode)))

    def set_size(self, n: int) -> None:
        if not self.takes_size(n):
            self.reshape(lambda space: space if n == space.n else Space(n, mirror=space.mirror))

    def toggle_mirror(self) -> None:
        self.reshape(lambda space: replace(space, mirror=not space.mirror))

    def clear_squares(self) -> None:
        self.reshape(lambda space: Space(space.n, mirror=space.mirror))

    def set_mode(self, mode: Mode) -> None:
        self.attempt(lambda: self._set_search(Search(self.player.search.space, mode)))
        self.player.changed.emit()

    def toggle_pair(self) -> None:
        player = self.player
        player.pause()
        if player.paired:
            player.jump_to(player.snapshots[:1])
        elif isinstance(tree := player.tree, JudgedTree):
            step = player.run.snapshot.step
            player.open(tree, self.trees.right_for(tree))
            player.go(ToStep(step, is_jump=False))
        else:
            other = Search(player.tree.space, NAIVE if player.tree.mode is PRUNED else PRUNED)
            player.open(player.tree, self.trees.computed(other))

    def _set_search(self, search: Search) -> None:
        left = self.player.tree.mode
        self.player.set_search(search)
        if not isinstance(left, Mode):
            closed = tr("{name} is closed.", name=left.title)
            self.say_on_arrival(Sentence(closed, tr("{key} brings it back.", key=key_name("Ctrl+Z"))))

    def _say_if_arrived(self) -> None:
        if self._to_say and not self.player.move:
            self.say(self._to_say)
            self._to_say = None

    def _make_way_for_practice(self) -> None:
        if self.notice and self.practice.mistake:
            self.say(None)

    def _expire_notice(self) -> None:
        """Nothing is lost by leaving it up while paused."""
        if self.player.playing:
            self.say(None)

    def _expire_notice_if_paused(self) -> None:
        if self.notice and not (self.player.playing and self._notice_timer.isActive()):
            self.say(None)
