"""Lengths of time, as people read them."""

from decimal import Context
from fractions import Fraction

from nqueens_gui.text.numerals import about, fractional
from nqueens_gui.text.translation import tr, tr_n

_MINUTE, _HOUR, _DAY, _YEAR = 60, 3600, 86_400, 31_557_600


def duration(seconds: float) -> str:
    """To two digits, in a fitting unit. A whole number may be too large for a float."""
    if unit := next((unit for unit in (_YEAR, _DAY, _HOUR, _MINUTE) if seconds >= 2 * unit), None):
        number = int(Context(prec=2).create_decimal(round(Fraction(seconds) / unit)))
        count = about(number).removeprefix("≈")
        return {
            _YEAR: tr_n("{count} year", "{count} years", number, count=count),
            _DAY: tr_n("{count} day", "{count} days", number, count=count),
            _HOUR: tr_n("{count} hour", "{count} hours", number, count=count),
            _MINUTE: tr_n("{count} minute", "{count} minutes", number, count=count),
        }[unit]
    scale = 1 if seconds >= 1 else 1000 if seconds >= 0.001 else 1_000_000
    count = fractional(seconds * scale, 0 if seconds * scale >= 10 else 1)
    return {1: tr("{count} s"), 1000: tr("{count} ms"), 1_000_000: tr("{count} µs")}[scale].format(
        count=count
    )
