"""Every call in turn, as text. For so many, making the writes again is quicker than looking each one up."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from nqueens_gui.programs.calls.recording import CallEnd, CallRecording
from nqueens_gui.programs.calls.store import Replay
from nqueens_gui.programs.calls.texts import text_of


class CallRow(NamedTuple):
    call: int
    parent: int
    function: str
    arguments: str
    returned: str  # empty unless it returned
    changed: str


def call_rows(recording: CallRecording, each_step: Callable[[], None] = lambda: None) -> Iterator[CallRow]:
    import numpy as np  # off the start-up path

    places, writes = np.asarray(recording.write_places), np.empty((len(recording.write_times), 3), np.int32)
    writes[recording.write_times] = np.column_stack(
        (~(places >> 32), places & 0xFFFFFFFF, recording.write_values)
    )
    replay, done, seen = Replay(recording.store), 0, recording.seen
    arguments, returned = [""] * len(recording.parent), [""] * len(recording.parent)
    for event, mark, offset in zip(recording.event, recording.mark, recording.offset, strict=True):
        each_step()
        if mark > done:
            replay.apply(writes[done:mark].tolist())
            done = mark
        if event > 0:
            names = enumerate(recording.functions[recording.function[event]].parameters, offset)
            arguments[event] = ", ".join([f"{name}={text_of(replay, seen[at])}" for at, name in names])
        elif recording.end[-event] == CallEnd.RETURNED:
            returned[-event] = text_of(replay, seen[offset])
    for call in range(1, len(arguments)):
        each_step()
        function, changed = (
            recording.functions[recording.function[call]],
            recording.changes[recording.changed[call]],
        )
        yield CallRow(
            call, recording.parent[call], function.name, arguments[call], returned[call], " ".join(changed)
        )
