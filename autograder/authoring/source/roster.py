"""A class list, and the variant that each student on it gets."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from autograder.common.prose import nearest
from autograder.common.tables import NoHeader, Table, fold, read_table
from autograder.errors import UserError

# In the order in which they name a student's variant.
ID_TITLES = (
    r"user(name)?|(sis)?login(id)?|netid",
    r"(student|user|canvas|sisuser|orgdefined)?(id(number)?)|student(number|no)|sid|identifier",
    r"(student)?e?mail(address)?",
)
WHOLE_NAME = r"student|(student|full)?name"
FIRST_NAME, LAST_NAME = r"(first|given|fore)name", r"(last|family|sur)name"
SECTION_TITLES = ("section", "sections", "group", "groups")
SAFE = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)(\.|$))[a-z0-9]([a-z0-9_.-]{0,38}[a-z0-9])?")


@dataclass(frozen=True)
class Recipient:
    name: str
    ids: tuple[str, ...]
    spellings: tuple[str, ...]  # other ways to write the name
    variant: str


def variant_name(text: str) -> str:
    """A safe file name that depends on this text alone, so no other row can change it."""
    key = fold(text).replace(" ", "-")
    key = (key.lstrip("0") or "0") if key.isdigit() else key  # spreadsheets drop leading zeros
    if SAFE.fullmatch(key):
        return key
    letters = unicodedata.normalize("NFKD", key.partition("@")[0]).encode("ascii", "ignore")
    words = "-".join(re.findall(r"[a-z0-9]+", letters.decode()))[:30].strip("-")
    return f"{words or 'v'}-{hashlib.sha256(key.encode()).hexdigest()[:8]}"


def _columns(header: list[str], *titles: str) -> list[int]:
    squeezed = [re.sub(r"[\W_]", "", fold(title)) for title in header]
    return [i for title in titles for i, text in enumerate(squeezed) if re.fullmatch(title, text)]


def read_roster(path: Path, per: str = "student") -> list[Recipient]:
    """`per` is "student", or the column whose values share a variant."""
    try:
        table = read_table(
            path, lambda cells: bool(_columns(cells, *ID_TITLES, WHOLE_NAME, LAST_NAME))
        )
    except NoHeader as error:
        raise UserError(f"{error} A roster needs `id`, `username`, `email` or `name`.") from None
    section = None if fold(per) == "student" else _section_column(table, per)
    id_columns = _columns(table.header, *ID_TITLES)
    name_columns = [_columns(table.header, t)[:1] for t in (WHOLE_NAME, FIRST_NAME, LAST_NAME)]

    recipients: dict[object, tuple[Recipient, int]] = {}
    for cells, line in zip(table.rows, table.lines, strict=True):
        row = [" ".join(cell.split()) for cell in cells]
        # Brightspace writes # before an id, and a data frame may write .0 after one.
        ids = tuple(
            filter(None, (re.sub(r"^#|(?<=\d)\.0$", "", row[column]) for column in id_columns))
        )
        whole, first, last = ("".join(row[c] for c in columns) for columns in name_columns)
        name = whole or f"{first} {last}".strip()
        if not (ids or name) or fold(name) == "points possible" or row == table.header:
            continue  # Canvas puts rows of its own under the header
        if section is not None and not row[section]:
            column = table.header[section]
            raise UserError(f"{path}, line {line}: {name or ids[0]} has no {column}. Fill it in.")
        variant = variant_name((*ids, name)[0] if section is None else row[section].rstrip("."))
        recipient = Recipient(name, ids, _spellings(whole, first, last), variant)
        key = variant if section is None else recipient
        earlier, earlier_line = recipients.setdefault(key, (recipient, line))
        if section is None and earlier_line != line and (earlier != recipient or not ids):
            raise UserError(
                f"{path}, lines {earlier_line} and {line}: both are {(*ids, name)[0]!r}. "
                "Remove one, or give each student an `id` of their own."
            )
    if not recipients:
        raise UserError(f"{path} lists no student.")
    return [recipient for recipient, _ in recipients.values()]


def _section_column(table: Table, per: str) -> int:
    column = table.column(per, *(SECTION_TITLES if fold(per) == "section" else ()))
    if column is None:
        raise UserError(f"{table.path} has no column {per!r}. {nearest(per, table.header)}")
    return column


def _spellings(whole: str, first: str, last: str) -> tuple[str, ...]:
    if not (first and last):
        last, _, first = (part.strip() for part in whole.partition(","))
    if not first:
        return ()
    in_canvas_files = re.sub(r"\W", "", last + first)
    return f"{first} {last}", f"{last}, {first}", f"{last} {first}", in_canvas_files


def variants_by_identifier(recipients: Iterable[Recipient]) -> dict[str, str]:
    """Every identifier that points to one variant only."""
    found = defaultdict(set)
    for person in recipients:
        for text in (person.name, *person.spellings):
            found[text.casefold()].add(person.variant)
        for text in map(str.casefold, person.ids):
            number = text.removeprefix("participant ")  # Moodle's
            for key in (text, text.partition("@")[0], number.lstrip("0") * number.isdigit()):
                found[key].add(person.variant)
    return {key: min(found[key]) for key in sorted(found) if key and len(found[key]) == 1}
