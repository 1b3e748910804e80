"""Reading a notebook's cell, any part of which may be malformed."""

import base64
import re
from typing import Any

from autograder.formats.records import AnswerCell

Cell = dict[str, Any]

PLACEHOLDER = re.compile(r"[_*]?Type your answer here, replacing this text\.?[_*]?")
COLOURS = re.compile(r"\x1b\[[0-9;]*m")
IMAGE_TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp", "image/svg+xml")
MAX_OUTPUT = 10_000  # characters kept of what one cell printed


def cell_id(cell: Cell) -> str:
    return _text(cell.get("id"))


def question_of(cell: Cell) -> str:
    return _tag(cell, "question")


def is_answer_cell(cell: Cell) -> bool:
    return _tag(cell, "role") == "answer"


def is_code(cell: Cell) -> bool:
    return cell.get("cell_type") == "code"


def as_answer(cell: Cell, source: str) -> AnswerCell | None:
    """The cell with `source` as its text, or None if it would show nothing."""
    source = _text(PLACEHOLDER.sub("", source)).strip("\r\n").rstrip()
    outputs = cell.get("outputs")
    outputs = [_mapping(output) for output in outputs] if isinstance(outputs, list) else []
    images, printed = _attachments(cell) | _figures(outputs), _printed(outputs)
    if not (source or images or printed):
        return None
    kind = "code" if is_code(cell) else "markdown"
    return AnswerCell(kind=kind, source=source, output=printed, images=images)


def _mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _text(value: object) -> str:
    parts = value if isinstance(value, list) else [value]
    text = "".join(part for part in parts if isinstance(part, str))
    return text.encode(errors="replace").decode()  # JSON can hold half of a surrogate pair


def _tag(cell: Cell, key: str) -> str:
    match cell.get("metadata"):
        case {"classlab": dict(tags)} if isinstance(tags.get(key), str):
            return tags[key]
    return ""


def _attachments(cell: Cell) -> dict[str, str]:
    bundles = _mapping(cell.get("attachments"))
    return {_text(name): url for name, bundle in bundles.items() if (url := _image(bundle))}


def _figures(outputs: list[dict[str, Any]]) -> dict[str, str]:
    urls = (_image(output.get("data")) for output in outputs)
    return {f"figure {number}": url for number, url in enumerate(urls, 1) if url}


def _printed(outputs: list[dict[str, Any]]) -> str:
    printed = []
    for output in outputs:
        data = _mapping(output.get("data"))
        if "ename" in output:
            printed.append(f"{_text(output['ename'])}: {_text(output.get('evalue'))}\n")
        elif data.keys().isdisjoint(IMAGE_TYPES):
            printed.append(_text(output.get("text")) or _text(data.get("text/plain")) + "\n")
    text = "".join(printed).rstrip()
    if len(text) > MAX_OUTPUT:
        text = f"{text[:MAX_OUTPUT]}\n[cut at {MAX_OUTPUT:,} characters]"
    return COLOURS.sub("", text)


def _image(bundle: object) -> str:
    for kind in IMAGE_TYPES:
        if content := _text(_mapping(bundle).get(kind)):
            if "<" in content:  # SVG is stored as text
                content = base64.b64encode(content.encode()).decode()
            return f"data:{kind};base64,{''.join(content.split())}"
    return ""
