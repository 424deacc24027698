"""Where a program is."""

from typing import NamedTuple


class Call(NamedTuple):
    function: str
    line: int  # in the user's source, from 1


# The user's call stack, outermost first. The last call's line is the line of the step.
Calls = tuple[Call, ...]
