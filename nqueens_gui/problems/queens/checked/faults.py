"""Words for a user's own search: its verdict, and the step at which it goes wrong."""

from nqueens_gui.problems.queens.checked.trees import JudgedTree, ProgramTree, RuleTree, fault_in, is_missing
from nqueens_gui.problems.queens.judging.reports import FaultKind, Verdict
from nqueens_gui.search.snapshot import Snapshot
from nqueens_gui.teaching.wording import Sentence, Tone
from nqueens_gui.text.numerals import exact
from nqueens_gui.text.translation import tr, tr_n


def verdict_on(tree: JudgedTree) -> Sentence:
    if isinstance(tree, RuleTree):
        return _verdict_on_rule(tree)
    assert isinstance(tree, ProgramTree)
    report, name = tree.report, tree.mode.title
    if report.verdict is Verdict.CORRECT:
        return Sentence(tr("Correct: {name}", name=name), report.message, Tone.SOLUTION)
    if report.verdict is Verdict.WRONG:
        return Sentence(tr("Wrong: {name}", name=name), report.message, Tone.CUT)
    return Sentence(tr("Unclear: {name}", name=name), report.message)


def _verdict_on_rule(tree: RuleTree) -> Sentence:
    report = tree.report
    counts = tr(
        "On this {n}×{n} board: nodes {nodes}, promising {promising}, solutions found {found}.",
        n=report.n, nodes=exact(report.nodes), promising=exact(report.promising), found=exact(report.found),
    )  # fmt: skip
    if not report.first_loss:
        advice = tr("Compare shows whether its cuts save more than they cost.")
        return Sentence(tr("Your rule loses no solution"), f"{counts} {advice}", Tone.SOLUTION)
    headline = tr_n("Your rule loses {count} solution", "Your rule loses {count} solutions", report.lost)
    first = tr(
        "Its first cut with a solution below is {queens}, node {node}.",
        queens=" ".join(map(str, report.first_loss.queens)),
        node=exact(report.first_loss.node),
    )
    return Sentence(headline, f"{counts} {first}", Tone.CUT)


def narrate_fault(snapshot: Snapshot) -> Sentence | None:
    """Where the usual sentence would miss the point."""
    tree, fault = snapshot.tree, fault_in(snapshot)
    if fault and fault.kind is FaultKind.SKIPPED:
        if is_missing(fault, snapshot.step):
            headline = tr("{square} is safe, but is never tried.", square=fault.queens[-1])
        else:
            headline = tr("{square} is safe, but is cut.", square=fault.queens[-1])
        if not fault.lost_below:
            return Sentence(headline, tr("No solution lies below it, but such steps lose others."), Tone.CUT)
        detail = tr_n(
            "That loses {count} solution, shown in green.",
            "That loses {count} solutions. One is shown in green.",
            fault.lost_below,
        )
        return Sentence(headline, detail, Tone.CUT)
    if fault and fault.attacker:
        headline = tr(
            "{square} is kept, but {attacker} attacks her.", square=fault.queens[-1], attacker=fault.attacker
        )
        return Sentence(headline, tr("This node should have been cut."), Tone.CUT)
    if fault:
        headline = {
            FaultKind.ATTACKED: tr("The next queen is off the board."),
            FaultKind.REPEATED: tr("This node has been visited before."),
            FaultKind.CRASHED: tr("The program fails here."),
            FaultKind.ENDLESS: tr("The program gets no further."),
        }[fault.kind]
        return Sentence(headline, tr("See line {line}.", line=fault.line) if fault.line else "", Tone.CUT)
    if isinstance(tree, ProgramTree) and not tree.has_steps:
        return Sentence(tr("There are no steps to play."), tr("The message above says why."))
    if isinstance(tree, ProgramTree) and snapshot.has_ended and tree.stops_at is None and tree.report.fault:
        return _end_of_wrong(tree, snapshot.position.tally.found)
    if isinstance(tree, RuleTree) and snapshot.has_ended and tree.report.lost:
        headline = tr_n(
            "Finished: your rule has lost {count} solution.",
            "Finished: your rule has lost {count} solutions.",
            tree.report.lost,
        )
        return Sentence(headline, tr("{count} found.", count=exact(snapshot.position.tally.found)), Tone.CUT)
    return None


def _end_of_wrong(tree: ProgramTree, found: int) -> Sentence:
    headline = tr_n(
        "Finished: it takes {count} board for a solution.",
        "Finished: it takes {count} boards for solutions.",
        found,
    )
    detail = tr(
        "False ones among them: {false}. True solutions on this board: {all}.",
        false=exact(tree.false_solutions), all=exact(tree.true_solutions),
    )  # fmt: skip
    return Sentence(headline, detail, Tone.CUT)
