"""An adjacency matrix: plain, as nested lists, or from a spreadsheet with names along its sides."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from nqueens_gui.problems.graphs.forms.result import GraphForm, GraphRead, excerpt, finished
from nqueens_gui.problems.graphs.graph import MOST_VERTICES, Draft, check_size
from nqueens_gui.text.errors import InputError

_BITS = {"0": False, "1": True, "false": False, "true": True}
_NUMBER = re.compile(r"-?\d+(\.\d*)?|true|false|inf", re.IGNORECASE)
_POINT_NOUGHT = re.compile(r"\.0*$")
_PACKED = re.compile("[01]{3,}")
_MOST_TITLES = 3


def read_matrix(text: str) -> GraphRead | None:
    lines = list(islice(_lines(text), MOST_VERTICES + _MOST_TITLES + 2))
    rows = [list(line) if _PACKED.fullmatch(line) else _fields(line) for line in lines]
    for top in range(min(_MOST_TITLES + 1, len(rows))):
        body, below = rows[top:], rows[top + 1 :]
        labels = [row[0] for row in below if row]
        is_labelled = labels == body[0][-len(labels) :] and all(len(row) == len(below) + 1 for row in below)
        if len(set(labels)) > 2 and is_labelled and all(_are_numbers(row[1:]) for row in below):
            return from_rows([row[1:] for row in below], labels)
        is_size = top + 1 < len(rows) and body[0] in ([str(len(below))], [str(len(below))] * 2)
        if _are_numbers(body[0]) and not (is_size and len(below[0]) == len(below) > 2):
            is_packed = bool(_PACKED.fullmatch(lines[top]))
            if is_packed and not all(len(row) == len(body[0]) for row in body):
                return None
            is_one = is_matrix(body) and (len(body) > 2 or not top)
            return (
                from_rows(body) if is_one and (not is_packed or len(body[0]) > 3 or len(body) == 3) else None
            )
    return None


def is_matrix(rows: Sequence[Sequence[str]]) -> bool:
    """Whether it was meant as one, even if it is faulty. An edge has at most three fields."""
    if len(rows) < 2 or not _are_numbers(rows[0]):
        return False
    widths = {len(row) for row in rows}
    if all(_bit(entry) is not None for row in rows for entry in row):
        return max(widths) > 2 or widths == {len(rows)}
    if widths != {len(rows)} or len(rows) < 3:
        return False
    return len(rows) > 3 or all(
        rows[a][a] == "0" and rows[a][b] == rows[b][a] for a in range(3) for b in range(3)
    )


def from_rows(rows: Sequence[Sequence[str]], labels: Sequence[str] = ()) -> GraphRead:
    check_size(min(len(rows), len(rows[0])))
    names = labels or [str(number) for number in range(1, len(rows) + 1)]
    for name, row in zip(names, rows, strict=True):
        if len(row) != len(rows):
            raise InputError(
                "The matrix is not square: its height is {height}, but row {row} has a length of {length}.",
                height=len(rows),
                row=name,
                length=len(row),
            )
        if (odd := next((entry for entry in row if _bit(entry) is None), None)) is not None:
            raise InputError(
                "Row {row} of the matrix has {text}, but only 0 and 1 are allowed.",
                row=name,
                text=excerpt(odd),
            )
    draft = Draft()
    for name in names:
        draft.add(name)
    bits = [[_bit(entry) for entry in row] for row in rows]
    for one, name in enumerate(names):
        for other in range(one, len(names)):
            if bits[one][other] != bits[other][one]:
                raise InputError(
                    "The matrix is not symmetric: row {one}, column {other} differs from "
                    "row {other}, column {one}.",
                    one=name,
                    other=names[other],
                )
            if bits[one][other]:
                draft.join(name, names[other])
    return finished(draft, GraphForm.MATRIX)


def _lines(text: str) -> Iterator[str]:
    for found in re.finditer(r"[^\n]+", text):
        if line := found[0].partition("#")[0].rpartition("=")[2].strip().strip(",;\t "):
            yield line


def _fields(line: str) -> list[str]:
    separator = next((each for each in "\t;," if each in line), None)
    fields = line.split(separator, 2 * MOST_VERTICES)
    return [field.strip(" \"'") for field in fields]


def _are_numbers(fields: Sequence[str]) -> bool:
    return all(map(_NUMBER.fullmatch, fields))


def _bit(entry: str) -> bool | None:
    return _BITS[entry] if entry in _BITS else _BITS.get(_POINT_NOUGHT.sub("", entry).lower())
