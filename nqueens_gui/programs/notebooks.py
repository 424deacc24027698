"""A Jupyter notebook as one program: its code cells in order, each under a comment with its number."""

import ast
import json
import re
import textwrap
from pathlib import Path
from typing import Any

from nqueens_gui.text.errors import InputError
from nqueens_gui.text.files import LARGEST_FILE, quoted_path, read_bytes
from nqueens_gui.text.translation import tr

LARGEST_NOTEBOOK = 20 * 2**20  # bytes, most of which are pictures
_HEADING = re.compile(r"# %% \[(\d+)\]")
# IPython's own lines: `%time f()`, `!ls`, `files = !ls`, `len?`, and `pip install`, which needs no sign.
_MAGIC = re.compile(r"(\s*)([%!?]|[\w, ]+=\s*[%!]|[\w.]+\?+\s*$|pip install )")
_OTHER_LANGUAGE = re.compile(r"\s*%%(?!time|capture|prun)")
_DEFINING = re.compile(r"^\s*pass  # (%(?:load|pylab|run|store|time)\b.*|[\w, ]+=\s*[%!].*)", re.MULTILINE)
_MOST_MAGICS = 200  # in one cell; each takes a parse


def is_notebook(file: Path) -> bool:
    return file.suffix.lower() == ".ipynb"


def read_notebook(file: Path) -> str:
    content, name = read_bytes(file, LARGEST_NOTEBOOK), quoted_path(file)
    if len(content) > LARGEST_NOTEBOOK:
        raise InputError("Cannot read {name}: it is over 20 MB. Clear its outputs.", name=name)
    try:
        notebook = json.loads(content)
        language = _language(notebook.get("metadata") or {})
        cells = {
            number: "".join(cell["source"])
            for number, cell in enumerate(notebook["cells"], 1)
            if cell["cell_type"] == "code"
        }
        size = sum(len(text.encode()) for text in cells.values())
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(
            "Cannot read {name}: it is not a Jupyter notebook of format 4.", name=name
        ) from error
    if "python" not in language.lower():
        raise InputError(
            "Cannot read {name}: its language is {language}, not Python.", name=name, language=language[:40]
        )
    if size > LARGEST_FILE:
        raise InputError("Cannot read {name}: its code is over 1 MB.", name=name)
    lines = [line for number, text in cells.items() for line in (f"# %% [{number}]", *_python_of(text), "")]
    # Any cell may import from __future__, but a file only at its start.
    futures = [line for line in lines if line.startswith("from __future__ import ") and "(" not in line]
    return "\n".join(futures + ["" if line in futures else line for line in lines])


def place_of(source: str, line: int) -> str:
    """A sentence that says where a line of the program stands in the notebook."""
    for within, text in enumerate(reversed(source.split("\n")[:line])):
        if heading := _HEADING.fullmatch(text):
            return tr(
                "Line {line} is line {within} of cell {cell}.", line=line, within=within, cell=heading[1]
            )
    return ""


def defining_magic(source: str) -> str:
    """A line that was left out, and that could have defined a name."""
    return found[1] if (found := _DEFINING.search(source)) else ""


def _language(metadata: dict[str, Any]) -> str:
    kernel, details = metadata.get("kernelspec") or {}, metadata.get("language_info") or {}
    return str(kernel.get("language") or details.get("name") or "python")


def _python_of(cell: str) -> list[str]:
    """Line for line. A line is IPython's only if Python cannot read it: `% n` may continue a sum."""
    lines = re.split(r"\r\n?|\n", textwrap.dedent(cell).rstrip())
    if _OTHER_LANGUAGE.match(cell):
        return [f"# {line}" for line in lines]
    for _ in range(min(_MOST_MAGICS, sum(bool(_MAGIC.match(line)) for line in lines))):
        index = _unreadable_line(lines)
        if index is None or not (magic := _MAGIC.match(lines[index])):
            break
        lines[index] = f"{magic[1]}pass  # {lines[index].strip()}"
        while lines[index].endswith("\\") and index + 1 < len(lines):
            index += 1
            lines[index] = f"# {lines[index]}"
    return [f"#{line}" if _HEADING.fullmatch(line) else line for line in lines]


def _unreadable_line(lines: list[str]) -> int | None:
    try:
        ast.parse("\n".join(lines))
    except SyntaxError as error:
        return min(error.lineno or 1, len(lines)) - 1
    except (ValueError, RecursionError, MemoryError):
        pass  # the run will say so
    return None
