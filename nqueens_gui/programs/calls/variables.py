"""The variables at a call or a return, as values with their parts, so that they can be drawn."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nqueens_gui.programs.calls.history import AtMark
from nqueens_gui.programs.calls.recording import CallRecording
from nqueens_gui.programs.calls.store import ABSENT, ValueKind, attributes
from nqueens_gui.programs.calls.texts import in_order, scalar_text, text_of

MOST_ITEMS = 80  # of one container; of a longer one, the first and the last half as many
_MOST_PARTS = 4_500  # of one variable
_MOST_AT_ONCE = 8_000  # of them all
_LEVELS = 3  # below these, a container is only its text
_ITEM_WIDTH = 40

PartPlace = tuple[int, ...]  # of a part: an index into `items` for each level down; () is the whole


class SeenValue(NamedTuple):
    kind: ValueKind
    text: str  # the whole in one short line
    length: int = 0  # how many items it has, which may be more than `items` holds
    items: tuple["SeenValue", ...] = ()
    keys: tuple[str, ...] = ()  # each item's index, key or attribute; none for a set


class Variable(NamedTuple):
    name: str
    value: SeenValue
    is_argument: bool
    is_written: bool  # it changes while this function runs, in some call
    # The parts that its latest change set or added. Where it only took items away, their container.
    latest: tuple[PartPlace, ...]
    changed_at: int  # the first moment that shows that change, or 0


class _Builder:
    def __init__(self, recording: CallRecording, mark: int, most: int) -> None:
        self.contents = AtMark(recording, mark)
        self.left = most

    def value(self, code: int, levels: int = _LEVELS) -> SeenValue:
        contents, store = self.contents, self.contents.store
        self.left -= 1 if code >= 0 else 10  # a container's text costs about as much as ten items
        if code >= 0:
            return SeenValue(ValueKind.SCALAR, scalar_text(store.scalars[code]))
        (kind, _, columns), slots = store.type(code), contents.slots(code)
        text = text_of(contents, code) if levels == _LEVELS else text_of(contents, code, _ITEM_WIDTH)
        width = columns or (2 if kind in (ValueKind.DICT, ValueKind.OBJECT) else 1)
        length = len(slots) // width
        if kind is ValueKind.OBJECT and length and store.scalars[slots[-2]] == "__class__":
            length -= 1
        if not levels or self.left <= 0:
            return SeenValue(kind, text, length)
        shown = _shown(length)
        keys = [str(at) for at in shown]
        if columns:
            items = [self._row(slots[at * columns : (at + 1) * columns]) for at in shown]
        elif width == 2:
            keys = [text_of(contents, slots[2 * at], _ITEM_WIDTH) for at in shown]
            keys = [key.strip("'") for key in keys] if kind is ValueKind.OBJECT else keys
            items = [self.value(slots[2 * at + 1], levels - 1) for at in shown]
        else:
            if kind is ValueKind.SET:
                slots, keys = in_order(store, slots), []
            items = [self.value(slots[at], levels - 1) for at in shown]
        return SeenValue(kind, text, length, tuple(items), tuple(keys))

    def _row(self, codes: Sequence[int]) -> SeenValue:
        shown = _shown(len(codes))
        items = tuple(self.value(codes[at]) for at in shown)
        text = f"[{', '.join(item.text for item in items)}]"
        text = text if len(text) <= _ITEM_WIDTH else f"{text[: _ITEM_WIDTH - 1]}…"
        return SeenValue(ValueKind.LIST, text, len(codes), items, tuple(map(str, shown)))


def _shown(length: int) -> Sequence[int]:
    half = MOST_ITEMS // 2
    return range(length) if length <= MOST_ITEMS else [*range(half), *range(length - half, length)]


def _named(recording: CallRecording, moment: int) -> dict[str, int]:
    """At a return, a parameter still stands for what the call was given."""
    if not moment:
        return {}
    call = abs(recording.event[moment])
    function = recording.functions[recording.function[call]]
    given, outer = len(function.parameters), len(function.outer_names)
    entry = recording.offset[recording.called[call]]
    rest = recording.offset[moment] + (given if recording.event[moment] > 0 else 1)
    codes = recording.seen[entry : entry + given] + recording.seen[rest : rest + outer]
    contents = AtMark(recording, recording.mark[moment])
    named: dict[str, int] = {}
    for name, code in zip(function.parameters + function.outer_names, codes, strict=True):
        is_object = code < 0 and recording.store.type(code).kind is ValueKind.OBJECT
        if is_object and function.is_reached_through(name):
            named |= dict(attributes(contents, name, code))
        elif code != ABSENT:
            named[name] = code
    return named


def variables_at(recording: CallRecording, moment: int) -> list[Variable]:
    named = _named(recording, moment)
    if not named:
        return []
    call = abs(recording.event[moment])
    function = recording.functions[recording.function[call]]
    just_before, in_parent = (
        _named(recording, moment - 1),
        _named(recording, recording.called[recording.parent[call]]),
    )
    variables, left = [], _MOST_AT_ONCE
    for name, code in named.items():
        most = max(min(left, _MOST_PARTS), MOST_ITEMS)
        builder = _Builder(recording, recording.mark[moment], most)
        value, is_argument = builder.value(code), name in function.parameters
        left -= most - builder.left
        # It is compared with its value before its last write, or else with the value that it replaced.
        old, since = code, bisect_right(recording.mark, builder.contents.last_write)
        then = since - 1
        if is_argument and in_parent.get(name, code) != code and since <= recording.called[call]:
            old, since = in_parent[name], recording.called[call]
            then = since
        elif not is_argument and just_before.get(name, code) != code:
            old, since, then = just_before[name], moment, moment - 1
        latest: tuple[PartPlace, ...] = ()
        if since:
            latest = tuple(
                _differences(_Builder(recording, recording.mark[then], most).value(old), value, ())
            )
        variables.append(
            Variable(name, value, is_argument, name in function.written, latest, since if latest else 0)
        )
    return variables


def _differences(old: SeenValue, new: SeenValue, place: PartPlace) -> Iterator[PartPlace]:
    if old == new:
        return
    found: list[PartPlace] = []
    if old.kind is new.kind is ValueKind.SET:
        if len(old.items) == old.length:
            found = [(*place, at) for at, item in enumerate(new.items) if item not in old.items]
    elif old.kind is new.kind:
        before = dict(zip(old.keys, old.items, strict=True))
        # Of a long container, an item that was left out before need not be new.
        first_new = 0 if len(old.items) == old.length else len(new.items) - (new.length - old.length)
        for at, (key, item) in enumerate(zip(new.keys, new.items, strict=True)):
            if key in before:
                found += _differences(before[key], item, (*place, at))
            elif at >= first_new:
                found.append((*place, at))
    yield from found or [place]
