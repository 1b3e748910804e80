"""Comparing the values that a notebook's text shows with those of one variant.

The student may have edited the text, and staff may have reworded it since it was handed out.
So only a value that was replaced counts as a difference, and one that is missing says nothing.
"""

import re
from difflib import SequenceMatcher
from enum import Enum, auto

from autograder.formats.issued import OPTION, PLACEHOLDER, Issued, IssuedVariant, Passage

TOKEN = re.compile(r"-?\d+(?:\.\d+)?|[^\W\d]+")
HEADING = re.compile(r"#+ Question \d+: `(\w+)`.*")
SHARED_WORDS = 0.5  # of the words in either text, by which a cell is known as a passage


class Match(Enum):
    SAME = auto()
    OTHER = auto()  # a value was replaced, perhaps by the student
    REDRAWN = auto()  # options were moved, or several values replaced amid the same words
    UNKNOWN = auto()


def compare(issued: Issued, variant: IssuedVariant, passage: Passage, cells: list[str]) -> Match:
    """Whether the sources of a notebook's cells show this variant's values for the passage."""
    expected = variant.fill(passage.template).strip()
    if any(expected in cell for cell in cells):
        return Match.SAME
    text = _find(passage, expected, cells)
    name = passage.question
    if f"{{{{ {name}.options }}}}" in passage.template:
        right = variant.letters[name][: len(issued.options[name].right)]
        return _compare_options(variant.shown[f"{name}.options"], right, text)
    return _compare_values(passage.template, variant, TOKEN.findall(text))


def _find(passage: Passage, expected: str, cells: list[str]) -> str:
    """The notebook's version of a passage. Cell ids and metadata may be gone, so go by the text."""
    prompt, others = "", []
    for cell in cells:
        if (heading := HEADING.match(cell)) is None:
            others.append(cell)
        elif heading[1] == passage.question:
            prompt = cell[heading.end() :]
    if prompt and passage.opens_question:
        return prompt
    words = _words(expected)

    def share(cell: str) -> float:
        own = _words(cell)
        return len(own & words) / (len(own | words) or 1)

    best = max([prompt, *others], key=share)
    return best if share(best) >= SHARED_WORDS else ""


def _is_number(token: str) -> bool:
    return token[-1].isdigit()


def _words(text: str) -> set[str]:
    return {token for token in TOKEN.findall(text) if not _is_number(token)}


def _compare_values(template: str, variant: IssuedVariant, theirs: list[str]) -> Match:
    ours, telling = _tokens(template, variant)
    blocks = SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks()
    lost = set(telling).difference(*(range(start, start + size) for start, _, size in blocks))
    if not lost:
        return Match.SAME
    added = set(range(len(theirs))).difference(*(range(at, at + size) for _, at, size in blocks))
    is_replaced = {_is_number(ours[i]) for i in lost} & {_is_number(theirs[i]) for i in added}
    if not is_replaced:
        return Match.UNKNOWN
    if [t for t in ours if not _is_number(t)] == [t for t in theirs if not _is_number(t)]:
        return Match.REDRAWN if len({telling[i] for i in lost}) > 1 else Match.OTHER
    # A new wording may give the same values in another order.
    values = (TOKEN.findall(variant.fill(found[0])) for found in PLACEHOLDER.finditer(template))
    if all(_spaced(value) in _spaced(theirs) for value in values):
        return Match.UNKNOWN
    return Match.OTHER


def _tokens(template: str, variant: IssuedVariant) -> tuple[list[str], dict[int, str]]:
    """A passage's words and numbers, and by position the value that each telling one is from."""
    tokens: list[str] = []
    telling: dict[int, str] = {}
    for index, part in enumerate(PLACEHOLDER.split(template)):
        is_value = index % 2
        found = TOKEN.findall(variant.shown.get(part, "") if is_value else part)
        if is_value:
            # The words among a value's numbers are labels, such as a table's headings.
            numbers = [i for i, token in enumerate(found) if _is_number(token)]
            telling |= {len(tokens) + i: part for i in numbers or range(len(found))}
        tokens += found
    return tokens, telling


def _spaced(tokens: list[str]) -> str:
    return f" {' '.join(tokens)} "


def _compare_options(listed: str, right: str, text: str) -> Match:
    """A choice's key depends only on which option has which letter."""
    ours, theirs = dict(OPTION.findall(listed)), dict(OPTION.findall(text))
    longest_first = sorted(ours, key=lambda letter: -len(ours[letter]))
    in_place = 0
    for letter, option in theirs.items():
        # A student may have added a remark at the end.
        homes = (home for home in longest_first if f"{option} ".startswith(f"{ours[home]} "))
        if home := next(homes, ""):
            if home != letter and not {home, letter} <= set(right):
                return Match.REDRAWN
            in_place += 1
    if in_place >= len(ours) - 1:
        return Match.SAME
    # Options that are alike but for their numbers can't be placed when the numbers differ.
    is_renumbered = theirs.keys() == ours.keys() and all(
        _words(theirs[letter]) == _words(ours[letter]) for letter in ours
    )
    return Match.REDRAWN if is_renumbered else Match.UNKNOWN
