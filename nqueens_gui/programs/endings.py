"""Words for a user's code that crashed or reached a limit."""

from nqueens_gui.programs.running import Ending, Limit
from nqueens_gui.text.numerals import fractional
from nqueens_gui.text.translation import tr


def limit_reached(limit: Limit, seconds: float) -> str:
    if limit is Limit.TIME:
        shown = fractional(seconds, 0 if seconds == int(seconds) else 1)
        return tr("It was stopped at the limit of {seconds} s.", seconds=shown)
    if limit is Limit.MEMORY:
        return tr("It was stopped at the limit of 1 GB of memory.")
    if limit is Limit.STEPS:
        return tr("It was stopped at the limit on recorded steps.")
    return tr("It keeps asking for input. Give its answers with --input, one a line.")


def crash(ending: Ending) -> str:
    error, line = ending.error_text, ending.line
    if not line:
        return tr("It fails with {error}.", error=error)
    if isinstance(ending.error, SyntaxError) and not ending.calls:
        return tr("Python cannot read line {line}: {error}.", line=line, error=error.rstrip(".?"))
    return tr("Line {line} raises {error}.", line=line, error=error.rstrip("."))


def why_lost(timed_out: bool, seconds: float) -> str:
    """Of a run that handed nothing back."""
    if timed_out:
        return f"{limit_reached(Limit.TIME, seconds)} {tr('It was stuck in one long step.')}"
    return tr(
        "It ended Python abruptly, so its steps were lost. If it calls os._exit(), use sys.exit() instead."
    )
