"""One variant of a lab: the values that students are given, and the answers that follow."""

import contextlib
import hashlib
import json
import re
import string
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from types import SimpleNamespace
from typing import Any

import numpy as np

from autograder.authoring.keys.seeds import generator
from autograder.authoring.source.labs import LoadedLab
from autograder.common.prose import as_prose
from autograder.errors import UserError
from autograder.questions import Answer, Choice
from lib.checks.compare import Close, agrees
from lib.checks.plain import from_plain, to_plain
from lib.checks.wording import show

PLACEHOLDER = re.compile(r"\{\{ ([\w.]+) \}\}")
MOST_DRAWS = 200


@dataclass
class Key:
    answer: Any
    expected: Any  # what the comparer is given: the answer, unless many are right
    mistaken: list[Any]


@dataclass
class Variant:
    given: dict[str, Any] = field(default_factory=dict)
    text: dict[str, str] = field(default_factory=dict)  # more placeholders, which only staff hold
    keys: dict[str, Key] = field(default_factory=dict)

    @property
    def edition(self) -> str:
        """Tells builds with different numbers apart, from nothing but what a student can see."""
        options = [text for name, text in self.text.items() if name.endswith(".options")]
        return hashlib.sha256(json.dumps([to_plain(self.given), options]).encode()).hexdigest()[:12]

    def fill(self, source: str) -> str:
        """Put this variant's values in place of each `{{ name }}` that it has a value for."""

        def value(match: re.Match[str]) -> str:
            found = self.text.get(match[1], self.given.get(match[1], match[0]))
            return found if isinstance(found, str) else show(found)

        return PLACEHOLDER.sub(value, source) if "{{" in source else source

    def about(self, questions: Collection[str]) -> "Variant":
        """Without the answers and options of other questions."""
        others = self.keys.keys() - set(questions)
        text = {key: value for key, value in self.text.items() if key.split(".")[0] not in others}
        return Variant(
            self.given, text, {n: key for n, key in self.keys.items() if n not in others}
        )

    def merged(self, other: "Variant") -> "Variant":
        return Variant(self.given | other.given, self.text | other.text, self.keys | other.keys)


def draw_variant(lab: LoadedLab, seed: int, name: str = "") -> Variant:
    """Draw until no known mistake gives a right answer, or the same answer as another."""
    with _errors_in_checks(lab):
        return _draw(lab, seed, name)


def without_answers(lab: LoadedLab, seed: int, name: str, attempt: int = 0) -> Variant:
    """One draw of the given values and of the order of options."""
    split_seed = int(generator(seed, name, "split").integers(1_000_000))
    words = lab.own_data.words if lab.own_data else {}
    # Matplotlib reads what stands between two dollar signs as maths.
    fixed = {"split_seed": split_seed} | {key: w.replace("$", r"\$") for key, w in words.items()}
    with _errors_in_checks(lab):
        drawn = lab.declared.draw_given(generator(seed, name, lab.name, attempt))
    prose = {key: as_prose(text) for key, text in words.items()}
    variant = Variant(from_plain(to_plain(fixed | drawn)), prose)
    for choice in (question for question in lab.questions if isinstance(question, Choice)):
        _shuffle(choice, variant, generator(seed, name, choice.name))
    return variant


@contextlib.contextmanager
def _errors_in_checks(lab: LoadedLab) -> Iterator[None]:
    try:
        yield
    except UserError:
        raise
    except Exception as error:
        raise lab.error("", f"drawing the given values raised {error!r}") from error


def _draw(lab: LoadedLab, seed: int, name: str) -> Variant:
    answers = lab.answers
    for attempt in range(MOST_DRAWS):
        variant = without_answers(lab, seed, name, attempt)
        solved = lab.solve([question.name for question in answers], variant.given, variant.fill)
        given = SimpleNamespace(**variant.given)
        keys = {q.name: _answer_key(q, solved[q.name], given) for q in answers}
        clashes = [(q.name, clash) for q in answers if (clash := _clash(q, keys[q.name]))]
        if not clashes:
            return replace(variant, keys=keys | variant.keys)
    raise lab.error(clashes[0][0], f"after {MOST_DRAWS} draws, {clashes[0][1]}.")


def _answer_key(question: Answer, answer: Any, given: SimpleNamespace) -> Key:
    mistaken = [mistake.function(given) for mistake in question.mistakes if mistake.function]
    expected = question.key(given) if question.key else answer
    return Key(*from_plain(to_plain([answer, expected, mistaken])))


def _clash(question: Answer, key: Key) -> str:
    if not _is_finite(key.answer):
        return "its answer is still not a finite number"
    # Twice the tolerance, because a student rounds a mistaken answer too.
    near = Close(atol=2 * question.tolerance)
    for position, (mistake, value) in enumerate(zip(question.mistakes, key.mistaken, strict=True)):
        if agrees(question.compare or near, value, key.expected):
            return f'the mistake "{mistake.name}" still gives a right answer'
        if any(agrees(near, value, other) for other in key.mistaken[:position]):
            return f'the mistake "{mistake.name}" still gives the same answer as another'
    return ""


def _is_finite(answer: Any) -> bool:
    if isinstance(answer, list | tuple):
        return all(map(_is_finite, answer))
    return np.asarray(answer).dtype.kind != "f" or bool(np.isfinite(answer).all())


def _shuffle(question: Choice, variant: Variant, rng: np.random.Generator) -> None:
    options = [*question.right_options, *question.wrong]
    order = [options[i] for i in rng.permutation(len(options))]
    letters = dict(zip(order, string.ascii_uppercase, strict=False))
    answer = "".join(sorted(letters[option] for option in question.right_options))
    kept = "" if isinstance(question.right, str) else answer
    mistaken = ["".join(sorted(kept + letters[option])) for option in question.wrong]
    variant.keys[question.name] = Key(answer, answer, mistaken)
    variant.text[f"{question.name}.answer"] = answer
    variant.text[f"{question.name}.options"] = "\n".join(
        f"- **{letter}.** {variant.fill(option)}" for option, letter in letters.items()
    )
