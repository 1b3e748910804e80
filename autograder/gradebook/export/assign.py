"""The whole class's matches: the automatic ones, the TA's own, and the members of groups."""

import re
from collections import defaultdict
from pathlib import Path

from autograder.common.tables import NoHeader, fold, read_table
from autograder.errors import UserError
from autograder.formats.records import Identity
from autograder.gradebook.export.matching import Directory, Match
from autograder.gradebook.export.sheets import Person, Sheet

GROUP_COLUMNS = ("group_name", "group", "team")
MEMBER_COLUMNS = ("canvas_user_id", "username", "login_id", "email", "id", "student", "name")


def assign_rows(
    sheet: Sheet, identities: list[Identity], pairs: list[tuple[str, str]], groups: Path | None
) -> dict[str, Match]:
    """Each student's match. No row is in two of them."""
    directory = Directory(sheet)
    matches = {identity.student: directory.match(identity) for identity in identities}
    matches |= _by_hand(directory, pairs, list(matches))
    if groups:
        matches |= _with_members(matches, _read_groups(groups, directory))
    claims = defaultdict(list)
    for student, match in matches.items():
        for person in match.people:
            claims[person.row].append(student)
    for student, match in matches.items():
        for person in match.people:
            if len(claims[person.row]) > 1:
                other = next(other for other in claims[person.row] if other != student)
                matches[student] = Match([], f"the submission {other} also fits {person}")
    return matches


def _by_hand(
    directory: Directory, pairs: list[tuple[str, str]], students: list[str]
) -> dict[str, Match]:
    known = {fold(student): student for student in students}
    chosen: dict[str, dict[int, Person]] = defaultdict(dict)
    for student, row in pairs:
        if fold(student) not in known:
            raise UserError(f"--match: no submission is called {student!r}. See grades.csv.")
        rows = chosen[known[fold(student)]]
        if row:
            people = directory.called(row)
            if len(people) != 1:
                raise UserError(f"--match: {row!r} fits {len(people)} students in the gradebook.")
            rows[people[0].row] = people[0]
    return {
        student: Match(list(rows.values()), "" if rows else "left out with --match")
        for student, rows in chosen.items()
    }


def _read_groups(path: Path, directory: Directory) -> list[list[Person]]:
    def is_header(cells: list[str]) -> bool:
        titles = {re.sub(r"[ -]", "_", cell) for cell in cells}
        return bool(titles.intersection(GROUP_COLUMNS) and titles.intersection(MEMBER_COLUMNS))

    try:
        table = read_table(path, is_header)
    except NoHeader as error:
        raise UserError(f"{error} It needs the columns `group` and `student`.") from None
    group, member = table.column(*GROUP_COLUMNS), table.column(*MEMBER_COLUMNS)
    assert group is not None and member is not None
    # Canvas's own numbers can equal other students' ids of another kind.
    from_canvas = member == table.column("canvas_user_id")
    groups = defaultdict(list)
    group_of: dict[int, str] = {}
    for row, cells in enumerate(table.rows):
        if not (name := fold(cells[group])):
            continue
        text = cells[member]
        people = directory.with_id(text, "canvas") if from_canvas else directory.called(text)
        if len(people) != 1:
            raise table.error(row, member, f"fits {len(people)} students in the gradebook.")
        if people[0].row not in group_of:
            groups[name].append(people[0])
        if group_of.setdefault(people[0].row, name) != name:
            raise table.error(row, member, "is in two groups. Keep one.")
    return list(groups.values())


def _with_members(matches: dict[str, Match], groups: list[list[Person]]) -> dict[str, Match]:
    """Where a group has one submission, it is every member's."""
    owners = {person.row: student for student, match in matches.items() for person in match.people}
    widened: dict[str, Match] = {}
    for members in groups:
        students = {owners[person.row] for person in members if person.row in owners}
        if len(students) == 1:
            student = students.pop()
            others = [person for person in members if person.row not in owners]
            widened[student] = Match(widened.get(student, matches[student]).people + others)
    return widened
