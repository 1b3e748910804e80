"""What a download says about who handed in what, and which attempt of each student counts."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime

from autograder.formats.records import Identity, Stray
from autograder.intake.entries import Entry

WORK = re.compile(r"\.(ipynb|zip)(\.json|\.txt)?$", re.I)
WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.I)


@dataclass
class Attempt:
    """Files that one student handed in at one time. Attempts at the same time are merged."""

    identity: Identity  # `student` is the download's own key, not yet safe as a file name
    files: list[Entry]  # by the names that the student gave them


@dataclass
class Reading:
    """A download, read as one layout."""

    attempts: list[Attempt] = field(default_factory=list)
    strays: list[Stray] = field(default_factory=list)

    def unmatched(self, entry: Entry) -> None:
        if not entry.is_folder:
            self.strays.append(Stray(source=entry.name, reason="Its name identifies no student."))


def latest_attempts(reading: Reading) -> Reading:
    """One attempt a student. Files under one id with different names belong to nobody."""
    by_student = defaultdict(list)
    for attempt in reading.attempts:
        by_student[attempt.identity.student].append(attempt)
    result = Reading(strays=list(reading.strays))
    for student, attempts in by_student.items():
        names = sorted({a.identity.group or a.identity.name for a in attempts} - {""})
        if len(names) > 1 and attempts[0].identity.lms != "gradescope":
            reason = f"The id {student} appears under several names: {', '.join(names[:5])}."
            sources = dict.fromkeys(attempt.identity.source for attempt in attempts)
            result.strays += [Stray(source=source, reason=reason) for source in sources]
        else:
            result.attempts.append(_latest(attempts))
    return result


def _latest(attempts: list[Attempt]) -> Attempt:
    by_time = defaultdict(list)
    for attempt in attempts:
        by_time[attempt.identity.submitted_at].append(attempt)
    times = sorted(
        by_time, key=lambda time: datetime.fromisoformat(time).timestamp() if time else 0
    )
    with_work = [time for time in times if any(map(_holds_work, by_time[time]))]
    time = (with_work or times)[-1]
    main = max(reversed(by_time[time]), key=_holds_work)
    flags = [flag for attempt in by_time[time] for flag in attempt.identity.flags]
    if time != times[-1]:
        flags.append(f"The last attempt holds no notebook, so the one of {time} was marked.")
    files = {file.name: file for attempt in by_time[time] for file in attempt.files}
    identity = main.identity.model_copy(update={"flags": list(dict.fromkeys(flags))})
    return Attempt(identity, list(files.values()))


def _holds_work(attempt: Attempt) -> bool:
    return any(WORK.search(file.name) for file in attempt.files)


def safe_names(keys: list[str]) -> dict[str, str]:
    """A file name for each key. A key that has to change gets a digest of itself, not a count."""
    names: dict[str, str] = {}
    taken = set()
    for key in sorted(keys, reverse=True):  # lower case first
        name = re.sub(r'[\x00-\x1f\x7f<>:"/\\|?*]', "_", key).strip(" .")
        name = name.encode()[:120].decode(errors="ignore")
        if WINDOWS_DEVICE.match(name):
            name = f"_{name}"
        if name != key or not name or _on_disk(name) in taken:
            name += "-" + hashlib.sha256(key.encode()).hexdigest()[:8]
        taken.add(_on_disk(name))
        names[key] = name
    return names


def _on_disk(name: str) -> str:
    return unicodedata.normalize("NFC", name.upper().casefold())
