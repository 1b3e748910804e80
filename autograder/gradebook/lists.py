"""Lists of students that staff keep: who has an extension, and when work came in."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import TypeVar

from autograder.common.tables import NoHeader, Table, fold, parse_dates, parse_numbers, read_table
from autograder.errors import UserError
from autograder.formats.records import Identity
from autograder.gradebook.lateness import policy_keys
from autograder.gradebook.names import id_key, name_parts, name_words, plain_id
from autograder.gradebook.policy import END_OF_DAY, extra_time

T = TypeVar("T")

ID_TITLES = re.compile(
    r"(student|user|canvas|sisuser|sislogin|login|orgdefined)?id(number)?|studentnumber|sid"
    r"|identifier|username|login|email(address)?"
)
NAME_TITLES = re.compile(r"student|(student|full)?name")
NAME_PART_TITLES = re.compile(r"(first|last|given|family|sur)name")
DEADLINE_TITLES = re.compile(
    r"(new|extended|extension)?(due|deadline|until)(date|at)?|extension|extendedto|date"
)
DAYS_TITLES = re.compile(r"(extra|extension|late|slip)?days")
HOURS_TITLES = re.compile(r"(extra|extension)?hours")
SUBMITTED_TITLES = re.compile(
    r"(date)?submitted(at|on)?|submission(time|date)|lastmodifiedsubmission|time(stamp)?"
)
GROUP_TITLES = re.compile(r"group|team")
MAX_DAYS = 999
MAX_GIVEN_NAMES = 5


class Directory:
    """Finds the one student that an id or a name stands for."""

    def __init__(self, identities: Iterable[Identity]) -> None:
        self._students: dict[str, str] = {}
        self._ids: dict[str, set[str]] = defaultdict(set)
        self._names: dict[str, set[str]] = defaultdict(set)
        self._moodle_names: dict[str, tuple[str, ...]] = {}
        self._teams: dict[tuple[str, ...], set[str]] = defaultdict(set)
        for identity in identities:
            if identity.lms == "moodle" and (words := name_words(identity.name)) != (
                "participant",
            ):
                self._moodle_names[identity.student] = words
                self._teams[words].add(identity.student)
            self._students[identity.student.casefold()] = identity.student
            for key in policy_keys(identity):
                self._ids[id_key(key)].add(identity.student)
            for key in _name_keys(identity.name or identity.student):
                self._names[key].add(identity.student)

    def with_id(self, text: str) -> set[str]:
        if text.casefold() in self._students:
            return {self._students[text.casefold()]}
        return self._ids.get(id_key(text), set()) if text else set()

    def is_another(self, student: str, name: str) -> bool:
        """Whether the name is not this submission's: a Moodle team's number can be a person's."""
        words = self._moodle_names.get(student)
        return bool(words and name and set(words).isdisjoint(name_words(name)))

    def team(self, group: str) -> set[str]:
        """Moodle names a team's submission after the team, and after none of its members."""
        return self._teams.get(name_words(group), set()) if group else set()

    def named(self, text: str) -> set[str]:
        return set().union(*(self._names.get(key, ()) for key in _name_keys(text)))

    def key(self, text: str, where: object) -> str:
        """How the policy file should name this person, who may not have handed anything in yet."""
        return _one(self.with_id(text) or self.named(text), text, where)

    def keyed(self, entries: dict[str, T], where: object) -> dict[str, T]:
        found: dict[str, T] = {}
        for text, value in entries.items():
            if found.setdefault(key := self.key(text, where), value) != value:
                raise UserError(f"{where}: {text!r} is {key}, who has another entry. Keep one.")
        return found


def _name_keys(name: str) -> set[str]:
    """`Rivera, Ana Sofia` meets `Ana Sofia Rivera`, and Canvas's `riveraanasofia`."""
    words = ["".join(filter(str.isalnum, word)) for word in name_parts(name)]
    return {"".join(words[n:] + words[:n]) for n in range(MAX_GIVEN_NAMES + 1)} - {""}


def _one(students: set[str], text: str, where: object) -> str:
    if len(students) > 1:
        either = " or ".join(sorted(students))
        raise UserError(f"{where}: {text!r} could be {either}. Give the student's id alone.")
    return min(students).casefold() if students else plain_id(text)


def _columns(header: list[str], titles: re.Pattern[str]) -> list[int]:
    squeezed = (re.sub(r"[\W_]", "", fold(title)) for title in header)
    return [column for column, title in enumerate(squeezed) if titles.fullmatch(title)]


def _read(path: Path, wanted: str, *titles: re.Pattern[str]) -> tuple[Table, int]:
    """The table, and its one column of values."""

    def values(header: list[str]) -> list[int]:
        return [column for each in titles for column in _columns(header, each)]

    def is_header(cells: list[str]) -> bool:
        who = (_columns(cells, each) for each in (ID_TITLES, NAME_TITLES, NAME_PART_TITLES))
        return bool(values(cells)) and any(who)

    try:
        table = read_table(path, is_header)
    except NoHeader as error:
        raise UserError(f"{error} The list needs the columns `student` and {wanted}.") from None
    if len(found := values(table.header)) > 1:
        both = " and ".join(repr(table.header[column]) for column in found)
        raise UserError(f"{path} has the columns {both}. Keep the one that should count.")
    return table, found[0]


def _by_student(table: Table, values: list[T | None], directory: Directory) -> dict[str, T]:
    id_columns, name_columns = (_columns(table.header, t) for t in (ID_TITLES, NAME_TITLES))
    part_columns = _columns(table.header, NAME_PART_TITLES)
    group_columns = _columns(table.header, GROUP_TITLES)
    # Where the list's ids are of a kind that we know, an unknown one is not its namesake's.
    known = [c for c in id_columns if any(map(directory.with_id, table.values(c)))]
    entries: dict[str, T] = {}
    for row, line, value in zip(table.rows, table.lines, values, strict=True):
        if value is None:
            continue
        where = f"{table.path}, line {line}"
        ids = [row[column] for column in known if row[column]]
        in_parts = " ".join(row[column] for column in part_columns).strip()
        names = list(filter(None, [*(row[c] for c in name_columns), in_parts]))
        others = names + [row[column] for column in id_columns if row[column]]
        if not others:
            raise UserError(f"{where} names no student.")
        students = set().union(*map(directory.with_id, ids or others))
        name = next((text for text in names if any(map(str.isalpha, text))), "")
        if ids and any(directory.is_another(student, name) for student in students):
            ids, students = [], set()
        if not ids and not students:
            students = directory.named(others[0])
        students = students or set().union(*(directory.team(row[c]) for c in group_columns))
        key = _one(students, (ids or others)[0], where)
        if entries.setdefault(key, value) != value:
            raise UserError(f"{where}: {key} is listed twice, with different values. Keep one.")
    return entries


def _end_of(day: date | None) -> datetime | None:
    return day if day is None or isinstance(day, datetime) else datetime.combine(day, END_OF_DAY)


def typed_time(text: str, option: str) -> datetime | None:
    """A time typed on the command line, read as it would be in a list."""
    try:
        table = Table(Path(option), [option], [[text]], [1], 0, ",", "utf-8", b"", [])
        return _end_of(parse_dates(table, 0)[0])
    except UserError as error:
        raise UserError(f"{option}: {str(error).partition(': ')[2]}") from None


def read_extensions(path: Path, directory: Directory) -> dict[str, datetime | timedelta]:
    table, column = _read(path, "`due` or `days`", DEADLINE_TITLES, DAYS_TITLES, HOURS_TITLES)
    # Cells such as `2 days` are read here, and the rest as the column's title says.
    lengths = [extra_time(text) for text in table.values(column)]
    rows = [
        row if length is None else [""] * len(row)
        for row, length in zip(table.rows, lengths, strict=True)
    ]
    rest = replace(table, rows=rows)
    values: list[datetime | timedelta | None] = []
    if column in _columns(table.header, DEADLINE_TITLES):
        values += map(_end_of, parse_dates(rest, column))
    else:
        unit = timedelta(hours=24 if column in _columns(table.header, DAYS_TITLES) else 1)
        for row, count in enumerate(parse_numbers(rest, column)):
            if count is not None and not 0 <= count <= MAX_DAYS:
                raise table.error(row, column, f"is not between 0 and {MAX_DAYS}.")
            values.append(None if count is None else count * unit)
    both = [
        value if length is None else length for value, length in zip(values, lengths, strict=True)
    ]
    return _by_student(table, both, directory)


def read_submission_times(path: Path, directory: Directory) -> dict[str, datetime]:
    table, column = _read(path, "`submitted`", SUBMITTED_TITLES)
    times: list[datetime | None] = []
    for row, when in enumerate(parse_dates(table, column)):
        if when is not None and not isinstance(when, datetime):
            raise table.error(row, column, "has no time of day. Add one.")
        times.append(when)
    return _by_student(table, times, directory)
