"""Graphviz's DOT, through pydot."""

import re
import warnings
from collections.abc import Mapping
from itertools import accumulate, product
from typing import Any

from nqueens_gui.problems.graphs.forms.result import GraphForm, GraphRead, finished
from nqueens_gui.problems.graphs.graph import Draft
from nqueens_gui.text.errors import InputError
from nqueens_gui.text.translation import tr

# pydot is slow, and takes twice as long for each level of braces.
LARGEST_DOT = 100  # kilobytes
DEEPEST_DOT = 5

_QUOTED = r'"(?:[^"\\]|\\.)*+"'
_COMMENT = r"/\*(?s:.*?)\*/|//.*|^#.*"
_START = re.compile(
    rf"^[ \t]*+(?:/\*.*?\*/ *)?(?:strict\s+)?(?:di)?graph\b\s*+(?:{_QUOTED}|[\w.]+)?(?:\s|{_COMMENT})*+\{{"
    r"""(?!\s*["']?[\w ]+["']?\s*:\s*[\[({])""",  # that would be a dictionary under the title Graph
    re.MULTILINE | re.IGNORECASE,
)
_BRACES = re.compile(rf"{_QUOTED}|{_COMMENT}|([{{}}])", re.MULTILINE)
_BEFORE_PORT = re.compile(rf"{_QUOTED}|<.*>|[^:]*", re.DOTALL)


def read_dot(text: str) -> GraphRead | None:
    start = _START.search(text, 0, LARGEST_DOT * 2**10)
    if not start:
        return None
    if len(text) > LARGEST_DOT * 2**10:
        raise InputError("DOT may be up to {most} kB. Give this graph as a list of edges.", most=LARGEST_DOT)
    if text.rfind("/*", 0, start.start()) <= text.rfind("*/", 0, start.start()):
        text = "\n" * text.count("\n", 0, start.start()) + text[start.start() :]  # without any title
    if max(accumulate({"{": 1, "}": -1, "": 0}[brace] for brace in _BRACES.findall(text))) > DEEPEST_DOT:
        raise InputError("The brackets are nested too deeply.")

    with warnings.catch_warnings(action="ignore"):  # pydot 4.0 uses names that pyparsing has deprecated
        from pydot.dot_parser import GraphParser
    from pyparsing import ParseBaseException

    try:
        # pydot's own entry point prints the error, and returns None.
        graphs = GraphParser.parser.parse_string(text, parse_all=True)
    except ParseBaseException as error:
        raise InputError(
            "This is not valid DOT: look at line {line} and below.", line=error.lineno
        ) from error
    except RecursionError as error:
        raise InputError("The brackets are nested too deeply.") from error
    if len(graphs) > 1:
        raise InputError("This DOT holds several graphs. Give one at a time.")
    draft = Draft()
    _add_graph(draft, graphs[0].obj_dict)
    if graphs[0].get_type() == "digraph":
        return finished(draft, GraphForm.DOT, tr("The directions of the edges were passed over."))
    return finished(draft, GraphForm.DOT)


def _add_graph(draft: Draft, graph: Mapping[str, Any]) -> list[str]:
    """Returns the vertices in it, since an edge to a subgraph goes to each of them."""
    statements = [
        each for kind in ("nodes", "edges", "subgraphs") for same in graph[kind].values() for each in same
    ]
    names: list[str] = []
    for statement in sorted(statements, key=lambda statement: statement["sequence"]):
        if "points" in statement:
            ones, others = (_add_end(draft, end) for end in statement["points"])
            for one, other in product(ones, others):
                draft.join(one, other)
            names += ones + others
        elif "nodes" in statement:
            names += _add_graph(draft, statement)
        elif statement["name"].lower() not in ("graph", "node", "edge"):  # these set defaults
            names += _add_end(draft, statement["name"])
    return list(dict.fromkeys(names))


def _add_end(draft: Draft, end: str | Mapping[str, Any]) -> list[str]:
    if not isinstance(end, str):
        return _add_graph(draft, end)
    name = _BEFORE_PORT.findall(end)[0]
    if name.startswith(('"', "<")):
        name = name[1:-1].replace('\\"', '"').replace("\\\n", "")
    draft.add(name)
    return [name]
