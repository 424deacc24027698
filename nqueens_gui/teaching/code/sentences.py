"""One sentence for each line of code: what it does, here and now."""

from nqueens_gui.search.snapshot import Snapshot
from nqueens_gui.search.steps import START, Event
from nqueens_gui.teaching.code.lines import CodeLine, lines_of
from nqueens_gui.teaching.code.listings import OUTLINE, Role, guide_of, listing_of
from nqueens_gui.teaching.code.stack import frames_of
from nqueens_gui.teaching.narration import narrate
from nqueens_gui.teaching.wording import Sentence, wording_of
from nqueens_gui.text.translation import tr


def narrate_line(snapshot: Snapshot) -> Sentence:
    """On a step's own line, that is the step's sentence."""
    lines, guide, wording = (
        lines_of(snapshot),
        guide_of(snapshot.tree.problem),
        wording_of(snapshot.tree.problem),
    )
    if snapshot.tree.mode.is_users_own:
        return wording.about_own_search(snapshot) or narrate(snapshot)
    if snapshot.line is None or not lines or (snapshot.has_ended and snapshot.line == len(lines) - 1):
        return narrate(snapshot)
    if not snapshot.line:
        return narrate(snapshot._replace(following=START))  # not finished while lines are left
    line = lines[snapshot.line]
    call, caller = f"solve({line.depth})", f"solve({line.depth - 1})"
    choice = wording.choice(line.choice) if line.choice else ""
    match line.role:
        case Role.CALL:
            callee = f"solve({line.depth + 1})"
            return Sentence(
                tr("{caller} calls {call}.", caller=call, call=callee),
                tr("Its loop waits at {choice} until that call returns.", choice=choice),
            )
        case Role.ENTER:
            return Sentence(
                tr("{call} begins: a new frame goes on the stack.", call=call),
                tr("It has a loop of its own, which starts afresh."),
            )
        case Role.CHOOSE_VARIABLE:
            variable = wording.variable(frames_of(snapshot)[-1].variable or 1)
            return Sentence(tr(guide.takes_variable, call=call, variable=variable), tr(guide.has_fewest))
        case Role.LOOP:
            return _loop(snapshot, choice, call)
        case Role.TEST_DEPTH:
            return _test_depth(snapshot, line, choice)
        case Role.TEST_CHOICE:
            return _test_choice(snapshot, choice)
    return Sentence(
        tr("{call} returns: its frame comes off the stack.", call=call),
        tr(
            "{caller} goes on from where it waited, at {choice}.",
            caller=caller,
            choice=wording.choice(snapshot.step.path[line.depth - 2]),
        ),
    )


def _loop(snapshot: Snapshot, choice: str, call: str) -> Sentence:
    guide = guide_of(snapshot.tree.problem)
    if not choice:
        return Sentence(tr("The loop of {call} ends.", call=call), tr(guide.loop_is_over))
    if snapshot.step.event is Event.BACKTRACK:
        headline = tr("The loop of {call} resumes, with {choice}.", call=call, choice=choice)
    elif snapshot.step.event is Event.REJECT:
        headline = tr("The loop of {call} moves on to {choice}.", call=call, choice=choice)
    else:
        headline = tr("The loop of {call} starts with {choice}.", call=call, choice=choice)
    left = frames_of(snapshot)[-1].left
    return Sentence(headline, guide.values_left(len(left)) if left else tr(guide.is_last_value))


def _test_depth(snapshot: Snapshot, line: CodeLine, choice: str) -> Sentence:
    tree, guide = snapshot.tree, guide_of(snapshot.tree.problem)
    if "unfinished(" in (listing_of(tree) or OUTLINE).text:
        question = tr("With {choice}, is the solution still unfinished?", choice=choice)
    else:
        question = tr("Is {depth} less than {n}?", depth=line.depth, n=tree.depth)
    if snapshot.following and snapshot.following.event is Event.PLACE:
        return Sentence(f"{question} {tr('Yes.')}", tr(guide.more_follow))
    return Sentence(f"{question} {tr('No.')}", tr(guide.none_follows))


def _test_choice(snapshot: Snapshot, choice: str) -> Sentence:
    listing, visit = listing_of(snapshot.tree) or OUTLINE, snapshot.following
    question = tr(listing.question, choice=choice)
    if visit and visit.reason:
        return Sentence(f"{question} {tr('Yes.')}", narrate(snapshot.glance_at(visit)).headline)
    return Sentence(f"{question} {tr('No.')}", tr(listing.passed))
