"""The rows of a grid that one line holds, given how wide a row is."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from nqueens_gui.problems.queens.boards.form import BETWEEN_BRACKETS, WORD, is_prose

# The first of each is the one that we write.
QUEEN, FREE, BLOCKED = "Qq♛♕👑1Tt", ".-_0·Ff ", "x*#X"
# Programs print these too, some for a queen and some for an empty square.
_UNDECIDED = "Oo@•●○■□⬛⬜"
_SIGNS = frozenset(QUEEN + FREE + BLOCKED + _UNDECIDED)
_SPELLED = re.compile(r"(t)rue|(f)alse|([01])(?:\.0*|\.?0*e\+0+)", re.IGNORECASE)
_LABEL = r"(\d{1,2}|[^\W\d_])"
_LEFT_LABELS = [
    re.compile(rf'\s*+[|"]? *+(?:[^\W\d_]{{3,12}} ?)?{_LABEL}{end}') for end in (r'"?(?:[:,;\t]|\. )', "")
]
_RIGHT_LABEL = re.compile(rf"(?<=[\s|]){_LABEL}\s*$")
_BOXES = re.compile(r"(?:\[[^\[\]]{1,3}\] ?){3,}")
_QUOTED = re.compile(r"""["']([^"']*)["']""")
_LEAST_LABELLED = 3  # labels of 0 and 1 alone could be squares

Signs = tuple[str, ...]


class GridRow(NamedTuple):
    signs: Signs
    label: str = ""
    start: int = 0  # in the line


def sign_of(word: str) -> str:
    """True, False, and NumPy's 1. and 0., are one sign each."""
    spelled = _SPELLED.fullmatch(word)
    return word[0] if spelled else word or " "


@lru_cache(maxsize=4096)  # a list of solutions has few different rows
def rows_in(text: str, n: int) -> tuple[GridRow, ...]:
    text = _BOXES.sub(lambda boxes: re.sub(r"\] ?\[|[\[\]]", "|", boxes[0]), text) if n > 2 else text
    rows: list[GridRow] = []
    for piece in BETWEEN_BRACKETS.finditer(text):
        if found := _rows_in_piece(piece[0], n):
            rows += [row._replace(start=piece.start() + row.start) for row in found]
        elif WORD.search(piece[0]) and not is_prose(piece[0]):
            is_list = piece.start() > 0 and text[piece.end() :][:1] in ("]", ")", "}")
            if rows or is_list:  # so the rest only looked like rows
                return ()
    return tuple(rows)


def _rows_in_piece(text: str, n: int) -> list[GridRow]:
    if rows := _unlabelled_rows(text, n):
        return [GridRow(signs) for signs in rows]
    if n >= _LEAST_LABELLED:
        for label, rest in _without_labels(text):
            if signs := _row(rest, n):
                return [GridRow(signs, label)]
    start = max(text.rfind(":"), text.rfind("=")) + 1
    if start and n > 1 and is_prose(text[:start]):
        return [GridRow(signs, start=start) for signs in _unlabelled_rows(text[start:], n)]
    return []


def _without_labels(text: str) -> Iterator[tuple[str, str]]:
    right = _RIGHT_LABEL.search(text[-20:])
    short = text[: len(text) - len(right[0])] if right else text
    for pattern in _LEFT_LABELS:
        if left := pattern.match(text):
            yield left[1], text[left.end() :]
            if right and right[1] == left[1]:
                yield left[1], short[left.end() :]
    if right:
        yield right[1], short


def _unlabelled_rows(text: str, n: int) -> list[Signs]:
    strings = [] if n == 1 or WORD.search(_QUOTED.sub("", text)) else _QUOTED.findall(text)
    if rows := _each_a_row(strings, n):
        return rows
    if signs := _row(text, n):
        return [signs]
    if n == 1:
        return []
    words = WORD.findall(text)
    if rows := _each_a_row(words, n):
        return rows
    parts = [part for part in re.split("[;|\n]", text) if part.strip()]
    if len(parts) > 1 and all(rows := [_row(part, n) for part in parts]):
        return rows
    # A whole grid with nothing between its rows. One sign, over and over, is only a line drawn across.
    signs = _cut_into_words(words, n * n)
    if n > 2 and _is_row(signs, n * n) and (len(set(signs)) > 1 or (len(words) > 1 and signs[0] in "0.Ff")):
        return [signs[start : start + n] for start in range(0, n * n, n)]
    return []


def _each_a_row(words: list[str], n: int) -> list[Signs]:
    rows = [tuple(word) for word in words]
    return rows if all(_is_row(signs, n) for signs in rows) else []


def _row(text: str, n: int) -> Signs:
    return next((signs for signs in _ways_to_cut(text, n) if _is_row(signs, n) or _is_numbered(signs, n)), ())


def _is_row(signs: Signs, n: int) -> bool:
    return len(signs) == n and _SIGNS.issuperset(signs)


def _is_numbered(signs: Signs, n: int) -> bool:
    """Some programs write each queen's own number among the noughts."""
    return len(signs) == n > 3 and signs.count("0") == n - 1 and max(signs) in map(str, range(1, n + 1))


def _ways_to_cut(text: str, n: int) -> Iterator[Signs]:
    if "|" in text:
        yield tuple(sign_of(cell.strip()) for cell in _between_bars(text, n))
    for separator in ",;\t":
        if n > 2 and text.count(separator) == n - 1:
            signs = tuple(sign_of("".join(WORD.findall(cell))) for cell in text.split(separator))
            if not set(signs) & set(FREE.strip()):  # else an empty cell is only a spreadsheet's padding
                yield signs
    if not re.search(r"\| +\|", text):  # its words would leave out a square
        yield _cut_into_words(WORD.findall(text), n)


def _cut_into_words(words: list[str], n: int) -> Signs:
    return tuple(map(sign_of, words)) if len(words) == n else tuple("".join(words))


def _between_bars(text: str, n: int) -> list[str]:
    cells = text.split("|")
    first, last = cells[0], cells[-1]
    is_framed = not first.strip() and not last.strip()
    if len(cells) == n + 2 and is_framed:
        return cells[1:-1]
    if len(cells) == 3 and is_framed and n > 3:  # bars only at the sides, so each square has its width
        inside, width = cells[1], max(1, round(len(cells[1]) / n))
        if abs(len(inside) - width * n) < width <= 3 and not inside[width * n :].strip():
            return [inside[start : start + width] for start in range(0, width * n, width)]
    if not first and not last:
        return []
    if len(cells) == n + 1 and not (first and last.strip()):  # a bar after each square, or before each
        return cells[:-1] if first else cells[1:]
    return cells
