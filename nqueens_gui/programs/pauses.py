"""A program that animates its search would spend all its time asleep."""

from collections.abc import Callable

PATIENCE = 3  # seconds


class Pauses:
    """Stands in for `time.sleep`. The first few seconds are real, as a thread may be waiting for another."""

    def __init__(self, sleep: Callable[[float], None]) -> None:
        self._sleep = sleep
        self._slept = 0.0

    def __call__(self, seconds: float) -> None:
        is_skipped = self._slept >= PATIENCE and 0 <= seconds <= PATIENCE
        self._sleep(0 if is_skipped else seconds)
        self._slept += seconds
