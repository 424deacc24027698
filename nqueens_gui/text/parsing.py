"""Numbers, as people type them. Whatever `numerals` prints reads back, in each language."""

import re
import unicodedata
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from nqueens_gui.text.errors import InputError
from nqueens_gui.text.language import language
from nqueens_gui.text.numerals import exact

LONGEST_NUMBER = 1000  # digits; the largest tree has 615

_RAISED = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_GROUPED = re.compile(r"[1-9]\d{0,2}([, _'’.])\d{3}(\1\d{3})*|\d{1,2}(,\d\d)+,\d{3}")
_DECIMAL = re.compile(r"(?P<whole>.*?)((?P<mark>[.,])(?P<places>\d+))?")
_TO_THE = r" ?(?:\^|\*\*) ?"
_POWER = re.compile(rf"(\d+){_TO_THE}(\d+)")
_SCIENTIFIC = re.compile(rf"([\d.,]+)(?:e\+?| ?[×x*·⋅] ?10{_TO_THE})(\d+)")


class Typed(NamedTuple):
    """A whole number, which may have been rounded: 2.8e14 is given to the nearest 10¹³."""

    value: int
    nearest: int = 1


def tidied(text: str) -> str:
    """Plain spaces and letters. NFKC alone would run raised, lowered and ringed digits into the others."""
    powers = _RAISED.sub(lambda digits: "^" + unicodedata.normalize("NFKC", digits[0]), text)
    plain = (c if unicodedata.category(c) == "No" else unicodedata.normalize("NFKC", c) for c in powers)
    return " ".join("".join(plain).lower().split())


def parse_number(text: str, least: int = 1) -> int:
    """A whole number such as 15721, 15,721, 15 721, 1e10, ≈2.8×10¹⁴ or 8⁸."""
    return parse_rounded(text, least).value


def parse_checked(text: str, check: Callable[[object], int]) -> int:
    """`check` refuses text that is no number too, so that the message always states its own limits."""
    try:
        return check(parse_number(text))
    except InputError:
        return check(text)


def parse_rounded(text: str, least: int = 1) -> Typed:
    if not text.strip():
        raise InputError("A whole number is needed, such as {example} or 1e10.", example=exact(15_721))
    value, nearest = _value_of(text, any_mark=False)
    if value is None or value.denominator != 1 or value < least:
        raise InputError(
            "{text} is not a whole number from {least} up, such as {example} or 1e10.",
            text=repr(text),
            least=least,
            example=exact(15_721),
        )
    return Typed(int(value), nearest)


def parse_fraction(text: str) -> Fraction | None:
    """A number that need not be whole, with a point or a comma. None if it is no number."""
    return _value_of(text, any_mark=True)[0]


def _value_of(text: str, *, any_mark: bool) -> tuple[Fraction | None, int]:
    tidy = tidied(text)
    is_rounded = tidy.startswith(("≈", "~"))
    tidy = tidy[is_rounded:].lstrip().removeprefix("+")
    if sum(map(str.isdecimal, tidy)) > 2 * LONGEST_NUMBER:
        raise _too_long(text)
    value: Fraction | None
    nearest = 1
    if power := _POWER.fullmatch(tidy):
        # This much is enough to pass the limit, and more could take hours.
        value = Fraction(int(power[1]) ** min(int(power[2]), 4 * LONGEST_NUMBER))
    elif scientific := _SCIENTIFIC.fullmatch(tidy):
        exponent = min(int(scientific[2]), 4 * LONGEST_NUMBER)
        value, places = _decimal(scientific[1], any_mark=True)
        if value is not None:
            value, nearest = value * 10**exponent, 10 ** max(0, exponent - places)
    else:
        value = _plain(tidy, text, any_mark=any_mark)
        if is_rounded and value:
            digits = str(int(value))
            nearest = 10 ** (len(digits) - len(digits.rstrip("0")))
    if value and value >= 10**LONGEST_NUMBER:
        raise _too_long(text)
    return value, nearest


def _plain(tidy: str, text: str, *, any_mark: bool) -> Fraction | None:
    if not _GROUPED.fullmatch(tidy):
        return _decimal(tidy, any_mark=any_mark)[0]
    digits = re.sub(r"\D", "", tidy)
    if len(tidy) == len(digits) + 1 and tidy[-4] in (".", language().decimal_mark):
        raise InputError(
            "{text} could be a decimal or a whole number: write it as {digits} if it is whole.",
            text=repr(text),
            digits=digits,
        )
    return Fraction(int(digits))


def _decimal(tidy: str, *, any_mark: bool) -> tuple[Fraction | None, int]:
    """The value and its decimal places. A comma that could just as well group thousands is not taken."""
    parts = _DECIMAL.fullmatch(tidy)
    assert parts
    whole, mark, places = parts["whole"], parts["mark"], parts["places"] or ""
    is_marked_well = mark in (None, ".", language().decimal_mark) or (
        any_mark and not _GROUPED.fullmatch(tidy)
    )
    if mark and mark not in whole and _GROUPED.fullmatch(whole):
        whole = re.sub(r"\D", "", whole)
    if not (is_marked_well and (whole + places).isdecimal()):
        return None, 0
    return Fraction(int(whole + places), 10 ** len(places)), len(places)


def _too_long(text: str) -> InputError:
    return InputError(
        "{text} is too long: a number may have up to {most} digits.", text=repr(text), most=LONGEST_NUMBER
    )
