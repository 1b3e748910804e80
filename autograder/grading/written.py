"""Finding what a student wrote for each written question, wherever they put it.

The student's cells are matched to the handout's. What is left over, from a question's prompt to
the next cell of the handout, is the answer. In doubt a cell is shown to the TA, not left out.
"""

import base64
import re
from collections import Counter
from difflib import SequenceMatcher
from typing import Any

from autograder.formats.records import AnswerCell

Cell = dict[str, Any]

PLACEHOLDER = re.compile(r"[_*]?Type your answer here, replacing this text\.?[_*]?")
COLOURS = re.compile(r"\x1b\[[0-9;]*m")
IMAGE_TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp", "image/svg+xml")
MAX_OUTPUT = 10_000  # characters kept of what one cell printed
SHARED_WORDS = 0.75  # of a handout cell's words, by which it is known without id or metadata


def written_answers(notebook: Cell, handout: Cell) -> dict[str, list[AnswerCell]]:
    """Each written question's answer, which is an empty list when nothing was written."""
    given = handout["cells"]
    written = {
        _tag(cell, "question"): None
        for cell in given
        if _tag(cell, "role") == "answer" and cell["cell_type"] == "markdown"
    }
    answers: dict[str, list[AnswerCell]] = {name: [] for name in written}
    if not answers:
        return answers
    owners = [name if (name := _tag(cell, "question")) in written else "" for cell in given]
    cells = notebook["cells"]
    places = _places(cells, given)
    present = {owners[place] for place in places if place is not None}
    nearby: dict[str, list[AnswerCell]] = {name: [] for name in written}

    before = -1
    added: list[Cell] = []
    end: Cell = {}
    for cell, place in zip([*cells, end], [*places, len(given)], strict=True):
        if place is None:
            added.append(cell)
            continue
        previous = owners[before] if before >= 0 else ""
        owner = owners[place] if cell else ""
        if between := [kept for each in added if (kept := _kept(each, each["source"]))]:
            deleted = {name for name in owners[before + 1 : place] if name not in present} - {""}
            leading = owner if cell and _tag(given[place], "role") == "answer" else ""
            for name in ({previous, leading} - {""}) | deleted:
                answers[name] += between
            prose = [each for each in between if each.kind == "markdown"]
            if not previous:  # above a prompt, or at the very end
                for name in [owner] if owner else [] if cell else written:
                    nearby[name] += prose
        # An answer cell that was merged with the next one carries that one's id.
        merged = previous if cell and given[place]["cell_type"] == "markdown" else ""
        name = owner or merged
        # What an unchanged cell of the handout displays is not the student's.
        if name and (typed := _typed(cell, given[place])) and (kept := _kept(cell, typed)):
            answers[name].append(kept)
        before, added = place, []
    return {name: found or nearby[name] for name, found in answers.items()}


def _mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _text(value: object) -> str:
    parts = value if isinstance(value, list) else [value]
    text = "".join(part for part in parts if isinstance(part, str))
    return text.encode(errors="replace").decode()  # JSON can hold half of a surrogate pair


def _tag(cell: Cell, key: str) -> str:
    return _text(_mapping(_mapping(cell.get("metadata")).get("classlab")).get(key))


def _places(cells: list[Cell], given: list[Cell]) -> list[int | None]:
    """For each of the student's cells, the position of the handout's cell that it came from."""
    sources = [cell["source"].strip() for cell in given]
    copies = Counter(sources)
    by_id = {cell["id"]: place for place, cell in enumerate(given)}
    by_source = {
        source: place
        for place, source in enumerate(sources)
        if source and copies[source] == 1 and not PLACEHOLDER.fullmatch(source)
    }
    answer_cells = {
        _tag(cell, "question"): place
        for place, cell in enumerate(given)
        if _tag(cell, "role") == "answer"
    }
    # Each id or tag counts once: a second cell that has it is a copy, which the student added.
    places = [by_id.pop(_text(cell.get("id")), None) for cell in cells]
    for index, cell in enumerate(cells):
        if places[index] is None and _tag(cell, "role") == "answer":
            place = answer_cells.get(_tag(cell, "question"))
            places[index] = None if place is None else by_id.pop(given[place]["id"], None)

    unclaimed = set(by_id.values())
    for index, cell in enumerate(cells):
        place = by_source.get(cell["source"].strip())
        if places[index] is None and place in unclaimed:
            places[index] = place
    lost = {
        place: words
        for place in sorted(unclaimed.difference(places))
        if given[place]["cell_type"] == "markdown" and _tag(given[place], "role") != "answer"
        if (words := _words(sources[place]))
    }
    for index, cell in enumerate(cells):
        if lost and places[index] is None and cell.get("cell_type") != "code":
            own = _words(cell["source"])
            share, place = max((len(own & w) / len(w), -at) for at, w in lost.items())
            if share >= SHARED_WORDS and _opens_alike(cell["source"], sources[-place]):
                places[index] = -place
                del lost[-place]
    return places


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", text.casefold()))


def _opens_alike(source: str, original: str) -> bool:
    """Tells an edited cell from an answer that happens to use the words of a short heading."""
    return " ".join(original.split()[:2]) in " ".join(source.split())


def _typed(cell: Cell, original: Cell) -> str:
    """What the student added to a cell of the handout."""
    if cell["source"] == original["source"]:
        return ""
    if _tag(original, "role") == "answer":
        return cell["source"]
    lines = cell["source"].splitlines()
    originals = {line.strip() for line in original["source"].splitlines()} - {""}
    changed = sorted(originals.difference(line.strip() for line in lines))
    typed = []
    for line in lines:
        if line.strip() in originals:
            continue
        if start := next((old for old in changed if line.startswith(old)), ""):
            typed.append(line.removeprefix(start).lstrip())
        elif twin := next((old for old in changed if _is_variant(line, old)), ""):
            changed.remove(twin)
        else:
            typed.append(line)
    return "\n".join(typed)


def _is_variant(line: str, original: str) -> bool:
    """Whether a line is the prompt's, with a few words or numbers swapped and none added."""
    new, old = line.split(), original.split()
    if len(new) != len(old) or "___" in original:
        return False
    return SequenceMatcher(None, old, new, autojunk=False).ratio() >= 0.6


def _kept(cell: Cell, source: str) -> AnswerCell | None:
    """The cell as part of an answer, or None if it holds nothing of the student's."""
    source = _text(PLACEHOLDER.sub("", source)).strip("\r\n").rstrip()
    images = {
        _text(name): url
        for name, bundle in _mapping(cell.get("attachments")).items()
        if (url := _image(_mapping(bundle)))
    }
    printed = []
    outputs = cell.get("outputs")
    for number, output in enumerate(map(_mapping, outputs if isinstance(outputs, list) else []), 1):
        data = _mapping(output.get("data"))
        if url := _image(data):
            images[f"figure {number}"] = url
        elif "ename" in output:
            printed.append(f"{_text(output['ename'])}: {_text(output.get('evalue'))}\n")
        else:
            printed.append(_text(output.get("text")) or _text(data.get("text/plain")) + "\n")
    text = "".join(printed).rstrip()
    if len(text) > MAX_OUTPUT:
        text = f"{text[:MAX_OUTPUT]}\n[cut at {MAX_OUTPUT:,} characters]"
    if not (source or images or text):
        return None
    kind = "code" if cell.get("cell_type") == "code" else "markdown"
    return AnswerCell(kind=kind, source=source, output=COLOURS.sub("", text), images=images)


def _image(bundle: dict[str, Any]) -> str:
    for kind in IMAGE_TYPES:
        if content := _text(bundle.get(kind)):
            if "<" in content:  # SVG is stored as text
                content = base64.b64encode(content.encode()).decode()
            return f"data:{kind};base64,{''.join(content.split())}"
    return ""
