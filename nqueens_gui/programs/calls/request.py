"""Which program to record, and how to run it."""

from dataclasses import dataclass
from pathlib import Path

from nqueens_gui.programs.source import USUAL_SECONDS


@dataclass(frozen=True)
class CallsRequest:
    file: Path
    call: str | None = None  # an expression, evaluated after the file has run
    input: str | None = None  # answers for `input()`, one a line
    seconds: float = USUAL_SECONDS
    deepest: int | None = None  # calls under way at once, beyond which it is stopped
