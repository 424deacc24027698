"""Checks a program in any language, by the lines that it printed: one for each queen put down."""

import re
from dataclasses import replace
from pathlib import Path

from nqueens_gui.problems.queens.judging.findings import Findings
from nqueens_gui.problems.queens.judging.reports import Report, Verdict, check_board_size
from nqueens_gui.problems.queens.judging.wording import Reporter
from nqueens_gui.problems.queens.recording.reading.deciding import decide_unseen, find_lines, find_safe_nodes
from nqueens_gui.problems.queens.recording.reading.nodes import Node, ObservedSearch
from nqueens_gui.problems.queens.squares import Square
from nqueens_gui.search.progress import Progress
from nqueens_gui.search.stack import Call
from nqueens_gui.text.errors import InputError
from nqueens_gui.text.files import read_text
from nqueens_gui.text.translation import tr

LARGEST_PRINTOUT = 16 * 2**20  # bytes
_SEPARATORS = re.compile(r"[\s,;|()\[\]{}]+")
_COLUMN = re.compile(r"[0-9]{1,3}")


def check_printed(file: Path | str, n: int, progress: Progress) -> Report:
    """The string `-` stands for standard input. A fault's line is a line of this text."""
    check_board_size(n)
    lines = _lines(read_text(file, LARGEST_PRINTOUT, errors="replace"), progress)
    if not lines:
        message = tr("It has no lines. Print the columns of all the queens each time that one is put down.")
        return Report(str(file), Verdict.UNCLEAR, message, n)
    search = _search(lines, n, progress)
    find_lines(search)
    find_safe_nodes(search)
    decide_unseen(search)
    last = search.nodes[-1]
    stops = last.depth == n and last.kept
    findings = Findings(search, last.path() if stops else [], is_cut_short=stops)
    if stops and len(findings.solutions) > 1:
        findings = Findings(search, [], is_cut_short=False)
    report = Reporter(findings, lambda line: (Call("", line),) if line else ()).verdict()
    return replace(report, file=str(file))


def _lines(text: str, progress: Progress) -> list[tuple[int, tuple[int, ...]]]:
    lines = []
    for number, line in enumerate(text.splitlines(), 1):
        progress.check()
        words = _SEPARATORS.sub(" ", line).split()
        while words and words[-1] in ("-1", "None"):
            words.pop()
        if not all(map(_COLUMN.fullmatch, words)):
            raise InputError(
                "Line {line} must hold only the columns of the queens, such as 2 4 1, not {text}.",
                line=number,
                text=repr(line[:40]),
            )
        if words:
            lines.append((number, tuple(map(int, words))))
    return lines


def _search(lines: list[tuple[int, tuple[int, ...]]], n: int, progress: Progress) -> ObservedSearch:
    search = ObservedSearch(n=n)
    shift = any(0 in columns for _, columns in lines)
    path, before = [search.root], tuple[int, ...]()
    for number, columns in lines:
        progress.check()
        if len(columns) > n or max(columns) + shift > n:
            raise InputError("Line {line} does not fit on a board of {n}×{n}: look at -n.", line=number, n=n)
        if columns[:-1] != before[: len(columns) - 1]:
            raise InputError(
                "Line {line} does not add one queen to those of the lines above. Print a line for every "
                "queen "
                "put down, with only the queens then on the board.",
                line=number,
            )
        while len(path) > len(columns):
            path.pop().end = 2 * number
        path.append(Node(path[-1], Square(len(columns), columns[-1] + shift), 2 * number, number))
        search.nodes.append(path[-1])
        before = columns
    return search
