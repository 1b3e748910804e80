"""Sorting a student's own text into written answers and the rest.

An answer runs from its question's prompt to the next cell of the handout. That is a guess, so
whatever it leaves over is kept as unplaced text, and the marker sees both.
"""

import re
from dataclasses import dataclass
from typing import NamedTuple

from autograder.formats.records import AnswerCell, UnplacedCell
from autograder.grading.written.cells import Cell, as_answer, is_answer_cell, is_code, question_of
from autograder.grading.written.handout import (
    Edits,
    edits,
    is_variant_data,
    moved,
    places_in_handout,
)
from autograder.grading.written.unplaced import code_holds_prose, within_limits

# The lab wrote it, and its variant may be the student's id, which the marker should not see.
SETUP_LINE = re.compile(r'^grader = Grader\("[^"\s]+", variant="[^"\s]+"\)$', re.MULTILINE)


class Writing(NamedTuple):
    answers: dict[str, list[AnswerCell]]  # an empty list when nothing was written
    unplaced: list[UnplacedCell]


@dataclass
class OwnCell:
    """A cell that the student added or changed."""

    number: int
    cell: Cell
    original: Cell | None  # the handout's, unless the student added it
    questions: set[str]  # the written ones that it may answer
    after: str  # the last question of any kind that starts above it


def read_writing(notebook: Cell, handout: Cell) -> Writing:
    """Each written question's answer, and all of the student's text that is in none of them."""
    given = handout["cells"]
    written = [question_of(cell) for cell in given if is_answer_cell(cell) and not is_code(cell)]
    if not written:
        return Writing({}, [])
    answers: dict[str, list[AnswerCell]] = {name: [] for name in written}
    unplaced: list[UnplacedCell] = []
    lab_lines = {line.strip() for cell in given for line in cell["source"].splitlines()} - {""}
    for own in _own_cells(notebook["cells"], given, written):
        typed, reworded = _own_text(own, lab_lines)
        if not own.questions:
            unplaced += _unplaced(own, typed)
        elif part := _part_of_answer(own, typed):
            for name in own.questions:
                answers[name].append(part)
        if reworded:
            unplaced += _unplaced(own, reworded, is_probably_ours=True)
    return Writing(answers, within_limits(unplaced))


def _own_cells(cells: list[Cell], given: list[Cell], written: list[str]) -> list[OwnCell]:
    places = places_in_handout(cells, given)
    owners = [name if (name := question_of(cell)) in written else "" for cell in given]
    deleted = set(written).difference(owners[place] for place in places if place is not None)
    # A lab cell that was dragged into an answer does not end it.
    strayed = {place for place in moved(places) if not owners[place]}
    boundaries = [place for place in places if place is not None and place not in strayed]

    found, passed, after = [], 0, ""
    for number, (cell, place) in enumerate(zip(cells, places, strict=True), 1):
        above = boundaries[passed - 1] if passed else -1
        continued = owners[above] if passed else ""
        if place is None:
            below = boundaries[passed] if passed < len(boundaries) else len(given)
            leading = owners[below] if below < len(given) and is_answer_cell(given[below]) else ""
            replaced = deleted.intersection(owners[above + 1 : below])
            found.append(OwnCell(number, cell, None, {continued, leading, *replaced} - {""}, after))
            continue
        original = given[place]
        if place not in strayed:
            passed, after = passed + 1, question_of(original) or after
        if cell["source"] != original["source"]:
            # An answer cell that was merged with the Markdown below it has that cell's id.
            merged = "" if is_code(original) else continued
            found.append(OwnCell(number, cell, original, {owners[place] or merged} - {""}, after))
    return found


def _own_text(own: OwnCell, lab_lines: set[str]) -> Edits:
    source, original = own.cell["source"], own.original
    if own.questions and (original is None or is_answer_cell(original)):
        return Edits(source)  # whole, even where it quotes the question
    if original is None or is_answer_cell(original):
        lines = source.splitlines()
        return Edits("\n".join(line for line in lines if line.strip() not in lab_lines))
    changes = edits(source, original["source"])
    # In a written question's own prompt, new numbers may be the answer, as in a table to fill in.
    is_prompt = question_of(original) in own.questions
    if not (is_prompt or is_code(original)) and is_variant_data(source, original["source"]):
        return Edits("", "\n".join(changes))
    return changes


def _part_of_answer(own: OwnCell, typed: str) -> AnswerCell | None:
    """What a cell of the handout displays is the student's only if they typed in it."""
    return as_answer(own.cell, typed) if typed or own.original is None else None


def _unplaced(own: OwnCell, text: str, is_probably_ours: bool = False) -> list[UnplacedCell]:
    shown = as_answer(own.cell | {"outputs": []}, SETUP_LINE.sub("", text))
    if shown is None:
        return []
    autograded = own.original is not None and is_answer_cell(own.original)
    prose = not is_probably_ours and (
        not is_code(own.cell) or code_holds_prose(shown.source, autograded)
    )
    cell = UnplacedCell(
        **dict(shown), number=own.number, after=own.after, prose=prose, autograded=autograded
    )
    return [cell]
