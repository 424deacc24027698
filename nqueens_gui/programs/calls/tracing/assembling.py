"""After the run: drops the calls that were on no cycle, and indexes the rest."""

from array import array
from typing import Any

import numpy as np

from nqueens_gui.programs.calls.recording import MOST_CALLS, CallRecording
from nqueens_gui.programs.calls.store import ABSENT, Numbers, numbers
from nqueens_gui.programs.calls.tracing.changes import find_changes
from nqueens_gui.programs.calls.tracing.instrumenting import SourceFunction
from nqueens_gui.programs.calls.tracing.probes import CALL, LINE, MARK, OFFSET, ROW, WHAT, CallProbes
from nqueens_gui.search.stack import Call, Calls

Column = np.ndarray[Any, Any]


def _packed(column: Column) -> Numbers:
    return numbers(column.astype(np.int32).tobytes())


def assemble(probes: CallProbes, sources: list[SourceFunction], standing: int) -> tuple[CallRecording, int]:
    """Also gives the number of the call whose row is `standing`, or of its nearest ancestor in the tree."""
    # Another thread may be inside a probe. What a row refers to is complete before the row is added.
    rows = np.array(probes.rows[:], np.int32).reshape(-1, ROW)
    log, prints = probes.heap.log[: rows[-1, MARK]], np.array(probes.prints[:], np.int32).reshape(-1, 3)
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
    _index_tree(recording)
    _index_writes(recording, np.array(log, np.int32).reshape(-1, 3))
    find_changes(recording, log, _worth_comparing(recording))
    return recording, int(nearest[standing // ROW]) if standing < rows.size else 0


def _skip_helpers(
    rows: Column, above: Column, is_node: Column, sources: list[SourceFunction], recording: CallRecording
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
    parents = recording.parent.tolist()
    count = len(parents)
    depths, sizes, order, free = [0] * count, [1] * count, [0] * count, [1] * count
    for call in range(count - 1, 0, -1):
        sizes[parents[call]] += sizes[call]
    for call in range(1, count):
        parent = parents[call]
        depths[call] = depths[parent] + 1
        order[call] = place = free[parent]  # the next place in its parent's stretch of the walk
        free[parent], free[call] = place + sizes[call], place + 1
    recording.depth, recording.size, recording.order = numbers(depths), numbers(sizes), numbers(order)
    depth = np.asarray(recording.depth)
    recording.by_level = _packed(np.lexsort((np.asarray(recording.order), depth)))
    recording.level_starts = _packed(np.append(0, np.cumsum(np.bincount(depth))))
    event = np.asarray(recording.event)
    # In a plain walk, as many calls are under way as the one at hand is deep.
    under_way = np.cumsum(np.sign(event)) + (event < 0)
    recording.is_nested = order == list(range(count)) and bool(
        (under_way == depth[np.abs(event).astype(int)]).all()
    )


def _index_writes(recording: CallRecording, log: Column) -> None:
    places = (~log[:, 0]).astype(np.int64) << 32 | log[:, 1]
    times = np.argsort(places, kind="stable")
    recording.write_places = array("q", places[times].tobytes())
    recording.write_times, recording.write_values = _packed(times), _packed(log[times, 2])


def _worth_comparing(recording: CallRecording) -> bytes:
    """For each call, whether its writes need a look. Most calls of a backtracking search undo all of theirs.

    A sum of hashes over all the slots is then the same at the return as it was at the call. Even so, the
    first write of a function to a container needs a look, as that shows which variables it writes to.
    """
    places, times = np.asarray(recording.write_places), np.asarray(recording.write_times)
    new, starts = np.asarray(recording.write_values), np.asarray(recording.store.starts)
    containers, slots = places >> 32, places & 0xFFFFFFFF
    at_first = np.append(np.asarray(recording.store.slots), ABSENT)
    old = at_first[np.where(slots < np.diff(starts)[containers], starts[containers] + slots, -1)]
    old[1:] = np.where(places[1:] == places[:-1], new[:-1], old[1:])
    sums = np.zeros(len(times) + 1, np.uint64)
    sums[times + 1] = _hashed(places, new) - _hashed(places, old)
    np.cumsum(sums, out=sums)

    marks, ended = np.asarray(recording.mark), np.asarray(recording.ended)
    entry, leaving = marks[np.asarray(recording.called)], marks[np.where(ended > 0, ended, -1)]
    # The function at work is that of the call that has just begun, or else of the caller that goes on.
    events = np.asarray(recording.event)[marks.searchsorted(times, "right") - 1]
    writers = np.where(events > 0, events, np.asarray(recording.parent)[np.abs(events)])
    pairs = containers * (len(recording.functions) + 1) + (np.asarray(recording.function)[writers] + 1) * (
        writers > 0
    )
    in_time = np.empty_like(pairs)
    in_time[times] = pairs
    firsts = np.sort(np.unique(in_time, return_index=True)[1])
    has_first = firsts.searchsorted(leaving) > firsts.searchsorted(entry)
    is_worth: Column = (sums[entry] != sums[leaving]) | has_first
    return is_worth.tobytes()


def _hashed(places: Column, values: Column) -> Column:
    """Two rounds of SplitMix64's mixer."""
    mixed = np.zeros(len(places), np.uint64)
    for part in (places, values):
        mixed += part.astype(np.uint64) + np.uint64(0x9E3779B97F4A7C15)
        for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
            mixed = (mixed ^ mixed >> np.uint64(shift)) * np.uint64(factor)
        mixed ^= mixed >> np.uint64(31)
    return mixed
