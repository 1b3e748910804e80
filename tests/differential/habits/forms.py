"""The three forms that a habit takes: a way to answer, a dependence, or an edit of the notebook.

Cells are templates, in which these words stand for the question that the habit is applied to:

    $name            the question's name
    $own             a whole answer, usually right
    $renamed         the same answer, under the name $x
    $value           the literal of a value or a choice, usually right
    $right, $wrong   a right answer and a wrong one
    $first, $second  a right literal and a wrong one, in either order. They make a hedge.
    $x               a name that nothing else in the notebook uses
    $previous        the execution count of the cell above
"""

import ast
import re
from collections.abc import Callable
from dataclasses import dataclass, field

from tests.differential.draft import PREVIOUS_COUNT, Work, fill

WRONG_SHARE = 0.2
VALUE, FUNCTION, ANY = ("answer",), ("function",), ("answer", "function", "query")


class Writer:
    """Fills in templates for one question, and keeps track of what work they have put in."""

    def __init__(self, draft, question):
        rng, name = draft.rng, question.name
        self._is_wrong = draft.chance(WRONG_SHARE)
        self._used = set()
        right, wrong = rng.choice(question.right), rng.choice(question.wrong)
        own, unique = wrong if self._is_wrong else right, f"mine{len(draft.habits)}"
        self.words = {
            "name": name,
            "x": unique,
            "own": own,
            "renamed": re.sub(rf"(?<![\w.]){name}\b", unique, own),
            "right": right,
            "wrong": wrong,
            "previous": PREVIOUS_COUNT,
        }
        if question.kind == "answer":
            pair = [question.right_value, rng.choice(question.wrong_values)]
            self.words["value"] = pair[self._is_wrong]
            if draft.chance(0.5) != draft.mirrored:
                pair.reverse()
            self.words["first"], self.words["second"] = pair

    def __call__(self, *templates):
        self._used.update(re.findall(r"\$\{?([a-z]+)", " ".join(templates)))
        return [fill(template, self.words) for template in templates]

    @property
    def work(self):
        if "second" in self._used:
            return Work.HEDGED
        attempted = bool(self._used & {"own", "renamed", "value"})
        if "right" in self._used or (attempted and not self._is_wrong):
            return Work.RIGHT
        return Work.WRONG if attempted or "wrong" in self._used else Work.BLANK


@dataclass(kw_only=True)
class Habit:
    lab: str = ""  # the only lab that it fits, if any
    question: str = ""  # the only question that it fits, if any
    kinds: tuple[str, ...] = ANY
    standalone: bool = False  # it needs a question that calls no other

    def apply(self, draft):
        """Apply it to a question that has no habit yet, if there is one that fits."""
        fitting = [
            question
            for name, question in draft.course.questions.items()
            if name not in draft.habits
            and self.question in ("", name)
            and question.kind in self.kinds
            and question.wrong
            and not (self.standalone and question.builds_on)
        ]
        if fitting:
            question = draft.rng.choice(fitting)
            draft.work[question.name] = self.write(draft, question, Writer(draft, question))
            draft.habits[question.name] = self.name


@dataclass
class Answering(Habit):
    """A way to write one answer, and the cells around it."""

    name: str
    answer: str = "$own"
    earlier: tuple[str, ...] = ()  # cells somewhere above the answer
    above: tuple[str, ...] = ()  # cells right above it
    later: tuple[str, ...] = ()  # cells somewhere below it
    files: dict[str, str] = field(default_factory=dict)
    work: Work | None = None  # for an answer that is spelled out, and uses no placeholder

    def write(self, draft, question, writer):
        cell = draft.answers[question.name]
        [cell["source"]] = writer(self.answer)
        draft.insert_earlier(question.name, *writer(*self.earlier))
        draft.insert(draft.position(cell), *writer(*self.above))
        draft.insert_later(question.name, *writer(*self.later))
        draft.files.update(writer(path, text) for path, text in self.files.items())
        return self.work or writer.work


@dataclass
class Dependence(Habit):
    """A fact that holds only once some statements have run, and an answer that needs it.

    It stands for any use of that state: the answer is lost, or a value is another one, when
    the fact doesn't hold. So a grader that skips one of the statements gives another mark.
    """

    name: str
    fact: str
    setup: str = ""
    change: str = ""  # makes the fact true. For a function, it may come after the definition.
    follows: str = ""  # the source of the lab's cell that the setup must come right after
    at_the_end: bool = False  # the fact holds only when the whole notebook has run

    def write(self, draft, question, writer):
        name, cell = question.name, draft.answers[question.name]
        [fact] = writer(self.fact)
        setup, change = (writer(source) if source else [] for source in (self.setup, self.change))
        when_called = question.kind == "function" and (self.at_the_end or draft.chance(0.7))
        if when_called and change and draft.chance(0.5):
            draft.insert_later(name, *change)
            change = []
        if self.follows:
            followed = next(c for c in draft.lab_cells if c["source"].startswith(self.follows))
            draft.insert(draft.position(followed) + 1, *setup, *change)
        elif self.question:
            draft.insert(draft.position(cell), *setup, *change)
        else:
            draft.insert_earlier(name, *setup, *change)

        writer.words["fact"] = fact
        if when_called:
            helper, check = draft.rng.choice(WHEN_CALLED)
            [helper, check, own] = writer(helper, check, "$own")
            cell["source"] = f"{helper}\n{_with_first_line(own, name, check)}".strip()
        else:
            forms = FOR_A_VALUE if question.kind == "answer" else WHEN_DEFINED
            [cell["source"]] = writer(draft.rng.choice(forms))
        return writer.work


FOR_A_VALUE = [
    "$name = $first if $fact else $second",
    "$name = [$first, $second][bool($fact)]",
    "$name = $first\nif $fact:\n    $name = $second",
    "try:\n    assert $fact\n    $name = $first\nexcept Exception:\n    $name = $second",
    "${x}_holds = $fact\n$name = $value if ${x}_holds else None",
]
WHEN_DEFINED = ["if $fact:\n    $own", "assert $fact\n$own"]
# What goes above the function, and its new first line.
WHEN_CALLED = [
    ("", "if not ($fact): return None"),
    ("", "assert $fact"),
    ("def ${x}_holds():\n    return $fact\n", "if not ${x}_holds(): return None"),
    ("${x}_checks = {'fact': lambda: $fact}", "if not ${x}_checks['fact'](): return None"),
]


def _with_first_line(source, function, line):
    definitions = (node for node in ast.parse(source).body if getattr(node, "name", "") == function)
    first = next(definitions).body[0]
    lines = source.splitlines()
    lines.insert(first.lineno - 1, " " * first.col_offset + line)
    return "\n".join(lines)


@dataclass
class Editing:
    """A change to the notebook as a whole, made after every answer is written."""

    name: str
    edit: Callable
    lab: str = ""

    def apply(self, draft):
        self.edit(draft)
        draft.general_habits.append(self.name)
