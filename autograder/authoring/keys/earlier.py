"""An earlier build of an assignment, whose values a rebuild must keep."""

from functools import cached_property
from pathlib import Path

from autograder.authoring.keys.options import Unpaired, former_positions
from autograder.authoring.keys.seeds import shuffled_letters, split_seed
from autograder.errors import UserError
from autograder.formats.issued import Issued, Options
from autograder.grading.assignment import Assignment
from autograder.questions import Choice

AFRESH = (
    "If nothing has been handed out, or you will hand out new copies, add --reissue to draw "
    "the values afresh."
)


def options_of(choice: Choice) -> Options:
    return Options(right=choice.right_options, wrong=list(choice.wrong))


class EarlierBuild:
    def __init__(self, assignment: Assignment, path: Path, is_chosen: bool = False) -> None:
        self.assignment = assignment
        self.manifest = assignment.manifest
        self.path = path
        self.is_chosen = is_chosen  # the instructor named it, so it holds whatever the seed
        self._positions: dict[str, list[int]] = {}

    @property
    def issued(self) -> Issued:
        return self.assignment.issued

    @cached_property
    def questions(self) -> set[str]:
        return {question.name for question in self.manifest.questions}

    def error(self, problem: str) -> UserError:
        return UserError(
            f"The values in {self.path} can't be kept, so nothing was written: {problem}.\n{AFRESH}"
        )

    def has_seed(self, seed: int) -> bool:
        if self.issued.seed is not None:
            return self.issued.seed == seed
        first = self.manifest.variants[0]
        return self.assignment.given[first]["split_seed"] == split_seed(seed, first)

    def letters(self, choice: Choice, seed: int, variant: str) -> str:
        """The letter that each option had in this variant. Empty if either of them is new."""
        name = choice.name
        if variant not in self.issued.variants or name not in self.issued.options:
            return ""
        if name not in self._positions:
            try:
                found = former_positions(self.issued.options[name], options_of(choice))
            except Unpaired as reason:
                raise self.error(f"`{name}` {reason}") from None
            self._positions[name] = found
        letters = self.issued.variants[variant].letters[name]
        if self.issued.seed is None:
            letters = self._with_right_options_placed(letters, name, seed, variant)
        return "".join(letters[position] for position in self._positions[name])

    def _with_right_options_placed(self, letters: str, choice: str, seed: int, variant: str) -> str:
        """A zip without `issued.json` leaves open which right option had which right letter.

        Shuffling again settles it, provided that this gives the letters which the zip does hold.
        """
        first, count = self.manifest.variants[0], len(self.issued.options[choice].right)
        in_first = self.issued.variants[first].letters[choice]
        drawn_first, drawn = (
            shuffled_letters(seed, name, choice, len(letters)) for name in (first, variant)
        )
        if (drawn_first[count:], drawn[count:]) != (in_first[count:], letters[count:]):
            return letters
        return "".join(drawn[drawn_first.index(letter)] for letter in in_first)
