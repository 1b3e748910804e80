"""A simulated submission while it is being written, and the edits that habits make to it."""

import json
import re
import textwrap
from dataclasses import dataclass
from enum import StrEnum

from autograder.authoring.building.notebooks import code_cell

BLANK_SHARE, WRONG_SHARE = 0.08, 0.15
PREVIOUS_COUNT = "<the previous cell's number>"


class Work(StrEnum):
    """What a notebook holds for one question, whether or not it survives a run."""

    RIGHT = "right"  # a right answer, perhaps beside wrong ones
    WRONG = "wrong"  # wrong answers only
    BLANK = "blank"
    HEDGED = "hedged"  # two different values, of which one is right
    BORROWED = "borrowed"  # it breaks the library rule


@dataclass(frozen=True)
class Submission:
    number: int
    lab: str
    files: dict[str, bytes]
    work: dict[str, Work]
    habits: dict[str, str]  # by the question that each was applied to
    general_habits: list[str]

    @property
    def cells(self):
        cells = json.loads(self.files[f"{self.lab}.ipynb"])["cells"]
        return [cell["source"] for cell in cells if cell["cell_type"] == "code"]


class Draft:
    """Starts as a handout with ordinary answers: most of them right, some wrong or blank.

    A `mirrored` draft is the same notebook, with the two values of every hedge swapped.
    """

    def __init__(self, course, rng, mirrored):
        self.course, self.rng, self.mirrored = course, rng, mirrored
        self.notebook = json.loads(course.handout[f"{course.name}.ipynb"])
        self.cells = self.notebook["cells"]
        for cell in self.cells:
            cell["source"] = "".join(cell["source"])
        self.lab_cells = [
            cell
            for cell in self.cells
            if cell["cell_type"] == "code" and cell["id"].startswith("cell-")
        ][:-1]  # the last one exports
        self.setup = self.cell("setup")
        self.answers = {name: self.cell(f"answer-{name}") for name in course.questions}
        self.files, self.work, self.habits, self.general_habits = {}, {}, {}, []
        self._added = 0
        for name, question in course.questions.items():
            self.work[name] = Work.BLANK
            if rng.random() > BLANK_SHARE:
                is_wrong = rng.random() < WRONG_SHARE
                self.answers[name]["source"] = rng.choice(
                    question.wrong if is_wrong else question.right
                )
                self.work[name] = Work.WRONG if is_wrong else Work.RIGHT

    def cell(self, cell_id):
        return next(cell for cell in self.cells if cell["id"] == cell_id)

    def position(self, cell):
        return self.cells.index(cell)

    def insert(self, position, *sources):
        """Add cells in a row. A source that starts with `markdown:` makes a Markdown cell."""
        for offset, source in enumerate(sources):
            self._added += 1
            cell = code_cell(source.removeprefix("markdown:")) | {"id": f"own-{self._added}"}
            if source.startswith("markdown:"):
                to_markdown(cell)
            self.cells.insert(position + offset, cell)

    def insert_earlier(self, question, *sources):
        """Somewhere between the first answer and this one."""
        first = self.position(next(iter(self.answers.values())))
        self.insert(self.rng.randint(first, self.position(self.answers[question])), *sources)

    def insert_later(self, question, *sources):
        """Somewhere below this answer. One source may join the end of a cell that is there."""
        start = self.position(self.answers[question]) + 1
        hosts = [cell for cell in self.lab_cells if self.position(cell) >= start]
        hosts.append(self.cell(f"check-{question}"))
        if len(sources) == 1 and not re.match("%%|markdown:", sources[0]) and self.chance(0.25):
            self.rng.choice(hosts)["source"] += f"\n{sources[0]}"
        else:
            self.insert(self.rng.randint(start, len(self.cells)), *sources)

    def chance(self, share):
        return self.rng.random() < share

    def finish(self, number):
        count = 0
        for cell in self.cells:
            cell["source"] = cell["source"].replace(PREVIOUS_COUNT, str(count))
            count += cell["cell_type"] == "code" and bool(cell["source"].strip())
        files = self.files | {f"{self.course.name}.ipynb": json.dumps(self.notebook, indent=1)}
        files = {name: text.encode() for name, text in files.items()}
        lab = self.course.name
        return Submission(number, lab, files, self.work, self.habits, self.general_habits)


def to_markdown(cell):
    cell["cell_type"] = "markdown"
    del cell["outputs"], cell["execution_count"]


def fill(template, words):
    """Put in each `$word` or `${word}`. Lines after its first keep the placeholder's indent."""

    def replacement(match):
        line = template[template.rfind("\n", 0, match.start()) + 1 : match.start()]
        indent = line[: len(line) - len(line.lstrip())]
        return textwrap.indent(words[match[1] or match[2]], indent).removeprefix(indent)

    return re.sub(r"\$([a-z]+)|\$\{([a-z]+)\}", replacement, template)
