"""The tests of a question that asks for a function or a query, and what a failure says."""

import builtins
import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from lib.checks.calls import Call
from lib.checks.compare import Close, Mismatch, Note, agrees
from lib.checks.plain import Opaque, from_plain
from lib.checks.shortcuts import with_equivalents
from lib.checks.verdicts import Failure, Verdict
from lib.checks.wording import advice_for, show, table
from lib.checks.workspace import Outcome, Reply, require_attempt, workspace_of

Comparer = Callable[..., Any]
CHANGES_INPUT = Note(
    "It changes an array that it was given, which can break the code that calls it. "
    "Work on a `.copy()`."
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


@dataclass
class KnownMistake:
    name: str
    hint: str
    outcomes_json: str  # what it does on each example
    symptoms: Sequence[int]  # the examples that it gets wrong

    @cached_property
    def outcomes(self) -> list[Outcome]:
        return [Outcome.parse(outcome) for outcome in json.loads(self.outcomes_json)]


@dataclass
class FunctionTest:
    name: str
    parameters: Sequence[str]
    compare: Comparer = field(default_factory=Close)
    gist: Callable[[Any], Any] | None = None  # the part of a result that identifies a mistake
    forbidden: Sequence[str] = ()
    allowed: Sequence[str] = ()
    runner: str = ""  # a `lib` function that runs the answer, such as a query, on an input

    def examples(self, env: Any, cases: Cases, mistakes: Sequence[KnownMistake] = ()) -> None:
        """The public test, which shows the smallest failing input."""
        reply = self._call(env, cases, watch_inputs=True)
        if reply.digest in cases.passed:
            return
        if reply.changes_input:
            workspace_of(env).notes.append(CHANGES_INPUT)
        problems = [self._problem(reply, cases, i) for i in range(len(cases.inputs))]
        first = next((i for i, problem in enumerate(problems) if problem), None)
        if first is None:
            if not reply.changes_input:
                cases.remember_pass(reply)
            return
        outcome = reply.outcomes[first]
        if _left_blank(outcome):
            raise Failure(Verdict.NOT_ATTEMPTED, "There is still a `...` to replace.")
        rows = list(zip(self.parameters, map(show, cases.inputs[first]), strict=False))
        if not outcome.error:
            rows.append(("you returned", show(outcome.value)))
        rows.append(("for example" if cases.shown_json else "expected", show(cases.shown[first])))
        mistake = self._recognise(reply.outcomes, mistakes)
        seen = repr([outcome.error or show(outcome.value) for outcome in reply.outcomes])
        raise Failure(
            _verdict(outcome),
            f"{problems[first]}\n{table(rows)}",
            mistake=mistake.name if mistake else "",
            hint=mistake.hint if mistake else self._general_hint(env, reply, outcome),
            behaviour=hashlib.sha256(seen.encode(errors="replace")).hexdigest()[:12],
        )

    def hidden(self, env: Any, idea: str, cases: Cases, compare: Comparer | None = None) -> None:
        """A hidden test. Its message holds no text from a call, which could carry the inputs."""
        reply = self._call(env, cases, watch_inputs=False)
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

    def _call(self, env: Any, cases: Cases, watch_inputs: bool) -> Reply:
        call = Call(
            self.name, cases.inputs_json, self.runner, self.forbidden, self.allowed, watch_inputs
        )
        reply = workspace_of(env).call(call, len(cases.inputs), cases.passed)
        require_attempt(self.name, reply)
        if reply.state:
            raise Failure(
                Verdict.WRONG,
                f"`{self.name}` is not a function. If a later cell says `{self.name} = ...`, give "
                f"that variable another name, then run the cell with `def {self.name}` again.",
            )
        if reply.shortcut:
            known = (name for name in with_equivalents(self.forbidden) if name == reply.shortcut)
            raise Failure(
                Verdict.SHORTCUT,
                f"`{self.name}` hands its work to `{next(known, 'a library')}`, and this question "
                "asks you to write it yourself. Comparing with a library in another cell is fine.",
            )
        return reply

    def _problem(self, reply: Reply, cases: Cases, index: int) -> str:
        outcome = reply.outcomes[index]
        if outcome.error:
            where = f" on line {outcome.line}, `{outcome.code}`" if outcome.code else ""
            return f"It stopped{where}.\n{outcome.error}: {outcome.message}"
        if outcome.value is None and cases.shown[index] is not None:
            return f"`{self.name}` returned nothing (`None`)."
        try:
            self.compare(outcome.value, cases.expected[index], *cases.inputs[index])
        except Mismatch as mismatch:
            return str(mismatch) or "The result is not what was expected."
        return ""

    def _general_hint(self, env: Any, reply: Reply, outcome: Outcome) -> str:
        if outcome.error and (advice := advice_for(f"{outcome.error}: {outcome.message}")):
            return advice
        if not outcome.error and outcome.value is None:
            if reply.printed:
                return "`print` shows a value to you, and `return` hands it to the calling code."
            return "Does every path through the function reach a `return`?"
        habits = workspace_of(env).call(Call(self.name, "[]", self.runner, habits=True), 0)
        if habits.variables:
            return (
                f"Your function reads the notebook's variable `{habits.variables[0]}`. "
                "It should use its own arguments only, so that it works on any data."
            )
        if habits.unused:
            return f"Your function never uses its argument `{habits.unused[0]}`."
        return ""

    def _recognise(
        self, outcomes: list[Outcome], mistakes: Sequence[KnownMistake]
    ) -> KnownMistake | None:
        """The closest mistake whose every symptom shows, and which explains most of the rest."""
        best, best_count = None, 0
        for mistake in mistakes:
            if all(self._alike(outcomes[i], mistake.outcomes[i]) for i in mistake.symptoms):
                count = sum(map(self._alike, outcomes, mistake.outcomes))
                if count > best_count and count >= 0.75 * len(outcomes):
                    best, best_count = mistake, count
        return best

    def _alike(self, got: Outcome, known: Outcome) -> bool:
        if got.error or known.error:
            return got.error == known.error
        try:
            if self.gist:
                return agrees(Close(), self.gist(got.value), self.gist(known.value))
        except Mismatch:
            pass
        return agrees(Close(), got.value, known.value)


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
