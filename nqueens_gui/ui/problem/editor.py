"""Problem ▸ Edit: a field for each of the problem's flags."""

import re
from functools import partial
from operator import attrgetter

from PySide6.QtWidgets import QCheckBox, QDialog, QFormLayout, QLineEdit, QWidget

from nqueens_gui.playback.background import BackgroundTask
from nqueens_gui.problems import registry
from nqueens_gui.problems.kind import Instance, Option, Origin
from nqueens_gui.search.progress import Progress
from nqueens_gui.text.errors import InputError
from nqueens_gui.text.files import LARGEST_FILE, STANDARD_INPUT
from nqueens_gui.text.translation import tr
from nqueens_gui.ui.common.parts import as_tooltip, label, named
from nqueens_gui.ui.common.session import Session
from nqueens_gui.ui.dialogs.basic import Button, fill, open_dialog


class InstanceEditor(QDialog):
    """It stays open while the instance is refused."""

    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        problem = session.player.search.problem
        self._session, self._kind = session, registry.kind_of(problem)
        self._fields: dict[Option, QLineEdit | QCheckBox] = {}
        body, typed = QWidget(), self._kind.as_typed(problem)
        form = QFormLayout(body)
        form.setContentsMargins(0, 0, 0, 0)
        for option in filter(attrgetter("label"), self._kind.options):
            field: QLineEdit | QCheckBox
            if option.metavar:
                field = QLineEdit(maxLength=LARGEST_FILE, text=typed.get(option.name, ""))
            else:
                field = QCheckBox()
                field.setChecked(option.name in typed)
            field.setObjectName(option.name)
            field.setToolTip(as_tooltip(f"{option.flags[0]}: {tr(option.help)}"))
            form.addRow(tr(option.label), named(field, tr(option.label)))
            self._fields[option] = field
        self._complaint = label("", "complaint")
        self._complaint.setWordWrap(True)
        self._complaint.setMinimumSize(460, 3 * self.fontMetrics().height())
        fill(self, Button.Ok | Button.Cancel, body, self._complaint).accepted.connect(self._make)
        self._task = BackgroundTask(session.player.pool, self)
        self._task.result.connect(self._take)
        self._task.failed.connect(self._complain)
        self.finished.connect(self._task.cancel)
        first = next(iter(self._fields.values()), None)
        if isinstance(first, QLineEdit):
            first.selectAll()
        open_dialog(self, tr(self._kind.title))

    def _make(self) -> None:
        kind = self._kind
        typed = {
            option: field.text().strip() if isinstance(field, QLineEdit) else field.isChecked()
            for option, field in self._fields.items()
        }

        def make(_: Progress) -> list[Instance]:
            values = {option.name: _value(option, each) for option, each in typed.items() if each}
            return [kind.make(values, Origin.FLAGS)]

        self._task.start(make)

    def _take(self, instance: Instance) -> None:
        self.accept()
        self._session.attempt(partial(self._session.show_instance, instance))

    def _complain(self, error: Exception) -> None:
        if isinstance(error, InputError):
            self._complaint.setText(str(error))
        else:
            self._session.report(error)


def _value(option: Option, typed: str | bool) -> object:
    if isinstance(typed, bool):
        return typed
    if typed == STANDARD_INPUT:  # the window would wait for ever
        raise InputError("The window cannot read standard input.")
    if option.repeats:
        return [option.parse(each) for each in re.split(r"(?<![,\s])\s*[;\s]\s*(?![,\s])", typed.strip(";"))]
    return option.parse(typed)
