"""Rules to start from. Only their comments differ between languages."""

import textwrap

from nqueens_gui.text.translation import tr, translatable

_NEWEST = "    row, column = queens[-1]\n"
_COLUMNS = """\
    for r, c in queens[:-1]:
        if c == column:
            return False
"""
_DIAGONALS = """\
        if abs(c - column) == row - r:
            return False
"""
_LEFT_HALF = """\
    if row == 2 and column > n // 2:
        return False
"""
_KEEP = "    return True\n"


def starting_points() -> dict[str, str]:
    head = "def promising(queens, n):\n" + _comment(
        tr("queens: (row, column) pairs, from 1, the newest last")
    )
    safe = head + _NEWEST + _COLUMNS + _DIAGONALS
    return {
        translatable("No cut"): head + _KEEP,
        translatable("Columns only"): head + _NEWEST + _COLUMNS + _KEEP,
        translatable("The full test"): safe + _KEEP,
        translatable("Too greedy"): safe + _comment(tr("Is the right half needed?")) + _LEFT_HALF + _KEEP,
    }


def _comment(text: str) -> str:
    return textwrap.fill(text, 36, initial_indent="    # ", subsequent_indent="    # ") + "\n"
