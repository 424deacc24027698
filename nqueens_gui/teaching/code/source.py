"""The text that the Code panel shows, its lit line, and its words sorted for colouring."""

import keyword
import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cache, lru_cache
from itertools import groupby
from typing import Any

from nqueens_gui.search.progress import Progress
from nqueens_gui.search.snapshot import Snapshot
from nqueens_gui.search.tree import SearchTree
from nqueens_gui.teaching.code.lines import present_line
from nqueens_gui.teaching.code.listings import listing_of


class WordKind(Enum):
    PLAIN = auto()
    KEYWORD = auto()
    DEFINED = auto()  # the name after `def` or `class`
    LITERAL = auto()
    COMMENT = auto()


Words = Sequence[tuple[str, WordKind]]  # of one line


def source_of(tree: SearchTree) -> Sequence[str]:
    if listing := listing_of(tree):
        return listing.lines
    return _lines_in(tree.source)


def lit_line(snapshot: Snapshot) -> int | None:
    """Its index in `source_of`."""
    tree = snapshot.tree
    if (listing := listing_of(tree)) and (line := present_line(snapshot)):
        return listing.roles.index(line.role)
    flaw = tree.flaw_at(snapshot.step)
    number = (flaw and flaw.line) or tree.line_at(snapshot.step) or 0
    return number - 1 if 0 < number <= len(source_of(tree)) else None


@cache
def words_of_listing(line: str) -> Words:
    """Our own code is too simple to keep the first screen waiting for Pygments."""
    code, sign, comment = line.partition("#")
    parts = re.split(rf"\b({'|'.join(keyword.kwlist)}|solve)\b", code)
    kinds = dict.fromkeys(keyword.kwlist, WordKind.KEYWORD) | {"solve": WordKind.DEFINED}
    if parts[1:2] == ["def"] and (name := re.match(r" \w+", parts[2])):
        parts[2:3], kinds[name[0]] = [name[0], parts[2][name.end() :]], WordKind.DEFINED
    return [(part, kinds.get(part, WordKind.PLAIN)) for part in parts] + [(sign + comment, WordKind.COMMENT)]


def lex(lines: Sequence[str], progress: Progress) -> list[Words]:
    """Too slow for the GUI thread."""
    from pygments.lexers.python import PythonLexer
    from pygments.token import Comment, Keyword, Literal, Name, Operator, is_token_subtype

    kinds = (
        (Comment, WordKind.COMMENT),
        (Keyword, WordKind.KEYWORD),
        (Operator.Word, WordKind.KEYWORD),
        (Name.Function, WordKind.DEFINED),
        (Name.Class, WordKind.DEFINED),
        (Literal, WordKind.LITERAL),
    )

    @cache
    def kind_of(token: Any) -> WordKind:
        return next((kind for parent, kind in kinds if is_token_subtype(token, parent)), WordKind.PLAIN)

    def watched() -> Iterator[tuple[str, WordKind]]:
        for _, token, text in PythonLexer().get_tokens_unprocessed("\n".join(lines) + "\n"):
            progress.check()
            yield text, kind_of(token)

    lexed: list[list[tuple[str, WordKind]]] = [[]]
    for kind, run in groupby(watched(), lambda word: word[1]):
        for index, part in enumerate("".join(text for text, _ in run).split("\n")):
            if index:
                lexed.append([])
            if part:
                lexed[-1].append((part, kind))
    return [*lexed[: len(lines)]]


@lru_cache(maxsize=2)
def _lines_in(source: str) -> list[str]:
    """As Python numbers them: `splitlines` would also break at a form feed."""
    text = source.replace("\r\n", "\n").replace("\r", "\n").expandtabs(4).removesuffix("\n")
    return text.split("\n") if text else []
