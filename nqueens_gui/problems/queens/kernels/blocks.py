# mypy: allow-untyped-decorators
"""The block count: fast twins of `count_safe` and `count_ahead`, with a node in each lane of a vector.

A plain walk spends its time on branches that the processor guesses wrong. Counting needs no order, so here
many nodes take a step together, and no branch depends on any one of them.

A state is a node that has squares to try: a few masks, each in its own run of memory. Each depth has a queue
of states, and every lane holds one. In a round, the lanes whose state is spent take the next from their
depth's queue, every lane gives up its lowest untried square, and the children that live join the next depth's
queue.

On 4×4, the root gives its four children in four rounds. Those then fill four lanes, and give the six safe
nodes of row 2 in just two rounds: four in the first, and two more from the queens in the corners. Four of the
six have a square to try, and are queued.

The count goes down when the next queue holds a whole block, and up when its own runs short, so that memory
stays small and the lanes stay full. A `KernelStep` is the work between two such moves. Its methods do not
count: they write the LLVM code that does, once for each tree and for any `Vectors`.
"""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from operator import or_
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from nqueens_gui.counting.jit import compile_function
from nqueens_gui.problems.queens.kernels.vectors import (
    INDEX,
    INSTRUCTION_SETS,
    NARROW,
    Cell,
    Operand,
    Vectors,
    supported,
)

_HELD = 256  # bytes at the start of a run, for what the lanes hold between steps; the queue follows
_CACHE_LINE = 64  # bytes
_of_thread = threading.local()


class Depth(NamedTuple):
    """The arguments of a step: the queues and rows of one depth and of the next."""

    memory: Operand
    runs: Operand  # where this depth's runs start, in bytes
    child_runs: Operand  # where the next depth's do
    head: Operand  # of the queue, in states
    tail: Operand
    child_tail: Operand
    is_draining: Operand  # nothing more will join the queue, so lanes must run part empty
    rows_below: Operand  # empty rows, apart from the one being tried
    allowed: Operand  # the squares of the row being tried
    child_allowed: Operand


class RoundOutcome(NamedTuple):
    """What a step returns: the new ends of the queues, and what its rounds counted."""

    head: Operand
    tail: Operand
    child_tail: Operand
    child_is_full: Operand
    visited: Operand
    promising: Operand
    checks: Operand


class KernelStep(ABC):
    """Runs rounds until the queue is too short to fill the lanes, or the next depth has a whole block."""

    block: ClassVar[int]  # bytes in each run of a full queue
    interleaved: ClassVar[int] = 1  # vectors in a round

    def __init__(self, vectors: Vectors, depth: Depth) -> None:
        self.vectors, self.depth, self.builder = vectors, depth, vectors.builder
        self.width = self.interleaved * vectors.lanes
        self.head, self.child_tail = Cell.variable(depth.head), Cell.variable(depth.child_tail)
        self.visited, self.promising, self.checks = (Cell.variable(self.number(0)) for _ in range(3))

    @classmethod
    def run_bytes(cls) -> int:
        # A round may overfill the queue, and blanks follow that. The odd cache line keeps runs from aliasing.
        return _HELD + cls.block + 2 * _HELD + _CACHE_LINE

    @abstractmethod
    def run_count(self) -> Operand:
        """The number of masks in a state."""

    @abstractmethod
    def write_round(self) -> None:
        """Writes the code in which each lane tries one square."""

    def write(self) -> RoundOutcome:
        """Writes the code of the whole step."""
        depth, full = self.depth, self.block * 8 // self.vectors.bits
        for run, slot in self._vectors_of_a_round():
            self.queued(run, depth.tail + slot).value = self.vectors.spread(0)  # blanks, with nothing to try
        last_head = depth.is_draining.differs(0).choose(depth.tail, depth.tail - self.width)

        start, body, took_blanks, end = (self.builder.append_basic_block() for _ in range(4))
        self.builder.branch(start)
        self.builder.position_at_end(start)
        self.builder.cbranch(
            (~(self.head.value > last_head) & (self.child_tail.value < full)).code, body, end
        )
        self.builder.position_at_end(body)
        self.write_round()
        self.visited.value += self.width
        self.builder.cbranch((self.head.value > depth.tail).code, took_blanks, start).set_weights([1, 1000])
        self.builder.position_at_end(took_blanks)
        idle = self.head.value - depth.tail
        self.visited.value -= idle
        self.head.value = depth.tail
        self.builder.cbranch((idle < self.width).code, start, end)
        self.builder.position_at_end(end)

        tail = Cell.variable(depth.tail)
        with self.builder.if_then((self.head.value > depth.tail - self.width).code):
            for run, slot in self._vectors_of_a_round():  # the few states that are left move to the front
                self.queued(run, slot).value = self.queued(run, self.head.value + slot).value
            tail.value, self.head.value = depth.tail - self.head.value, self.number(0)
        is_full = (self.child_tail.value < full).choose(self.number(0), 1)
        counts = self.visited.value, self.promising.value, self.checks.value
        return RoundOutcome(self.head.value, tail.value, self.child_tail.value, is_full, *counts)

    def claim(self, end: Cell, chosen: Operand) -> Operand:
        """Moves an end of a queue on by a state for each chosen lane, and gives the slot of the first."""
        first = end.value
        end.value = first + self.vectors.count(chosen)
        return first

    def number(self, number: Operand | int) -> Operand:
        return self.depth.head.like(number)

    def held(self, run: Operand | int, vector: int = 0) -> Cell:
        """One mask of the states that the lanes are working on."""
        return self._cell(self.depth.runs, run, vector * self.vectors.lanes)

    def queued(self, run: Operand | int, slot: Operand | int) -> Cell:
        """One mask of the states in this depth's queue, from `slot` on."""
        return self._cell(self.depth.runs + _HELD, run, slot)

    def child(self, run: Operand | int, slot: Operand) -> Cell:
        """One mask of the states in the next depth's queue, from `slot` on."""
        return self._cell(self.depth.child_runs + _HELD, run, slot)

    @contextmanager
    def each(self, start: int, stop: Operand) -> Iterator[Operand]:
        """Writes a loop around the code that is written inside the `with`, and gives its index."""
        with cgutils.for_range(self.builder, stop.code, INDEX(start)) as loop:
            yield stop.new(loop.index)

    def _cell(self, start: Operand, run: Operand | int, slot: Operand | int) -> Cell:
        offset = start + self.number(run) * self.run_bytes() + self.number(slot) * (self.vectors.bits // 8)
        return Cell.at(self.depth.memory, offset, self.vectors.type)

    def _vectors_of_a_round(self) -> Iterator[tuple[Operand, int]]:
        with self.each(0, self.run_count()) as run:
            for slot in range(0, self.width, self.vectors.lanes):
                yield run, slot


class SafeStep(KernelStep):
    """A state is its untried squares, the free columns and the two diagonals. The first is not queued."""

    block = 8192
    interleaved = 4  # a round is so short that the processor would wait for its result

    def __init__(self, vectors: Vectors, depth: Depth) -> None:
        super().__init__(vectors, depth)
        self._held = [[self.held(run, vector) for run in range(4)] for vector in range(self.interleaved)]
        self._states = [[Cell.variable(cell.value) for cell in state] for state in self._held]

    def run_count(self) -> Operand:
        return self.number(4)

    def write(self) -> RoundOutcome:
        outcome = super().write()
        for cells, variables in zip(self._held, self._states, strict=True):
            for cell, variable in zip(cells, variables, strict=True):
                cell.value = variable.value
        return outcome._replace(promising=outcome.visited)

    def write_round(self) -> None:
        # What the next round waits for comes first, for every vector.
        spent = [untried.value.equals(0) for untried, *_ in self._states]
        slots = [self.claim(self.head, lanes) for lanes in spent]
        children = list(map(self._next_child, self._states, spent, slots))
        for child in children:
            alive = self._safe(self.depth.child_allowed, *child).differs(0)
            slot = self.claim(self.child_tail, alive)
            for run, mask in enumerate(child, 1):
                self.vectors.compress(mask, alive, self.child(run, slot))

    def _next_child(
        self, state: list[Cell], spent: Operand, slot: Operand
    ) -> tuple[Operand, Operand, Operand]:
        untried, *masks = state
        for run, mask in enumerate(masks, 1):
            mask.value = self.vectors.expand(self.queued(run, slot), spent, mask.value)
        free, left, right = (mask.value for mask in masks)
        squares = spent.choose(self._safe(self.depth.allowed, free, left, right), untried.value)
        untried.value = squares & squares - 1
        bit = squares ^ untried.value
        return free ^ bit, (left | bit) << 1, (right | bit) >> 1

    def _safe(self, allowed: Operand, free: Operand, left: Operand, right: Operand) -> Operand:
        return self.vectors.spread(allowed) & free & ~(left | right)


class ForwardStep(KernelStep):
    """A state is its untried squares, then the safe squares of each other empty row, from the top."""

    block = 2048
    runs_per_row: ClassVar[int] = 1

    def run_count(self) -> Operand:
        return (self.depth.rows_below + 1) * self.runs_per_row

    def write_round(self) -> None:
        vectors = self.vectors
        spent = self.held(0).value.equals(0)
        slot = self.claim(self.head, spent)
        squares = self.refill(0, spent, slot)
        bit = squares & -squares
        self.held(0).value = squares ^ bit
        alive, checks = Cell.variable(squares.differs(0)), Cell.variable(vectors.spread(0))
        with self.each(1, self.depth.rows_below + 1) as row:
            safe = self.refill(row, spent, slot)
            checks.value += alive.value.choose(safe, 0).popcount()
            distance = self.distance_to(row)
            self.narrowed(row).value = safe = safe & ~(bit | bit << distance | bit >> distance)
            alive.value &= safe.differs(0)
        self.checks.value += vectors.total(checks.value)
        self.promising.value += vectors.count(alive.value)
        self.write_children(alive.value, self.claim(self.child_tail, alive.value))

    def refill(self, row: Operand | int, spent: Operand, slot: Operand) -> Operand:
        """Brings a row of the next states into the spent lanes, and gives its squares."""
        first = self.number(row) * self.runs_per_row
        for run in (first + offset for offset in reversed(range(self.runs_per_row))):
            self.held(run).value = self.vectors.expand(self.queued(run, slot), spent, self.held(run).value)
        return self.held(first).value

    def narrowed(self, row: Operand) -> Cell:
        """A row's safe squares in the child, until it is known which children live."""
        return self.held(row * self.runs_per_row, 1)

    def distance_to(self, row: Operand) -> Operand:
        """How far that row is from the one being tried, in each lane."""
        return self.vectors.spread(row)

    def write_children(self, alive: Operand, slot: Operand) -> None:
        with self.each(0, self.depth.rows_below) as row:
            self.vectors.compress(self.narrowed(row + 1).value, alive, self.child(row, slot))


class FewestStep(ForwardStep):
    """Each lane fills the rows in its own order, so every mask is followed by the number of its row."""

    runs_per_row = 2

    def distance_to(self, row: Operand) -> Operand:
        difference = self._number_of(row) - self._number_of(0)
        return (difference < 0).choose(-difference, difference)

    def write_children(self, alive: Operand, slot: Operand) -> None:
        def write(row: Operand | int, safe: Operand, number: Operand) -> None:
            self.vectors.compress(safe, alive, self.child(row * 2, slot))
            self.vectors.compress(number, alive, self.child(row * 2 + 1, slot))

        next_safe, next_number = self._row_with_fewest()
        write(0, next_safe, next_number)
        with self.each(1, self.depth.rows_below) as row:
            stays = self._number_of(row) < next_number  # the others move up, to close the gap
            safe = stays.choose(self.narrowed(row).value, self.narrowed(row + 1).value)
            write(row, safe, stays.choose(self._number_of(row), self._number_of(row + 1)))

    def _row_with_fewest(self) -> tuple[Operand, Operand]:
        fewest, squares, number = (
            Cell.variable(self.vectors.spread(self.vectors.bits + 1)) for _ in range(3)
        )
        with self.each(1, self.depth.rows_below + 1) as row:
            safe = self.narrowed(row).value
            count = safe.popcount()
            is_fewer = count < fewest.value
            for cell, value in ((fewest, count), (squares, safe), (number, self._number_of(row))):
                cell.value = is_fewer.choose(value, cell.value)
        return squares.value, number.value

    def _number_of(self, row: Operand | int) -> Operand:
        return self.held(row * 2 + 1).value


class BlockCounter:
    """Compiles the twin of one of the two loops, for narrow and wide lanes, and calls it as the loop is."""

    def __init__(self, instruction_set: str | None = None, *, looks_ahead: bool) -> None:
        instruction_set = instruction_set or supported()[0]
        self._instructions = INSTRUCTION_SETS[instruction_set]
        self._variants = _variants(instruction_set, looks_ahead)
        self._kernel = compile_function(
            _kernel(instruction_set, looks_ahead),
            "(int64, uint32[:, :, ::1], int64[::1], int64[:, ::1], int64)",
        )

    def count_safe(self, rows: Sequence[int], budget: int) -> list[int]:
        free = reduce(or_, rows)
        margin = max((free & -free).bit_length() - 1, 0)  # without its used columns, a board may be narrow
        rows, free = [mask >> margin for mask in rows], free >> margin
        return self._count(SafeStep, free.bit_length(), [rows[0], free, 0, 0], rows, budget)[: len(rows) + 1]

    def count_ahead(self, rows: Sequence[int], fewest: int, budget: int) -> list[int]:
        empty = [(mask, number) for number, mask in enumerate(rows) if mask >= 0]  # a filled row is negative
        masks = [mask for mask, _ in empty]
        if not fewest:
            return self._count(ForwardStep, len(rows), masks, masks, budget)
        first = min(empty, key=lambda row: row[0].bit_count())
        root = [*first, *(word for row in empty if row != first for word in row)]
        return self._count(FewestStep, len(rows), root, masks, budget)

    def _count(
        self, step: type[KernelStep], columns: int, root: list[int], rows: list[int], budget: int
    ) -> list[int]:
        vectors = self._instructions.narrow if columns <= NARROW else self._instructions.wide
        memory = _aligned(len(rows) + 1, len(root), step.run_bytes() // 4)
        memory[:, 0, : _HELD // 4] = 0  # every lane starts spent
        memory[0, :, _HELD // 4] = root  # the low half comes first, so this serves narrow lanes too
        by_depth = np.zeros((5, len(rows) + 1), np.int64)  # heads, tails, promising, visited and checks
        by_depth[1, 0] = root[0] != 0  # the tail of the first queue
        variant = self._variants.index((step, vectors))
        finished = self._kernel(variant, memory, np.array([*rows, 0], np.int64), by_depth, budget)
        _, _, promising, visited, checks = by_depth.tolist()
        return [finished, *promising[1:], finished, *visited[1:], sum(checks)]


def _aligned(depths: int, runs: int, words: int) -> NDArray[np.uint32]:
    """Memory for the runs of every depth, which starts on a cache line.

    Each thread uses its own again and again, as fresh pages cost more than a small count.
    """
    if len(getattr(_of_thread, "memory", ())) < (size := depths * runs * words * 4):
        memory = np.empty(size + _CACHE_LINE, np.uint8)
        _of_thread.memory = memory[-memory.ctypes.data % _CACHE_LINE :]
    return np.ndarray((depths, runs, words), np.uint32, _of_thread.memory)


def _variants(instruction_set: str, looks_ahead: bool) -> list[tuple[type[KernelStep], type[Vectors]]]:
    instructions = INSTRUCTION_SETS[instruction_set]
    steps: list[type[KernelStep]] = [ForwardStep, FewestStep] if looks_ahead else [SafeStep]
    return [(step, vectors) for step in steps for vectors in (instructions.narrow, instructions.wide)]


def _kernel(instruction_set: str, looks_ahead: bool) -> Callable[..., int]:
    """Makes the function that moves between depths. It returns 1, or 0 if it passes its budget."""

    def count_blocks(variant: int, memory: Any, allowed: Any, by_depth: Any, budget: int) -> int:
        heads, tails, promising, visited, checks = (
            by_depth[0],
            by_depth[1],
            by_depth[2],
            by_depth[3],
            by_depth[4],
        )
        height, stride = len(allowed) - 1, memory.strides[0]
        depth = 0
        draining = 0  # the shallowest unfinished depth
        while draining < height:
            below = depth + 1
            queues = depth * stride, below * stride, heads[depth], tails[depth], tails[below]
            rows = int(depth == draining), height - below, allowed[depth], allowed[below]
            heads[depth], tails[depth], tails[below], is_full, nodes, alive, checked = _step(
                instruction_set, looks_ahead, variant, memory, queues + rows
            )
            visited[below] += nodes
            promising[below] += alive
            checks[below] += checked
            budget -= nodes
            if budget < 0:
                return 0
            if is_full and below == height:
                tails[below] = 0  # solutions, which have nothing left to try
            elif is_full:
                depth = below
            elif depth > draining:
                depth -= 1
            else:
                depth = draining = below
        return 1

    # A cache file for each: two processes that add to one file at once can swap its entries.
    count_blocks.__qualname__ = (
        f"count_{'ahead' if looks_ahead else 'safe'}_{instruction_set.replace(' ', '_')}"
    )
    return count_blocks


@intrinsic(prefer_literal=True)
def _step(
    _typing: Any, instruction_set: Any, looks_ahead: Any, variant: Any, memory: Any, numbers: Any
) -> Any:
    """Takes the numbers of a `Depth` and gives those of a `RoundOutcome`, through one of the `_variants`."""
    outcome_type = types.UniTuple(types.int64, len(RoundOutcome._fields))

    def write(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        address = context.make_array(memory)(context, builder, arguments[3]).data
        depth = Depth(
            *(Operand(builder, code) for code in (address, *cgutils.unpack_tuple(builder, arguments[4])))
        )
        outcome = cgutils.alloca_once(builder, context.get_value_type(outcome_type))
        variants = _variants(instruction_set.literal_value, looks_ahead.literal_value)
        for number, (step, vectors) in enumerate(variants):
            with builder.if_then(builder.icmp_signed("==", arguments[2], INDEX(number))):
                values = step(vectors(builder), depth).write()
                builder.store(cgutils.pack_array(builder, [value.code for value in values]), outcome)
        return builder.load(outcome)

    return outcome_type(instruction_set, looks_ahead, types.int64, memory, numbers), write
