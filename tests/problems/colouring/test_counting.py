"""Counts, lists and seeks that take a short cut, against plain recursions."""

import gc
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache
from itertools import combinations, count, islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nqueens_gui
from nqueens_gui.analysis.comparison import compare
from nqueens_gui.counting import walking
from nqueens_gui.counting.walking import WalkedTree
from nqueens_gui.problems.circuit.problem import Circuit
from nqueens_gui.problems.colouring import counting
from nqueens_gui.problems.colouring.problem import KIND, Colouring
from nqueens_gui.problems.graphs.graph import graph_of, reordered
from nqueens_gui.problems.kind import Origin
from nqueens_gui.problems.registry import Trees
from nqueens_gui.search import seeking
from nqueens_gui.search.modes import GROUPED, MODES, NAIVE, PRUNED
from nqueens_gui.search.progress import Progress
from nqueens_gui.search.snapshot import snapshot_of
from nqueens_gui.search.solver import Search, start, walk
from nqueens_gui.search.steps import START, Event
from tests.problems.colouring.small import INSTANCES
from tests.problems.graphs.small import graphs

USA = KIND.make({"graph": "usa", "colours": 4}, Origin.API).problem
USA_COLOURINGS = 12_811_591_729_152
ALPHABETICAL = replace(USA, graph=reordered(USA.graph, sorted(USA.graph.names)))


@st.composite
def larger(draw):
    plain = Colouring(draw(graphs(6, 10)), draw(st.integers(2, 4)))
    fixed = draw(st.dictionaries(st.integers(1, plain.depth), st.integers(1, plain.colours), max_size=3))
    return replace(plain, fixed=tuple(sorted(fixed.items())), symmetry=not fixed and draw(st.booleans()))


def plain_colourings(problem, chosen=()):
    if (vertex := len(chosen)) == problem.depth:
        yield chosen
        return
    for colour in range(1, problem.colours + 1):
        is_free = all(chosen[low] != colour for low, high in problem.graph.edges if high == vertex)
        if is_free and dict(problem.fixed).get(vertex + 1, colour) == colour:
            yield from plain_colourings(problem, (*chosen, colour))


def ring(size):
    names = [*map(str, range(size))]
    return graph_of(names, zip(names, names[1:] + names[:1], strict=True))


@settings(max_examples=100, derandomize=True)
@given(INSTANCES | larger())
def test_the_count_and_the_list_are_those_of_a_plain_recursion(problem):
    right = list(plain_colourings(problem))
    lowest_first = [each for each in right if [*dict.fromkeys(each)] == [*range(1, len({*each}) + 1)]]
    found = lowest_first if problem.symmetry else right
    assert problem.solutions_below((), Progress()) == (len(found), len(right))
    assert [tuple(colour for _, colour in each) for each in problem.all_solutions(Progress())] == right


@settings(max_examples=60, derandomize=True)
@given(INSTANCES, st.randoms(use_true_random=False))
def test_naive_seeks_exactly_by_the_count_in_a_good_order(problem, chance):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(WalkedTree, "is_soon_counted", lambda *_: False)
        patch.setattr(seeking, "_NEAR", 0)
        tree = Trees(1)(Search(problem, NAIVE))
        visits = [each for each in walk(tree, start(tree)) if each.step.event is not Event.BACKTRACK]
        assert tree.whole(Progress()) == visits[-1].tally
        for position in chance.choices(visits, k=4):
            assert seeking.to_node(tree, position.nodes, Progress()) == position


@settings(max_examples=60, derandomize=True)
@given(INSTANCES | st.builds(Circuit, graphs(3, 6)), st.randoms(use_true_random=False))
def test_going_straight_down_gives_the_position_that_stepping_gives(problem, chance):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(seeking, "_NEAR", 0)
        tree = Trees(1)(Search(problem, MODES[chance.choice(problem.mode_names)]))
        positions = [start(tree), *walk(tree, start(tree))]
        visits = [each for each in positions if each.step.event is not Event.BACKTRACK]
        tree.whole(Progress())
        for position in chance.choices(visits, k=6):
            assert seeking.to_node(tree, position.nodes, Progress()) == position
        for position in chance.choices(positions, k=6):
            assert seeking.to_step(tree, position.step, Progress()) == position
        assert seeking.to_node(tree, len(visits) + 1, Progress()) == positions[-1]


def test_a_seek_in_a_long_ring_finds_the_node_of_a_plain_recursion():
    size, colours = 100, 12

    @cache
    def below(depth, first, last):
        return sum(1 + within(depth, first, last, colour) for colour in range(1, colours + 1))

    def within(depth, first, last, colour):
        return 0 if colour == last or depth + 1 == size else below(depth + 1, first or colour, colour)

    tree = Trees(1)(Search(Colouring(ring(size), colours), PRUNED))
    assert tree.whole(Progress()).nodes == 1 + below(0, 0, 0)
    number = random.Random(1).randrange(below(0, 0, 0))
    position = seeking.to_node(tree, number, Progress())
    path = [colour for _, colour in position.path]
    passed = sum(
        1 + within(depth, path[0] if depth else 0, path[depth - 1] if depth else 0, colour)
        for depth in range(len(path))
        for colour in range(1, path[depth])
    )
    assert position.nodes == number == 1 + len(path) + passed


@pytest.mark.parametrize(
    ("changes", "found", "solutions"),
    [
        ({}, USA_COLOURINGS, USA_COLOURINGS),
        ({"symmetry": True}, USA_COLOURINGS // 24, USA_COLOURINGS),
        ({"fixed": ((40, 2),)}, USA_COLOURINGS // 4, USA_COLOURINGS // 4),
    ],
)
def test_compare_has_exact_solutions_in_an_order_that_jumps_about(changes, found, solutions):
    problem = replace(ALPHABETICAL, **changes)
    rows = next(compare(problem, Trees(1), Progress(), modes=[NAIVE, PRUNED, GROUPED]))
    for row in rows:
        assert (row.values["found"], row.values["solutions"]) == (found, solutions)
        assert row.is_exact("found")
        assert row.is_exact("solutions")
    assert [row.is_exact("promising") for row in rows] == [True, False, False]


def test_count_gives_the_solutions_before_it_sets_out_on_the_nodes(tmp_path):
    names = ALPHABETICAL.graph.names
    borders = [f"{names[low]} {names[high]}" for low, high in ALPHABETICAL.graph.edges]
    (file := tmp_path / "usa.txt").write_text("\n".join([*names, *borders]))
    command = [sys.executable, "-m", "nqueens_gui", "count", "--graph", file, "--colours=4"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        said = process.stderr.readline()
        process.kill()
    assert said.startswith(f"The number of solutions is {USA_COLOURINGS:,}.")


def test_threads_that_ask_for_one_estimate_at_once_share_it():
    tree = WalkedTree(Search(ALPHABETICAL, PRUNED))
    with ThreadPoolExecutor(3) as pool:
        first, *others = pool.map(lambda _: tree.estimate(START, Progress()), range(3))
    assert all(each is first for each in others)


def test_a_full_store_is_halved_while_other_threads_add_to_it(monkeypatch):
    """A garbage collection can run Python, and so let another thread in, at any allocation."""
    monkeypatch.setattr(walking, "MOST_BYTES", 1_000_000)
    tree, added = WalkedTree(Search(ALPHABETICAL, PRUNED)), count()

    def add_as_another_thread_would(*_):
        tree._sizes[0, next(added)] = (0, 0, 0)

    thresholds = gc.get_threshold()
    gc.callbacks.append(add_as_another_thread_would)
    gc.set_threshold(200, 10**6, 10**6)
    try:
        assert not tree.count_by_key(Progress())
    finally:
        gc.callbacks.remove(add_as_another_thread_would)
        gc.set_threshold(*thresholds)
    assert 0 < tree.bytes < 1_000_000


@pytest.mark.parametrize("mode", ["naive", "pruned", "grouped", "forward", "fewest"])
def test_a_snapshot_of_a_long_path_has_every_nodes_children_there_and_back(mode):
    tree, snapshot = Trees(1)(Search(Colouring(ring(130), 3), MODES[mode])), None
    deepest = next(each for each in walk(tree, start(tree)) if len(each.path) == 129)
    far_on = seeking.to_node(tree, 10**12, Progress()), seeking.to_node(tree, 10**20, Progress())
    for position in deepest, *far_on, far_on[0], deepest._replace(step=deepest.step.ancestor(20)):
        snapshot = snapshot_of(tree, position, snapshot)
        for node in map(position.step.ancestor, range(len(position.path))):
            plain = list(tree.visits(node))
            assert list(snapshot.children(node)) == snapshot.children(node)[:] == plain
            assert list(snapshot.choices_below(node.address)) == [each.path[-1] for each in plain]
            assert snapshot.promising_below(node.address) == sum(not each.reason for each in plain)


def test_naive_is_measured_exactly_in_an_order_that_jumps_about():
    first = next(Trees(1)(Search(ALPHABETICAL, NAIVE)).measure(Progress()))
    assert first.counted
    assert first.total.solutions == USA_COLOURINGS


def test_a_count_with_no_room_leaves_the_solutions_to_the_walk(monkeypatch):
    monkeypatch.setattr(counting, "_MOST_MASKS", -1)
    monkeypatch.setattr(WalkedTree, "is_soon_counted", lambda *_: False)
    assert USA.solutions_below((), Progress()) is None
    assert nqueens_gui.count(graph="poland", colours=4, mode="naive").solutions == 25_776


def test_the_list_does_not_walk_what_an_early_choice_has_doomed():
    """The last three are all joined, and each to the first two, which must therefore have one colour."""
    names = [*map(str, range(60))]
    edges = [*combinations(names[-3:], 2), *((low, high) for low in names[1:3] for high in names[-3:])]
    problem = Colouring(graph_of(names, [*edges, ("0", "1")]), 4)
    lines = islice(KIND.solutions(problem, Trees(1), Progress()), 2)
    assert [*lines] == [f"1 2 2 {'1 ' * 54}{end}" for end in ("1 3 4", "1 4 3")]


@given(st.sets(st.integers(1, 39)), st.integers(1, 39))
def test_a_stop_with_many_ways_on_has_them_all_in_order(joined, first):
    names = [*map(str, range(40))]
    problem = Circuit(graph_of(names, [(str(first), str(other)) for other in joined]))
    assert problem.safe(((1, first + 1),), 2) == [(2, other + 1) for other in sorted(joined - {first})]
