"""The words for a search: a sentence for each step, labels, and the glossary."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from enum import Enum, auto
from functools import lru_cache
from itertools import accumulate, chain
from operator import mul
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar, cast

from nqueens_gui.problems import registry
from nqueens_gui.problems.kind import Parts
from nqueens_gui.search.arcs import Propagation, Removal
from nqueens_gui.search.modes import PRUNED, Lookahead, Strategy
from nqueens_gui.search.problem import Problem, Subject
from nqueens_gui.search.snapshot import Snapshot
from nqueens_gui.search.solver import Position, Tally, TreeShape, best_at
from nqueens_gui.search.steps import Choice, Choices, Conflict, Event, NoPartnerLeft, NoValueLeft, Reason
from nqueens_gui.search.tree import Measurement, SearchTree
from nqueens_gui.text.numerals import LONGEST_EXACT, brief, exact, fractional, in_full, raised
from nqueens_gui.text.translation import tr, tr_n, translatable


def glossary() -> dict[str, tuple[str, str]]:
    """Returns each counter's title and meaning. A problem's wording may reword these, and add more."""
    return {
        "nodes": (
            tr("Nodes visited"),
            tr("A node is the choices so far, in the order made. The root, which has none, is node 1."),
        ),
        "promising": (
            tr("Promising"),
            tr("Visited nodes that were not cut, the root and the solutions included."),
        ),
        "cut": (tr("Cut"), tr("Visited nodes that failed the mode's test: nodes minus promising.")),
        "backtracks": (
            tr("Backtracks"),
            tr("Choices taken back: one for each promising node but the root, when the search leaves it."),
        ),
        "solutions": (
            tr("Solutions"),
            tr("What the solution nodes found stand for: with symmetry, each may stand for several."),
        ),
        "found": (tr("Found"), tr("Solution nodes visited.")),
        "candidates": (tr("Candidates"), tr("Visited nodes in which every variable has a value.")),
        "levels": (tr("Levels"), tr("Promising nodes at each depth, from the root down.")),
        "step": (
            tr("Step"),
            tr("One event: a place, a reject or a solution visits a node; a backtrack takes a choice back."),
        ),
    }


class Tone(Enum):
    PLAIN = auto()
    CUT = auto()
    SOLUTION = auto()
    QUESTION = auto()


class Sentence(NamedTuple):
    headline: str
    detail: str
    tone: Tone = Tone.PLAIN


class Narrator:
    """A tree that has sentences of its own for some steps, as that of a user's faulty program has."""

    def narrate(self, snapshot: Snapshot) -> Sentence | None:
        """Returns None where the problem's usual sentence serves."""
        raise NotImplementedError


class NodeLabel(NamedTuple):
    """The label of a node whose width follows its words."""

    text: str
    outcome: str = ""  # shown once the node has been left
    has_failed: bool = False


AnyProblem = TypeVar("AnyProblem", bound=Problem)


class Wording(ABC, Generic[AnyProblem]):
    """The part `wording`: a problem's sentences and labels. The defaults speak of variables and values."""

    summaries: ClassVar[Mapping[str, str]] = {}  # of the modes, by name; they go through `tr`
    has_own_labels: ClassVar[bool] = False  # whether `own_label` gives any
    # The legend's name for each kind of conflict, where “cut” says too little. Three have shapes.
    conflict_names: ClassVar[Mapping[str, str]] = {}
    # The messages of arc consistency. They go through `tr`.
    removed_several = translatable("Values removed for lack of a partner: {count}.")
    emptied_at_root = translatable("Before any choice, nothing is left for {variable}.")

    def __init__(self, problem: AnyProblem) -> None:
        self.problem = problem

    def instance(self) -> str:
        """Names the instance in a few words, such as 8×8. By default it lists the options."""
        kind = registry.kind_of(self.problem)
        labels = {option.name: tr(option.label) if option.label else option.name for option in kind.options}
        return ", ".join(f"{labels[name]}: {text}" for name, text in kind.as_typed(self.problem).items())

    @abstractmethod
    def task(self) -> str:
        """Says what is sought."""

    @abstractmethod
    def conflict(self, conflict: Conflict, path: Choices) -> str:
        """Says why the last choice of the path is cut."""

    def title(self) -> str:
        """Returns `plain_title` with whatever else sets this instance apart."""
        return self.plain_title()

    def plain_title(self) -> str:
        """Names the problem and its instance."""
        return f"{tr(registry.kind_of(self.problem).title)}, {self.instance()}"

    def subtitle(self, cost: str) -> str:
        """Returns the stage's small line. `cost` says what the user's additions have cost, if anything."""
        return cost or self.task()

    def heading(self, mode: Strategy) -> str:
        """Returns the stage's large line."""
        return f"{mode.label}, {self.instance()}"

    def window_title(self, mode: Strategy, *, has_ended: bool) -> str:
        title = tr("{instance}, {mode}, finished") if has_ended else "{instance}, {mode}"
        title = title.format(instance=(instance := self.instance()), mode=mode.label)
        # A model's own title may end as a sentence does.
        return title.replace(f"{instance},", instance, 1) if instance.endswith(("?", "!", ".")) else title

    def file_stem(self) -> str:
        """Returns how the names of exported files begin."""
        return self.problem.name

    def picture_name(self) -> str:
        return tr("Picture")

    def how_to_edit(self) -> str:
        """Says how the mouse or the keys edit the instance on its picture, if they do."""
        return ""

    def about_copy(self) -> Sentence:
        """Says that the instance was copied, and how to read the copy."""
        return Sentence(tr("Copied the problem as text."), "")

    def summary(self, mode: Strategy) -> str:
        """Says in a sentence what a mode does."""
        return tr(self.summaries.get(mode.name, mode.summary))

    def glossary(self) -> dict[str, tuple[str, str]]:
        return glossary()

    def counts(self, position: Position) -> dict[str, int]:
        """Returns the counters, by their names in the glossary. The count of nodes comes first."""
        tally = position.tally
        return {
            "nodes": tally.nodes, "promising": tally.promising, "cut": position.cut,
            "backtracks": position.backtracks, "solutions": tally.solutions, "candidates": tally.candidates,
        }  # fmt: skip

    def total_meaning(self) -> str:
        """Returns the tooltip of the number of nodes in the whole tree."""
        return tr("Nodes in the whole search.")

    def timeline_key(self) -> str:
        """Says what the bars and marks of the timeline stand for."""
        return tr("Each bar is a subtree, with its children beneath it. Green marks are solutions.")

    def tree_name(self) -> str:
        return tr("Search tree")

    def node_number(self, number: int) -> str:
        """Returns a node's number as a caption."""
        return tr("Node {number}", number=brief(number))

    def timeline_tip(self, number: int) -> str:
        return tr("Node {number}: click or drag to go there.", number=brief(number))

    def folded(self, nodes: int, found: int) -> str:
        """Returns the tooltip of a subtree that is drawn as one node."""
        return tr(
            "Folded here, this node included: nodes {nodes}, solutions {found}.",
            nodes=in_full(nodes),
            found=in_full(found),
        )

    def fast_play_headline(self) -> str:
        """Returns the headline that is shown while steps play too fast to be read."""
        return tr("Searching…")

    def variable(self, variable: int) -> str:
        return str(self.problem.name_of_variable(variable))

    def value(self, choice: Choice) -> str:
        return str(self.problem.name_of_value(choice))

    def longest_value(self) -> str:
        return max((self.value(each) for row in self.problem.choices for each in row), key=len, default="")

    def choice(self, choice: Choice) -> str:
        return f"{self.variable(choice[0])} = {self.value(choice)}"

    def node(self, path: Choices) -> str:
        """Lists the choices of a node, for its tooltip."""
        return ", ".join(map(self.choice, path)) or tr("The root: nothing is chosen yet.")

    def level(self, mode: Strategy, depth: int) -> str:
        """Names a level of the tree."""
        return self.variable(depth) if mode.in_order else tr("choice {number}", number=depth)

    def level_on(self, snapshot: Snapshot, depth: int) -> str:
        """Names a level. Where its variable differs by branch, it names that of the present path."""
        mode, step = snapshot.tree.mode, snapshot.step
        if not mode.picks_variable or snapshot.has_ended:
            return self.level(mode, depth)
        return (
            f"{depth}: {self.level(PRUNED, step.path[depth - 1][0])}"
            if depth <= len(step.path)
            else str(depth)
        )

    def level_names(self, mode: Strategy) -> list[str]:
        """Returns names of levels, among which is the widest that `level_on` can give."""
        depths = range(self.problem.depth, 0, -1)
        names = [self.level(mode, depth) for depth in depths]
        if mode.picks_variable:
            names += [f"{self.problem.depth}: {self.level(PRUNED, variable)}" for variable in depths]
        return names

    def levels(self, mode: Strategy) -> str:
        """Names what the numbers of the levels count."""
        return tr("choice")

    def label(self, path: Choices, *, short: bool) -> str:
        """Returns the text on a node of the tree. A short one may rely on its level's name."""
        return self.value(path[-1]) if short else f"{self.variable(path[-1][0])}={self.value(path[-1])}"

    def own_label(self, path: Choices, *, short: bool) -> NodeLabel | None:
        """Returns what replaces `label`, where labels differ too much in length to share one width."""
        return None

    def briefest_label(self, path: Choices) -> NodeLabel | None:
        """Returns the last `own_label` that is tried before a node becomes a dot."""
        return self.own_label(path, short=True)

    def root_label(self) -> str:
        """Returns the text on the root, which is otherwise a plain disc."""
        return ""

    def cut_label(self, path: Choices, reason: Reason) -> str:
        """Returns the few words under a cut in the tree. `why_cut` has the whole sentence."""
        if isinstance(reason, NoValueLeft):
            return tr("{variable} empty", variable=self.level(PRUNED, reason.variable))
        return self.conflict_label(reason, path) if isinstance(reason, Conflict) else ""

    def conflict_label(self, conflict: Conflict, path: Choices) -> str:
        """Is `conflict` in a few words. In a mode that tests last, an earlier choice may be at fault."""
        choices = [*conflict.blamed[:1], *[conflict.choice] * (conflict.choice != path[-1])]
        return ", ".join(self.label((choice,), short=False) for choice in choices)

    def conflicts_in(self, mode: Strategy) -> list[str]:
        """Returns those of `conflict_names` by which a mode can cut."""
        return [*self.conflict_names] if mode.lookahead in (Lookahead.NOTHING, Lookahead.CHOICE) else []

    def figures(self, mode: Strategy, path: Choices, *, short: bool) -> str:
        """Returns numbers that replace `label`, on the root too, where a node is known by its figures."""
        return ""

    def figures_key(self, mode: Strategy) -> str:
        """Names the `figures`, beside the root."""
        return ""

    def longest_labels(self, *, short: bool) -> Iterable[str]:
        """Returns labels, among which is the widest that `label` can give."""
        return (self.label((choice,), short=short) for choice in chain.from_iterable(self.problem.choices))

    def edge(self, choice: Choice) -> str:
        """Returns the text on the edge down to a node, where the node's label does not tell its choice."""
        return ""

    def edge_labels(self) -> Iterable[str]:
        """Returns every label that `edge` can give."""
        return map(self.edge, chain.from_iterable(self.problem.choices))

    def on_path(self) -> str:
        """Names the present path in the tree's legend."""
        return tr("present path")

    def why_hopeless(self) -> str:
        """Says which variable has no value at all."""
        variable = self.variable(self.problem.empty_variable or 1)
        return tr("{variable} can take no value, so there is no solution.", variable=variable)

    def why_no_variable(self, name: str) -> str:
        """Says why a name that the picture has is no variable's. Of any other name it says nothing."""
        return ""

    def why_no_solution(self) -> str:
        return tr("There is no solution.")

    def no_value_left(self, variable: int, path: Choices) -> str:
        """Says that the last choice of the path leaves a variable with no value."""
        return tr(
            "{choice} leaves {variable} with no value.",
            choice=self.choice(path[-1]), variable=self.variable(variable),
        )  # fmt: skip

    def no_partner_left(self, variable: int, path: Choices) -> str:
        """Is `no_value_left` for arc consistency, so it must not say that all the values conflict."""
        return self.no_value_left(variable, path)

    def removal(self, removal: Removal) -> str:
        """Says that arc consistency removes a value, and which variable has no partner for it."""
        variable, other, partners = removal.variable, removal.other, removal.other_values
        message = (
            translatable("{variable} loses {value}: {other} has only {partner}.")
            if partners.bit_count() == 1
            else translatable("{variable} loses {value}: no value left for {other} goes with it.")
        )
        return tr(
            message, variable=self.variable(variable), value=self.value((variable, removal.value)),
            other=self.variable(other), partner=self.value((other, partners.bit_length())),
        )  # fmt: skip

    def removals(self, path: Choices, propagation: Propagation) -> str:
        """Sums up what arc consistency removes at a node. Of a cut, it tells the last removal."""
        removals, emptied = propagation.removals, propagation.emptied
        if len(removals) > 1 and not emptied:
            return tr(self.removed_several, count=exact(len(removals)))
        last = self.removal(removals[-1]) if removals else ""
        if emptied and not path:
            return f"{tr(self.emptied_at_root, variable=self.variable(emptied))} {last}".strip()
        return last

    def unexplained(self, path: Choices) -> str:
        """Speaks of a cut that has no reason, as a user's own search may make."""
        return tr("{choice} has no conflict, but the search cuts it.", choice=self.choice(path[-1]))

    def why_cut(self, path: Choices, reason: Reason) -> str:
        if isinstance(reason, Conflict):
            return self.conflict(reason, path)
        if isinstance(reason, NoPartnerLeft):
            return self.no_partner_left(reason.variable, path)
        if isinstance(reason, NoValueLeft):
            return self.no_value_left(reason.variable, path)
        return self.unexplained(path)

    def nothing_to_save(self) -> str:
        """Says why a cut on the last level saves no work."""
        return tr("This is the last choice, so there is nothing below it to save.")

    def placed(self, snapshot: Snapshot) -> Sentence:
        step, mode = snapshot.step, snapshot.tree.mode
        choice, following = self.choice(step.path[-1]), snapshot.variable_below(step)
        if mode.lookahead is Lookahead.NOTHING:
            detail = tr("Nothing is tested until every choice is made.")
            return Sentence(tr("Choose {choice}.", choice=choice), detail)
        headline = tr("{choice} has no conflict, and is kept.", choice=choice)
        if following is None:
            return Sentence(headline, "")
        variable, left = self.variable(following), len(snapshot.children(step))
        if mode.lookahead is Lookahead.CHOICE:
            return Sentence(headline, tr("On to {variable}.", variable=variable))
        detail = tr_n(
            "{variable} comes next, with {count} value to try.",
            "{variable} comes next, with {count} values to try.",
            left, variable=variable,
        )  # fmt: skip
        return Sentence(headline, detail if mode.in_order else f"{detail} {tr('No other has fewer left.')}")

    def solved(self, tree: SearchTree, position: Position) -> Sentence:
        number, choice = brief(position.tally.found), self.choice(position.path[-1])
        headline = tr("Solution {number}: {choice} completes it!", number=number, choice=choice)
        return Sentence(headline, tr("No choice conflicts with another."), Tone.SOLUTION)

    def backtracked(self, snapshot: Snapshot) -> Sentence:
        headline = tr("Backtrack: take back {choice}.", choice=self.choice(snapshot.step.path[-1]))
        if snapshot.tree.search.is_leaf(snapshot.step.path):
            return Sentence(headline, tr("The search goes on, to look for more solutions."))
        if variable := snapshot.variable_below(snapshot.step):
            return Sentence(
                headline, tr("{variable} has no value left to try.", variable=self.variable(variable))
            )
        return Sentence(headline, tr("Nothing is left to try below it."))

    def found_and_all(self, tally: Tally) -> str:
        """Says why the solutions found are not the solutions counted, or nothing if they are."""
        if tally.found == tally.solutions:
            return ""
        return tr("{found} found, standing for {all}", found=brief(tally.found), all=brief(tally.solutions))

    def finished(self, tally: Tally) -> str:
        if not tally.found:
            return tr("Finished: there is no solution.")
        if self.found_and_all(tally):
            numbers = {"found": brief(tally.found), "all": brief(tally.solutions)}
            return tr("Finished: {found} found, standing for {all}.", **numbers)
        return tr_n("Finished: {count} solution.", "Finished: {count} solutions.", tally.solutions)

    def about_own_search(self, snapshot: Snapshot) -> Sentence | None:
        """Returns a sentence where the usual one would miss the point of a user's program."""
        return snapshot.tree.narrate(snapshot) if isinstance(snapshot.tree, Narrator) else None


def parts_of(subject: Subject) -> Parts:
    """The classes that show a subject. Those of a problem are named by its kind."""
    return cast(Parts, subject.own_parts or registry.kind_of(cast(Problem, subject)).parts)


@lru_cache(maxsize=32)
def wording_of(subject: Subject) -> Wording[Any]:
    wording = parts_of(subject).load("wording", Wording)  # type: ignore[type-abstract]
    return wording(subject)


def counters_at(tree: SearchTree, position: Position) -> dict[str, int]:
    """Returns the wording's `counts`. The best so far, if there is one, takes the place of the candidates."""
    counts = wording_of(tree.subject).counts(position)
    if tree.subject.seeks_best:
        del counts["candidates"]
        counts["best"] = best_at(tree, position.step)
    return counts


def solutions_remaining(remaining: int, of: int) -> str:
    """Says how many solutions a user's additions to an instance have left."""
    return tr_n(
        "{count} of the {all} solutions fits here.",
        "{count} of the {all} solutions fit here.",
        remaining,
        all=exact(of),
    )


def standing(snapshot: Snapshot, measurement: Measurement) -> str:
    """Says how far through its own tree a search is."""
    if snapshot.has_ended:
        return tr("Finished")
    if not measurement.total:
        return ""
    percent = min(100 * snapshot.position.nodes / measurement.total.nodes, 99.9)
    if percent < 0.001:
        return tr("{percent}% done", percent="<" + fractional(0.001, 3))
    mark = "" if measurement.error is None else "≈"
    return tr("{percent}% done", percent=mark + fractional(percent, 1 if percent >= 0.1 else 3))


def scene_number(index: int, scenes: int) -> str:
    return tr("{number}/{all}", number=index + 1, all=scenes)


def narrate(snapshot: Snapshot) -> Sentence:
    """Returns the sentence for a snapshot's step."""
    sentence, step = _usual_sentence(snapshot), snapshot.step
    if propagation := snapshot.propagations.get(step.path):
        removals = wording_of(snapshot.tree.problem).removals(step.path, propagation)
        # There is no room for both the cause of a cut and what it saves.
        return sentence._replace(detail=removals if step.reason else f"{removals} {sentence.detail}".strip())
    return sentence


def _usual_sentence(snapshot: Snapshot) -> Sentence:
    tree, step, wording = snapshot.tree, snapshot.step, wording_of(snapshot.tree.problem)
    if snapshot.has_ended and (tree.stops_at is None or not step.path):
        return _end(tree, snapshot.position)
    if not step.path:
        keys = tr("Press Space to play the search, or the Right arrow for one step.")
        return Sentence(wording.task(), wording.why_hopeless() if tree.problem.empty_variable else keys)
    if step.reason:
        sentence = Sentence(wording.why_cut(step.path, step.reason), _saving(tree, step.path), Tone.CUT)
    elif step.event is Event.BACKTRACK:
        sentence = wording.backtracked(snapshot)
    elif step.event is Event.PLACE:
        sentence = wording.placed(snapshot)
    else:
        sentence = wording.solved(tree, snapshot.position)
    return sentence._replace(detail=tr("The search stops here.")) if snapshot.has_ended else sentence


def findings(tree: SearchTree, tally: Tally) -> str:
    """Says why the solutions found and the solutions counted differ, or nothing if they do not."""
    if false := tree.false_among(tally.found):
        return _false_note(false)
    return wording_of(tree.subject).found_and_all(tally)


def _false_note(false: int) -> str:
    return tr_n("{count} false solution not counted", "{count} false solutions not counted", false)


def _saving(tree: TreeShape, path: Choices) -> str:
    """Says how much of the naive search a cut saves, in words for a class that has not met that search."""
    problem = tree.problem
    if len(path) == tree.depth:
        if tree.mode.lookahead is Lookahead.NOTHING:
            return tr("This candidate fails, and was tested only once it was complete.")
        return wording_of(problem).nothing_to_save()
    given = {variable for variable, _ in path}
    widths = [len(choices) for variable, choices in enumerate(problem.choices, 1) if variable not in given]
    levels = (
        problem.uncut_below(path)
        if tree.mode.in_order or len(set(problem.domains)) == 1
        else list(accumulate(widths[: tree.depth - len(path)], mul))
    )
    count = brief(levels[-1])
    base = max(widths, default=1)
    if len(levels) > 1 and levels[-1] == base ** len(levels):
        count = f"{base}{raised(len(levels))} = {count}"
    return tr_n(
        "The cut saves {count} complete position (nodes without cuts: {nodes}).",
        "The cut saves {count} complete positions (nodes without cuts: {nodes}).",
        min(levels[-1], 10**LONGEST_EXACT), count=count, nodes=brief(sum(levels)),
    )  # fmt: skip


def _end(tree: SearchTree, position: Position) -> Sentence:
    tally = position.tally
    detail = tr_n(
        "The search visited {count} node and cut {cut}.",
        "The search visited {count} nodes and cut {cut}.",
        tally.nodes, cut=brief(position.cut),
    )  # fmt: skip
    if not tally.found and tree.mode.is_users_own:
        return Sentence(tr("Finished: the search found no solution."), detail)
    if false := tree.false_among(tally.found):
        headline = tr_n("Finished: {count} solution.", "Finished: {count} solutions.", tally.solutions)
        return Sentence(headline, _false_note(false), Tone.CUT)
    return Sentence(
        wording_of(tree.problem).finished(tally), detail, Tone.SOLUTION if tally.found else Tone.PLAIN
    )
