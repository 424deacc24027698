"""Values, as programs pass them."""

import math
import operator
from collections.abc import Mapping
from typing import Any

from nqueens_gui.text.errors import InputError
from nqueens_gui.text.numerals import raised
from nqueens_gui.text.parsing import LONGEST_NUMBER

_LONGEST_QUOTED = 60  # characters of a bad value


def as_integer(value: Any) -> int | None:
    """Any kind of integer, such as NumPy's, as Python's own, which cannot overflow. None for all else."""
    try:
        number = operator.index(value)
    except TypeError:
        return None
    return None if isinstance(value, bool) or abs(number) >= 10**LONGEST_NUMBER else number


def shown(value: object) -> str:
    """`repr`, which by itself fails on an integer of thousands of digits."""
    if isinstance(value, int) and abs(value) >= 10**LONGEST_NUMBER:
        exponent = math.log10(abs(value))
        return f"≈{'-' * (value < 0)}10{raised(round(exponent))}"
    try:
        return repr(value)
    except ValueError:
        return f"{type(value).__name__}(…)"


def quoted(value: object) -> str:
    """A bad value of a lesson, as TOML spells it, cut short."""
    text = str(value).lower() if isinstance(value, bool) else shown(value)
    return text if len(text) <= _LONGEST_QUOTED else text[:_LONGEST_QUOTED] + "…"


def switch_in(table: Mapping[str, Any], key: str) -> bool:
    value = table.get(key, False)
    if not isinstance(value, bool):
        raise InputError("“{key}” must be true or false, not {value}.", key=key, value=quoted(value))
    return value
