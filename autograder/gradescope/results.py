"""What Gradescope shows, and when.

Students can hand in again, so all that they see at once comes from a run with the public tests
alone. Nothing about the run that gives the marks shows before grades are published.
"""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from autograder.formats.manifest import Manifest
from autograder.formats.records import QuestionResult, Record, Status
from autograder.reports.gradescope import results
from lib.checks.reports import Report
from lib.checks.verdicts import Failure, Verdict

LATER = "after_published"
FAILED = (
    "The grader failed on your submission. That is not your fault, and it is not a zero, whatever "
    "score is shown. Your upload is kept: tell course staff, who will grade it again."
)
READ = (
    "Your notebook was read. The checks below are the ones that you can run in it. "
    "Your marks come from further tests, and appear when grades are published."
)
CHECKS_HURRIED = (
    "Your notebook took too long, so these checks ran with shorter time limits than usual. "
    "Look for loops that never end."
)
MARKS_HURRIED = (
    "These marks are not final. Grading with the full time limits did not finish, so they come "
    "from a run with shorter ones. Ask course staff to grade this submission again."
)
MARKS_PENDING = (
    "These marks are not final. Course staff have yet to settle {names}. Until then, the score "
    "counts only what the grader could confirm."
)


@dataclass(frozen=True)
class Pass:
    """One run of a submission against one set of tests."""

    record: Record
    hurried: bool = False


def failed() -> dict[str, Any]:
    """Gradescope requires a score. A test that shows later keeps the student from seeing it."""
    return {
        "score": 0,
        "output": FAILED,
        "output_format": "text",
        "stdout_visibility": "hidden",
        "extra_data": {"status": Status.FAULT.value, "final": False},
        "tests": [_note("Not marked yet", FAILED, LATER)],
    }


def compose(
    manifest: Manifest, form_only: Collection[str], checks: Pass, marks: Pass
) -> dict[str, Any]:
    document = results(manifest, marks.record, written=False)
    tests = [test | {"visibility": LATER} for test in document["tests"]]
    if marks.hurried:
        tests.insert(0, _note("Not final", MARKS_HURRIED, LATER))
        document["extra_data"] |= {"status": "pending: shorter time limits", "final": False}
    elif marks.record.status is Status.FAULT:
        tests.insert(0, _note("Not marked yet", FAILED, LATER))
    if pending := marks.record.pending:
        tests.insert(0, _note("Not final", MARKS_PENDING.format(names=", ".join(pending)), LATER))
    if for_staff := _for_staff(marks.record):
        tests.append(_note("For staff", "\n".join(for_staff), "hidden"))

    said = [results(manifest, checks.record, written=False)["output"]]
    if checks.record.status is Status.GRADED:
        said = [READ, CHECKS_HURRIED * checks.hurried, *said]
    public = [
        _check(name, result, name in form_only) for name, result in checks.record.questions.items()
    ]
    return document | {"output": "\n\n".join(filter(None, said)), "tests": public + tests}


def _for_staff(record: Record) -> list[str]:
    pending = [
        f"{name} is pending, so the score is not final. {why.cause} {why.remedy}"
        for name, why in record.pending.items()
    ]
    return [*filter(None, [record.cause]), *pending, *record.identity.flags, *record.flags]


def _check(name: str, result: QuestionResult, form_only: bool) -> dict[str, Any]:
    failure = Failure(result.verdict, result.message, mistake=result.mistake, hint=result.hint)
    report = Report(name, None if result.verdict is Verdict.RIGHT else failure, form_only)
    status = "passed" if report.passed else "failed"
    said = [repr(report), result.pending.cause] if result.pending else [repr(report)]
    return _note(f"Check: {name}", "\n".join(said), "visible") | {"status": status}


def _note(name: str, output: str, visibility: str) -> dict[str, Any]:
    return {"name": name, "output": output, "visibility": visibility, "status": "failed"}
