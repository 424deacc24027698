"""Translation, and the small phrases that many views share."""

from PySide6.QtCore import QCoreApplication

from nqueens_gui.search.errors import InputError
from nqueens_gui.search.modes import Mode
from nqueens_gui.search.numerals import brief
from nqueens_gui.search.solver import Search


def tr(text: str) -> str:
    return QCoreApplication.translate("", text)


def counted(number: int, one: str, many: str) -> str:
    return (one if number == 1 else many).format(brief(number))


def nodes(number: int) -> str:
    return counted(number, tr("{} node"), tr("{} nodes"))


def solutions(number: int) -> str:
    return counted(number, tr("{} solution"), tr("{} solutions"))


def mode_title(mode: Mode) -> str:
    return tr(mode.name.capitalize())


def level_name(search: Search, depth: int) -> str:
    return (tr("row {}") if search.mode.by_rows else tr("queen {}")).format(depth)


def refusal(error: InputError) -> str:
    return tr(error.template).format(**error.values) if error.values else tr(error.template)
