"""The row in which a user tells us how to run a program, and where its queens are."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLineEdit, QWidget

from nqueens_gui.problems.queens.checked.trees import ProgramTree
from nqueens_gui.problems.queens.judging.reports import LARGEST_CHECKED
from nqueens_gui.problems.queens.ui.programs.programs import Programs
from nqueens_gui.text.durations import duration
from nqueens_gui.text.translation import tr
from nqueens_gui.ui.common.parts import RANGE_KEYS, DropDown, Key, button, label, make_control, named, row

_SECONDS = (5.0, 20.0, 60.0, 300.0)


class Hints(QWidget):
    """Each field is labelled with its flag, as the verdict's message calls it that."""

    def __init__(self, programs: Programs) -> None:
        super().__init__()
        self._programs = programs
        self.call, self.input = named(QLineEdit(), tr("Call")), named(QLineEdit(), tr("Input"))
        self.watch, self.board_size, self.seconds = DropDown(), DropDown(), DropDown()
        self.call.setPlaceholderText(tr("what starts the search"))
        self.input.setPlaceholderText(tr("the size"))
        self.input.setToolTip(tr("The answer to input(). Write \\n between answers."))
        choices = (
            (self.watch, tr("Variable")),
            (self.board_size, tr("Size")),
            (self.seconds, tr("Time limit")),
        )
        for choice, name in choices:
            make_control(choice, name, (*RANGE_KEYS, Key.Key_Space))
            choice.setToolTip(name)
            choice.setSizeAdjustPolicy(DropDown.SizeAdjustPolicy.AdjustToContents)
        self.watch.setMaximumWidth(180)
        self.again = button(QAction(tr("Check again"), self))
        self.setLayout(layout := row())
        for flag, field, stretch in (
            ("--call", self.call, 3),
            ("--watch", self.watch, 0),
            ("--input", self.input, 1),
            ("-n", self.board_size, 0),
            ("--seconds", self.seconds, 0),
        ):
            layout.addWidget(label(flag, "quiet"))
            layout.addWidget(field, stretch)
        layout.addWidget(self.again)
        for signal in (self.call.returnPressed, self.input.returnPressed, self.watch.activated):
            signal.connect(self._check)
        self.again.defaultAction().triggered.connect(self._check)

    def show_hints_of(self, tree: ProgramTree) -> None:
        request, report = tree.request, tree.report
        self.call.setText(request.call or report.suggested_call or "")
        self.input.setText(request.input or "")
        names = dict.fromkeys(filter(None, (*report.variables, request.watch)))
        sizes = {n: f"{n} × {n}" for n in range(1, LARGEST_CHECKED + 1)}
        limits = {each: duration(each) for each in sorted({*_SECONDS, request.seconds})}
        _offer(self.watch, {None: tr("find it"), **{name: name for name in names}}, request.watch)
        _offer(self.board_size, {None: tr("its own, or 8"), **sizes}, request.n)
        _offer(self.seconds, limits, request.seconds)

    def _check(self) -> None:
        if tree := self._programs.tree:
            request = replace(
                tree.request,
                call=self.call.text().strip() or None,
                input=self.input.text() or None,
                watch=self.watch.currentData(),
                n=self.board_size.currentData(),
                seconds=self.seconds.currentData(),
            )
            self.window().setFocus()  # so that the window's keys work on the answer
            self._programs.check(request)


def _offer(choice: DropDown, entries: Mapping[Any, str], chosen: object) -> None:
    choice.clear()
    for value, text in entries.items():
        choice.addItem(text, value)
    choice.setCurrentIndex([*entries].index(chosen))
