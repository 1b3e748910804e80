"""Where a test finds a student's answers: in this notebook, or in a confined process."""

from abc import ABC, abstractmethod
from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from lib.checks.calls import Call, State, read_value, run_calls
from lib.checks.compare import Note
from lib.checks.exact import DEPTH, NotPlain, TooLarge
from lib.checks.objects import Objects, Operation
from lib.checks.plain import from_plain
from lib.checks.verdicts import Failure, Verdict
from lib.checks.wording import show

LIMIT_MESSAGES = {
    "reply_depth": "The result is nested more deeply than the limit reply_depth allows.",
    "reply_mb": "The result is larger than the limit reply_mb allows.",
}


@dataclass
class Outcome:
    """What one call returned, or the error that it raised."""

    value: Any = None
    error: str = ""
    message: str = ""
    line: int = 0
    code: str = ""
    function: str = ""  # that the line is in
    exception: BaseException | None = None  # only if it was raised in this process
    undefined: str = ""  # the first arithmetic that made a `nan` or an infinity, such as "log"

    @cached_property
    def text(self) -> str:
        return show(self.value)

    @classmethod
    def parse(cls, plain: Any, depth: int = DEPTH) -> "Outcome":
        match plain:
            case {"value": value}:
                undefined = "".join(_names([plain.get("undefined")]))
                return cls(from_plain(value, depth), undefined=undefined)
            case {"error": str(error), "message": str(text), "line": int(line), "code": str(code)}:
                place = line % 10_000, code[:300], "".join(_names([plain.get("function")]))
                return cls(None, error[:80] or "Error", text[:600], *place)
            case {"limit": "reply_depth" | "reply_mb" as limit}:
                raise TooLarge(limit)
        raise NotPlain("not an outcome")


@dataclass
class Reply:
    state: State | None = None  # when nothing was read or called
    outcomes: list[Outcome] = field(default_factory=list)
    shortcut: str = ""
    shortcut_line: str = ""  # where that was called, in words
    printed: bool = False
    unused: list[str] = field(default_factory=list)
    variables: list[str] = field(default_factory=list)
    has_gap: bool = False  # a `...` among its statements
    changes_input: bool = False
    first_change: tuple[int, int] | None = None  # an argument's position, and a line
    digest: str = ""  # of its bytes, if it came from another process

    @classmethod
    def parse(cls, plain: Any, count: int, depth: int = DEPTH) -> "Reply":
        """Read a reply about `count` calls, which a student's process may have made up."""
        try:
            match plain:
                case {"state": str(state)} if state in list(State):
                    return cls(State(state))
                case {"outcomes": list(outcomes)} if len(outcomes) == count:
                    return cls(
                        outcomes=[Outcome.parse(outcome, depth) for outcome in outcomes],
                        shortcut="".join(_names([plain.get("shortcut")])),
                        shortcut_line="".join(_names([plain.get("shortcut_line")], longest=400)),
                        printed=plain.get("printed") is True,
                        unused=_names(plain.get("unused")),
                        variables=_names(plain.get("variables")),
                        has_gap=plain.get("has_gap") is True,
                        changes_input=plain.get("changes_input") is True,
                        first_change=_change(plain.get("first_change")),
                    )
            raise NotPlain("not a reply")
        except TooLarge as error:
            raise Failure(Verdict.OVER_LIMIT, LIMIT_MESSAGES[str(error)]) from None
        except NotPlain:
            raise Failure(Verdict.ERROR, "The result can't be read as data.") from None


def _change(plain: Any) -> tuple[int, int] | None:
    match plain:
        case [int(position), int(line)] if position >= 0 and 0 < line < 10_000:
            return position, line
    return None


def _names(plain: Any, longest: int = 80) -> list[str]:
    items = plain[:5] if isinstance(plain, list) else []
    return [name[:longest] for name in items if isinstance(name, str)]


class Workspace(ABC):
    """All that a test knows of a student's work. It gets data and handles, never their objects.

    Any method may raise `Failure`, as when an answer hangs. A test adds to `notes` whatever
    it has to say apart from passing or failing.
    """

    def __init__(self, variant: str) -> None:
        self.variant = variant
        self.notes: list[Note] = []
        self.kept_arguments: set[str] = set()  # functions that changed none in the examples
        self.other_form = ""  # what passed for a flat array, though it may break a caller
        # For hand-written tests:
        self.session: Any = None  # an `otter_cases.Session`
        self.imports = ""  # the handout's import statements
        self.support_files: Mapping[str, Path] = {}  # copies that no notebook can change
        self.depth = DEPTH
        self.has_sent_inputs = False

    @abstractmethod
    def value(self, name: str) -> Reply:
        """One outcome, which holds the variable's value."""

    @abstractmethod
    def call(self, call: Call, count: int, passed_before: Container[str] = ()) -> Reply:
        """An outcome for each of the call's `count` inputs.

        A reply whose digest is in `passed_before` needn't be read, and may hold only that digest.
        """

    def operate(self, operation: Operation) -> Any:
        """The reply of `Objects.operate`, as JSON data that nothing has checked."""
        raise NotImplementedError


class NotebookWorkspace(Workspace):
    def __init__(self, namespace: Mapping[str, Any], variant: str | None = None) -> None:
        if variant is None:
            variant = getattr(namespace.get("grader"), "variant", "")
        super().__init__(variant)
        self.namespace = namespace
        self._objects = Objects(namespace)
        self._last_call: tuple[Call, Reply] | None = None

    def value(self, name: str) -> Reply:
        return Reply.parse(read_value(self.namespace, name), 1)

    def call(self, call: Call, count: int, passed_before: Container[str] = ()) -> Reply:
        if self._last_call and self._last_call[0] == call:  # several groups may judge one slow call
            return self._last_call[1]
        raised: list[BaseException] = []
        reply = Reply.parse(run_calls(self.namespace, call, raised=raised), count)
        stopped = (outcome for outcome in reply.outcomes if outcome.error)
        for outcome, exception in zip(stopped, raised, strict=False):
            outcome.exception = exception
        self._last_call = call, reply
        return reply

    def operate(self, operation: Operation) -> Any:
        return self._objects.operate(operation, [])


def workspace_of(env: Any) -> Workspace:
    """Otter hands a test the notebook's variables, and the autograder hands it a workspace."""
    return env if isinstance(env, Workspace) else NotebookWorkspace(env)


def require_attempt(name: str, reply: Reply, reminder: str = "") -> None:
    messages = {
        State.MISSING: f"`{name}` is not defined. Run all cells, as you must each time that you "
        "reopen the notebook, and keep the name as it was given.",
        State.BLANK: "Replace the `...` with your answer, and run its cell.",
    }
    if reply.state in messages:
        raise Failure(Verdict.NOT_ATTEMPTED, f"{messages[reply.state]} {reminder}".strip())
