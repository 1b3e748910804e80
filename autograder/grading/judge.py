"""Marking one notebook. The judge holds the tests and the scores, and runs no student's code."""

import copy
from collections import defaultdict
from dataclasses import dataclass, field

from autograder.common.dataflow import defined_in
from autograder.formats.limits import Limits
from autograder.formats.records import CaseResult, CellProblem, QuestionResult
from autograder.grading.assignment import Assignment
from autograder.grading.launch import Launcher
from autograder.grading.remote import RemoteWorkspace, Work
from lib.checks.compare import Note
from lib.checks.functions import CHANGES_INPUT
from lib.checks.testfiles import CaseFile
from lib.checks.verdicts import Failure, Verdict

MOST_STOPS = 2  # of one answer by a limit, after which its other tests count as failed
LONGEST_CODE = 20_000
STOPPED = (Verdict.OUT_OF_TIME, Verdict.OUT_OF_MEMORY)


@dataclass
class Attempt:
    """One question's test cases, tried in one workspace."""

    file: CaseFile
    failures: dict[int, Failure | None] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)
    fault: str = ""

    def run(self, workspace: RemoteWorkspace, hidden: bool) -> None:
        workspace.notes = self.notes
        for index, case in enumerate(self.file.cases):
            if case.hidden != hidden or self.fault:
                continue
            stops = [failure for failure in self.failed if failure.verdict in STOPPED]
            try:
                gave_up = len(stops) >= MOST_STOPS
                self.failures[index] = stops[0] if gave_up else self.file.run(case, workspace)
            except Exception as error:
                self.fault = f"the test `{case.name}` raised {error!r}"

    @property
    def failed(self) -> list[Failure]:
        return [failure for failure in self.failures.values() if failure]

    @property
    def passed(self) -> list[bool]:
        honest = all(failure.verdict != Verdict.SHORTCUT for failure in self.failed)
        return [honest and self.failures.get(i, True) is None for i in range(len(self.file.cases))]

    @property
    def is_right(self) -> bool:
        return all(self.passed)

    @property
    def is_clean(self) -> bool:
        return self.is_right and CHANGES_INPUT not in self.notes

    @property
    def is_known_mistake(self) -> bool:
        return any(failure.mistake for failure in self.failed)

    @property
    def score(self) -> float:
        return self.file.score(self.passed)


@dataclass
class Marks:
    questions: dict[str, QuestionResult]
    problems: list[CellProblem]
    flags: list[str]


class Judge:
    def __init__(self, assignment: Assignment, limits: Limits, launcher: Launcher) -> None:
        self.assignment = assignment
        self.limits = limits
        self.launcher = launcher

    def mark(self, work: Work) -> Marks:
        own = {name: Attempt(file) for name, file in self.assignment.tests.items()}
        with RemoteWorkspace(self.launcher, self.limits, work) as workspace:
            problems = workspace.problems()
            # All that feedback quotes is gathered before the process sees a hidden input.
            for attempt in own.values():
                attempt.run(workspace, hidden=False)
            for attempt in own.values():
                attempt.run(workspace, hidden=True)
            failing = [name for name, attempt in own.items() if not attempt.is_right]
            uses = workspace.uses(failing) if failing else {}
        carried = self._carry(own, uses, workspace)

        questions, flags = {}, []
        for name, attempt in own.items():
            pins, best = carried.get(name, ((), attempt))
            causes = [problem for problem, names in problems if name in names]
            result = questions[name] = _result(attempt, best, causes)
            result.carried = list(pins)
            result.code = work.cells.get(workspace.report.cells.get(name, 0), "")[:LONGEST_CODE]
            if causes and result.verdict != Verdict.RIGHT:
                result.code = work.cells.get(causes[-1].cell, "")[:LONGEST_CODE]
            flags += [f"{name}: {note.text}" for note in best.notes if note.for_staff]
            flags += [f"{name}: {best.fault}"] if best.fault else []
        return Marks(questions, [problem for problem, _ in problems], list(dict.fromkeys(flags)))

    def _carry(
        self, own: dict[str, Attempt], uses: dict[str, list[str]], first: RemoteWorkspace
    ) -> dict[str, tuple[tuple[str, ...], Attempt]]:
        """Try failed answers again, with references in place of the earlier ones that they use.

        Even one that passed may be to blame, by returning a list or changing its arguments.
        Each such process is thrown away with its folder. No text or value is taken from it.
        """
        retries = defaultdict(list)
        earlier: list[str] = []
        for name, attempt in own.items():
            pins = tuple(other for other in earlier if other in uses.get(name, ()))
            own_fault = attempt.is_known_mistake and all(own[other].is_clean for other in pins)
            if pins and not own_fault:
                retries[pins].append(name)
            if name in self.assignment.references:
                earlier.append(name)

        carried = {}
        for pins, names in retries.items():
            sources = {name: self.assignment.references[name] for name in pins}
            detours = copy.copy(first.detours)
            # An answer's own statement may have hung only because of what it called.
            detours.places = {
                place: stopped
                for place, stopped in first.detours.places.items()
                if set(names).isdisjoint(defined_in(first.work.line_at(*place)))
            }
            with RemoteWorkspace(self.launcher, self.limits, first.work, sources, detours) as again:
                for name in names:
                    attempt = Attempt(own[name].file)
                    attempt.run(again, hidden=False)
                    attempt.run(again, hidden=True)
                    attempt.notes = [note for note in attempt.notes if note.for_staff]
                    attempt.fault = attempt.fault and "a test raised an error"
                    # Among right helpers, a tie goes to the first attempt, which can say more.
                    gain = attempt.score - own[name].score
                    blamed = not all(own[other].is_right for other in pins)
                    if gain > 0 or (gain == 0 and blamed) or attempt.fault:
                        carried[name] = (pins, attempt)
        return carried


def _result(own: Attempt, best: Attempt, causes: list[CellProblem]) -> QuestionResult:
    if best.fault:
        message = "The grader failed on this question. It is not your zero: staff will mark it."
        return QuestionResult(verdict=Verdict.FAULT, score=None, message=message)
    result = QuestionResult(verdict=Verdict.RIGHT, score=best.score)
    result.cases = [
        CaseResult(idea=case.name or "", hidden=case.hidden, passed=passed, points=case.points or 0)
        for case, passed in zip(best.file.cases, best.passed, strict=True)
    ]
    notes = list(dict.fromkeys(note.text for note in best.notes if not note.for_staff))
    if best.is_right:
        result.message = "\n".join(notes)
        return result

    failure = min(best.failed, key=lambda failure: failure.verdict != Verdict.SHORTCUT)
    if best is not own:
        failure = _without_their_words(failure)
    result.verdict = failure.verdict
    result.message, result.mistake, result.hint = failure.message, failure.mistake, failure.hint
    result.behaviour = failure.behaviour or "".join("+" if ok else "-" for ok in best.passed)
    if failure.verdict == Verdict.NOT_ATTEMPTED:
        result.message, result.behaviour = "", ""
        if causes:
            cause = causes[-1]
            result.verdict = cause.verdict
            result.message = f"Cell {cause.cell}, line {cause.line} failed. {cause.message}"
    result.message = "\n".join([result.message, *notes]).strip()
    return result


def _without_their_words(failure: Failure) -> Failure:
    """A failure beside a reference, in words that are all ours and so can't carry any of it."""
    return Failure(
        failure.verdict,
        "It has a fault of its own too. Mend what it calls, and its check will show the rest.",
        mistake=failure.mistake,
        hint=failure.hint if failure.mistake else "",
    )
