"""Subset sum's flags, and its instances as text."""

import re
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from nqueens_gui.problems.kind import Instance, Option, Origin, ProblemKind, Values
from nqueens_gui.problems.subset_sum.problem import HEAVIEST, MOST_WEIGHTS, SubsetSum
from nqueens_gui.search.problem import Problem
from nqueens_gui.search.steps import Choices
from nqueens_gui.text.errors import InputError
from nqueens_gui.text.numerals import exact
from nqueens_gui.text.parsing import parse_checked, tidied
from nqueens_gui.text.translation import tr, tr_n, translatable
from nqueens_gui.text.values import as_integer, quoted

_USUAL_WEIGHTS, _USUAL_TARGET = (3, 4, 5, 6), 13
_NAME = re.compile(r"^[^\W\d][\w ]*[=:]\s*", re.MULTILINE)
_TARGET = re.compile(r"\b(?:target|sum|cel|suma|цель|сумма)\b[\s=:,;]*([^\n]*)", re.IGNORECASE)


def parse_weights(text: str) -> list[int]:
    """Such as 3,4,5,6 or {3, 4, 5, 6}, with any name in front."""
    pieces = re.sub(r"[][{}();]|,(?!\d)", " ", _NAME.sub("", tidied(text))).split()
    for piece in pieces if len(pieces) > 1 else ():
        if re.fullmatch(r"\d{1,3}(,\d{3})+", piece):
            raise InputError(
                "{text} could be one weight or several: write each weight without commas.", text=repr(piece)
            )
    return [_typed_number(each) for piece in pieces for each in piece.split(",") if each]


def _typed_number(text: str) -> int:
    return parse_checked(text, _checked)


def _checked(value: object) -> int:
    number = as_integer(value)
    if number is None or not 1 <= number <= HEAVIEST:
        raise InputError(
            "A weight or a target must be a whole number from 1 to {most}, not {value}.",
            most=exact(HEAVIEST),
            value=quoted(value),
        )
    return number


class SubsetSumKind(ProblemKind):
    name = SubsetSum.name
    other_names = ("subsetsum", "sum-of-subsets")
    title = translatable("Subset sum")
    options = (
        Option(
            "weights", ("--weights",), translatable("up to 60 whole numbers (default: 3,4,5,6)"), "W,W,…",
            parse_weights, label=translatable("Weights"),
        ),
        Option(
            "target", ("--target",), translatable("the sum to reach (default: 13)"), "T", _typed_number,
            label=translatable("Target"),
        ),
    )  # fmt: skip

    def make(self, values: Values, origin: Origin) -> Instance:
        given, target = values.get("weights", _USUAL_WEIGHTS), values.get("target", _USUAL_TARGET)
        if isinstance(given, str):
            given = parse_weights(given)
        if not isinstance(given, Iterable) or isinstance(given, Mapping):
            raise InputError(
                "The weights must be a list, such as [3, 4, 5, 6], not {value}.", value=quoted(given)
            )
        weights = [*map(_checked, islice(given, MOST_WEIGHTS + 1))]
        if not 1 <= len(weights) <= MOST_WEIGHTS:
            raise InputError("Subset sum takes from 1 to {most} weights.", most=MOST_WEIGHTS)
        problem = SubsetSum(
            tuple(sorted(weights)), _typed_number(target) if isinstance(target, str) else _checked(target)
        )
        is_sorted = weights == sorted(weights)
        return Instance(problem, "" if is_sorted else tr("The weights are now sorted, from the lightest."))

    def values_of(self, problem: SubsetSum) -> dict[str, Any]:
        return {"weights": list(problem.weights), "target": problem.target}

    def line_of(self, problem: SubsetSum, solution: Choices) -> str:
        return " ".join(map(str, problem.taken(solution)))

    def as_text(self, problem: SubsetSum) -> str:
        return f"weights = {', '.join(map(str, problem.weights))}\ntarget = {problem.target}\n"

    def claims(self, text: str) -> bool:
        return bool(re.search(r"\A\W*weights\b[^\n]*\s+target\b", text[:2000], re.IGNORECASE))

    def read(self, text: str, present: Problem) -> Instance:
        """Without a target, the present one stays."""
        target: object = present.target if isinstance(present, SubsetSum) else _USUAL_TARGET
        # A line with no number is a title.
        text = "\n".join(line for line in text.splitlines() if re.search(r"\d", line))
        if named := _TARGET.search(text):
            target, text = named[1].strip(" \t,;."), _TARGET.sub("", text, 1)
        weights = re.sub(r"(?i)\bweights\b", "", _NAME.sub("", text))
        problem, remark, *_ = self.make({"weights": weights, "target": target}, Origin.FLAGS)
        assert isinstance(problem, SubsetSum)
        how_read = tr_n(
            "Read {count} weight; the target is {target}.",
            "Read {count} weights; the target is {target}.",
            problem.depth, target=exact(problem.target),
        )  # fmt: skip
        return Instance(problem, how_read, remark)


KIND = SubsetSumKind()
