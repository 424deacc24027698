"""After the run: which containers each call left changed, and which variables never differ.

Comparing whole containers at every return would take too long. So each has a *digest*, a number that
depends on its contents alone, and is renewed only in the slots that were written. Two different contents
have the same digest about once in 10¹⁸.
"""

import random
from collections import defaultdict
from collections.abc import Sequence

from nqueens_gui.programs.calls.recording import CallRecording
from nqueens_gui.programs.calls.store import ABSENT, Numbers, Replay, Store, ValueKind, attributes, numbers

_PRIME = 2**61 - 1
_LIST, _TUPLE, _SET, _DICT, _OBJECT = (ValueKind[name] for name in ("LIST", "TUPLE", "SET", "DICT", "OBJECT"))


class _Salts(dict[object, int]):
    """A random number for each key. Values that Python calls equal, such as 0 and False, share one."""

    def __init__(self, seed: int) -> None:
        self._bits = random.Random(seed).getrandbits

    def __missing__(self, key: object) -> int:
        salt = self[key] = self._bits(60)
        return salt


class _Summary:
    __slots__ = ("digest", "holders", "is_open", "kind", "stale", "terms")

    def __init__(self, kind: ValueKind, digest: int, length: int) -> None:
        self.kind = kind
        self.digest = digest  # of all the terms together
        self.terms: dict[int, int] = {}  # one for each item, by its first slot
        self.stale = set(range(length))
        self.holders: list[tuple[_Summary, int]] = []  # whose terms rest on this digest, and in which slot
        self.is_open = False


class Digests(Replay):
    def __init__(self, store: Store, written: set[int]) -> None:
        super().__init__(store)
        self.ever_written = written
        self.touched: set[_Summary] = set()
        self.summaries: dict[int, _Summary] = {}
        self._values, self._slots, self._identities = _Salts(1), _Salts(2), _Salts(3)
        self._in_cycle: set[int] = set()

    def advance(self, log: Numbers) -> None:
        codes, slots = log[::3], log[1::3]
        self.apply(zip(codes, slots, log[2::3], strict=True))
        for code, slot in zip(codes, slots, strict=True):
            if summary := self.summaries.get(code):
                summary.stale.add(slot)
                self.touched.add(summary)
                if summary.holders:
                    self._spoil_holders(summary)

    def _spoil_holders(self, first: _Summary) -> None:
        for summary in (pending := [first]):
            holders, summary.holders = summary.holders, []
            for holder, slot in holders:
                holder.stale.add(slot)
                self.touched.add(holder)
                pending.append(holder)

    def is_fixed(self, code: int) -> bool:
        """Whether it is the same all through the run, as far as a glance can tell."""
        return code >= 0 or (code not in self.ever_written and min(self.slots(code), default=0) >= 0)

    def of(self, code: int) -> int:
        if code >= 0:
            return self._values[self.store.scalars[code]]
        summary = self.summaries.get(code)
        if summary is None:
            kind = self.store.type(code).kind
            first = self._identities[code if kind is _OBJECT else kind]
            if kind is not _OBJECT and self.is_fixed(code):
                return first ^ self._of_scalars(kind, self.slots(code))
            summary = self.summaries[code] = _Summary(kind, first, len(self.slots(code)))
        if summary.stale:
            self._renew(summary, self.slots(code))
        return summary.digest

    def _of_scalars(self, kind: ValueKind, slots: Sequence[int]) -> int:
        digest, values, scalars, salts = 0, self._values, self.store.scalars, self._slots
        if kind is _DICT:
            for key, value in zip(slots[::2], slots[1::2], strict=True):
                digest ^= (values[scalars[key]] + 1) * values[scalars[value]] % _PRIME
        else:
            for slot, code in enumerate(slots):
                digest ^= values[scalars[code]] * salts[-1 if kind is _SET else slot] % _PRIME
        return digest

    def _renew(self, summary: _Summary, slots: Sequence[int]) -> None:
        kind, terms, stale = summary.kind, summary.terms, summary.stale
        summary.is_open, summary.stale = True, set()
        is_paired = kind is _DICT or kind is _OBJECT
        for slot in {slot & ~1 for slot in stale} if is_paired else stale:
            term = 0
            if slot < len(slots):
                code = slots[slot]
                term = (
                    self._values[self.store.scalars[code]] if code >= 0 else self._item(summary, slot, code)
                )
                if is_paired:
                    term = (term + 1) * self._item(summary, slot, slots[slot + 1]) % _PRIME
                else:
                    term = term * self._slots[-1 if kind is _SET else slot] % _PRIME
            summary.digest ^= terms.get(slot, 0) ^ term
            terms[slot] = term
        summary.is_open = False

    def _item(self, holder: _Summary, slot: int, code: int) -> int:
        """An object may link to all the others, so what it holds counts by identity. So does a cycle."""
        if (
            code < 0
            and (summary := self.summaries.get(code))
            and summary.is_open
            and holder.kind is not _OBJECT
        ):
            self._in_cycle.add(code)
        if code < 0 and (holder.kind is _OBJECT or code in self._in_cycle):
            return self._identities[code] if self.store.type(code).kind is not _TUPLE else self._flat(code)
        digest = self.of(code)
        if summary := self.summaries.get(code):
            summary.holders.append((holder, slot))
        return digest

    def _flat(self, code: int) -> int:
        return self.of(code) if self.is_fixed(code) else self._identities[code]


class _Finder:
    def __init__(self, recording: CallRecording, log: Numbers) -> None:
        self._recording, self._log = recording, log
        self._digests = Digests(recording.store, set(log[::3]))
        self._kinds = [each.kind for each in recording.store.types]
        self._type_of = recording.store.type_of
        self._names = [each.parameters + each.outer_names for each in recording.functions]
        self._written: dict[int, set[str]] = defaultdict(set)
        self._changes = {(): 0} | dict[tuple[str, ...], int]()
        # For each function, the parameters that have not differed yet, by position: the first call's value.
        self._constant: dict[int, dict[int, int]] = {}

    def find(self, worth_comparing: bytes) -> None:
        recording, digests, seen = self._recording, self._digests, self._recording.seen
        marks, offsets, ended = recording.mark, recording.offset, recording.ended
        recording.changed = numbers(bytes(4 * len(ended)))
        sizes = [(len(each.parameters), len(each.outer_names)) for each in recording.functions]
        found: dict[int, list[tuple[str, int, int | None]]] = {}
        done = 0
        for moment, call in enumerate(recording.event):
            if call <= 0 and -call not in found:
                continue
            function, offset, mark = recording.function[abs(call)], offsets[moment], marks[moment]
            given, outer = sizes[function]
            is_compared = call < 0 or worth_comparing[call]
            if outer and not is_compared:  # a name from outside may have been bound anew
                then = offsets[ended[call]] + 1
                is_compared = (
                    not ended[call]
                    or seen[offset + given : offset + given + outer] != seen[then : then + outer]
                )
            has_constants = self._constant.get(function, True)
            if mark > done and (is_compared or has_constants):
                digests.advance(self._log[3 * done : 3 * mark])
                done = mark
            if call < 0:
                self._compare(-call, function, found.pop(-call))
                continue
            if has_constants:
                self._note_arguments(function, seen[offset : offset + given])
            if is_compared:
                found[call] = self._containers(function, seen[offset : offset + given + outer])
        digests.advance(self._log[3 * done :])
        for call, containers in found.items():  # those that never returned
            self._note_written(recording.function[call], containers)
        recording.changes = list(self._changes)
        for index, facts in enumerate(recording.functions):
            constant = frozenset(facts.parameters[at] for at in self._constant.get(index, ()))
            recording.functions[index] = facts._replace(
                constant=constant, written=frozenset(self._written[index])
            )

    def _outer(self, moment: int, skipped: int, count: int) -> Numbers:
        first = self._recording.offset[moment] + skipped
        return self._recording.seen[first : first + count]

    def _note_arguments(self, function: int, codes: Numbers) -> None:
        constant = self._constant.get(function)
        if constant is None:
            self._constant[function] = dict(enumerate(map(self._argument, codes)))
        else:
            for at in [at for at, first in constant.items() if self._argument(codes[at]) != first]:
                del constant[at]

    def _argument(self, code: int) -> int:
        """An object is the same argument for as long as it is the same object."""
        return code if code < 0 and self._kinds[self._type_of[~code]] is _OBJECT else self._digests.of(code)

    def _containers(self, function: int, codes: Sequence[int]) -> list[tuple[str, int, int | None]]:
        """Each with its name and its digest, which is None if it cannot change."""
        digests = self._digests
        found: list[tuple[str, int]] = []
        for name, code in zip(self._names[function], codes, strict=True):
            if code < 0 and self._kinds[self._type_of[~code]] is _OBJECT:
                if self._recording.functions[function].is_reached_through(name):
                    found += (each for each in attributes(digests, name, code) if each[1] < 0)
            elif code < 0:
                found.append((name, code))
        known = digests.summaries
        return [
            (name, code, digests.of(code) if code in known or not digests.is_fixed(code) else None)
            for name, code in found
        ]

    def _compare(self, call: int, function: int, found: list[tuple[str, int, int | None]]) -> None:
        """A parameter stands for the container that was given. Any other name may have been bound anew."""
        recording, digests = self._recording, self._digests
        facts = recording.functions[function]
        given, outer = len(facts.parameters), len(facts.outer_names)
        before = self._outer(recording.called[call], 0, given + outer)
        after = before[:given] + self._outer(recording.ended[call], 1, outer)
        if before != after:
            pairs = zip(self._names[function], before, after, strict=True)
            self._written[function].update(name for name, old, new in pairs if old != new)
        left = self._containers(function, after)
        self._note_written(function, left)
        if left == found:
            return
        was = {name: (code, digest) for name, code, digest in found}
        changed = []
        for name, code, digest in left:
            old, old_digest = was.pop(name, (ABSENT, None))
            if (code, digest) != (old, old_digest) and (old_digest or digests.of(old)) != digests.of(code):
                changed += [name] if self._kinds[self._type_of[~code]] is not _TUPLE else []
        changed += [
            name for name, (code, _) in was.items() if self._kinds[self._type_of[~code]] is not _TUPLE
        ]
        self._written[function].update(changed)
        recording.changed[call] = self._changes.setdefault(tuple(changed), len(self._changes))
        if len(self._changes) > len(recording.first_changed):
            recording.first_changed.append(call)

    def _note_written(self, function: int, containers: list[tuple[str, int, int | None]]) -> None:
        written, digests = self._written[function], self._digests
        for name, code, _ in containers:
            if name not in written and digests.summaries.get(code) in digests.touched:
                written.add(name)


def find_changes(recording: CallRecording, log: Numbers, worth_comparing: bytes) -> None:
    """Fills in `changed`, and each function's `constant` and `written`."""
    _Finder(recording, log).find(worth_comparing)
