"""A program may sleep to animate its search, or to hold its console open. Neither need be waited for."""

import ast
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


def lines_of_idle_loops(tree: ast.Module) -> set[int]:
    """Those of `while True: time.sleep(1)` and `while True: pass`, which only hold the console open."""

    def is_idle(statement: ast.stmt) -> bool:
        call = statement.value if isinstance(statement, ast.Expr) else None
        return isinstance(statement, ast.Pass | ast.Continue) or (
            isinstance(call, ast.Call) and ast.unparse(call.func).endswith("sleep")
        )

    return {
        statement.lineno
        for loop in ast.walk(tree)
        if isinstance(loop, ast.While)
        and isinstance(loop.test, ast.Constant)
        and loop.test.value
        and all(map(is_idle, loop.body))
        for statement in (loop, *loop.body)
    }
