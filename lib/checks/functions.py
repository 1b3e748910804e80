"""The tests of a question that asks for a function or a query, and what a failure says."""

import builtins
import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from lib.checks.calls import Call
from lib.checks.compare import Close, Mismatch, Note
from lib.checks.errors import readable
from lib.checks.mistakes import Combinations, KnownMistake, could_be_chance, recognise
from lib.checks.not_finite import broke_down
from lib.checks.plain import Opaque, from_plain
from lib.checks.shortcuts import with_equivalents
from lib.checks.verdicts import Explained, Failure, Verdict
from lib.checks.wording import advice_for, show, show_apart, table
from lib.checks.workspace import Outcome, Reply, require_attempt, workspace_of

Comparer = Callable[..., Any]
CHANGES_INPUT = Note(
    "It changes an array or list that it was given, which can break the code that calls it. "
    "Put the new values in one of your own."
)
MOST_REMEMBERED = 100
BUILT_IN_ERRORS = {name for name in dir(builtins) if name.endswith(("Error", "Exit"))}


@dataclass
class Cases:
    """Inputs and what is expected of each, as JSON text."""

    inputs_json: str
    expected_json: str
    shown_json: str = ""  # one right answer each, where `expected` is a key to many

    @cached_property
    def passed(self) -> set[str]:
        """Digests of replies that passed. Most right answers in a class send the very same one."""
        return set()

    def remember_pass(self, reply: Reply) -> None:
        if reply.digest and len(self.passed) < MOST_REMEMBERED:
            self.passed.add(reply.digest)

    @cached_property
    def inputs(self) -> list[Any]:
        return from_plain(json.loads(self.inputs_json))

    @cached_property
    def expected(self) -> list[Any]:
        return from_plain(json.loads(self.expected_json))

    @cached_property
    def shown(self) -> list[Any]:
        return from_plain(json.loads(self.shown_json)) if self.shown_json else self.expected

    @cached_property
    def printed(self) -> list["PrintedCase"]:
        return [PrintedCase(*each) for each in zip(self.inputs, self.shown, strict=True)]


@dataclass
class PrintedCase:
    """A case as feedback shows it. Tables are slow to print, so a class shares these texts."""

    inputs: Sequence[Any]
    right: Any

    @cached_property
    def arguments(self) -> list[str]:
        return show_apart(self.inputs)

    @cached_property
    def result(self) -> str:
        return show(self.right)

    @cached_property
    def findings(self) -> dict[Any, str]:
        return {name: show(value) for name, value in self.right.items()}


@dataclass
class FunctionTest:
    name: str
    parameters: Sequence[str]
    compare: Comparer = field(default_factory=Close)
    gist: Callable[[Any], Any] | None = None  # the part of a result that identifies a mistake
    forbidden: Sequence[str] = ()
    allowed: Sequence[str] = ()
    runner: str = ""  # as `Call.runner`
    lists: bool = False  # it is a function of plain lists

    @property
    def is_tried_by_use(self) -> bool:
        """Then its results are what the check finds, and not what the student returned."""
        return "\n" in self.runner

    def examples(
        self,
        env: Any,
        cases: Cases,
        mistakes: Sequence[KnownMistake] = (),
        combinations: Combinations | None = None,
        further: Cases | None = None,
    ) -> None:
        """The public test, which shows the smallest failing input.

        The `further` cases decide nothing. They keep an explanation from fitting by accident.
        """
        reply = self._call(env, cases, is_public=True)
        if not reply.changes_input:
            workspace_of(env).kept_arguments.add(self.name)
        if reply.digest in cases.passed:
            return
        problems = [self._problem(reply, cases, i) for i in range(len(cases.inputs))]
        if not any(problems):
            if reply.changes_input:  # beside a wrong result, this would be taken for its cause
                workspace_of(env).notes.append(CHANGES_INPUT)
            if form := _other_form(reply.outcomes[0].value, cases.shown[0]):
                workspace_of(env).other_form = form
            elif not reply.changes_input:
                cases.remember_pass(reply)
            return
        failed = FailedExamples(self, cases, further, reply.outcomes, problems)
        first = failed.failing[0]
        if _left_blank(reply.outcomes[first]) or self._is_only_starter_code(env, reply):
            raise Failure(Verdict.NOT_ATTEMPTED, "There is still a `...` to replace.")
        match = recognise(reply.outcomes, failed.failing, mistakes, combinations or {}, self.gist)
        if match:
            failure = failed.failure(match.example, mistake=match.name, hint=match.hint)
        else:
            hint, explained = self._general_hint(env, reply, first, len(cases.inputs[first]))
            failure = failed.failure(first, hint=hint, explained=explained)
        # Test files from earlier releases have no further cases, and a query has no lines to edit.
        is_query = self.runner and not self.is_tried_by_use
        # A question with `use` often has one example, and so one result, whatever the answer.
        is_named = match and (self.is_tried_by_use or not could_be_chance(reply.outcomes))
        if further and not is_query and not is_named:
            failure.evidence = failed
        raise failure

    def hidden(self, env: Any, idea: str, cases: Cases, compare: Comparer | None = None) -> None:
        """A hidden test. Its message holds no text from a call, which could carry the inputs."""
        reply = self._call(env, cases, is_public=False)
        if reply.digest in cases.passed:
            return
        notes = workspace_of(env).notes
        count = len(notes)
        for outcome, expected, inputs in zip(
            reply.outcomes, cases.expected, cases.inputs, strict=True
        ):
            if outcome.error:
                error = f"`{outcome.error}`" if outcome.error in BUILT_IN_ERRORS else "an error"
                raise Failure(_verdict(outcome), f"It raised {error} on a hidden test: {idea}.")
            try:
                note = (compare or self.compare)(outcome.value, expected, *inputs)
            except Mismatch as mismatch:
                if mismatch.note:
                    notes.append(mismatch.note)
                raise Failure(Verdict.WRONG, f"It missed a hidden test: {idea}.") from None
            if note:
                notes.append(note)
        if len(notes) == count:
            cases.remember_pass(reply)

    def _call(self, env: Any, cases: Cases, is_public: bool) -> Reply:
        call = Call(self.name, cases.inputs_json, self.runner, self.forbidden, self.allowed)
        call.watch_inputs, call.watch_lists = is_public, self.lists
        reply = workspace_of(env).call(call, len(cases.inputs), cases.passed)
        require_attempt(self.name, reply)
        if reply.state:
            raise Failure(
                Verdict.WRONG,
                f"`{self.name}` is not a function. If a later cell says `{self.name} = ...`, give "
                f"that variable another name, then run the cell with `def {self.name}` again.",
            )
        if reply.shortcut:
            known = (f"`{n}`" for n in with_equivalents(self.forbidden) if n == reply.shortcut)
            line = reply.shortcut_line if is_public else ""  # its text could carry a hidden input
            raise Failure(
                Verdict.SHORTCUT,
                f"`{self.name}` calls {next(known, 'a library')}, which this question doesn't "
                "allow: it asks you to write that step yourself. Comparing with a library in "
                "another cell is fine.",
                hint=line and f"The first such call comes from {line}.",
                explained=Explained.LINE if line else None,
            )
        return reply

    def _problem(self, reply: Reply, cases: Cases, index: int) -> str:
        outcome = reply.outcomes[index]
        if outcome.error:
            inside = f" of `{outcome.function}`" if outcome.function else ""
            where = f"It stopped on line {outcome.line}{inside}, `{outcome.code}`.\n"
            return f"{where if outcome.code else ''}{outcome.error}: {readable(outcome.message)}"
        if outcome.value is None and cases.shown[index] is not None:
            if self.is_tried_by_use:  # the `None` may come from any of its methods
                return f"Trying `{self.name}` gave nothing (`None`)."
            return f"`{self.name}` returned nothing (`None`)."
        try:
            self.compare(outcome.value, cases.expected[index], *cases.inputs[index])
        except Mismatch as mismatch:
            return str(mismatch) or "The result is not what was expected."
        return ""

    def _habits(self, env: Any) -> Reply:
        return workspace_of(env).call(Call(self.name, "[]", self.runner, habits=True), 0)

    def _is_only_starter_code(self, env: Any, reply: Reply) -> bool:
        """A `...` may also be left in a real attempt, whose results then vary."""
        is_idle = {outcome.error for outcome in reply.outcomes} <= {"", "NameError"}
        return is_idle and could_be_chance(reply.outcomes) and self._habits(env).has_gap

    def _general_hint(
        self, env: Any, reply: Reply, example: int, given: int
    ) -> tuple[str, Explained | None]:
        """What can be said of an example with `given` arguments, without running it again."""
        outcome = reply.outcomes[example]
        if outcome.error and (advice := advice_for(f"{outcome.error}: {outcome.message}")):
            return advice, Explained.ERROR
        if not outcome.error and outcome.value is None:
            if reply.printed:
                hint = "`print` shows a value to you, and `return` hands it to the calling code."
                return hint, Explained.PART
            what = "each function or method" if self.is_tried_by_use else "the function"
            return f"Does every path through {what} reach a `return`?", None
        habits = self._habits(env)
        if habits.variables:
            return (
                f"Your function reads the notebook's variable `{habits.variables[0]}`. "
                "It should use its own arguments only, so that it works on any data."
            ), Explained.PART
        # An option that the student added, and never used, is no fault.
        if name := next((name for name in habits.unused if name in self.parameters), ""):
            hint = f"Your function never uses its argument `{name}`."
            if name in self.parameters[given:]:
                hint += (
                    f" That is not all: this example leaves `{name}` at its default, and still "
                    "goes wrong."
                )
            return hint, Explained.PART
        return "", None


@dataclass
class FailedExamples:
    """What the public test saw of a wrong answer."""

    test: FunctionTest
    examples: Cases
    further: Cases | None
    outcomes: list[Outcome]
    problems: list[str]  # for each example, and empty if it passed

    @cached_property
    def failing(self) -> list[int]:
        """Plain wrong results first. A `nan` or a division by 0 may only follow from them."""

        def has_broken_down(i: int) -> bool:
            outcome = self.outcomes[i]
            return broke_down(outcome.error, outcome.value, self.examples.shown[i])

        failing = (i for i, problem in enumerate(self.problems) if problem)
        return sorted(failing, key=has_broken_down)

    def failure(self, example: int, **details: Any) -> Failure:
        """A failure that shows this example."""
        case, outcome = self.examples.printed[example], self.outcomes[example]
        rows = list(zip(self.test.parameters, case.arguments, strict=False))
        rows += self._results(case, outcome)
        seen = repr([each.error + each.message or each.text for each in self.outcomes])
        failure = Failure(
            _verdict(outcome),
            f"{self.problems[example]}\n{table(rows)}",
            behaviour=hashlib.sha256(seen.encode(errors="replace")).hexdigest()[:12],
            **details,
        )
        failure.example = example
        return failure

    def _results(self, case: PrintedCase, outcome: Outcome) -> list[tuple[str, str]]:
        got, needed = outcome.value, "for example" if self.examples.shown_json else "expected"
        if outcome.error:
            return [(needed, case.result)]
        # A runner's findings, as on a figure, are long, and are not what the student returned.
        is_read_off = self.test.runner and isinstance(got, dict) and isinstance(case.right, dict)
        if is_read_off and got.keys() == case.right.keys():
            rows = []
            for name, right in case.findings.items():
                if (found := show(got[name])) != right:
                    rows += [(f"{name} (yours)", found), (f"{name} ({needed})", right)]
            if rows:
                return rows
        yours = "we found" if self.test.is_tried_by_use else "you returned"
        return [(yours, outcome.text), (needed, case.result)]


def _other_form(value: Any, expected: Any) -> str:
    if getattr(expected, "ndim", 0) != 1:
        return ""
    if isinstance(value, list):
        return "a list"
    return "a 2-D array" if getattr(value, "ndim", 0) == 2 else ""


def _left_blank(outcome: Outcome) -> bool:
    items = outcome.value if isinstance(outcome.value, tuple) else [outcome.value]
    return (
        outcome.error == "NotImplementedError"
        or ("ellipsis" in outcome.message and outcome.error != "IndexError")  # NumPy lists it
        or any(isinstance(item, Opaque) and item.kind == "ellipsis" for item in items)
    )


def _verdict(outcome: Outcome) -> Verdict:
    limits = {"MemoryError": Verdict.OUT_OF_MEMORY, "OverLimit": Verdict.OVER_LIMIT}
    return limits.get(outcome.error, Verdict.ERROR) if outcome.error else Verdict.WRONG
