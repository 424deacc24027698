"""Edges, one a line or all on one line, and the lines `a: b c` that list neighbours."""

import re
from collections.abc import Iterator
from itertools import islice, permutations

from nqueens_gui.problems.graphs.forms.header import EdgeLine, size_header
from nqueens_gui.problems.graphs.forms.result import GraphForm, GraphRead, excerpt, finished
from nqueens_gui.problems.graphs.graph import MOST_VERTICES, Draft
from nqueens_gui.text.errors import InputError
from nqueens_gui.text.translation import tr

_QUOTED_OR_COMMENT = re.compile(
    r"""(?<!\w)(?:"((?:[^"\n]|"")*+)"|'([^'\n]{0,200})'(?!\w)|[“„]([^“”„\n]*)[”“])|#.*|^[ \t]*+(?:%|//).*""",
    re.MULTILINE,
)
_MASK = re.compile("\0([0-9]+)\0")
_LINE = re.compile(r"^.*$", re.MULTILINE)
_NUMBER = r"[-+−]?(?:\d[\d,.' ]*+|\.\d+)(?:[eE][-+]?\d+)?%?"
_WEIGHT = re.compile(rf"{_NUMBER}|inf|nan|n/?a|null|none|", re.IGNORECASE)
_NAME_AND_WEIGHT = re.compile(rf"([^\s:]+)[\s:]+{_NUMBER}")
_WITH_DECIMAL_COMMA = re.compile(r"[^\s,]+ [^\s,]+ -?\d+,\d+")
_NAME_IN_FRONT = re.compile(r"\w+ *= *")
_NEIGHBOURS = re.compile(r"([^:,;\t]+):(?!\S*:)([^:]*)")
_HEADINGS = re.compile(
    r"(source|src|from|start|origin|źródło|od|z|источник|от|из)([ _.]?\w+)?\n"
    r"(target|dst|dest|destination|to|end|cel|do|цель|до|в)(?(2)[ _.]?\w+)"
    r"|(node|vertex|id|name|city|country|state|region)[ _.]?[1a]\n\4[ _.]?[2b]",
    re.IGNORECASE,
)

# From the strongest to the weakest. A name may hold a weaker one, as in `New York, Wilkes-Barre`.
_TAB, _SEMICOLON, _COMMA, _SPACES = map(re.compile, (r"\t+", ";", ",", r"\s+"))
_LINK, _SPACED_DASH, _DASH = map(re.compile, ("<?--?>|--|[→↔—]", r"\s[-–]\s", "[-–]"))
_SEPARATORS = (_TAB, _SEMICOLON, _COMMA, _LINK, _SPACED_DASH, _SPACES, _DASH)
_DASHES = (_LINK, _SPACED_DASH, _DASH)
_ANY_DASH = re.compile(f"{_LINK.pattern}|{_DASH.pattern}")
_LINES_SAMPLED, _MOST_COLUMNS = 1000, 30


class _Text:
    """Without comments, and with each quoted name masked, so that nothing inside it separates."""

    def __init__(self, text: str) -> None:
        self._quoted: list[str] = []
        self.masked = _QUOTED_OR_COMMENT.sub(self._mask, text)

    def _mask(self, found: re.Match[str]) -> str:
        if found.lastindex is None:
            return ""
        self._quoted.append(found[found.lastindex].replace('""', '"'))
        return f"\0{len(self._quoted) - 1}\0"

    def plain(self, field: str) -> str:
        return _MASK.sub(lambda mask: self._quoted[int(mask[1])], field) if "\0" in field else field

    def lines(self) -> Iterator[tuple[int, str]]:
        is_first = True
        for number, found in enumerate(_LINE.finditer(self.masked), 1):
            line = found[0]
            if line.endswith("}"):  # networkx writes an edge's attributes so
                line = line.partition(" {")[0]
            line = line.strip().strip(",;\t ")
            if is_first and line:
                is_first = False
                if prefix := _NAME_IN_FRONT.match(line):
                    # As in `colours = 4`, a number alone is a setting and no vertex.
                    line = "" if line[prefix.end() :].isdecimal() else line[prefix.end() :]
            if line:
                yield number, line


def read_edges(written: str) -> GraphRead:
    text = _Text(written)
    if table := _read_table(text):
        return table
    sample = [line for _, line in islice(text.lines(), _LINES_SAMPLED)]
    if len(sample) == 1 and len(items := _items(sample[0])) > 1 and all(map(_ANY_DASH.search, items)):
        return read_inline(written)
    if sum(bool(_NEIGHBOURS.fullmatch(line)) for line in sample) > len(sample) / 2:
        return _read_neighbours(text)
    separators = [each for each in _SEPARATORS if any(map(each.search, sample))] or [_SPACES]
    if _COMMA in separators and all(_WITH_DECIMAL_COMMA.fullmatch(line) for line in sample if "," in line):
        separators = [_SPACES, _COMMA]
    faults = []
    for separator in separators:
        try:
            rows, is_headed = _rows(text, separator)
        except InputError as fault:
            faults.append(fault)
        else:
            return _graph(rows, may_have_size=not is_headed and separator not in _DASHES)
    raise faults[0]


def read_inline(written: str) -> GraphRead:
    """As in `a-b,b-c,d`."""
    text, draft = _Text(written), Draft()
    for item in _items(" ".join(line for _, line in text.lines())):
        ends = [end.strip() for end in (_LINK if _LINK.search(item) else _DASH).split(item)]
        if len(ends) > 2 or not all(ends):
            raise InputError(
                "{text} is not an edge such as a-b. Put a name that has a dash in quotes.",
                text=excerpt(text.plain(item)),
            )
        if len(ends) == 2:
            draft.join(*map(text.plain, ends))
        else:
            draft.add(text.plain(item))
    return finished(draft, GraphForm.EDGES)


def _items(line: str) -> list[str]:
    items = re.split("[,;]", line)
    if len(items) == 1 and all(_ANY_DASH.search(word[1:-1]) for word in line.split()):
        items = line.split()
    return [item.strip() for item in items if item.strip()]


def _read_table(text: _Text) -> GraphRead | None:
    """Under headings the two ends may be in any columns, as after the row numbers that pandas writes."""
    found = (line[0] for line in _LINE.finditer(text.masked))
    lines = ((number, line) for number, line in enumerate(found, 1) if line.strip(",;\t "))
    _, top = next(lines, (0, ""))
    separator = next((each for each in "\t;," if each in top), ",")
    headings = [text.plain(field.strip()) for field in top.split(separator)[:_MOST_COLUMNS]]
    pairs = permutations(range(len(headings)), 2)
    columns = next((pair for pair in pairs if _are_headings([headings[each] for each in pair])), None)
    if columns is None or len(headings) == 2:
        return None
    draft = Draft()
    for number, line in lines:
        fields = [*line.split(separator), *[""] * len(headings)]
        one, other = (text.plain(fields[column].strip()) for column in columns)
        if line.count('"') % 2:
            raise _open_quote(number)
        if not one or separator not in line:
            raise _not_an_edge(number, text.plain(line))
        draft.add(one)
        if other:
            draft.join(one, other)
    return finished(draft, GraphForm.EDGES)


def _read_neighbours(text: _Text) -> GraphRead:
    draft = Draft()
    has_commas = bool(re.search("[,;]", text.masked))
    for index, (number, line) in enumerate(text.lines()):
        if found := _NEIGHBOURS.fullmatch(line):
            draft.add(text.plain(found[1]))
            for other in filter(str.strip, re.split("[,;]" if has_commas else r"\s", found[2])):
                draft.join(text.plain(found[1]), text.plain(other))
        elif index:
            raise _not_an_edge(number, text.plain(line))
    return finished(draft, GraphForm.NEIGHBOURS)


def _rows(text: _Text, separator: re.Pattern[str]) -> tuple[list[EdgeLine], bool]:
    """The names on each line, and whether there were headings. It stops once there are too many names."""
    stronger = [each for each in _SEPARATORS[: _SEPARATORS.index(separator)] if each is not _TAB]
    rows: list[EdgeLine] = []
    alone: list[tuple[int, str]] = []
    names: set[str] = set()
    is_headed = False
    for number, line in text.lines():
        masked = [field.strip() for field in separator.split(line)]
        fields = [text.plain(field) for field in masked]
        if separator not in _DASHES and not (rows or is_headed) and _are_headings(fields):
            is_headed = True
            continue
        if not is_headed and (len(fields) > 3 or not all(map(_WEIGHT.fullmatch, fields[2:]))):
            raise _not_an_edge(number, text.plain(line))
        if not all(fields[:2]):
            raise _not_an_edge(number, text.plain(line))
        for name, plain in zip(masked[:2], fields, strict=False):
            if plain not in names and any(each.search(name) for each in stronger):
                raise _mixed(number, text.plain(line))
            if name.startswith('"') and name.count('"') == 1:
                raise _open_quote(number)
            if separator is _DASH and " " in name:
                raise _mixed(number, text.plain(line))
        if len(fields) == 1:
            alone.append((number, line))
        rows.append(EdgeLine(number, fields[:2]))
        names.update(fields[:2])
        if len(names) > 2 * MOST_VERTICES and separator not in _DASHES:
            break
    joined = {name for row in rows if len(row.fields) == 2 for name in row.fields}
    for number, line in alone:
        if text.plain(line) not in joined and _looks_like_an_edge(text, line, joined):
            raise _mixed(number, text.plain(line))
    return (_without_weights(rows) if separator in _DASHES else rows), is_headed


def _are_headings(fields: list[str]) -> bool:
    # One letter is more likely a vertex, unless the other heading is a word.
    return bool(_HEADINGS.fullmatch("\n".join(fields[:2]))) and len("".join(fields[:2])) > 2


def _looks_like_an_edge(text: _Text, line: str, joined: set[str]) -> bool:
    for separator in _SEPARATORS:
        ends = [text.plain(end.strip()) for end in separator.split(line)]
        if len(ends) > 1 and all(ends):
            return ends[0] in joined or all(end in joined or len(end) == 1 or end.isdecimal() for end in ends)
    return False


def _without_weights(rows: list[EdgeLine]) -> list[EdgeLine]:
    """In `a -- b 5` the number is a weight; in `room 1 -- room 2` it is not."""
    edges = [row.fields for row in rows if len(row.fields) == 2]
    if all(" " not in one and _NAME_AND_WEIGHT.fullmatch(other) for one, other in edges):
        for edge in edges:
            edge[1] = _NAME_AND_WEIGHT.sub(r"\1", edge[1])
    return rows


def _graph(rows: list[EdgeLine], *, may_have_size: bool) -> GraphRead:
    draft, remarks = Draft(), []
    if may_have_size and (header := size_header(rows)):
        if header.is_true():
            return header.graph()
        if header.is_nearly_true():
            remark = tr(
                "Line {line} was read as part of the graph: as a header, it does not fit the edges below.",
                line=rows[0].line,
            )
            remarks.append(remark)
    if _are_lists(rows):
        for _, (name, *others) in rows:
            draft.add(name)
            for other in filter(str.strip, "".join(others).split(",")):
                draft.join(name, other)
        return finished(draft, GraphForm.NEIGHBOURS)
    for _, fields in rows:
        if len(fields) == 2:
            draft.join(*fields)
        else:
            draft.add(fields[0])
    if len(rows) > 2 and _may_be_title(rows[0].fields, {name for row in rows[1:] for name in row.fields}):
        remark = tr(
            "Line {line} was read as part of the graph. If it is a title, put # before it.", line=rows[0].line
        )
        remarks.append(remark)
    return finished(draft, GraphForm.EDGES, *remarks)


def _are_lists(rows: list[EdgeLine]) -> bool:
    """In `a; b, c` the second field lists neighbours if those begin lines, and no first name has a comma."""
    firsts = {row.fields[0] for row in rows}
    lists = ({name.strip() for name in row.fields[1].split(",")} for row in rows if len(row.fields) == 2)
    return not any("," in name for name in firsts) and any(
        len(names) > 1 and names <= firsts for names in lists
    )


def _may_be_title(fields: list[str], others: set[str]) -> bool:
    return others.isdisjoint(fields) and len(" ".join(fields)) > 2 * max(map(len, others)) + 1


def _not_an_edge(line: int, text: str) -> InputError:
    return InputError(
        "Line {line} has {text}, which is not two names and perhaps a weight. "
        "Put a name with spaces in quotes, and # before a title.",
        line=line,
        text=excerpt(text),
    )


def _mixed(line: int, text: str) -> InputError:
    return InputError(
        "Line {line} has {text}, which is not split as the other lines are. "
        "Use one separator throughout, or put the name in quotes.",
        line=line,
        text=excerpt(text),
    )


def _open_quote(line: int) -> InputError:
    return InputError("Line {line} has a quote that is not closed on that line.", line=line)
