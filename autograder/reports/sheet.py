"""The rows of `grades.csv`. What has no mark is an empty cell, never a zero."""

from autograder.common.spreadsheets import as_text
from autograder.formats.manifest import Manifest
from autograder.gradebook.totals import Grade, State
from autograder.reports.wording import number

AFTER_QUESTIONS = [
    "total",
    "possible",
    "status",
    "autograded",
    "late_penalty",
    "days_late",
    "name",
    "group",
    "variant",
    "submitted_at",
    "source",
    "flags",
]


def header(manifest: Manifest) -> list[str]:
    taken = {"student", *AFTER_QUESTIONS}
    names = [question.name for question in manifest.questions]
    columns = [f"{name} (question)" if name in taken else as_text(name) for name in names]
    return ["student", *columns, *AFTER_QUESTIONS]


def row(grade: Grade) -> list[str]:
    identity, record = grade.identity, grade.record
    about = (
        identity.name,
        identity.group,
        record.variant,
        identity.submitted_at,
        identity.source,
        "; ".join(dict.fromkeys(identity.flags + record.flags)),
    )
    return [
        as_text(identity.student),
        *("dropped" if line.state is State.DROPPED else number(line.score) for line in grade.lines),
        number(grade.total),
        number(grade.possible),
        as_text(grade.status),
        number(grade.autograded),
        "" if grade.late.undecided or grade.total is None else number(grade.penalty),
        number(grade.late.days),
        *map(as_text, about),
    ]
