"""Lines, with each list that was wrapped over several made one again."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from nqueens_gui.problems.queens.boards.form import Lines
from nqueens_gui.problems.queens.space import LARGEST_BOARD

_BRACKET = re.compile(r"[\[\](){}]")
_CLOSERS = {"[": "]", "(": ")", "{": "}"}


class TextPassage(NamedTuple):
    first_line: int
    last_line: int
    text: str


def passages(lines: Lines) -> Iterator[TextPassage]:
    start = 0
    while start < len(lines):
        end = start
        while closing := _closing_line(lines, end):
            end = closing
        text = "\n".join(line.text for line in lines[start : end + 1])
        yield TextPassage(lines[start].number, lines[end].number, text)
        start = end + 1


def _closing_line(lines: Lines, index: int) -> int | None:
    """Where an innermost list that this line leaves open ends."""
    brackets = _BRACKET.findall(lines[index].text)
    if brackets and (closer := _CLOSERS.get(brackets[-1])):
        # A line for each row at most, perhaps with empty lines between.
        for later in range(index + 1, min(len(lines), index + 2 * LARGEST_BOARD + 3)):
            if bracket := _BRACKET.search(lines[later].text):
                return later if bracket[0] == closer else None
    return None
