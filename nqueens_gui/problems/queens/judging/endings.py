"""Words for a user's code that crashed or reached a limit."""

from nqueens_gui.problems.queens.judging.reports import ProgramRequest, Report, Verdict
from nqueens_gui.programs.running import Ending
from nqueens_gui.text.translation import tr


def cause_of_crash(ending: Ending) -> str:
    if isinstance(ending.error, RecursionError):
        return tr("It calls itself without end: each call must come one queen nearer to a full board.")
    if isinstance(ending.error, IndexError):
        return tr("Look for a range that runs one step too far, or a list that is one place too short.")
    return ""


def not_its_fault(ending: Ending, source_line: str, request: ProgramRequest, *, has_queens: bool) -> str:
    """Advice, if the crash may come from how we ran the program; else nothing."""
    error = ending.error
    if isinstance(error, ImportError):
        return tr("It needs a module that is not here. Check a copy that does without it.")
    if isinstance(error, OSError) or type(error).__name__ == "TclError":
        return tr(
            "It runs on a copy of its own folder, with no terminal. Put any file that it needs beside it."
        )
    if not ending.calls and not isinstance(error, SyntaxError):
        return tr("That is in the call, not in the file: look at --call.")
    if request.call and not has_queens and isinstance(error, TypeError | AttributeError):
        return tr("It had placed no queen yet: look at the arguments in --call.")
    if has_queens and "input" not in source_line:
        return ""
    if isinstance(error, ValueError | IndexError | KeyError | EOFError) and len(ending.calls) <= 2:
        if "argv" in source_line:
            return tr("Its only argument is the board's size. Start its search with --call instead.")
        if request.input is None and (
            ending.questions > 1 or (ending.questions and isinstance(error, ValueError))
        ):
            return needs_other_answers()
    return ""


def no_diagonal(*, is_recursive: bool) -> str:
    message = tr(
        "It tests no diagonal, so it may be no N-Queens program. If it is one, that test is missing."
    )
    return _with_offer_of_calls(message, is_recursive)


def no_queens(*, is_recursive: bool) -> str:
    message = tr("Its steps heed no attack, and we could read no answer, so it may be no N-Queens program.")
    return _with_offer_of_calls(message, is_recursive)


def _with_offer_of_calls(message: str, is_recursive: bool) -> str:
    offer = tr("The command calls shows its call tree, whatever it solves.")
    return f"{message} {offer}" if is_recursive else message


def two_sizes(n: int, other: int) -> str:
    return tr(
        "Its board may be {n}×{n}, and then it is wrong, or {other}×{other}. Keep the size itself in a "
        "variable, or read it from the input.",
        n=n,
        other=other,
    )


def only_defines(call: str) -> Report:
    message = tr('The file only defines things, and starts no search. Try --call "{call}".', call=call)
    return Report("", Verdict.UNCLEAR, message, suggested_call=call)


def needs_other_answers() -> str:
    return tr("Every question was answered with the board's size. Give other answers with --input.")
