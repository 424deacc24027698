"""The row in which a user tells us how to run a program."""

from collections.abc import Mapping
from dataclasses import replace
from types import MappingProxyType
from typing import Any

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLineEdit, QWidget

from nqueens_gui.text.durations import duration
from nqueens_gui.text.translation import tr
from nqueens_gui.ui.common.parts import RANGE_KEYS, DropDown, Key, button, label, make_control, named, row
from nqueens_gui.ui.programs.programs import Programs

_SECONDS = (5.0, 20.0, 60.0, 300.0)


class Hints(QWidget):
    """Each field is labelled with its flag, as the messages call it that."""

    def __init__(self, programs: Programs, more: Mapping[str, QWidget] = MappingProxyType({})) -> None:
        """`more` are the fields of other flags."""
        super().__init__()
        self._programs = programs
        self.call, self.input = named(QLineEdit(), tr("Call")), named(QLineEdit(), tr("Input"))
        self.input.setToolTip(tr("The answer to input(). Write \\n between answers."))
        self.seconds = choice_named(tr("Time limit"))
        self.again = button(QAction(tr("Run again"), self))
        self.setLayout(layout := row())
        for flag, field in {
            "--call": self.call,
            "--input": self.input,
            **more,
            "--seconds": self.seconds,
        }.items():
            layout.addWidget(label(flag, "quiet"))
            layout.addWidget(field, 3 if field is self.call else int(field is self.input))
        layout.addWidget(self.again)
        for signal in (
            self.call.returnPressed,
            self.input.returnPressed,
            self.again.defaultAction().triggered,
        ):
            signal.connect(self._run)

    def show_hints_of(self, tree: Any) -> None:
        request = tree.request
        self.call.setText(request.call or "")
        self.input.setText((request.input or "").replace("\n", "\\n"))
        offer(
            self.seconds,
            {each: duration(each) for each in sorted({*_SECONDS, request.seconds})},
            request.seconds,
        )

    def _given(self) -> dict[str, Any]:
        call, answers = self.call.text().strip(), self.input.text()
        return {"call": call or None, "input": answers or None, "seconds": self.seconds.currentData()}

    def _run(self) -> None:
        if tree := self._programs.tree:
            self.window().setFocus()  # so that the window's keys work on the answer
            self._programs.check(replace(tree.request, **self._given()))


def choice_named(name: str) -> DropDown:
    choice = DropDown()
    make_control(choice, name, (*RANGE_KEYS, Key.Key_Space))
    choice.setToolTip(name)
    choice.setSizeAdjustPolicy(DropDown.SizeAdjustPolicy.AdjustToContents)
    return choice


def offer(choice: DropDown, entries: Mapping[Any, str], chosen: object) -> None:
    choice.clear()
    for value, text in entries.items():
        choice.addItem(text, value)
    choice.setCurrentIndex([*entries].index(chosen))
