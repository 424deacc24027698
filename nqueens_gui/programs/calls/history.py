"""The containers at any mark of a run, without making its writes again."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any, overload

from nqueens_gui.programs.calls.recording import CallRecording
from nqueens_gui.programs.calls.store import ABSENT


class AtMark:
    def __init__(self, recording: CallRecording, mark: int) -> None:
        self.store = recording.store
        self.recording, self.mark = recording, mark
        self.last_write = -1  # the latest one among the slots that have been read

    def slots(self, code: int) -> Sequence[int]:
        places, number = self.recording.write_places, ~code
        first = bisect_left(places, number << 32)
        stop = bisect_left(places, (number + 1) << 32, first)
        return _Slots(self, number, first, stop) if first < stop else self.store.first_slots(code)


class _Slots(Sequence[int]):
    """Each is looked up when it is asked for, as a container may have a million."""

    def __init__(self, contents: AtMark, number: int, first: int, stop: int) -> None:
        self._snapshot, self._number, self._first, self._stop = contents, number, first, stop
        starts = contents.store.starts
        self._start, self._first_length = starts[number], starts[number + 1] - starts[number]
        longest = max(self._first_length, (contents.recording.write_places[stop - 1] & 0xFFFFFFFF) + 1)
        self._length = bisect_left(range(longest), True, key=lambda slot: self._at(slot) == ABSENT)

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, index: int) -> int: ...
    @overload
    def __getitem__(self, index: slice) -> list[int]: ...
    def __getitem__(self, index: Any) -> Any:
        chosen = range(self._length)[index]
        return self._at(chosen) if isinstance(chosen, int) else [self._at(slot) for slot in chosen]

    def _at(self, slot: int) -> int:
        contents = self._snapshot
        recording, place = contents.recording, self._number << 32 | slot
        first = bisect_left(recording.write_places, place, self._first, self._stop)
        stop = bisect_left(recording.write_places, place + 1, first, self._stop)
        latest = bisect_left(recording.write_times, contents.mark, first, stop) - 1
        if latest < first:
            return contents.store.slots[self._start + slot] if slot < self._first_length else ABSENT
        contents.last_write = max(contents.last_write, recording.write_times[latest])
        return recording.write_values[latest]
