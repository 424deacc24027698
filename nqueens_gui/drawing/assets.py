"""The one place that finds the files of `resources/`."""

from functools import cache
from pathlib import Path

from PySide6.QtSvg import QSvgRenderer

_PACKAGE = Path(__file__).parent.parent


def asset(name: str) -> Path:
    """A wheel carries the folder inside the package; a checkout has it alongside."""
    inside = _PACKAGE / "resources"
    return (inside if inside.is_dir() else _PACKAGE.parent / "resources") / name


def inked(name: str, ink: str) -> QSvgRenderer:
    """A one-colour SVG drawing, in this colour."""
    return QSvgRenderer(_text_of(name).replace("currentColor", ink).encode())


@cache
def _text_of(name: str) -> str:
    return asset(name).read_text(encoding="utf-8")
