"""The parts of an exported program that are the same for every problem."""

import json
import re
import textwrap
from collections.abc import Iterable

_WIDTH = 88

# A program gets those that it calls, unless its problem has its own.
SEARCH_HELPERS = '''\
def unused_values(k):
    return [value for value in values(k) if value not in chosen.values()]


def safe_values(k):
    return [value for value in values(k) if not conflict(k, value)]


def open_variables():
    return [k for k in range(1, N + 1) if k not in chosen]


def tightest():
    """The open variable with the fewest safe values; the first on a tie."""
    return min(open_variables(), key=lambda k: len(safe_values(k)))


def dead_end(k, value):
    """Would this choice leave some open variable with no safe value?"""
    place(k, value)
    is_dead = not all(safe_values(other) for other in open_variables())
    lift()
    return is_dead


def no_solution(k, value):
    """Make every choice again, with this one last, and test each on the way."""
    candidate = [*chosen.items(), (k, value)]
    chosen.clear()
    is_wrong = False
    for choice in candidate:
        is_wrong = is_wrong or conflict(*choice)
        place(*choice)
    lift()
    return is_wrong


def place(k, value):
    chosen[k] = value


def lift():
    chosen.popitem()  # the newest choice


def report(k, value):
    """Make the last choice, which completes a solution."""
    place(k, value)
    show()'''


def functions_in(*texts: str) -> dict[str, str]:
    """By name. Of two with one name, the first counts."""
    found: dict[str, str] = {}
    for text in filter(None, texts):
        for function in text.strip().split("\n\n\n"):
            found.setdefault(calls_in(function)[0], function)
    return found


def calls_in(code: str) -> list[str]:
    return re.findall(r"(\w+)\(", code)


def called_from(code: str, functions: dict[str, str]) -> dict[str, str]:
    """Those that it calls, itself or through others. They keep their order."""
    needed, waiting = set(), calls_in(code)
    while waiting:
        name = waiting.pop()
        if name in functions and name not in needed:
            needed.add(name)
            waiting += calls_in(functions[name])
    return {name: text for name, text in functions.items() if name in needed}


def literal(text: str) -> str:
    """Whatever a user's name holds, it stays a string."""
    return json.dumps(text, ensure_ascii=False) if text.isprintable() else ascii(text)


def assignment(name: str, items: Iterable[str], brackets: str = "[]") -> str:
    """On one line, or on as many as it takes. No item is broken."""
    items = list(items)
    if len(line := f"{name} = {brackets[0]}{', '.join(items)}{brackets[1]}") <= _WIDTH:
        return line
    rows = ["   "]
    for item in items:
        if len(rows[-1]) + len(item) + 2 > _WIDTH and rows[-1].strip():
            rows.append("   ")
        rows[-1] += f" {item},"
    return "\n".join([f"{name} = {brackets[0]}", *rows, brackets[1]])


def docstring(*paragraphs: str) -> str:
    return '"""' + "\n\n".join(textwrap.fill(each, _WIDTH) for each in paragraphs if each) + '\n"""'
