"""Finding the place in an answer where a small edit mends it.

An edit is tried on the further cases as well as the examples, so that it can't pass by accident.
The student is told the place, and never the edit.
"""

import ast
import contextlib
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain

import numpy as np

from lib.checks.not_finite import broke_down
from lib.checks.wording import show
from lib.explain.copies import Changes, Copy, OutOfWork
from lib.explain.edits import ROUNDS, Edit, Editor
from lib.explain.source import text_of
from lib.explain.statements import Change
from lib.explain.trials import Trial

LIKELY_ROUNDS = 3
CAUTIOUS_ROUNDS = 4
LEAST_FAILING = 3  # cases that a far-fetched edit must mend, or it may pass by chance
MOST_HALF_MENDS = 3


@dataclass
class Mend:
    edits: list[Edit]  # one, or several that are all needed
    others: list[Edit] = field(default_factory=list)  # each of which would do as well
    is_whole: bool = True  # false if it mends only some of the cases
    is_for_all_alike: bool = True  # false if those are not all that fail like the one shown
    bypassed: Collection[tuple[str, int]] = ()  # lines that ran without it, and never do with it


@dataclass
class Helpful:
    """An edit that mends the example on show, and spoils no result."""

    edit: Edit
    mended: list[Trial]
    round: int
    lines: set[tuple[str, int]]  # that ran with it, in any case
    is_whole: bool


class Search:
    def __init__(self, copy: Copy, trials: list[Trial], settled: Collection[str]) -> None:
        """The first trial is the one on show. The functions in `settled` are left as they are."""
        self._copy = copy
        self._failing = [trial for trial in trials if not trial.passed]
        self._passing = [trial for trial in trials if trial.passed]
        has_further_cases = not all(trial.is_example for trial in trials)
        self._has_evidence = has_further_cases and len(self._failing) >= LEAST_FAILING
        source = copy.source
        names = {*source.definitions, *source.libraries}
        self._editors = [
            Editor(definition, names, source.definitions)
            for name, definition in source.definitions.items()
            if name not in settled
        ]
        self._half_mends: list[Helpful] = []

    def mend(self, has_symptom: bool) -> Mend | None:
        """One edit, or two, after which every case passes.

        Many edits dodge an error or a `nan` without mending its cause, so fewer are tried on those.
        """
        if not self._failing or (has_symptom and not self._has_evidence):
            return None
        rounds = ROUNDS if self._has_evidence and not has_symptom else CAUTIOUS_ROUNDS
        found: list[Helpful] = []
        with contextlib.suppress(OutOfWork):
            for number in range(rounds):
                if number == ROUNDS - 1 and (pair := next(self._pairs(), None)):
                    return Mend(pair)
                for edit in self._round(number):
                    if helpful := self._try(edit, number):  # kept, even if the work runs out
                        (found if helpful.is_whole else self._half_mends).append(helpful)
                # A new starting value often makes up for the test or the step that reads it.
                if found and (number or not all(_is_a_starting_value(f.edit) for f in found)):
                    break
        self._copy.use_reserve()
        return self._best_of(found)

    def mend_of(self, trials: list[Trial]) -> Mend | None:
        """Once `mend` has found nothing: an edit that mends these, and spoils no other.

        Failing that, one that mends too many of them for chance, as when two faults fail alike.
        """
        failing = {trial for trial in trials if not trial.passed}
        if not self._has_evidence or len(failing) < LEAST_FAILING:
            return None
        found = [half for half in self._half_mends if failing.issubset(half.mended)]
        is_for_all = bool(found)
        if not found:
            most = max((len(half.mended) for half in self._half_mends), default=0)
            best = (half for half in self._half_mends if len(half.mended) == most)
            found = list(filter(_is_no_chance, best))
        mend = self._best_of([half for half in found if half.round == found[0].round])
        return mend and replace(mend, is_for_all_alike=is_for_all)

    def _best_of(self, found: list[Helpful]) -> Mend | None:
        if not found:
            return None
        best, *rest = sorted(found, key=lambda helpful: _preference(helpful.edit))
        others = [] if best.edit.repeats else [helpful.edit for helpful in rest]
        before = {line for trial in self._failing + self._passing for line in trial.result.lines}
        return Mend(best.edit.at_each_place(), others, best.is_whole, bypassed=before - best.lines)

    def _round(self, number: int) -> Iterator[Edit]:
        return chain.from_iterable(editor.round(number) for editor in self._editors)

    def _try(self, edit: Edit, number: int) -> Helpful | None:
        """It may divide by 0 where the answer passed: a mended formula often needs a guard."""
        if not (scope := self._scope(edit.changes)):
            return None
        shown, *others = self._failing
        results = {shown: self._copy.call(scope, shown.inputs)}
        if not shown.is_met_by(results[shown]) or self._divides_by_zero(edit, scope):
            return None
        needs_guard = False
        for trial in self._passing:
            result = results[trial] = self._copy.call(scope, trial.inputs)
            if not trial.is_met_by(result):
                if not broke_down(result.error_name, result.value, trial.right):
                    return None
                needs_guard = True
        results |= {trial: self._copy.call(scope, trial.inputs) for trial in others}
        mended = [shown, *(trial for trial in others if trial.is_met_by(results[trial]))]
        lines = {line for result in results.values() for line in result.lines}
        is_whole = len(mended) == len(self._failing) and not needs_guard
        return Helpful(edit, mended, number, lines, is_whole)

    def _divides_by_zero(self, edit: Edit, scope: dict[str, object]) -> bool:
        """A `nan` from a new division can steer a comparison round the real fault."""
        if _divisions(edit.changes.values()) <= _divisions(edit.changes):
            return False
        with np.errstate(divide="raise", invalid="raise"):
            inputs = self._failing[0].inputs
            return (
                self._copy.call(scope, inputs).failed
                and self._copy.call(self._copy.scope(), inputs).error_name != "FloatingPointError"
            )

    def _pairs(self) -> Iterator[list[Edit]]:
        ranked = sorted(self._half_mends, key=lambda half: -len(half.mended))[:MOST_HALF_MENDS]
        for number in range(ROUNDS - 2):
            for half in ranked:
                first = half.edit
                order = [*sorted(self._failing, key=half.mended.__contains__), *self._passing]
                for second in self._round(number):
                    if first.changes.keys().isdisjoint(second.changes):
                        scope = self._scope(first.changes | second.changes)
                        if scope and self._passes(scope, order):
                            yield [*first.at_each_place(), *second.at_each_place()]

    def _scope(self, changes: Changes) -> dict[str, object] | None:
        try:
            return self._copy.scope(changes)
        except Exception:  # such as a `break` that has left its loop
            return None

    def _passes(self, scope: dict[str, object], trials: list[Trial]) -> bool:
        return all(trial.is_met_by(self._copy.call(scope, trial.inputs)) for trial in trials)


def _divisions(pieces: Iterable[ast.AST]) -> int:
    nodes = (node for piece in pieces for node in ast.walk(piece))
    return sum(isinstance(node, ast.Div | ast.FloorDiv | ast.Mod) for node in nodes)


def _is_a_starting_value(edit: Edit) -> bool:
    return isinstance(edit.piece, ast.Constant)


def _is_no_chance(half: Helpful) -> bool:
    """The examples are small and special, so a drawn case has to be among those mended."""
    different = {show(trial.right) for trial in half.mended}
    is_drawn = not all(trial.is_example for trial in half.mended)
    return half.round < LIKELY_ROUNDS and len(different) >= LEAST_FAILING and is_drawn


def _preference(edit: Edit) -> tuple[int, bool]:
    """The smallest piece first. If a line can go, moving it has only put it out of the way."""
    size = 0 if edit.change is Change.RETURN else len(text_of(edit.piece, edit.definition.lines))
    return size, edit.change is not Change.REMOVE
