"""A program's output, line by line, with what is known of where each line came from."""

import re
from collections.abc import Hashable, Iterable
from enum import IntEnum, auto
from typing import NamedTuple

_QUESTION = re.compile(r"\A[^\d?\n]{1,80}\? *")


class Bearing(IntEnum):
    """What a line has to do with the program's work."""

    LITERAL = auto()  # all of it is written in the source
    FIXED = auto()  # none of its values comes from the work: a constant, the size, a time
    UNKNOWN = auto()
    COMPUTED = auto()
    RETURNED = auto()  # it is what the call returned


class OutputLine(NamedTuple):
    text: str
    line: int | None  # to blame: of the source that printed it, or else of the output
    bearing: Bearing = Bearing.UNKNOWN
    origin: Hashable = None  # the same for lines that were printed by way of the same calls


def lines_of_text(text: str) -> list[OutputLine]:
    """What was typed is not in the output, so the answers go on from the first question's line."""
    lines = _QUESTION.sub("", text).splitlines()
    return [OutputLine(line, number) for number, line in enumerate(lines, 1)]


def joined(pieces: Iterable[OutputLine]) -> list[OutputLine]:
    """Whole lines, from what each `print` wrote. A line put together from pieces is no literal."""
    lines: list[OutputLine] = []
    is_open = False
    for piece in pieces:
        for part in piece.text.splitlines(keepends=True):
            text = part.splitlines()[0]
            if is_open:
                begun = lines.pop()
                bearing = max(begun.bearing, piece.bearing, Bearing.UNKNOWN)
                lines.append(piece._replace(text=begun.text + text, bearing=bearing))
            else:
                lines.append(piece._replace(text=text))
            is_open = text == part
    return lines
