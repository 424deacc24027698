"""The text of a user's program."""

import ast
import tokenize
from pathlib import Path

from nqueens_gui.programs.notebooks import is_notebook, read_notebook
from nqueens_gui.text.errors import InputError
from nqueens_gui.text.files import LARGEST_FILE, cause_of, quoted_path

USUAL_SECONDS = 20.0
PROGRAM_SUFFIXES = (".py", ".pyw", ".ipynb")


def read_source(file: Path) -> str:
    """As Python would read it. Of a notebook, its code."""
    if is_notebook(file):
        return read_notebook(file)
    name = quoted_path(file)
    try:
        with tokenize.open(file) as stream:
            source = stream.read(LARGEST_FILE + 1)
    except OSError as error:
        raise InputError("Cannot read {name}: {cause}.", name=name, cause=cause_of(error)) from error
    except (SyntaxError, UnicodeError) as error:
        raise InputError(
            "Cannot read {name}: it is not text in UTF-8. Save it as UTF-8.", name=name
        ) from error
    if len(source) > LARGEST_FILE:
        raise InputError("Cannot read {name}: it is over 1 MB.", name=name)
    return source


def check_call(call: str | None) -> None:
    try:
        ast.parse((call or "0").strip(), mode="eval")
    except (SyntaxError, ValueError) as error:
        raise InputError(
            "The call must be a Python expression, such as solve(8), not {call}.", call=repr(call)
        ) from error
