"""Finds the grids of one size among other lines."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from nqueens_gui.problems.queens.boards.form import WORD
from nqueens_gui.problems.queens.boards.passages import TextPassage
from nqueens_gui.problems.queens.boards.rows import QUEEN, GridRow, rows_in
from nqueens_gui.problems.queens.squares import Square

RULE = re.compile(r"[\s|:+=_\-–—\u2500-\u257f]+")  # drawn between rows, or around them


class _FoundRow(NamedTuple):
    passage: int
    row: GridRow


_Rows = list[_FoundRow]


class FoundGrid(NamedTuple):
    signs: dict[Square, str]
    passages: list[int]  # where its rows and the labels of its columns stand, in order
    start: int  # in the first of them

    def squares(self, signs: str | set[str]) -> frozenset[Square]:
        return frozenset(square for square, sign in self.signs.items() if sign in signs)


def grids_in(text: Sequence[TextPassage], n: int) -> Iterator[FoundGrid]:
    for blocks in _runs(text, n):
        for rows in _grids_of_run(blocks, n):
            labels = [found.row.label for found in rows]
            if any(labels) and not _counts(labels):
                continue
            signs = {
                Square(row, column): sign
                for row, found in enumerate(rows, 1)
                for column, sign in enumerate(found.row.signs, 1)
            }
            own = sorted({found.passage for found in rows})
            above, below = _column_labels(text, own[0], -1, n), _column_labels(text, own[-1], 1, n)
            yield FoundGrid(signs, above + own + below, 0 if above else rows[0].row.start)


def _runs(text: Sequence[TextPassage], n: int) -> Iterator[list[_Rows]]:
    """Rows with no other words between them, in blocks that empty lines part."""
    blocks: list[_Rows] = [[]]
    for index, passage in enumerate(text):
        if rows := rows_in(passage.text, n):
            blocks[-1] += [_FoundRow(index, row) for row in rows]
        elif not passage.text.strip():
            blocks.append([])
        elif WORD.search(passage.text) and not RULE.fullmatch(passage.text):
            yield list(filter(None, blocks))
            blocks = [[]]
    yield list(filter(None, blocks))


def _grids_of_run(blocks: list[_Rows], n: int) -> Iterator[_Rows]:
    whole = [found for block in blocks for found in block]
    if len(whole) == n or all(len(block) == 1 for block in blocks):  # an empty line after each row
        blocks = [whole]
    for block in blocks:
        rows = block if len(block) == n else _without_rules(block, n)
        if len(rows) % n == 0:
            yield from (rows[start : start + n] for start in range(0, len(rows), n))


def _without_rules(rows: _Rows, n: int) -> _Rows:
    """A rule such as ---- may be just as wide as a row. It has a sign of its own, or lies between boards."""
    used = {sign for found in rows if not _may_be_rule(found) for sign in found.row.signs}
    kept: _Rows = []
    for may_be_rule, group in groupby(rows, _may_be_rule):
        alike = list(group)
        if may_be_rule and used and alike[0].row.signs[0] not in used:
            continue
        if may_be_rule and len(alike) < n and len(kept) % n == 0 and _part_boards(rows, n):
            continue
        kept += alike
    return kept


def _part_boards(rows: _Rows, n: int) -> bool:
    """Whether what may be rules leave only whole boards between them. A few boards are enough to tell."""
    sizes = [len(list(group)) for is_rule, group in groupby(rows[: 4 * n], _may_be_rule) if not is_rule]
    return all(size == n for size in sizes[:2])


def _may_be_rule(found: _FoundRow) -> bool:
    first, *others = found.row.signs
    return first not in QUEEN + "0.Ff" and set(others) == {first} and not found.row.label


def _column_labels(text: Sequence[TextPassage], row: int, step: int, n: int) -> list[int]:
    for index in range(row + step, row + 4 * step, step):
        if not 0 <= index < len(text):
            break
        line = text[index].text
        if (words := WORD.findall(line)) and not RULE.fullmatch(line):
            labels = list(words[0]) if len(words) == 1 else words
            return [index] if len(labels) == n > 1 and _counts(labels) and not rows_in(line, n) else []
    return []


def _counts(labels: list[str]) -> bool:
    """Whether they run up or down from 0, 1 or a."""
    if all(label.isdecimal() and len(label) <= 2 for label in labels):
        numbers = [int(label) for label in labels]
    elif all(len(label) == 1 and label.isascii() for label in labels):
        numbers = [ord(label.lower()) - ord("a") for label in labels]
    else:
        return False
    return min(numbers) in (0, 1) and {after - before for before, after in pairwise(numbers)} in ({1}, {-1})
