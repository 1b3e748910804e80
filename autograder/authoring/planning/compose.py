"""Choosing a lab's cells: all but some questions, or some questions and what they need."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from itertools import groupby

from autograder.authoring.building.notebooks import code_cell
from autograder.authoring.planning.slices import Steps, steps_of
from autograder.authoring.source.labs import LoadedLab
from autograder.authoring.source.master import Cell, question_of, role_of, tags_of
from autograder.questions import Question, Written


class Outline:
    """A lab's cells, and how its questions rest on each other."""

    def __init__(self, lab: LoadedLab) -> None:
        self.lab = lab
        self.cells = lab.master.cells
        self.steps: Steps = steps_of(self.cells)

    def prerequisites(self, name: str) -> list[str]:
        """The questions that this one builds on, however indirectly, in the lab's order."""
        found: set[str] = set()
        waiting = [name]
        while waiting:
            if (next_name := waiting.pop()) not in found:
                found.add(next_name)
                waiting += getattr(self.lab.declared.questions[next_name], "builds_on", ())
                waiting += self._answers(self._needed([next_name]))
        return [other for other in self.lab.master.blocks if other in found - {name}]

    def only(self, names: Collection[str]) -> list[Cell]:
        """These blocks, the imports, and the statements of other cells that the blocks need."""
        setup = {i for i, cell in enumerate(self.cells) if "setup" in tags_of(cell)}
        return self._cells(self._blocks(names) | setup, self._needed(names))

    def without(self, names: Collection[str]) -> tuple[list[Cell], int]:
        """The lab without these blocks, and the number of other cells that had to go with them."""
        program, blocks = self.steps.program, self._blocks(names)
        answers = self.steps.within(i for i in blocks if role_of(self.cells[i]) == "answer")
        broken = self.steps.relying_on(p for p in answers if not program[p].is_import)
        users = {self.steps.cells[position] for position in broken} - blocks
        kept = set(range(len(self.cells))) - blocks - users
        return self._cells(kept, self.steps.needed_by(self.steps.within(kept)) - broken), len(users)

    def _blocks(self, names: Collection[str]) -> set[int]:
        return {i for i, cell in enumerate(self.cells) if question_of(cell) in names}

    def _needed(self, names: Collection[str]) -> set[int]:
        questions = (self.lab.declared.questions[name] for name in names)
        tested = {name for question in questions for name in getattr(question, "reads", ())}
        return self.steps.needed_by(self.steps.within(self._blocks(names)), tested)

    def _answers(self, positions: Iterable[int]) -> list[str]:
        code = (p for p in positions if not self.steps.program[p].is_import)
        cells = (self.cells[self.steps.cells[position]] for position in code)
        return [question_of(cell) for cell in cells if role_of(cell) == "answer"]

    def _cells(self, whole: set[int], positions: set[int]) -> list[Cell]:
        """The `whole` cells, and of the others only the statements at these positions."""
        chosen = {number: self.cells[number] for number in whole}
        for number, group in groupby(
            sorted(positions), lambda position: self.steps.cells[position]
        ):
            cell, part = self.cells[number], list(group)
            if number not in whole:
                complete = set(part) == self.steps.within([number]) and role_of(cell) != "answer"
                source = "\n".join(self.steps.program[position].source for position in part)
                chosen[number] = code_cell(cell["source"] if complete else source)
        return [chosen[number] for number in sorted(chosen)]


def with_one_setup(cells: list[Cell]) -> list[Cell]:
    """The cells, with every lab's imports gathered in one cell at the top."""
    setup = [cell for cell in cells if "setup" in tags_of(cell) and not question_of(cell)]
    lines: list[str] = []
    for source in (statement.source for statement in steps_of(setup).program):
        start, _, names = source.partition(" import ")
        same = [i for i, line in enumerate(lines) if line.startswith(f"{start} import ")]
        if same and re.fullmatch(
            r"[\w, ]+", both := f"{lines[same[0]].split(' import ')[1]}, {names}"
        ):
            lines[same[0]] = f"{start} import {', '.join(sorted(set(both.split(', '))))}"
        elif source not in lines:
            lines.append(source)
    gathered = [code_cell("\n".join(lines), tags=["setup"])] if lines else []
    return gathered + [cell for cell in cells if cell not in setup]


def worth(question: Question, points: float) -> Question:
    """The question with other points. A rubric keeps its proportions."""
    if isinstance(question, Written):
        return replace(question, points=points, rubric=shared_out(points, question.rubric))
    return replace(question, points=points)


def shared_out(total: float, weights: Mapping[str, float]) -> dict[str, float]:
    """`total` in these proportions, in hundredths that add up to it."""
    shares, given, reached = {}, 0.0, 0.0
    for name, weight in weights.items():
        reached += weight
        shares[name] = round(total * reached / sum(weights.values()) - given, 2)
        given += shares[name]
    return shares
