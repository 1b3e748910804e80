"""The student's text that is in no written answer: which of it is prose, and how much is kept.

The marker can see all of it. Being prose only puts a cell first, and keeps its writer's blank
answers from being given 0 in bulk. So a doubtful case counts as prose: it costs the marker a look.
"""

import keyword
import re
from collections.abc import Iterator

from autograder.formats.records import UnplacedCell

MAX_TEXT = 100_000  # characters in one record
MAX_IMAGES = 2_000_000  # characters in one record, as base64
CUT = "There is more than can be kept here. Open the student's notebook to see the rest."

LONG_COMMENT = 12  # words, from which a comment in an autograded answer may be a written answer
SHORTEST_WITH_CUE = 5
CUE = re.compile(r"\b(because|answer|question|q\d+)\b", re.IGNORECASE)
COMMENT = re.compile(r"#|-- ")  # Python's and SQL's
SQL = re.compile(r"\b(SELECT|FROM|WHERE|JOIN|BY|HAVING|CASE|AS|AND|ON)\b|(^\s*|['\"])select\b")
KEYWORDS = set(keyword.kwlist)
UNSPACED = r"[\u0e00-\u0eff\u3040-\u9fff]"  # scripts that put no space between words
WORD = re.compile(rf"{UNSPACED}|[^\W\d]+")
WORD_PAIR = re.compile(r"\b([^\W\d]+) +(?=([^\W\d]+))")
CODE_SIGN = re.compile(r"[=(\[]|^\s*(import|from|return|pass)\b")


def code_holds_prose(source: str, is_autograded: bool) -> bool:
    """Whether code has words for a reader. In an autograded answer, short comments are usual."""
    passages = _passages(source[:MAX_TEXT])
    return any(not is_autograded or _may_be_an_answer(passage) for passage in passages)


def _may_be_an_answer(passage: str) -> bool:
    least = SHORTEST_WITH_CUE if CUE.search(passage) else LONG_COMMENT
    return len(WORD.findall(passage)) >= least


def _passages(source: str) -> Iterator[str]:
    """The comments and the words in strings or bare, joined where they run over several lines."""
    passage: list[str] = []
    for line in source.splitlines():
        code, comment, *_ = *COMMENT.split(line, maxsplit=1), ""
        in_words = _is_language(code) and not SQL.search(code)
        if passage and code.strip() and not in_words:
            yield " ".join(passage)
            passage = []
        if in_words:
            passage.append(line)
        elif _is_language(comment) or (WORD.search(comment) and not CODE_SIGN.search(comment)):
            passage.append(comment)
    if passage:
        yield " ".join(passage)


def _is_language(text: str) -> bool:
    """Code never has two words side by side unless one is a keyword."""
    pairs = WORD_PAIR.findall(text)
    return any(map(KEYWORDS.isdisjoint, pairs)) or bool(re.search(UNSPACED, text))


def within_limits(cells: list[UnplacedCell]) -> list[UnplacedCell]:
    """Prose first, and as much as a record may hold. A cut is announced, and counts as prose."""
    kept, text_left, images_left = [], MAX_TEXT, MAX_IMAGES
    first_cut = None
    for cell in sorted(cells, key=lambda cell: not cell.prose):
        size = sum(len(name) + len(url) for name, url in cell.images.items())
        images = cell.images if size <= images_left else {}
        source = cell.source[:text_left]
        text_left -= len(source)
        images_left -= size if images else 0
        if (source, images) != (cell.source, cell.images):
            first_cut = first_cut or cell
            cell = cell.model_copy(update={"source": source, "images": images})
        if source or images:
            kept.append(cell)
    if first_cut:
        notice = {"kind": "markdown", "source": CUT, "images": {}, "prose": True}
        kept.insert(0, first_cut.model_copy(update=notice))
    return kept
