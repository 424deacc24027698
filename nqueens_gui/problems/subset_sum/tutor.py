"""Practice's words for subset sum."""

from types import MappingProxyType

from nqueens_gui.problems.subset_sum.problem import SubsetSum
from nqueens_gui.search.steps import Choices, Reason
from nqueens_gui.teaching.practice import Mistake, MistakeKind, Tutor
from nqueens_gui.text.translation import translatable


class SubsetSumTutor(Tutor[SubsetSum]):
    first_question = translatable("Is the lightest weight taken, or left?")
    how_to_start = translatable("Press 1 to take it or 2 to leave it, or click its lane.")
    how_to_answer = translatable(
        "1 takes, 2 leaves, Backspace backtracks. "
        "A choice is cut if the next weight is then too much, or all the rest too little."
    )
    tests_last = translatable("Nothing is tested until every weight is taken or left.")
    hint = translatable("&Hint: show the two tests")
    backtracked = translatable("{choice} was undone.")
    still_to_try = translatable("There is still a choice to try for {variable}.")
    is_complete = translatable("The total is the target, so nothing is searched below.")
    no_such_value = translatable("Only 1, to take, and 2, to leave, are values here.")
    tallies = MappingProxyType({MistakeKind.SKIPPED: translatable("Left a weight too soon: {count}.")})

    def cut_for(self, path: Choices, reason: Reason) -> Mistake:
        """The reason speaks of the weights that follow, so the choice itself is named first."""
        mistake = super().cut_for(path, reason)
        return mistake._replace(
            why=f"{self.said(translatable('The search cuts {choice}.'), path[-1])} {mistake.why}"
        )
