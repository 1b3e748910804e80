"""The forms in which students' ids and names are compared."""

import re
import unicodedata

from autograder.common.tables import fold


def plain_id(text: str) -> str:
    """An id without what Brightspace and Moodle put before it, or a spreadsheet's formatting."""
    key = fold(text).removeprefix("#").removeprefix("participant ")
    formatted = re.fullmatch(r"(\d{1,3}(?:[ .,]\d{3})+|\d+)(?:[.,]00?)?", key)
    return re.sub(r"\D", "", formatted[1]) if formatted else key


def id_key(text: str) -> str:
    """The same for every spelling of one id. Spreadsheets drop leading zeros."""
    key = plain_id(text)
    return (key.lstrip("0") or "0") if key.isdigit() else key


def name_parts(name: str) -> list[str]:
    """A name's words in their order, without case, accents or punctuation."""
    letters = re.sub(r"[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", name).casefold())
    return [word for word in re.split(r"[\s,._-]+", letters) if word]


def name_words(name: str) -> tuple[str, ...]:
    """The same for every order of one name."""
    return tuple(sorted(name_parts(name)))
