"""Finding each student's submission in a file, a folder or an LMS's bulk download."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from autograder.errors import Unreadable, UserError
from autograder.formats.limits import Limits
from autograder.formats.records import Identity, Stray
from autograder.intake import folder
from autograder.intake.attempts import WORK, Reading, latest_attempts, safe_names
from autograder.intake.entries import Allowance, Entry, escapes, list_file, list_folder, list_zip
from autograder.intake.lms import READERS

MAX_WRAPPERS = 5  # folders around a download, each holding only the next


@dataclass(frozen=True)
class Submission:
    """Who handed something in, and where it is. It holds no content and no open file."""

    identity: Identity
    entries: tuple[Entry, ...]

    def read(self, limits: Limits) -> dict[str, bytes]:
        """The files as handed in, by relative name."""
        return Allowance(limits).read(self.entries)

    def digest(self) -> str:
        """The same for the same contents, whatever the files are called and however large."""
        files = sorted((e.size, e.checksum()) for e in self.entries if not e.is_folder)
        return hashlib.sha256(repr(files).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Intake:
    submissions: list[Submission]  # sorted by student
    strays: list[Stray]
    lms: str  # "" for a plain folder or a single submission


def find_submissions(path: Path, limits: Limits, ignore: Path | None = None) -> Intake:
    """List the submissions at `path`, leaving out the folder `ignore`."""
    try:
        reading = _read(path, limits, ignore)
    except Unreadable as error:
        raise UserError(f"{path} can't be read. {error} Download it again.") from None
    if not reading.attempts:
        strays = "".join(f" {stray.source}: {stray.reason}" for stray in reading.strays[:3])
        raise UserError(f"There is no submission in {path}.{strays}")
    names = safe_names([attempt.identity.student for attempt in reading.attempts])
    submissions = [
        Submission(
            attempt.identity.model_copy(update={"student": names[attempt.identity.student]}),
            tuple(attempt.files),
        )
        for attempt in reading.attempts
    ]
    submissions.sort(key=lambda submission: submission.identity.student)
    strays_by_name = sorted(reading.strays, key=lambda stray: stray.source)
    return Intake(submissions, strays_by_name, submissions[0].identity.lms)


def _read(path: Path, limits: Limits, ignore: Path | None) -> Reading:
    if not path.exists():
        raise UserError(f"{path} does not exist.")
    if path.is_dir():
        if ignore and ignore.resolve() == path.resolve():
            raise UserError(f"{path} holds the submissions. Give --out a folder of its own.")
        entries = list_folder(path, ignore)
        return _as_lms(entries, limits) or _only_download(entries, limits) or folder.read(entries)
    if path.suffix.lower() == ".zip":
        members = list_zip(path.absolute(), path.name)
        if reading := _as_lms(members, limits) or _as_zipped_class(members):
            return reading
    alone = [list_file(path)]
    return _as_lms(alone, limits) or folder.read(alone)


def _as_lms(entries: list[Entry], limits: Limits) -> Reading | None:
    """The download as the first LMS under which no more work is unmatched than matched."""
    inside, outside = _split_escaping(entries)
    for level in _unwrapped(inside):
        for reader in READERS:
            reading = latest_attempts(reader(level, limits))
            lost = {s.source.partition("/")[0] for s in reading.strays if WORK.search(s.source)}
            if reading.attempts and len(reading.attempts) >= len(lost):
                return Reading(reading.attempts, reading.strays + outside)
    return None


def _only_download(entries: list[Entry], limits: Limits) -> Reading | None:
    """The bulk download in a folder that holds no other work."""
    match [entry for entry in entries if WORK.search(entry.name)]:
        case [Entry(container=Path() as path, name=name, refusal="")] if "/" not in name:
            try:
                members = list_zip(path, name)
            except Unreadable:  # a notebook, or a student's damaged zip
                return None
            return _as_lms(members, limits)
    return None


def _as_zipped_class(members: list[Entry]) -> Reading | None:
    """A zipped plain folder, or None if the zip is one student's."""
    inside, outside = _split_escaping(members)
    levels = list(_unwrapped(inside))
    if not folder.is_one_students(levels[-1]):
        reading = folder.read(levels[-1])
    elif len(levels) > 2:  # class/student/notebook: a class of one
        reading = folder.read(levels[1])
    else:
        return None
    return Reading(reading.attempts, reading.strays + outside)


def _split_escaping(entries: list[Entry]) -> tuple[list[Entry], list[Stray]]:
    """Set aside paths that start outside the download, and so are in no student's folder."""
    inside, outside = [], []
    for entry in entries:
        if escapes(entry.name.partition("/")[0] + "/"):
            outside.append(Stray(source=entry.name, reason="Its path leads out of the download."))
        else:
            inside.append(entry)
    return inside, outside


def _unwrapped(entries: list[Entry]) -> Iterator[list[Entry]]:
    """The entries, then the contents of the one folder that holds them all, and so on."""
    for _ in range(MAX_WRAPPERS + 1):
        yield entries
        tops = {"".join(entry.name.partition("/")[:2]) for entry in entries}
        if len(tops) != 1 or not (top := tops.pop()).endswith("/"):
            return
        entries = [e.named(e.name.removeprefix(top)) for e in entries if e.name != top]
