"""Numbers and squares, as people type them."""

import re
import unicodedata
from decimal import Decimal

from nqueens_gui.search.errors import InputError
from nqueens_gui.search.space import check_size
from nqueens_gui.search.squares import Square

LONGEST_NUMBER = 100  # digits; the largest tree has 49

_GROUPED = re.compile(r"\d{1,3}([, _'’.])\d{3}(\1\d{3})*|\d{1,2}(,\d\d)+,\d{3}")
_SCIENTIFIC = re.compile(r"\d+(\.\d+)?(e\+?\d{1,3})?")
_ONE_DOT = re.compile(r"\d{1,3}\.\d{3}")
_SQUARE = re.compile(r"[\[(]?\s*(-?\d{1,9})\s*[,;\s]\s*(-?\d{1,9})\s*[\])]?")


def _tidy(text: str) -> str:
    # NFKC turns the no-break and thin spaces of pasted numbers into plain ones.
    return " ".join(unicodedata.normalize("NFKC", text).lower().split())


def parse_number(text: str, least: int = 1) -> int:
    """A whole number such as 15721, 15,721, 15 721 or 1e10."""
    tidy = _tidy(text).removeprefix("+")
    if not tidy:
        raise InputError("A whole number is needed, such as 15,721 or 1e10.")
    if _ONE_DOT.fullmatch(tidy):
        raise InputError(
            "{text} could be a decimal or a whole number: write it as {digits} if it is whole.",
            text=repr(text),
            digits=tidy.replace(".", ""),
        )
    if _GROUPED.fullmatch(tidy):
        tidy = re.sub(r"\D", "", tidy)
    if _SCIENTIFIC.fullmatch(tidy):
        value = Decimal(tidy)
        if value.adjusted() >= LONGEST_NUMBER:
            raise InputError(
                "{text} is too long: a number may have up to {most} digits.",
                text=repr(text),
                most=LONGEST_NUMBER,
            )
        if value == int(value) >= least:
            return int(value)
    raise InputError(
        "{text} is not a whole number from {least} up, such as 15,721 or 1e10.",
        text=repr(text),
        least=least,
    )


def parse_size(text: str) -> int:
    """A board size such as 8 or 8x8."""
    match = re.fullmatch(r"([+-]?\d{1,9})( ?[x×] ?\1)?", _tidy(text))
    return check_size(int(match[1]) if match else text)


def parse_square(text: str) -> Square:
    match = _SQUARE.fullmatch(_tidy(text))
    if not match:
        raise InputError("{text} is not a square: write its row and column, as in 4,2.", text=repr(text))
    return Square(int(match[1]), int(match[2]))
