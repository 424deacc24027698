"""The recorder against an independent tracer, and against plain Python."""

import random
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nqueens_gui.calls.recording import CallEnd, CallRecording, numbers
from nqueens_gui.calls.tracing.assembling import _index_tree
from nqueens_gui.programs.shown import EXAMPLE_PROGRAMS
from tests.calls.comparing import NO_AUDITS, account, recorded, traced
from tests.calls.samples import SAMPLES


def assert_as_traced(folder, source):
    tree = recorded(folder, source)
    assert tree.calls and account(tree) == traced(folder / "program.py")
    return tree


@pytest.mark.parametrize("name", SAMPLES)
def test_calls_parents_arguments_results_and_changes_are_the_tracers(tmp_path, name):
    assert_as_traced(tmp_path, NO_AUDITS + SAMPLES[name])


@pytest.mark.parametrize("example", EXAMPLE_PROGRAMS, ids=lambda example: example.name)
def test_an_example_runs_to_its_end(tmp_path, example):
    assert assert_as_traced(tmp_path, example.file.read_text(encoding="utf-8")).is_complete


WRITES = """\
row.append(V)|row.pop()|row.pop(0)|row.insert(1, V)|row[I] = V|row[-1], row[0] = row[0], V|del row[I]
row += [V]|row.extend([V, V])|row.remove(V)|row[1:3] = [V]|row.reverse()|row.clear()|row *= 1|row[I] += 1
row.append(row[:2])|seen.add(K)|seen.discard(K)|seen.remove(K)|seen.pop()|seen ^= {K}|seen.update([K, K])
seen -= {K}|table[K] = V|del table[K]|table.pop(K)|table.popitem()|table.setdefault(K, V)|table[K] += 1
table.update({K: V})|table[K] = []|table[K].append(V)|grid[I][I] = V|grid[I] = grid[I][:]|grid[I] += [V]
grid[I].pop()|grid.reverse()|grid[I] = grid[I]|box.items.append(V)|box.items = box.items[:]
box.items += [V]|box.items = [V]|box.count = V"""


def test_random_writes_are_all_followed(tmp_path):
    rng = random.Random(1)
    choices = {
        "V": ["0", "1", "True", "1.0", "'a'", "(1, 2)", "None"],
        "K": ["0", "1", "True", "'a'", "(1, 2)"],
    }
    choices["I"] = ["0", "1", "-1", "2"]
    lines = []
    for number, write in enumerate(rng.choices(WRITES.replace("\n", "|").split("|"), k=250)):
        write = "".join(rng.choice(choices.get(sign, [sign])) for sign in write)
        lines.append(f"                if step == {number}: {write.replace('box', 'self')}")
    steps = "\n".join(lines)
    source = f"""{NO_AUDITS}
import random
class Box:
    def go(self, depth, row, seen, table, grid):
        for _ in range(4):
            step = random.randrange(250)
            try:
{steps}
            except (LookupError, ValueError, TypeError, AttributeError):
                pass
            if depth and random.random() < 0.8:
                self.go(depth - 1, row, seen, table, grid)
for _ in range(12):
    box = Box(); box.items = []
    box.go(4, [1, 2, 3], {{0}}, {{}}, [[0, 0, 0], [0, 0, 0], [0, 0, 0]])
"""
    assert assert_as_traced(tmp_path, source).calls > 1000


def test_results_that_grow_beside_writes_that_are_mostly_undone(tmp_path):
    source = """
import random
random.seed(2)
found, table = [], {}
def go(depth, row, used):
    if not depth and random.random() < 0.5: found.append(row[:])
    for item in range(3 * bool(depth)):
        row.append(item); used.add(item); table[depth] = item
        go(depth - 1, row, used)
        row.pop(); used.discard(item)
        if random.random() < 0.1: row[0] = random.choice([0, False, 1])
        if random.random() < 0.9: del table[depth]
go(5, [0], set())
"""
    assert assert_as_traced(tmp_path, NO_AUDITS + source).calls == 364


@settings(max_examples=60, derandomize=True)
@given(st.lists(st.integers(0, 3) | st.integers(0, 99), max_size=70))
def test_depths_sizes_and_places_are_those_of_a_plain_walk(distances):
    """Generators and threads let any earlier call be the parent."""
    parents = [0, *(max(call - distance, 0) for call, distance in enumerate(distances))]

    def walk(call, depth):
        below = [
            each
            for child in range(1, len(parents))
            if parents[child] == call
            for each in walk(child, depth + 1)
        ]
        return [(call, depth, 1 + len(below)), *below]

    _index_tree(recording := CallRecording(parent=numbers(parents)))
    calls = sorted(range(len(parents)), key=recording.order.__getitem__)
    assert [(call, recording.depth[call], recording.size[call]) for call in calls] == walk(0, 0)
    assert sorted(recording.order) == [*range(len(parents))]


def test_what_a_loop_writes_between_the_calls_that_read_it_counts_as_written(tmp_path):
    source = """
board, found = [0, 0], {0: [], 1: []}
def read(row, into):
    into.append(board[row])
    return row or read(1, into)
for turn in range(2):
    board[turn] = 1
    read(0, found[turn])
"""
    (function,) = recorded(tmp_path, source).recording.functions
    assert function.written == {"board", "into"}


def test_a_method_may_unbind_the_name_that_it_was_given(tmp_path):
    source = """
class Bin:
    def add(self, item):
        global waste
        del waste
def empty(times):
    global waste
    waste = times
    Bin().add(waste)
    return times and empty(times - 1)
empty(2)
"""
    assert recorded(tmp_path, source).is_complete


def test_a_write_that_no_probe_sees_is_found_by_comparing(tmp_path):
    source = "def go(n, row):\n    if n: list(map(row.append, [n])); go(n - 1, row)\ngo(3, [])"
    assert assert_as_traced(tmp_path, source).arguments(4) == [("n", "0"), ("row", "[3, 2, 1]")]


AS_PLAIN = {
    "depth": """
import sys
def deepest(n):
    try: return deepest(n + 1)
    except RecursionError as error: return n
print(deepest(1), sys.getrecursionlimit())
sys.setrecursionlimit(3000); print(deepest(1), sys.getrecursionlimit())
sys.setrecursionlimit(30); print(deepest(1))
""",
    "depth beside threads": """
import threading
def deepest(n):
    try: return deepest(n + 1)
    except RecursionError: return n
print(deepest(1))
""",
    "tracebacks": """
import sys, traceback
def go(n, row):
    row.append(
        n)
    if n: return go(n - 1,
        row)
    row[
        9] = 1
for work in (lambda: go(2, []), lambda: go(1, None), lambda: go(0, [[]][0].pop()), lambda: go(int("x"), 1)):
    try: work()
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        print(error, [(each.name, each.lineno, each.colno) for each in frames])
""",
    "special methods": """
class Loud(list):
    def __getattribute__(self, name): print("get", name); return super().__getattribute__(name)
    def __iter__(self): print("iter"); return super().__iter__()
    def __len__(self): print("len"); return 0
class Key:
    def __repr__(self): print("repr"); return "key"
    def __hash__(self): print("hash"); return 1
    def __eq__(self, other): print("eq"); return self is other
    def __getattr__(self, name): print("getattr", name); raise AttributeError(name)
    @property
    def part(self): print("part"); return []
class Text(str):
    def __repr__(self): print("text"); return ""
class Odd(Exception):
    def __str__(self): print("str"); return ""
def go(n, loud, key, table, seen, text):
    table[key] = n; seen.add(key); key.part.append(1); loud.append(key); loud[0] = text
    if not n: raise Odd(key)
    go(n - 1, loud, Key(), table, seen, text)
try: go(2, Loud(), Key(), {}, set(), Text("a"))
except Odd: print("done")
""",
    "generators": """
def walk(n):
    try:
        got = yield n
        print("got", got)
        if n: yield from walk(n - 1)
    finally:
        print("closed", n)
def first(n):
    walker = walk(2); next(walker); walker.send("a")
    return n and first(n - 1)
first(1); print("after")
""",
    "coroutines": """
import inspect
async def go(n: [1][0], *, k: "int" = 1):
    'Counts.'
    return n and 1 + await go(n - 1)
try: go(3).send(None)
except StopIteration as stop: print(stop.value, go.__doc__, inspect.signature(go))
""",
}


@pytest.mark.parametrize("with_locals", [False, True])
@pytest.mark.parametrize("name", AS_PLAIN)
def test_a_program_does_what_it_does_under_plain_python(tmp_path, name, with_locals):
    tree = recorded(tmp_path, AS_PLAIN[name], with_locals=with_locals)
    plain = subprocess.run(
        [sys.executable, tmp_path / "program.py"], capture_output=True, text=True, check=True
    )
    assert tree.is_complete and tree.calls and tree.output().splitlines() == plain.stdout.splitlines()


def test_a_generator_that_is_dropped_is_closed_and_one_that_is_kept_stays_open(tmp_path):
    tree = recorded(
        tmp_path, "def w(n):\n    yield from w(n - 1) if n else [1, 2]\nnext(w(1))\nnext(k := w(1))"
    )
    assert [tree.end(call) for call in (1, 2, 3, 4)] == [CallEnd.CLOSED] * 2 + [CallEnd.OPEN] * 2


def test_each_thread_has_its_own_stack(tmp_path):
    tree = recorded(
        tmp_path,
        """
import sys, threading
sys.setswitchinterval(1e-6)
def fib(n, path):
    path.append(n)
    total = n if n < 2 else fib(n - 1, path) + fib(n - 2, path)
    path.pop()
    return total
for _ in range(3): threading.Thread(target=fib, args=(13, [])).start()
""",
    )
    assert [(tree.size(call), tree.result(call)) for call in tree.children(0)] == [(753, "233")] * 3
    assert not tree.changed_names()
