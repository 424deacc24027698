"""Lists and dictionaries, as in Python or JSON. They are parsed, and never run."""

import ast
import json
import re
import warnings
from typing import Any

from nqueens_gui.problems.graphs.forms import matrix
from nqueens_gui.problems.graphs.forms.geojson import is_map, read_map
from nqueens_gui.problems.graphs.forms.result import GraphForm, GraphRead, excerpt, finished
from nqueens_gui.problems.graphs.graph import Draft
from nqueens_gui.text.errors import InputError
from nqueens_gui.text.values import shown

LARGEST_PYTHON = 2  # megabytes; its parser takes a hundred times that in memory

# Up to the first bracket: comments, at most three lines of title, and a `name =` or `name = array(`.
_COMMENTS = r"(?:\s*+(?:#|//).*+)*+\s*+"
_START = re.compile(
    rf"{_COMMENTS}(?:[^\n]*+{_COMMENTS}){{0,3}}?"
    r"(?:\w[\w .:,\[\]]{0,80}= *+\\?\s*+)?(?:[\w.]{0,20}(?:array|Graph)\()?(?=[\[({])"
)
_SPACED_NUMBERS = re.compile(r"(?<=[\d.\]])(?=\s+[\d\[])")
_ONLY_NUMBERS = re.compile(r"[\d\s.\[\]]+")
_EDGE_KEYS, _VERTEX_KEYS = ("edges", "links"), ("vertices", "nodes")


def read_literal(text: str) -> GraphRead | None:
    start = _START.match(text)
    if not start:
        return None
    try:
        data = _parsed(
            text[start.end() :], lines_above=start[0].count("\n"), is_called=start[0].endswith("(")
        )
        if isinstance(data, dict):
            return read_map(data) if is_map(data) else _from_dictionary(data)
        return _from_list(data)
    except (RecursionError, MemoryError) as error:
        raise InputError("The brackets are nested too deeply.") from error


def _parsed(text: str, lines_above: int, *, is_called: bool) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_merged)
    except ValueError as error:
        is_json = '"coordinates"' in text
        if is_json and isinstance(error, json.JSONDecodeError):
            raise _malformed(lines_above + error.lineno) from error
    if len(text) > LARGEST_PYTHON * 2**20:
        raise InputError(
            "This is not valid JSON, and Python data may be up to {most} MB.", most=LARGEST_PYTHON
        )
    if _ONLY_NUMBERS.fullmatch(text.strip()):  # as NumPy prints it
        text = _SPACED_NUMBERS.sub(",", text)
    try:
        with warnings.catch_warnings(action="ignore"):
            statements = ast.parse("\n" * lines_above + "array(" * is_called + text).body
    except (SyntaxError, ValueError) as error:
        raise _malformed(getattr(error, "lineno", None) or lines_above + 1) from error
    values = []
    for statement in statements:
        if not isinstance(statement, ast.Expr):
            raise _not_data(statement)
        value = statement.value
        if is_called and isinstance(value, ast.Call) and value.args:
            value = value.args[0]
        # A line that ends in a comma is a tuple of one.
        values.append(
            _value(value.elts[0] if isinstance(value, ast.Tuple) and len(value.elts) == 1 else value)
        )
    return values[0] if len(values) == 1 else values


def _merged(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A vertex that is listed twice keeps all its neighbours."""
    merged: dict[str, Any] = {}
    for key, value in pairs:
        earlier = merged.get(key)
        if isinstance(earlier, list | tuple) and isinstance(value, list | tuple):
            value = [*earlier, *value]
        merged[key] = earlier | value if isinstance(earlier, dict) and isinstance(value, dict) else value
    return merged


def _value(node: ast.expr) -> Any:
    """Unlike `ast.literal_eval`, it keeps a set's order, and takes a bare word for a name."""
    match node:
        case ast.Constant(value):
            return value
        case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as number)):
            return -number
        case ast.Name(name):
            return name
        case ast.List(items) | ast.Set(items):
            return [_value(item) for item in items]
        case ast.Tuple(items):
            return tuple(_value(item) for item in items)
        case ast.Dict(keys, values) if all(keys):
            return _merged([(_name(_value(k)), _value(v)) for k, v in zip(keys, values, strict=True) if k])
        case ast.Call(ast.Name("set" | "frozenset" | "list"), [] | [_] as arguments, []):
            return _value(arguments[0]) if arguments else []
    raise _not_data(node)


def _from_list(items: Any) -> GraphRead:
    if not isinstance(items, list | tuple):
        raise _not_a_pair(items)
    if all(isinstance(row, list | tuple) and all(isinstance(x, int | float) for x in row) for row in items):
        rows = [[str(entry) for entry in row] for row in items[:1000]]
        is_pairs = all(isinstance(row, tuple) and len(row) == 2 for row in items)
        if not is_pairs and (matrix.is_matrix(rows) or rows in ([["0"]], [["1"]])):
            return matrix.from_rows(rows)
    draft = Draft()
    is_one_pair = isinstance(items, tuple) and all(isinstance(item, str | int) for item in items)
    _join_all(draft, [items] if is_one_pair else items)
    return finished(draft, GraphForm.EDGES)


def _join_all(draft: Draft, pairs: Any) -> None:
    for pair in pairs:
        match pair:
            case (
                [one, other]
                | [one, other, int() | float() | dict()]
                | {"source": one, "target": other}
                | {"from": one, "to": other}
            ):
                draft.join(_name(one), _name(other))
            case _:
                raise _not_a_pair(pair)


def _from_dictionary(data: dict[str, Any]) -> GraphRead:
    keyed = {key.lower(): value for key, value in data.items()}
    pairs = next((keyed[key] for key in _EDGE_KEYS if isinstance(keyed.get(key), list)), None)
    vertices: list[Any] = next((keyed[key] for key in _VERTEX_KEYS if isinstance(keyed.get(key), list)), [])
    if pairs is not None and all(isinstance(pair, list | tuple | dict) for pair in pairs):
        return _from_vertices_and_edges(vertices, pairs, keyed.get("positions"))
    if len(data) == 1:
        (inner,) = data.values()
        if isinstance(inner, dict) and any(isinstance(each, list) for each in inner.values()):
            return _from_dictionary(inner)  # as in {"graph": {…}}
    draft = Draft()
    for name, others in data.items():
        draft.add(name)
        if others is not None and not isinstance(others, list | tuple | dict):
            raise InputError(
                "The neighbours of {name} must be a list, not {text}.",
                name=excerpt(name),
                text=_shown(others),
            )
        for other in others or ():
            match other:
                case [neighbour, int() | float()] | neighbour:
                    draft.join(name, _name(neighbour))
    return finished(draft, GraphForm.NEIGHBOURS)


def _from_vertices_and_edges(vertices: list[Any], pairs: list[Any], positions: Any) -> GraphRead:
    draft = Draft()
    for vertex in vertices:
        draft.add(_name(vertex.get("id", vertex.get("name", vertex)) if isinstance(vertex, dict) else vertex))
    names = list(draft.names)
    for pair in pairs:
        # D3 gives an edge's ends by their places in the list of vertices.
        if isinstance(pair, dict) and not any(map(str.isdecimal, names)):
            for end in ("source", "target"):
                if isinstance(pair.get(end), int) and 0 <= pair[end] < len(names):
                    pair[end] = names[pair[end]]
    _join_all(draft, pairs)
    points = []
    for point in positions if isinstance(positions, list) else ():
        match point:
            case [int() | float() as x, int() | float() as y] if abs(x) < 100 and abs(y) < 100:
                points.append((float(x), float(y)))
    return finished(draft, GraphForm.EDGES, positions=points if len(points) == len(draft.names) else None)


def _name(value: Any) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise InputError("{text} cannot be the name of a vertex.", text=_shown(value))
    return value if isinstance(value, str) else shown(value)


def _shown(value: Any) -> str:
    text = shown(value)
    return text if len(text) <= 40 else text[:39] + "…"


def _not_a_pair(value: Any) -> InputError:
    return InputError("{text} is not a pair of vertices.", text=_shown(value))


def _malformed(line: int) -> InputError:
    return InputError(
        "This is not valid JSON or Python data: look at the brackets, quotes and commas near line {line}.",
        line=line,
    )


def _not_data(node: ast.expr | ast.stmt) -> InputError:
    return InputError(
        "Line {line} has code, which is never run. Give the graph's list or dictionary alone.",
        line=node.lineno,
    )
