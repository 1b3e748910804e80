"""The output folder of a grading run: what is in it already, and adding to it safely."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from autograder.errors import NewerFormat, Unreadable, UserError
from autograder.formats import layout
from autograder.formats.limits import Limits
from autograder.formats.manifest import Manifest
from autograder.formats.records import ClassList, Identity, Record, Status
from autograder.gradebook.marks import keep_marks
from autograder.grading.assignment import Assignment
from autograder.grading.job import fingerprint, settings_digest
from autograder.intake import Intake, Submission
from autograder.reports.publish import Publisher

OUTDATED = "Marked with an earlier build or other limits, and missing from the latest submissions."

Grade = Callable[[Identity, dict[str, bytes]], Record]


def _worth_another_try(record: Record) -> bool:
    """A fault may have passed, and staff may have installed what a pending question lacked."""
    return record.status is Status.FAULT or bool(record.pending)


class ResultsWriter:
    def __init__(self, out: Path, assignment: Assignment, limits: Limits) -> None:
        self.out = out
        self.assignment = assignment
        self.limits = limits

    def open(self) -> None:
        manifest, path = self.assignment.manifest, self.out / layout.MANIFEST
        if path.exists():
            if (other := Manifest.load(path).name) != manifest.name:
                raise UserError(f"{self.out} holds the marks for {other}. Choose another --out.")
        elif taken := [name for name in layout.GRADING_OUTPUTS if (self.out / name).exists()]:
            raise UserError(f"{self.out / taken[0]} isn't classlab's. Choose another --out.")
        manifest.save(path)

    @cached_property
    def publisher(self) -> Publisher:
        return Publisher(self.out)

    def process(self, submission: Submission, grade: Grade) -> bool:
        """Give a submission its record and pages. Says whether it had to be marked."""
        identity = submission.identity
        try:
            files = submission.read(self.limits)
        except Unreadable as error:
            status, cause = Status.UNREADABLE, str(error)
            self._store(Record(identity=identity, fingerprint="", status=status, cause=cause))
            return True
        earlier = self._earlier(identity.student)
        current = fingerprint(self.assignment, self.limits, identity, files)
        if earlier and earlier.fingerprint == current and not _worth_another_try(earlier):
            flags = [flag for flag in earlier.flags if flag != OUTDATED]
            self._store(earlier.model_copy(update={"identity": identity, "flags": flags}), earlier)
            return False
        self._replace(earlier, grade(identity, files))
        return True

    def close(self, intake: Intake, origin: Path) -> None:
        """Write the class list. Students who were graded from another download stay on it."""
        path, here = self.out / layout.CLASS_LIST, str(origin.resolve())
        earlier = ClassList.load(path).origins if path.exists() else {}
        found = {submission.identity.student: here for submission in intake.submissions}
        others = {s: where for s, where in earlier.items() if where != here and s not in found}
        settings = settings_digest(self.assignment, self.limits)
        for student in list(others):
            record = self._earlier(student)
            if record is None:
                del others[student]
                continue
            if not record.fingerprint.startswith(settings) and OUTDATED not in record.flags:
                record.flags.append(OUTDATED)
            self._store(record)
        origins = dict(sorted((others | found).items()))
        ClassList(students=list(origins), origins=origins, strays=intake.strays).save(path)

    def _earlier(self, student: str) -> Record | None:
        path = layout.record_path(self.out, student)
        try:
            return Record.load(path) if path.exists() else None
        except NewerFormat:
            raise
        except UserError:
            return None  # damaged, as by a power cut, and about to be made again

    def _replace(self, earlier: Record | None, record: Record) -> None:
        if earlier:
            keep_marks(earlier, record, self.assignment.manifest.questions)
        self._store(record, earlier)

    def _store(self, record: Record, earlier: Record | None = None) -> None:
        if record != earlier:
            record.save(layout.record_path(self.out, record.identity.student))
        self.publisher.student(record.identity.student)
