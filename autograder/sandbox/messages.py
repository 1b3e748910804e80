"""What the judge and a student's process say to each other: JSON, each message after its length.

These are dataclasses, because pydantic would enlarge every fork. The judge validates what it reads.
"""

import json
import struct
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from typing import Any, NamedTuple, get_args

from lib.checks.calls import Call
from lib.checks.objects import Operation

HEADER = struct.Struct("!Q")
ANY_NAME = "*"  # stands for what a failed `import *` or `%run` would have set


class Exit(IntEnum):
    """The exit codes by which a process names the limit that it met."""

    MEMORY_MB = 112
    REPLY_MB = 113
    DISK_MB = 114
    THREADS = 115


class Mode(StrEnum):
    """The ways to run a notebook."""

    QUICK = "quick"  # only the statements that need nothing of the lab's but its definitions
    FULL = "full"  # as Jupyter's Run All: every cell, and a failed one stops where it failed
    LENIENT = "lenient"  # as FULL, but a cell carries on after a statement fails


class Cause(StrEnum):
    """Why an error may belong to this machine, and not to the student."""

    PACKAGE = "package"
    FILE = "file"
    UNWRITTEN = "unwritten"  # a file that a test opens, and that the notebook should have written
    NETWORK = "network"
    PYTHON_VERSION = "python version"
    LIBRARY_VERSION = "library version"
    RESOURCES = "resources"  # such as a full disk


class Place(NamedTuple):
    """Where a statement starts. Cell 0 is the setup that runs before the notebook."""

    cell: int
    line: int
    column: int


@dataclass
class Settings:
    """All that the warm parent is told. Students already have every part of it but the paths."""

    folder: str  # holds `handout` and the scratch folders
    assignment: str
    asked: dict[str, list[str]]  # autograded question -> the names that its tests may ask for
    values: list[str]  # the questions that ask for a value or a choice
    lab_cells: list[str]
    setup_cells: list[str]
    datasets: list[str]
    limits: dict[str, Any]
    confinement: str  # "landlock", "user" or "none"
    private: list[str]  # paths that a submission must not read
    otter: dict[str, Any] | None = None  # `OtterSettings`, if the notebooks use otter itself
    own_cores: list[int] = field(default_factory=list)  # one for each judge, or none


# From the judge.


@dataclass
class Probe:
    """Try the confinement from inside. The reply is `Ready`."""


@dataclass
class RunNotebook:
    """The reply is a `Reached` before each statement that could hang, and then a `RunReport`."""

    mode: Mode
    cells: list[tuple[int, str]]
    variant: str
    stopped: list[Place]  # statements that hung or crashed before, and now count as failed
    definitions_only_from: int  # the cell at which the notebook's time ran out
    unfinished: list[str]  # answers that hang or crash, which the notebook's checks won't call

    def __post_init__(self) -> None:
        self.mode, self.stopped = Mode(self.mode), [Place(*place) for place in self.stopped]


@dataclass
class View:
    """The variables among which an answer is tested."""

    question: str
    version: int = 0
    substitutes: dict[str, str] = field(default_factory=dict)  # helper -> its reference's source


@dataclass
class Ask:
    """Read a variable or, given a `call`, call it. The reply is read by `Reply.parse`."""

    view: View
    name: str
    call: Call | None = None


@dataclass
class Operate:
    """Do something to a student's object, for a handle. `connection.Connection` reads the reply."""

    view: View
    operation: Operation


@dataclass
class Explain:
    """Find out why an answer fails its examples, as its check does. The reply is `Explanation`."""

    view: View
    if_harmless: bool = False  # reply None if the calls could change the result of a later one


@dataclass
class Resume:
    """Carry on after `AtCheck`."""


Request = Probe | RunNotebook | Ask | Operate | Explain | Resume


# From the student's process.


@dataclass
class Ready:
    fault: str


@dataclass
class Explanation:
    kind: str = ""  # an `Explained`, or empty if nothing was found
    hint: str = ""
    example: int = 0  # the one that it is about


@dataclass
class Reached:
    place: Place


@dataclass
class Error:
    kind: str
    message: str
    cause: Cause | None = None

    def __str__(self) -> str:
        return f"{self.kind[:80]}: {self.message[:600]}"


@dataclass
class Problem:
    """A statement that failed, or a cell that isn't Python."""

    place: Place
    line: int  # of the error, which may be inside the statement
    error: Error | None  # None for one that `RunNotebook.stopped` lists
    output: str
    names: list[str]  # what it would have set or changed
    unreached: list[str]  # the same, for the rest of its cell if that didn't run


@dataclass
class AnswerReport:
    cells: list[int] = field(default_factory=lambda: [0])  # where each version was set
    uses: list[str] = field(default_factory=list)  # the names that it may depend on, and its own
    exact: bool = False  # the full run would give the same answer, or none


@dataclass
class RunReport:
    answers: dict[str, AnswerReport]  # empty if a quick run gave up
    problems: list[Problem]


@dataclass
class AtCheck:
    """The notebook has reached otter's check of a question, and answers requests until `Resume`."""

    question: str
    problems: list[Problem]  # so far


def frame(message: Any) -> bytes:
    body = _encode(message).encode()
    return HEADER.pack(len(body)) + body


def read_request(body: bytes) -> Request:
    return _decode(body.decode())


def _tagged(message: Any) -> dict[str, Any]:
    return {"type": type(message).__name__, **vars(message)}


def _untagged(fields: dict[str, Any]) -> Any:
    kind = fields.get("type")
    if isinstance(kind, str) and kind in _FROM_THE_JUDGE:
        del fields["type"]
        return _FROM_THE_JUDGE[kind](**fields)
    return fields


_FROM_THE_JUDGE = {kind.__name__: kind for kind in (*get_args(Request), View, Call, Operation)}
_encode = json.JSONEncoder(default=_tagged).encode
_decode = json.JSONDecoder(object_hook=_untagged).decode
