"""Numbers, as people read them."""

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


def span(seconds: float) -> tuple[int, str]:
    """A long time as a round amount of a fitting unit, which is always plural."""
    for unit, length in (("years", 31_557_600), ("days", 86_400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * length:
            return int(Context(prec=2).plus(Decimal(round(seconds / length)))), unit
    return max(2, round(seconds)), "seconds"
