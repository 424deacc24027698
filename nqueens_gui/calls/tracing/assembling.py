"""After the run: keeps the calls that lie on a cycle, and finds what each left changed."""

import random
from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from nqueens_gui.calls.recording import (
    ABSENT,
    MOST_CALLS,
    CallRecording,
    Numbers,
    Replay,
    Store,
    ValueKind,
    attributes,
    numbers,
)
from nqueens_gui.calls.tracing.instrumenting import SourceFunction
from nqueens_gui.calls.tracing.probes import CALL, LINE, MARK, OFFSET, ROW, WHAT, CallProbes
from nqueens_gui.search.steps import Call, Calls

_PRIME = 2**61 - 1
_MOST_SCREENED = 62  # variables of one function, as each takes a bit of a mask
_LIST, _TUPLE, _SET, _DICT, _OBJECT = (ValueKind[name] for name in ("LIST", "TUPLE", "SET", "DICT", "OBJECT"))

_Column = np.ndarray[Any, Any]


def assemble(probes: CallProbes, sources: list[SourceFunction], standing: int) -> tuple[CallRecording, int]:
    """Builds the recording from the probes' rows.

    It also returns the number of the call whose row is `standing`, or of its nearest ancestor in the tree.
    """
    # Another thread may be inside a probe. What a row refers to is complete before the row is added.
    yields = np.array(probes.yields.rows[:], np.int32).reshape(-1, 3)
    rows = np.array(probes.rows[:], np.int32).reshape(-1, ROW)
    log = probes.heap.log[: yields[:, 2].max(initial=rows[-1, MARK])]
    prints = np.array(probes.prints[:], np.int32).reshape(-1, 3)
    recording = CallRecording(probes.heap.store, routes=list(probes.routes), seen=probes.seen)

    is_call = rows[:, WHAT] >= 0
    above = rows[:, CALL] // ROW  # a call's parent, or a return's call
    is_recursive = np.array([each.is_recursive for each in probes.functions] + [False])
    is_node = is_call & is_recursive[np.maximum(rows[:, WHAT], 0)]
    is_node[0] = True
    is_node &= np.cumsum(is_node) <= MOST_CALLS + 1
    _skip_helpers(rows, above, is_node, sources, recording)
    number = np.cumsum(is_node, dtype=np.int32) - 1
    nearest = np.where(is_node, number, number[above])

    is_moment = is_node | (~is_call & is_node[above])
    moment = np.cumsum(is_moment, dtype=np.int32) - 1
    is_return = is_moment & ~is_call
    recording.event = _packed(np.where(is_call, number, -number[above])[is_moment])
    recording.mark, recording.offset = _packed(rows[is_moment, MARK] // 3), _packed(rows[is_moment, OFFSET])
    recording.line = _packed(rows[is_moment, LINE])

    used, first, function = np.unique(rows[is_node, WHAT][1:], return_index=True, return_inverse=True)
    recording.functions = [sources[index].facts for index in used[np.argsort(first)]]
    recording.function = _packed(np.append(0, np.argsort(np.argsort(first))[function]))
    recording.parent, recording.called = _packed(number[above[is_node]]), _packed(moment[is_node])
    for name, values in (("ended", moment[is_return]), ("end", -rows[is_return, WHAT])):
        column = np.zeros(len(recording.parent), np.int32)
        column[number[above[is_return]]] = values
        setattr(recording, name, _packed(column))

    prints = prints[prints[:, 0] <= rows.size]
    recording.print_moments = _packed(moment[prints[:, 0] // ROW - 1])
    recording.print_calls, recording.print_ends = _packed(nearest[prints[:, 1] // ROW]), _packed(prints[:, 2])
    yields = yields[is_node[yields[:, 0] // ROW]]
    yields = yields[np.argsort(yields[:, 0], kind="stable")]
    recording.yield_calls = _packed(number[yields[:, 0] // ROW])
    recording.yield_values, recording.yield_marks = _packed(yields[:, 1]), _packed(yields[:, 2] // 3)
    _index_tree(recording)
    _index_writes(recording, np.array(log, np.int32).reshape(-1, 3))
    _ChangeFinder(recording, log, _Screening(recording)).find()
    return recording, int(nearest[standing // ROW]) if standing < rows.size else 0


def _packed(column: _Column) -> Numbers:
    return numbers(column.astype(np.int32).tobytes())


def _skip_helpers(
    rows: _Column, above: _Column, is_node: _Column, sources: list[SourceFunction], recording: CallRecording
) -> None:
    """A call that a helper made hangs from the node above the helper, by a longer route."""
    known = {route: index for index, route in enumerate(recording.routes)}

    def route_of(row: int) -> Calls:
        line = int(rows[row, LINE])
        caller = sources[rows[above[row], WHAT]].facts.name
        return recording.routes[~line] if line < 0 else (Call(caller, line),)

    for row in np.flatnonzero((rows[:, WHAT] >= 0) & ~is_node[above]).tolist():  # a helper before its calls
        route = route_of(above[row]) + route_of(row)
        if route not in known:
            known[route] = len(recording.routes)
            recording.routes.append(route)
        rows[row, LINE], above[row] = ~known[route], above[above[row]]


def _index_tree(recording: CallRecording) -> None:
    """Fills in each call's depth, size and place in a depth-first walk, and sorts the calls by level."""
    parents = np.asarray(recording.parent)
    calls = np.arange(len(parents))
    depth, size = _summed_from_root(parents, np.minimum(calls, 1)), np.ones(len(calls), np.int64)
    for ancestors in _ancestors(parents):
        size += np.bincount(ancestors, size, len(calls)).astype(np.int64)
    size[0] = len(calls)  # The root's sum is too high, as it stood in for every ancestor that is missing.
    # A call's place in the walk is one after its parent's, plus the sizes of its elder siblings.
    by_parent = 1 + np.argsort(parents[1:], kind="stable")
    before, families = _running_sum(size[by_parent], np.int64)[:-1], parents[by_parent]
    after_parent = np.zeros(len(calls), np.int64)
    after_parent[by_parent] = 1 + before - before[families.searchsorted(families)]
    order = _summed_from_root(parents, after_parent)
    recording.depth, recording.size, recording.order = _packed(depth), _packed(size), _packed(order)
    recording.by_level = _packed(np.lexsort((order, depth)))
    recording.level_starts = _packed(np.append(0, np.cumsum(np.bincount(depth))))
    event = np.asarray(recording.event)
    # In a plain walk, as many calls are under way as the one at hand is deep.
    under_way = np.cumsum(np.sign(event)) + (event < 0)
    recording.is_nested = bool((order == calls).all() and (under_way == depth[np.abs(event)]).all())


def _ancestors(parents: _Column) -> Iterator[_Column]:
    """Yields each call's ancestor 1, 2, 4, … levels up, or the root. This is pointer jumping.

    If each call holds a sum over itself and the three above it, adding the sum of its fourth ancestor makes
    that a sum over eight. So a million levels take twenty rounds, and sums over descendants grow alike.
    """
    while parents.any():
        yield parents
        parents = parents[parents]


def _summed_from_root(parents: _Column, values: _Column) -> _Column:
    """Returns for each call the sum of the values along its path. The root's must be 0."""
    for ancestors in _ancestors(parents):
        values = values + values[ancestors]
    return values


def _index_writes(recording: CallRecording, log: _Column) -> None:
    """Sorts the writes by container, slot and time, so that any slot can be looked up at any mark."""
    places = (~log[:, 0]).astype(np.int64) << 32 | log[:, 1]
    times = np.argsort(places, kind="stable")
    recording.write_places = array("q", places[times].tobytes())
    recording.write_times, recording.write_values = _packed(times), _packed(log[times, 2])


class _Screening:
    """Finds, for all calls at once, what most of them left changed, so that few need a closer look.

    Most calls of a search undo all their writes. A sum of hashes over all the slots is then the same at the
    return as it was at the call. Most others only add to a list of results: a container whose length differs
    has changed, and one that only ever holds scalars has not if its own sum is the same.
    """

    def __init__(self, recording: CallRecording) -> None:
        self._recording = recording
        places, self._times = np.asarray(recording.write_places), np.asarray(recording.write_times)
        new, starts = np.asarray(recording.write_values), np.asarray(recording.store.starts)
        containers, slots = places >> 32, places & 0xFFFFFFFF
        at_first = np.append(np.asarray(recording.store.slots), ABSENT)
        old = at_first[np.where(slots < np.diff(starts)[containers], starts[containers] + slots, -1)]
        old[1:] = np.where(places[1:] == places[:-1], new[:-1], old[1:])
        self._containers, self._hashes = containers, _hashed(places, new) - _hashed(places, old)
        self._growth = (old == ABSENT).astype(np.int8) - (new == ABSENT)
        self._is_flat = np.diff(_running_sum(at_first < 0, np.int32)[starts]) == 0
        self._is_flat[containers[new < 0]] = False
        marks, ended = np.asarray(recording.mark), np.asarray(recording.ended)
        self._entry = marks[np.asarray(recording.called)]
        self._leaving = marks[np.where(ended > 0, ended, -1)]
        self.written: dict[int, set[str]] = defaultdict(set)  # by function, in the calls that were decided
        self.changes: list[tuple[str, ...]] = [()]
        self.changed = np.zeros(len(ended), np.int32)  # for each call, an index into `changes`

        in_time = np.empty_like(self._hashes)
        in_time[self._times] = self._hashes
        sums = _running_sum(in_time, np.uint64)
        has_first = self._has_first_write()
        self.needs_look = (sums[self._entry] != sums[self._leaving]) | has_first
        if len(calls := np.flatnonzero(self.needs_look & (ended > 0))):
            self._decide(calls, has_first)
        self.needs_look |= self._may_have_rebound()
        self.needs_look[0] = False  # the root

    @property
    def ever_written(self) -> set[int]:
        """The codes of the containers that any write went to."""
        return set((~self._containers[np.diff(self._containers, prepend=-1) > 0]).tolist())

    def _may_have_rebound(self) -> _Column:
        """Whether a name from outside stood for another value at the return, or there was no return."""
        recording = self._recording
        seen, offsets = np.asarray(recording.seen), np.asarray(recording.offset)
        called, ended = np.asarray(recording.called), np.asarray(recording.ended)
        differs = np.zeros(len(ended), bool)
        for index, facts in enumerate(recording.functions):
            is_own = (np.asarray(recording.function) == index) & (called > 0) & bool(facts.outer_names)
            differs |= is_own & (ended == 0)
            calls = np.flatnonzero(is_own & (ended > 0))
            at_entry, at_end = offsets[called[calls]] + len(facts.parameters), offsets[ended[calls]] + 1
            for at in range(len(facts.outer_names)):
                differs[calls] |= seen[at_entry + at] != seen[at_end + at]
        return differs

    def _has_first_write(self) -> _Column:
        """Whether a call holds some function's first write to a container, and so shows what is written."""
        recording, times = self._recording, self._times
        # The function at work is that of the call that has just begun, or else of the caller that goes on.
        events = np.asarray(recording.event)[np.asarray(recording.mark).searchsorted(times, "right") - 1]
        writers = np.where(events > 0, events, np.asarray(recording.parent)[np.abs(events)])
        functions = (np.asarray(recording.function)[writers] + 1) * (writers > 0)
        in_time = np.empty_like(self._containers)
        in_time[times] = self._containers * (len(recording.functions) + 1) + functions
        firsts = np.sort(np.unique(in_time, return_index=True)[1])
        has_first: _Column = firsts.searchsorted(self._leaving) > firsts.searchsorted(self._entry)
        return has_first

    def _decide(self, candidates: _Column, has_first: _Column) -> None:
        """Settles those of the calls in which every variable has plainly changed, or plainly has not.

        One that `has_first` write is left open if a variable is written to only between calls, as by a loop.
        """
        recording = self._recording
        keys = self._containers << 32 | self._times
        order = np.argsort(keys, kind="stable")
        keys = keys[order]
        sums, lengths = (
            _running_sum(self._hashes[order], np.uint64),
            _running_sum(self._growth[order], np.int32),
        )
        seen, offsets = np.asarray(recording.seen), np.asarray(recording.offset)
        has_items = np.array([each.kind in (_LIST, _SET, _DICT) for each in recording.store.types])
        has_items = has_items[np.asarray(recording.store.type_of)]
        is_written = np.bincount(self._containers, minlength=len(has_items)) > 0
        for index, facts in enumerate(recording.functions):
            calls = candidates[np.asarray(recording.function)[candidates] == index]
            names, given = facts.parameters + facts.outer_names, len(facts.parameters)
            if len(names) > _MOST_SCREENED:
                continue
            at_entry, at_end = (
                offsets[np.asarray(each)[calls]] for each in (recording.called, recording.ended)
            )
            is_plain, masks = np.ones(len(calls), bool), np.zeros(len(calls), np.int64)
            for at, name in enumerate(names):
                codes = seen[at_entry + at].astype(np.int64)
                number = ~np.minimum(codes, -1)
                first, stop = (
                    keys.searchsorted(number << 32 | each[calls]) for each in (self._entry, self._leaving)
                )
                differs = (codes < 0) & has_items[number] & (lengths[first] != lengths[stop])
                is_same = self._is_flat[number] & (sums[first] == sums[stop])
                may_add_name = has_first[calls] & is_written[number] & (first == stop)
                is_plain &= (codes >= 0) | differs | (is_same & ~may_add_name)
                if at >= given:  # it may have been bound anew
                    is_plain &= codes == seen[at_end + 1 + at - given]
                if ((codes < 0) & has_items[number] & (first < stop)).any():
                    self.written[index].add(name)
                masks |= differs.astype(np.int64) << at
            distinct, which = np.unique(masks[is_plain], return_inverse=True)
            self.needs_look[calls[is_plain]] = False
            self.changed[calls[is_plain]] = len(self.changes) + which
            self.changes += [
                tuple(name for at, name in enumerate(names) if mask >> at & 1) for mask in distinct.tolist()
            ]


def _running_sum(values: _Column, kind: type[np.integer[Any]]) -> _Column:
    """Returns the sum before each value, and then the sum of all."""
    sums = np.zeros(len(values) + 1, kind)
    np.cumsum(values, dtype=kind, out=sums[1:])
    return sums


def _hashed(places: _Column, values: _Column) -> _Column:
    """Hashes each pair of a place and a value, by two rounds of SplitMix64's mixer."""
    mixed = np.zeros(len(places), np.uint64)
    for part in (places, values):
        mixed += part.astype(np.uint64) + np.uint64(0x9E3779B97F4A7C15)
        for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
            mixed = (mixed ^ mixed >> np.uint64(shift)) * np.uint64(factor)
        mixed ^= mixed >> np.uint64(31)
    return mixed


class _Salts(dict[object, int]):
    """A random number for each key. Values that Python calls equal, such as 0 and False, share one."""

    def __init__(self, seed: int) -> None:
        self._bits = random.Random(seed).getrandbits

    def __missing__(self, key: object) -> int:
        salt = self[key] = self._bits(60)
        return salt


class _Summary:
    """One container's digest, with what is needed to renew it."""

    __slots__ = ("digest", "holders", "is_open", "kind", "stale", "terms")

    def __init__(self, kind: ValueKind, digest: int, length: int) -> None:
        self.kind = kind
        self.digest = digest  # of all the terms together
        self.terms: dict[int, int] = {}  # one for each item, by its first slot
        self.stale = set(range(length))
        self.holders: list[tuple[_Summary, int]] = []  # whose terms rest on this digest, and in which slot
        self.is_open = False


class _Digests(Replay):
    """Replays the writes, and keeps a *digest* of each container: a hash of its contents alone.

    Comparing whole containers at every return would take too long. A digest is the XOR of a term for each
    slot, so a write renews only one term:

        path = [7]        list ^ term(0, 7)
        path.append(8)    list ^ term(0, 7) ^ term(1, 8)
        path.pop()        list ^ term(0, 7), as before

    Two different contents have the same digest about once in 10¹⁸.
    """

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
                    self._invalidate_holders(summary)

    def _invalidate_holders(self, first: _Summary) -> None:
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
        """Returns an item's digest. What an object holds counts by identity, and so does a cycle."""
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


class _ChangeFinder:
    """Fills in which containers each call left changed, and each function's `constant` and `written`."""

    def __init__(self, recording: CallRecording, log: Numbers, screening: _Screening) -> None:
        self._recording, self._log, self._screening = recording, log, screening
        self._digests = _Digests(recording.store, screening.ever_written)
        self._kinds = [each.kind for each in recording.store.types]
        self._type_of = recording.store.type_of
        self._names = [each.parameters + each.outer_names for each in recording.functions]
        self._written = screening.written
        self._changes = {(): 0} | dict[tuple[str, ...], int]()
        self._changed = np.array([*map(self._number_of, screening.changes)])[screening.changed]
        self._may_have_constants = set(range(len(recording.functions)))
        # For each function, the parameters that have not differed yet, by position: the first call's value.
        self._constant: dict[int, dict[int, int]] = {}

    def find(self) -> None:
        recording, digests, seen = self._recording, self._digests, self._recording.seen
        marks, offsets, needs_look = recording.mark, recording.offset, self._screening.needs_look.tobytes()
        sizes = [(len(each.parameters), len(each.outer_names)) for each in recording.functions]
        found: dict[int, list[tuple[str, int, int | None]]] = {}
        done = 0
        for moment in self._moments():
            call = recording.event[moment]
            function, offset, mark = recording.function[abs(call)], offsets[moment], marks[moment]
            given, outer = sizes[function]
            is_compared, has_constants = needs_look[abs(call)], function in self._may_have_constants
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
        if found:
            digests.advance(self._log[3 * done :])
        for call, containers in found.items():  # those that never returned
            self._note_written(recording.function[call], containers)
        self._store_changes()
        for index, facts in enumerate(recording.functions):
            constant = frozenset(facts.parameters[at] for at in self._constant.get(index, ()))
            recording.functions[index] = facts._replace(
                constant=constant, written=frozenset(self._written[index])
            )

    def _moments(self) -> Iterator[int]:
        """Yields both ends of a call that needs a look, and each start while any parameter is constant."""
        events = np.asarray(self._recording.event)
        is_looked_at = self._screening.needs_look[np.abs(events)]
        for moment in _packed(np.flatnonzero(is_looked_at | (events > 0))):
            if not self._may_have_constants:
                yield from _packed(moment + np.flatnonzero(is_looked_at[moment:]))
                return
            yield moment

    def _store_changes(self) -> None:
        """Numbers the sets of changed names in the order in which calls first return with them."""
        recording, events = self._recording, np.asarray(self._recording.event)
        returning = np.append(0, -events[events < 0])
        firsts = returning[np.sort(np.unique(self._changed[returning], return_index=True)[1])]
        names, renumbered = list(self._changes), np.zeros(len(self._changes), np.int32)
        renumbered[self._changed[firsts]] = np.arange(len(firsts))
        recording.changes = [names[each] for each in self._changed[firsts]]
        recording.changed, recording.first_changed = _packed(renumbered[self._changed]), _packed(firsts)

    def _number_of(self, names: tuple[str, ...]) -> int:
        return self._changes.setdefault(names, len(self._changes))

    def _outer(self, moment: int, skipped: int, count: int) -> Numbers:
        first = self._recording.offset[moment] + skipped
        return self._recording.seen[first : first + count]

    def _note_arguments(self, function: int, codes: Numbers) -> None:
        constant = self._constant.get(function)
        if constant is None:
            constant = self._constant[function] = dict(enumerate(map(self._argument, codes)))
        else:
            for at in [at for at, first in constant.items() if self._argument(codes[at]) != first]:
                del constant[at]
        if not constant:
            self._may_have_constants.remove(function)

    def _argument(self, code: int) -> int:
        """An object is the same argument for as long as it is the same object."""
        return code if code < 0 and self._kinds[self._type_of[~code]] is _OBJECT else self._digests.of(code)

    def _containers(self, function: int, codes: Sequence[int]) -> list[tuple[str, int, int | None]]:
        """Returns each container's name, code and digest, which is None if it cannot change."""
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
        self._changed[call] = self._number_of(tuple(changed))

    def _note_written(self, function: int, containers: list[tuple[str, int, int | None]]) -> None:
        written, digests = self._written[function], self._digests
        for name, code, _ in containers:
            if name not in written and digests.summaries.get(code) in digests.touched:
                written.add(name)
