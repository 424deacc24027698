"""Numbers, as people read them."""

from collections.abc import Callable
from decimal import Context, Decimal

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def exact(number: int) -> str:
    return f"{number:,}"


def raised(exponent: int) -> str:
    return str(exponent).translate(_RAISED)


def about(number: int, digits: int = 2) -> str:
    """An estimate, or a number rounded to fit. Either way it carries the ≈."""
    rounded = Context(prec=digits).plus(Decimal(number))
    if rounded < 10**7:
        return f"≈{int(rounded):,}"
    exponent = rounded.adjusted()
    return f"≈{rounded.scaleb(-exponent):.{digits - 1}f}×10{raised(exponent)}"


def brief(number: int, longest: int = 15) -> str:
    """Exact up to `longest` digits."""
    return exact(number) if number < 10**longest else about(number, 3)


def ratio(larger: int, smaller: int) -> str:
    if larger < 100 * smaller:
        return f"{larger / smaller:.1f}"
    return brief((2 * larger + smaller) // (2 * smaller), longest=12)


def duration(seconds: float, tr: Callable[[str], str] = str) -> str:
    """To two digits, in a fitting unit. `tr` lets the window translate the unit."""
    for unit, length in (("years", 31_557_600), ("days", 86_400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{about(round(seconds / length)).removeprefix('≈')} {tr(unit)}"
    unit, scale = ("s", 1) if seconds >= 1 else ("ms", 1000) if seconds >= 0.001 else ("µs", 1_000_000)
    return f"{seconds * scale:.{0 if seconds * scale >= 10 else 1}f} {tr(unit)}"
