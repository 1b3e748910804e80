"""The class's answers as a marker meets them: one question at a time, a group's only once.

The files are the truth. What is kept here is only an index of who is waiting for a mark.
"""

import contextlib
import hashlib
import threading
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from autograder.errors import UserError
from autograder.formats import layout
from autograder.formats.manifest import QuestionInfo
from autograder.formats.records import Record, read_record
from autograder.gradebook.marks import Mark, answer_digest, read_marks
from autograder.gradebook.totals import DECIMALS, Grade, Line, State, line_for
from autograder.reports.publish import Publisher

CLAIM_SECONDS = 300
COMMENTS_OFFERED = 30


class Gone(UserError):
    """A page asks for an answer that a regrade has removed."""


class Progress(NamedTuple):
    state: State
    blank: bool  # with no sign that the answer is somewhere else
    comment: str
    cause: str = ""  # why an autograded question is pending

    @property
    def waiting(self) -> bool:
        return self.state in (State.PENDING, State.RECHECK)


def _is_blank(record: Record, name: str) -> bool:
    return record.written.get(name) == [] and not record.may_have_misplaced_answers


@dataclass
class Submission:
    """One piece of work, which several students may share."""

    key: str  # stands for it in addresses, and says nothing of whose it is
    students: list[str] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    progress: dict[str, Progress] = field(default_factory=dict)
    status: str = ""
    stamp: list[int] = field(default_factory=list)

    def note(self, grade: Grade) -> None:
        """Take in one member's grade. An answer waits for as long as any member's does."""
        if not self.status or not grade.final:
            self.status = grade.status
        for line in grade.lines:
            name = line.question.name
            cause = line.pending.cause if line.pending else ""
            now = Progress(line.state, _is_blank(grade.record, name), line.comment, cause)
            if name not in self.progress or now.waiting:
                self.progress[name] = now


class Answer(NamedTuple):
    record: Record
    line: Line
    digest: str
    standing: list[Mark]
    waiting: bool


def _modified(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except FileNotFoundError:
        return 0


class ReviewQueue:
    """Callers hold `lock` while they use it."""

    def __init__(self, out: Path, marker: str) -> None:
        self.out = out
        self.marker = marker
        self.lock = threading.Lock()
        self._claims: dict[str, tuple[str, str, float]] = {}  # by browser tab
        self._stamp: list[int] | None = None
        self.follow_regrade()

    def follow_regrade(self) -> None:
        """Read the class again if it was graded again, or its policy changed."""
        watched = (layout.CLASS_LIST, layout.RECORDS, layout.POLICY)
        stamp = [_modified(self.out / name) for name in watched]
        if stamp == self._stamp:
            return
        publisher = Publisher(self.out)
        questions = publisher.book.manifest.questions
        shared: dict[tuple[str, ...], Submission] = {}
        for grade in publisher.book.grades():
            who = grade.identity
            work = (who.source or who.student, *(answer_digest(grade.record, q) for q in questions))
            key = hashlib.sha256(who.student.encode()).hexdigest()[:16]
            submission = shared.setdefault(work, Submission(key))
            submission.students.append(who.student)
            submission.names.append(who.name)
            submission.stamp.append(_modified(layout.marks_folder(self.out, who.student)))
            submission.note(grade)
        self.publisher, self.book, self._stamp = publisher, publisher.book, stamp
        self.questions = {question.name: question for question in questions}
        # In the order of their keys, so that a place in the queue doesn't give away a name.
        self.submissions = {s.key: s for s in sorted(shared.values(), key=lambda s: s.key)}

    def follow_other_markers(self) -> None:
        for submission in self.submissions.values():
            if submission.stamp != self._marks_stamp(submission):
                self.grades(submission.key)

    def _marks_stamp(self, submission: Submission) -> list[int]:
        return [_modified(layout.marks_folder(self.out, each)) for each in submission.students]

    def question(self, name: str) -> QuestionInfo:
        if name not in self.questions:
            raise Gone(f"The assignment has no question {name}.")
        return self.questions[name]

    def submission(self, key: str) -> Submission:
        if key not in self.submissions:
            raise Gone("This submission is no longer in the class.")
        return self.submissions[key]

    def record(self, student: str) -> Record:
        return read_record(self.out, student)

    def grades(self, key: str) -> list[Grade]:
        """Each member's grade from the files, with which the index is brought up to date."""
        submission = self.submission(key)
        submission.stamp = self._marks_stamp(submission)
        grades = [self.book.grade(self.record(student)) for student in submission.students]
        submission.progress, submission.status = {}, ""
        for grade in grades:
            submission.note(grade)
        return grades

    def answer(self, name: str, key: str) -> Answer:
        question, submission = self.question(name), self.submission(key)
        record = self.grades(key)[0].record
        by_id = {
            mark.id: mark
            for student in submission.students
            for mark in read_marks(self.out, student).get(name, [])
        }
        standing = [by_id[each] for each in sorted(by_id)]
        line = line_for(question, record, standing)
        waiting = submission.progress[name].waiting
        return Answer(record, line, answer_digest(record, question), standing, waiting)

    def in_order(self, name: str) -> list[Submission]:
        """Those with an answer to look at. Blank ones come last, and are usually marked in bulk."""
        written = self.question(name).kind == "written"
        absent = (State.UNREADABLE, State.FAULT) if written else ()
        present = (s for s in self.submissions.values() if s.progress[name].state not in absent)
        return sorted(present, key=lambda s: s.progress[name].blank)

    def claim(self, tab: str, name: str, key: str) -> None:
        self._claims[tab] = (name, key, time.monotonic())

    def next_waiting(self, name: str, after: str = "", tab: str = "") -> str | None:
        """The next answer that needs a mark, if possible one that no other marker has open."""
        queue = self.in_order(name)
        start = next((at + 1 for at, each in enumerate(queue) if each.key == after), 0)
        taken = {
            key
            for other, (question, key, since) in self._claims.items()
            if other != tab and question == name and time.monotonic() - since < CLAIM_SECONDS
        }
        for each in sorted(queue[start:] + queue[:start], key=lambda s: s.key in taken):
            if each.progress[name].waiting:
                self.grades(each.key)  # someone may have marked it from another machine
                if each.progress[name].waiting:
                    return each.key
        return None

    def next_answer(self, name: str, after: str = "", tab: str = "") -> tuple[str, str] | None:
        """The question and key to show next. The autograded questions share one queue."""
        key = self.next_waiting(name, after, tab)
        if after and key in (None, after) and self.question(name).kind != "written":
            names = [each.name for each in self.questions.values() if each.kind != "written"]
            at = names.index(name)
            for other in names[at + 1 :] + names[:at]:
                if found := self.next_waiting(other, tab=tab):
                    return other, found
        if key is None and not after:  # nothing to mark, so the marker came to browse
            key = next((each.key for each in self.in_order(name)), None)
        return (name, key) if key else None

    def pending(self) -> dict[str, list[tuple[str, str]]]:
        """The question and key of each autograded answer that waits for staff, by cause."""
        found: dict[str, list[tuple[str, str]]] = {}
        for name in self.questions:
            for each in self.submissions.values():
                if cause := each.progress[name].cause:
                    found.setdefault(cause, []).append((name, each.key))
        return found

    def comments(self, name: str) -> list[str]:
        """The lines of the comments given for a question, commonest first."""
        given = (each.progress[name].comment for each in self.submissions.values())
        counts = Counter(line.strip() for text in given for line in text.splitlines())
        del counts[""]
        return [text for text, _ in counts.most_common(COMMENTS_OFFERED)]

    def save(self, key: str, mark: Mark) -> None:
        """Store a mark for everyone who shares the submission."""
        question, students = self.question(mark.question), self.submission(key).students
        mark.while_pending = any(question.name in self.record(s).pending for s in students)
        if mark.points is not None:
            if not 0 <= round(mark.points, DECIMALS) <= round(question.points, DECIMALS):
                raise UserError(f"The mark must be between 0 and {question.points:g}.")
            if question.kind != "written" and not (mark.comment or mark.while_pending):
                raise UserError("Give a reason for replacing the automatic mark.")
            mark.points = min(abs(mark.points), question.points)
        mark.by = self.marker
        for student in students:
            mark.save_for(self.out, student)

    def publish(self, key: str) -> None:
        for grade in self.grades(key):
            # The mark is saved even if policy.yml is half edited. The refresher reports that.
            with contextlib.suppress(UserError):
                self.publisher.student(grade.identity.student)

    def blanks(self, name: str) -> list[str]:
        pending = Progress(State.PENDING, blank=True, comment="")
        return [each.key for each in self.in_order(name) if each.progress[name] == pending]

    def zero_blanks(self, name: str) -> None:
        for key in self.blanks(name):
            answer = self.answer(name, key)
            if answer.line.state is State.PENDING and _is_blank(answer.record, name):
                self._zero(key, answer, "No answer was found.")
                self.publish(key)

    def zero_unreadable(self, key: str, reason: str) -> None:
        if not reason.strip():
            raise UserError("Give a reason for the zeros.")
        for name in self.questions:
            if (answer := self.answer(name, key)).line.state is State.UNREADABLE:
                self._zero(key, answer, reason.strip())
        self.publish(key)

    def _zero(self, key: str, answer: Answer, comment: str) -> None:
        mark = Mark(
            question=answer.line.question.name,
            answer=answer.digest,
            points=0,
            comment=answer.standing[-1].comment or comment if answer.standing else comment,
            replaces=[earlier.id for earlier in answer.standing],
        )
        self.save(key, mark)
