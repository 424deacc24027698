"""A graph from text, a file, a flag or a lesson."""

import os
import re
from pathlib import Path

from nqueens_gui.problems.graphs.examples import BUILT_IN_GRAPHS, built_in_graph
from nqueens_gui.problems.graphs.forms.dimacs import read_dimacs
from nqueens_gui.problems.graphs.forms.dot import read_dot
from nqueens_gui.problems.graphs.forms.edges import read_edges, read_inline
from nqueens_gui.problems.graphs.forms.literals import read_literal
from nqueens_gui.problems.graphs.forms.matrix import read_matrix
from nqueens_gui.problems.graphs.forms.result import GraphForm, GraphRead, excerpt
from nqueens_gui.problems.graphs.graph import LARGEST_GRAPH
from nqueens_gui.text.errors import InputError
from nqueens_gui.text.files import MEGABYTE, STANDARD_INPUT, path_typed, read_text

# Forms that would otherwise pass for edges, or be refused for the wrong cause.
_OTHER_FORMATS = {
    "XML": r"\A\s*<[?!\w]",
    "GML": r"(?m)^\s*+graph\s*+\[\s*+\w+[ \t]+[^=\s]|^\s*+graph\s*+\[\s*+node\b",
    "Pajek": r"(?im)^\*vertices\s+\d",
    "Matrix Market": r"\A%%MatrixMarket",
    "TSPLIB": r"(?m)^DIMENSION ?:",
}
_WRAPPING = re.compile(r"\Asep=.$|^```\w*$", re.MULTILINE)  # a spreadsheet's hint, or Markdown's fence
_FILE_NAME = re.compile(r"""\.[A-Za-z]\w{0,7}$|^[^"']*[/\\]""")


def read_graph(text: str) -> GraphRead:
    if len(text) > LARGEST_GRAPH * MEGABYTE:
        raise InputError("This text is over {most} MB, which is the limit.", most=LARGEST_GRAPH)
    if "\0" in text:
        raise InputError("This is not plain text. Save it as text in UTF-8.")
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    text = _WRAPPING.sub("", text)
    if read := read_dot(text):
        return read
    for name, pattern in _OTHER_FORMATS.items():
        if re.search(pattern, text[:2000]):
            raise InputError(
                "This is {format}, which is not read. "
                "Give edges, a matrix, neighbours, DIMACS, DOT or GeoJSON.",
                format=name,
            )
    return read_literal(text) or read_dimacs(text) or read_matrix(text) or read_edges(text)


def open_graph(path: Path | str) -> GraphRead:
    """The string `-` stands for standard input."""
    return read_graph(read_text(path, LARGEST_GRAPH * MEGABYTE))


def graph_stored(text: str) -> GraphRead:
    """A built-in's name, or the graph itself. It never opens a file, so a lesson cannot name one."""
    name = text.strip().lower()
    return GraphRead(built_in_graph(name), GraphForm.BUILT_IN) if name in BUILT_IN_GRAPHS else _typed(text)


def read_pasted(text: str) -> GraphRead:
    """A file's text, or one line such as `--graph` takes."""
    line = text.strip()
    is_flag = line.lower() in BUILT_IN_GRAPHS or ("\n" not in line and re.match(r"[^-\n]+-[^-\n]+,.*-", line))
    return graph_stored(line) if is_flag else read_graph(text)


def graph_given(value: str) -> GraphRead:
    """What `--graph` takes."""
    if value == STANDARD_INPUT:
        return open_graph(value)
    if value.lower() not in BUILT_IN_GRAPHS and "\n" not in value and "\0" not in value:
        path = path_typed(value)
        # Unlike Path.exists, it does not raise for edges that are too long for a file's name.
        if _FILE_NAME.search(value) or (value and os.path.exists(path)):  # noqa: PTH110
            return open_graph(path)
    return graph_stored(value)


def _typed(text: str) -> GraphRead:
    if "\n" in text or "\0" in text or re.match(r"""[^"']*[\[({]""", text):
        return read_graph(text)
    if _FILE_NAME.search(text) or not re.search("[-–—→↔,;]", text):
        raise InputError(
            "{text} is not a built-in graph ({names}), "
            "a file that can be opened here, or edges such as a-b,b-c.",
            text=excerpt(text),
            names=", ".join(BUILT_IN_GRAPHS),
        )
    return read_inline(text)
