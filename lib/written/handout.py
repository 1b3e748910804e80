"""Telling the lab's cells and lines from the student's own, by comparison with the handout."""

import re
from collections import Counter
from collections.abc import Callable
from difflib import SequenceMatcher
from typing import NamedTuple

from lib.written.cells import (
    PLACEHOLDER,
    Cell,
    cell_id,
    is_answer_cell,
    is_code,
    question_of,
)

SHARED_WORDS = 0.75  # of a handout cell's words, by which it is known without id or metadata
SAME_WORDS = 0.6  # of a line's words, by which it is the same line in another variant
WORD = re.compile(r"[^\W\d_]+")
NUMBERS = re.compile(r"-?\d+(\.\d+)?")

Places = list[int | None]
Finder = Callable[[Cell], int | None]


def places_in_handout(cells: list[Cell], handout: list[Cell]) -> Places:
    """For each of the student's cells, the position of the handout's cell that it came from.

    The surest evidence is tried first. Each position is taken once: a second cell that fits it is
    a copy, which the student added.
    """
    places: Places = [None] * len(cells)
    free = dict(enumerate(handout))
    for evidence in (_same_id, _same_question, _same_text, _similar_text):
        find = evidence(free)
        for index, cell in enumerate(cells):
            place = find(cell) if free and places[index] is None else None
            if place is not None and place in free:
                places[index] = place
                del free[place]
    return places


def _same_id(free: dict[int, Cell]) -> Finder:
    by_id = {cell["id"]: place for place, cell in free.items()}
    return lambda cell: by_id.get(cell_id(cell))


def _same_question(free: dict[int, Cell]) -> Finder:
    """An answer cell that was cut and pasted has a new id, but keeps its metadata."""
    answers = {question_of(cell): place for place, cell in free.items() if is_answer_cell(cell)}
    return lambda cell: answers.get(question_of(cell)) if is_answer_cell(cell) else None


def _same_text(free: dict[int, Cell]) -> Finder:
    sources = {place: cell["source"].strip() for place, cell in free.items()}
    copies = Counter(sources.values())
    by_source = {
        source: place
        for place, source in sources.items()
        if source and copies[source] == 1 and not PLACEHOLDER.fullmatch(source)
    }
    return lambda cell: by_source.get(cell["source"].strip())


def _similar_text(free: dict[int, Cell]) -> Finder:
    """The lab's prose, when it was edited and has lost its id."""
    lost = {
        place: words
        for place, cell in free.items()
        if not (is_code(cell) or is_answer_cell(cell)) and (words := _words(cell["source"]))
    }

    def find(cell: Cell) -> int | None:
        own = set() if is_code(cell) or not lost else _words(cell["source"])
        shares = {at: len(own & words) / len(words) for at, words in lost.items() if at in free}
        best = max(shares, key=shares.__getitem__, default=None)
        if best is None or shares[best] < SHARED_WORDS:
            return None
        return best if _opens_alike(cell["source"], free[best]["source"]) else None

    return find


def _words(text: str) -> set[str]:
    return set(WORD.findall(text.casefold()))


def _opens_alike(source: str, original: str) -> bool:
    """Tells an edited cell from an answer that happens to use the words of a short heading."""
    return " ".join(original.split()[:2]) in " ".join(source.split())


def moved(places: Places) -> set[int]:
    """The positions of the handout's cells that are out of order in the student's notebook."""
    found = [place for place in places if place is not None]
    if found == sorted(found):
        return set()
    blocks = SequenceMatcher(None, found, sorted(found), autojunk=False).get_matching_blocks()
    return set(found).difference(*(found[start : start + size] for start, _, size in blocks))


class Edits(NamedTuple):
    """The lines of a cell that are not in the handout's."""

    typed: str
    reworded: str = ""  # probably the lab's own, with another variant's numbers


def edits(source: str, original: str) -> Edits:
    lines = source.splitlines()
    originals = {line.strip() for line in original.splitlines()} - {""}
    missing = sorted(originals.difference(line.strip() for line in lines))
    typed, reworded = [], []
    for line in lines:
        if line.strip() in originals:
            continue
        if start := next((old for old in missing if line.startswith(old)), ""):
            typed.append(line.removeprefix(start).lstrip())
        elif twin := next((old for old in missing if is_variant(line, old)), ""):
            missing.remove(twin)
            reworded.append(line)
        else:
            typed.append(line)
    return Edits("\n".join(typed), "\n".join(reworded))


def is_variant_data(source: str, original: str) -> bool:
    """Whether a cell has other lists or tables of numbers than the handout's, and no new word."""
    new, old = set(source.splitlines()), set(original.splitlines())
    added = [line for line in new - old if line.strip()]
    are_data = all(NUMBERS.search(line) or "|" in line for line in added)
    return bool(old - new) and are_data and _words(" ".join(added)) <= _words(original)


def is_variant(line: str, original: str) -> bool:
    """Whether a line is the handout's, with numbers or a few words swapped and no word added."""
    new, old = line.split(), original.split()
    if "___" in original:  # a blank to fill in
        return False
    if NUMBERS.sub("0", line.strip()) == NUMBERS.sub("0", original):
        return True
    if len(new) != len(old):
        return False
    return SequenceMatcher(None, old, new, autojunk=False).ratio() >= SAME_WORDS
