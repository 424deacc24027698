"""Checks a user's program: when it is opened, when it is saved, and when it gets new hints."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from os.path import isfile
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QDialog, QFileDialog, QMessageBox, QPlainTextEdit, QWidget

from nqueens_gui.drawing.fonts import font
from nqueens_gui.playback.moves import ToNode, ToStep
from nqueens_gui.problems.queens.checked.trees import ProgramTree, fault_in
from nqueens_gui.problems.queens.judging.reports import LARGEST_CHECKED, ProgramRequest, Verdict
from nqueens_gui.problems.queens.ui.programs.showing import close_tree, show_tree, tree_in_view
from nqueens_gui.problems.queens.ui.programs.watching import FileWatcher
from nqueens_gui.programs.source import PROGRAM_SUFFIXES, read_source
from nqueens_gui.search.progress import Progress
from nqueens_gui.text.language import language
from nqueens_gui.text.translation import tr, translatable
from nqueens_gui.ui.common.parts import named
from nqueens_gui.ui.common.session import Session
from nqueens_gui.ui.dialogs.basic import Button, fill, open_dialog

_LONGEST_LINE = 1000  # characters of output; Qt lays out a longer one slowly


class Programs(QObject):
    changed = Signal()
    opening = Signal()  # a program is about to take the window

    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self._window, self._session = window, session
        self._wants_hints = False
        self._allowed: set[Path] = set()
        self._checked: dict[Path, str] = {}  # each file's text, as last run
        self._request: ProgramRequest | None = None  # the newest
        self._start: tuple[int | None, bool] = None, False  # the node to open at, and whether to play
        self._watcher = FileWatcher(self)
        self._reading = session.task(self)
        self._checking = session.task(self, translatable("Checking the program"))
        self._rewording = session.task(self, translatable("Checking the program"))
        self._rewording.result.connect(self._reword)
        self._watcher.touched.connect(self._read)
        self._reading.result.connect(self._check_if_new)
        self._checking.result.connect(self._take)
        self._checking.ended.connect(self._refresh)
        session.player.run.restarted.connect(self._on_restart)
        self._shown = session.player.run.tree

    @property
    def tree(self) -> ProgramTree | None:
        tree = tree_in_view(self._session)
        return tree if isinstance(tree, ProgramTree) else None

    @property
    def is_checking(self) -> bool:
        return self._checking.progress is not None

    def is_open(self) -> bool:
        return self.tree is not None

    def shows_hints(self) -> bool:
        return self.tree is not None and self._wants_hints

    def toggle_hints(self) -> None:
        self._wants_hints = not self._wants_hints
        self.changed.emit()

    def ask(self) -> None:
        folder = self._request.file.parent if self._request else Path()
        ask_for_python(self._window, tr("Open a program"), folder, PROGRAM_SUFFIXES).fileSelected.connect(
            self._open_named
        )

    def open_file(self, file: Path) -> None:
        self.open(ProgramRequest(file))

    def open(self, request: ProgramRequest, *, at: int | None = None, play: bool = False) -> None:
        request = replace(request, file=request.file.resolve())
        if request.file in self._allowed:
            self.check(request, at=at, play=play)
            return
        box = QMessageBox(QMessageBox.Icon.Warning, "", "", QMessageBox.StandardButton.Cancel, self._window)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(
            tr(
                "Run {name}?\n\nChecking a program runs it, now and each time it is saved. It is kept from "
                "changing your files, but it can read them. Run only a program that you trust.",
                name=request.file.name,
            )
        )
        run = box.addButton(tr("&Run it"), QMessageBox.ButtonRole.AcceptRole)
        run.clicked.connect(lambda: self.check(request, at=at, play=play))
        box.setDefaultButton(QMessageBox.StandardButton.Cancel)
        open_dialog(box, tr("Check a program"))

    def check(self, request: ProgramRequest, *, at: int | None = None, play: bool = False) -> None:
        """Without asking."""
        self._allowed.add(request.file)
        self._request, self._start = request, (at, play)
        self._checking.start(partial(_check, request))
        self._refresh()

    def check_again(self) -> None:
        if self.tree:
            self.check(self.tree.request)

    def check_at_size(self, n: int) -> bool:
        if not self.tree or n > LARGEST_CHECKED:
            return False
        self.check(replace(self.tree.request, n=n))
        return True

    def retranslate(self) -> None:
        """The message is put together as the program is judged, so another language takes another check."""
        self._rewording.cancel()
        if self.tree and self.tree.language != language().code:
            self._rewording.start(partial(_check, self.tree.request))

    def close(self) -> None:
        """Leaves a program or a rule for the pruned search of its board."""
        self._checking.cancel()
        close_tree(self._session)

    def show_output(self) -> None:
        if not self.tree:
            return
        lines = self.tree.report.output.splitlines()
        text = "\n".join(line[:_LONGEST_LINE] + "…" * (len(line) > _LONGEST_LINE) for line in lines)
        dialog, page = QDialog(self._window), named(QPlainTextEdit(readOnly=True), tr("Output"))
        page.setPlainText(text)
        page.setPlaceholderText(tr("The program printed nothing."))
        page.setFont(font(self._session.appearance.sizing.type, mono=True))
        fill(dialog, Button.Close, page)
        dialog.resize(640, min(self._window.height() - 60, 480))
        open_dialog(dialog, tr("Output of {name}", name=self.tree.mode.title))

    @property
    def _watched(self) -> ProgramRequest | None:
        return self._request if self.is_checking else self.tree.request if self.tree else None

    def _open_named(self, name: str) -> None:
        self.open_file(Path(name))

    def _on_restart(self) -> None:
        if self._shown is not self._session.player.run.tree:
            self._shown = self._session.player.run.tree
            self._wants_hints = bool(self.tree and self.tree.report.verdict is Verdict.UNCLEAR)
            self.retranslate()
            self._refresh()

    def _reword(self, again: ProgramTree | tuple[Path, str]) -> None:
        tree = self.tree
        if not tree or not isinstance(again, ProgramTree):
            return
        if (again.report.source, again.report.fault) == (tree.report.source, tree.report.fault):
            tree.report, tree.language = replace(tree.report, message=again.report.message), again.language
            self.changed.emit()

    def _refresh(self) -> None:
        self._watcher.watch(self._watched.file if self._watched else None)
        self.changed.emit()

    def _read(self) -> None:
        if self._watched:
            self._reading.start(partial(_text_of, self._watched.file))

    def _check_if_new(self, read: tuple[Path, str]) -> None:
        (file, text), request = read, self._watched
        if request and request.file == file and self._checked.setdefault(file, text) != text:
            self._checked[file] = text
            self.check(request)

    def _take(self, result: ProgramTree | tuple[Path, str]) -> None:
        """A new check of the program in view stays side by side, and at the fault."""
        if not isinstance(result, ProgramTree):
            self._checked[result[0]] = result[1]
            return
        player, (at, play) = self._session.player, self._start
        is_same = self.tree is not None and self.tree.request.file == result.request.file
        was_at_fault = is_same and fault_in(player.run.snapshot)
        if not is_same:
            self.opening.emit()
        show_tree(self._session, result, paired=is_same and player.paired)
        if at:
            player.go(ToNode(at))
        elif result.fault_step and (was_at_fault or not result.has_steps):
            player.go(ToStep(result.fault_step, is_jump=False))
        if play:
            player.play()


def ask_for_python(
    window: QWidget, title: str, folder: Path, suffixes: tuple[str, ...] = (".py",)
) -> QFileDialog:
    dialog = QFileDialog(window, directory=str(folder))
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    patterns = " ".join(f"*{suffix}" for suffix in suffixes)
    dialog.setNameFilters([f"Python ({patterns})", f"{tr('All files')} (*)"])
    open_dialog(dialog, title)
    return dialog


def _text_of(file: Path, progress: Progress) -> Iterator[tuple[Path, str]]:
    if isfile(file):  # noqa: PTH113  # it never raises; and the file is gone for a moment in some saves
        yield file, read_source(file)


def _check(request: ProgramRequest, progress: Progress) -> Iterator[ProgramTree | tuple[Path, str]]:
    from nqueens_gui.problems.queens.judging.programs import check_program

    yield from _text_of(request.file, progress)
    yield ProgramTree(request, check_program(request, progress), progress)
