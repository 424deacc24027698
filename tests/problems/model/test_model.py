"""A model's counts, its flags, its words and its exported program."""

import io
import json
import sys
from contextvars import copy_context
from itertools import islice, pairwise
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nqueens_gui
from nqueens_gui.cli.main import run
from nqueens_gui.problems import registry
from nqueens_gui.problems.kind import Origin
from nqueens_gui.problems.model.built_in import BUILT_IN_MODELS
from nqueens_gui.problems.model.kind import KIND
from nqueens_gui.problems.model.problem import Model
from nqueens_gui.search.modes import MODES, PRUNED
from nqueens_gui.search.progress import Cancelled, Progress, current_job
from nqueens_gui.search.snapshot import snapshot_of
from nqueens_gui.search.solver import Search, start, steps_after, walk
from nqueens_gui.search.steps import START
from nqueens_gui.teaching.listings import program_of
from nqueens_gui.teaching.wording import wording_of
from nqueens_gui.teaching.worksheets import choose_batch
from nqueens_gui.text.errors import InputError
from tests.problems.model.small import models

SAMPLES = Path(__file__).parent / "samples"


def made(model, origin=Origin.API, **values):
    return KIND.make({"model": model, **values}, origin).problem


def broken_line(drawn, given):
    for line, test in drawn.tests:
        if test.names <= given.keys():
            try:
                if not test.value(given):
                    return line
            except ZeroDivisionError:
                return line
    return None


def recursion(drawn, mode):
    """Returns the nodes, the promising nodes and the solutions, straight from the definitions."""
    nodes, promising, solutions = 1, 1, []

    def left(given):
        domains = {
            x: [a for a in values if not broken_line(drawn, given | {x: a})]
            for x, values in drawn.domains.items()
            if x not in given
        }
        while mode == "arc":
            kept = {
                x: [a for a in domains[x] if all(
                    any(not broken_line(drawn, given | {x: a, y: b}) for b in domains[y])
                    for y in domains if y != x
                )]
                for x in domains
            }  # fmt: skip
            if kept == domains:
                break
            domains = kept
        return domains

    def below(given):
        nonlocal nodes, promising
        domains = left(given)
        name = min(domains, key=lambda x: len(domains[x]) if mode == "fewest" else 0)
        for value in (drawn.domains if mode in ("naive", "pruned") else domains)[name]:
            child, is_last = given | {name: value}, len(domains) == 1
            nodes += 1
            if (is_last or mode != "naive") and broken_line(drawn, child):
                continue
            if mode in ("forward", "fewest", "arc") and not all(left(child).values()):
                continue
            promising += 1
            if is_last:
                solutions.append(" ".join(f"{x}={child[x]}" for x in drawn.domains))
            else:
                below(child)

    below({})
    return nodes, promising, solutions


@settings(max_examples=120)
@given(models())
def test_every_mode_counts_as_a_plain_recursion_does(drawn):
    for mode in Model.mode_names:
        nodes, promising, solutions = recursion(drawn, mode)
        totals = nqueens_gui.count(model=drawn.text, mode=mode)
        assert (totals.nodes, totals.promising, totals.solutions) == (nodes, promising, len(solutions))
    assert [*nqueens_gui.solutions(model=drawn.text)] == solutions


@settings(max_examples=60)
@given(models())
def test_the_reason_is_the_first_line_broken(drawn):
    model = made(drawn.text)
    for step in steps_after(Search(model, PRUNED)):
        given = {model.name_of_variable(each[0]): model.name_of_value(each) for each in step.path}
        assert (step.reason and model.broken(step.reason).constraint.line) == broken_line(drawn, given)


@pytest.mark.parametrize(
    ("name", "mode", "nodes", "promising", "solutions", "to_first"),
    [
        ("talks", "naive", 1365, 345, 4, 394),
        ("talks", "pruned", 141, 39, 4, 10),
        ("talks", "forward", 26, 19, 4, 6),
        ("talks", "fewest", 23, 18, 4, 6),
        ("talks", "arc", 18, 17, 4, 6),
        ("dinner", "pruned", 24, 17, 9, 4),
        ("two-two-four", "pruned", 2836, 1012, 7, 1092),
        ("two-two-four", "fewest", 105, 50, 7, 25),
        ("two-two-four", "arc", 156, 106, 7, 50),
        ("send-more", "pruned", 6_336_811, 633_683, 1, None),
    ],
)
def test_the_known_values(name, mode, nodes, promising, solutions, to_first):
    totals = nqueens_gui.count(model=(file := SAMPLES / f"{name}.csp"), mode=mode)
    assert (totals.nodes, totals.promising, totals.solutions) == (nodes, promising, solutions)
    assert not to_first or nqueens_gui.count(model=file, mode=mode, first=True).nodes == to_first


def test_the_built_in_puzzles_have_their_published_answers():
    assert [*nqueens_gui.solutions(model="send-more", order="S,E,N,D")] == ["S=9 E=5 N=6 D=7 Y=2 R=8 O=0 M=1"]
    assert nqueens_gui.count(model="two-two-four").solutions == 7
    (line,) = nqueens_gui.solutions(model="zebra")
    assert {"Japanese=5", "Zebra=5", "Norwegian=1", "Water=1"} <= set(line.split())
    assert not any(KIND.is_own(made(name)) for name in BUILT_IN_MODELS)


def test_a_hundred_variables_in_a_chain_are_counted_and_listed():
    names = [f"X{number}" for number in range(100)]
    lines = [f"{name} in 1..3" for name in names]
    text = "\n".join(lines + [f"{one} % 5 != {other}" for one, other in pairwise(names)])
    for mode in ("pruned", "forward", "arc"):
        assert nqueens_gui.count(model=text, mode=mode).solutions == 3 * 2**99
    assert next(nqueens_gui.solutions(model=text)).endswith("X98=1 X99=2")


def test_a_vast_model_plays_and_its_count_and_list_can_be_cancelled():
    names = ", ".join(f"X{number}" for number in range(30))
    model = made(f"{names} in 1..100\n{names.replace(',', ' +')} == 0\n")
    assert len([*islice(steps_after(Search(model, PRUNED)), 300)]) == 300

    def cancelled_soon():
        polls = iter(range(20, -1, -1))
        return Progress(lambda progress: next(polls) or progress.cancel())

    with pytest.raises(Cancelled):
        registry.Trees(1)(Search(model, PRUNED)).below(START, cancelled_soon())
    with pytest.raises(Cancelled):
        next(KIND.solutions(model, registry.Trees(1), cancelled_soon()))


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("B in 3\nD in 2\nB < D  # why\n", "B < D: 3 < 2"),
        ("A in 1\nB in 2\nC in 1\nalldiff(B, A, C)\n", "A != C: 1 != 1"),
        ("A in 1\nB in 2\ndifferent(|A - 3|, B)\n", "|A - 3| != B: |1 - 3| != 2"),
        ("A in -1\nB in -2\nA^2 − B = A\n", "A^2 − B = A: (-1)^2 − (-2) = -1"),
        ("Wine in red\nWine ≠ red\n", "Wine ≠ red: red ≠ red"),
    ],
)
def test_a_cut_is_shown_with_its_values_put_in(text, shown):
    model = made(text)
    cut = next(step for step in steps_after(Search(model, PRUNED)) if step.reason)
    assert shown in wording_of(model).why_cut(cut.path, cut.reason)


def test_order_and_fix_change_only_what_they_name():
    dinner = SAMPLES / "dinner.csp"
    lines = [*nqueens_gui.solutions(model=dinner, order="Wine", fix="Main=beef")]
    assert lines[:2] == ["Wine=red Starter=soup Main=beef", "Wine=red Starter=salad Main=beef"]
    assert len(lines) == 4
    assert nqueens_gui.count(model=dinner, fix="Main=fish,Wine=red").solutions == 0
    assert wording_of(made(dinner)).label(((3, 1),), short=False) == "Wine=white"
    with pytest.raises(InputError, match="wine"):
        made(dinner, order="wine")


def test_a_trace_has_the_names_and_values_as_written(capsys, monkeypatch):
    monkeypatch.setattr(
        sys, "stdin", io.TextIOWrapper(io.BytesIO(b"A in 7, -2\r\nWine in red\r\nA < 0 or Wine != red"))
    )
    run(["trace", "--model", "-", "--format", "json"])
    steps = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    choices = [(step["variable"], step["value"]) for step in steps if step["variable"]]
    assert choices[:4] == [("A", 7), ("Wine", "red"), ("A", 7), ("A", -2)]


def test_what_is_stored_names_no_file(tmp_path):
    (file := tmp_path / "own.csp").write_text("A, B in 1..2\nA < B")
    model = made(str(file), order="B", fix="A=1")
    assert KIND.is_own(model)
    assert KIND.values_of(model) == {"model": "A, B in 1..2\nA < B\n", "order": ["B"], "fix": ["A=1"]}
    for name in (str(file), file, "-"):
        with pytest.raises(InputError):
            made(name, Origin.STORED)
    with pytest.raises(InputError, match="zebra"):
        made("zebr")
    with pytest.raises(InputError, match="no such file"):
        made(str(tmp_path / "other.csp"))


@pytest.mark.parametrize("flags", [{}, {"model": str(SAMPLES / "talks.csp"), "fix": ["E=1"]}])
def test_each_worksheet_has_its_own_model_which_its_key_gives_on_one_line(flags):
    sheets = choose_batch(KIND, flags, PRUNED, 5, 1, Progress()).sheets
    assert len({sheet.search for sheet in sheets}) == 5
    for sheet in sheets:
        values = sheet.exercises.values()
        assert "\n" not in values["model"]
        assert KIND.make(values, Origin.FLAGS).problem == sheet.search.problem
        assert all(each.text in sheet.exercises.terms() for each in sheet.search.problem.constraints)


AWKWARD = [
    "sum", "range", "print", "solve", "N", "k", "Fraction", "within", "lambda", "None", "__debug__",
    "ﬁ", "fi", "ａｂｓ", "नाम", "x", "y", "DOMAINS",
]  # fmt: skip


@settings(max_examples=25)
@given(st.permutations(AWKWARD), st.sampled_from(Model.mode_names))
def test_the_exported_program_works_whatever_the_names(names, mode):
    a, b, c, d, word, other = names[:6]
    model = made(
        f'# """\\N\n{a}, {b}, {c} in 0..3\n{d} in {word}, {other}\ndifferent({a}, {b}, {c})\n'
        f"{a} / {b} in 0..2 or count({d} == {word}, abs({c}) > 1) == 2\n"
    )
    trees, printed = registry.Trees(1), []
    program = program_of(trees(Search(model, MODES[mode])))
    exec(program, {"print": lambda *words: printed.append(" ".join(words))})
    assert printed
    assert sorted(printed) == sorted(KIND.solutions(model, trees, Progress()))
    assert "nqueens" not in program


def test_a_list_of_negative_values_is_no_formula(qapp, tmp_path):
    flags = ["--model", "A, B in -2..-1; A < B;", "--mode", "forward", "-o", str(file := tmp_path / "a.csv")]
    assert run(["export", "domains", *flags]) == 0
    assert file.read_text(encoding="utf-8").splitlines()[1:3] == ["start,'-2 -1,'-2 -1", "A=-2,-2,-1"]


def test_a_title_stays_text_in_exports(qapp, tmp_path):
    (file := tmp_path / "odd.csp").write_text('# =1+1 <b>&"\\\nnode, edge in -1..0\nnode < edge\n')
    for name in ("tree.svg", "tree.dot"):
        run(["export", "tree", "--model", str(file), "-o", str(tmp_path / name)])
    ElementTree.parse(tmp_path / "tree.svg")
    assert "node=-1" in (tmp_path / "tree.dot").read_text(encoding="utf-8")


@pytest.mark.parametrize("names", ["C", "B + C", "A + B + C"])
def test_a_job_can_be_cancelled_between_lines_and_spoils_nothing(names):
    def cancelled_part_way(work):
        polls = iter(range(20))
        context = copy_context()
        context.run(current_job.set, Progress(lambda job: next(polls, None) is None and job.cancel()))
        with pytest.raises(Cancelled):
            context.run(work)

    model = Model("A, B, C in 1..60\n" + "".join(f"{names} != {number}\n" for number in range(50)))
    path = ((1, 1), (2, 1))
    cancelled_part_way(lambda: model.reading)
    assert len(model.constraints) == 50
    cancelled_part_way(lambda: model.values_left(path))
    least = 50 - names.count("+")
    assert [value for _, value in model.safe(path, 3)] == [*range(least, 61)]


@pytest.mark.parametrize("variables", [3, 30])
def test_a_step_in_a_wide_tree_judges_few_nodes_and_holds_all_that_are_visited(monkeypatch, variables):
    names = ", ".join(f"V{number}" for number in range(variables))
    tree = registry.Trees()(Search(made(f"{names} in 1..70\nV1 % 9 == 0\nV2 < V1\n"), PRUNED))
    positions = [start(tree), *islice(walk(tree, start(tree)), 300)]
    judged, conflict, snapshot, opened = [], Model.conflict, None, {()}
    monkeypatch.setattr(Model, "conflict", lambda model, path: judged.append(path) or conflict(model, path))
    for position in positions:
        judged.clear()
        snapshot = snapshot_of(tree, position, snapshot)
        if not position.step.reason and len(position.path) < variables:
            opened.add(position.step.address)
        assert opened == snapshot.visits.keys()
        assert len(judged) <= variables + 4


def test_a_loop_with_long_tests_polls_for_each_value():
    model = made("A in 1..100\n" + "".join(f"{' + '.join(['A'] * 40)} != {40 * k}\n" for k in range(1, 31)))
    polls = []
    tree, progress = registry.Trees()(Search(model, PRUNED)), Progress(polls.append)
    assert tree.below(START, progress).solutions == 70 and len(polls) >= 100


def test_a_title_that_ends_as_a_sentence_takes_no_comma():
    problem = KIND.make({"model": "zebra"}, Origin.API).problem
    assert wording_of(problem).window_title(PRUNED, has_ended=True) == "Who owns the zebra? Pruned, finished"
