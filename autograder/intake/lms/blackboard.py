"""Blackboard: `Title_username_attempt_time_file`, with a receipt ending `_time.txt`."""

import os.path
import re
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime

from autograder.errors import Unreadable
from autograder.formats.limits import Limits
from autograder.formats.records import Identity
from autograder.intake.attempts import Attempt, Reading
from autograder.intake.entries import Allowance, Entry, tidy

# The word "attempt" and a receipt's labels are in the course's language.
NAME = re.compile(
    r"(?P<owner>[^/_]*_[^/]+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))"
)
PERSON = re.compile(r"[^:\n]*: *(?P<name>.*?)(?: \((?P<username>[^()\n]+)\))? *$", re.M)
FILE_PAIR = re.compile(r"^\t[^:\n]*: (.+)\n\t[^:\n]*: (.+)$", re.M)


@dataclass(frozen=True)
class Receipt:
    name: str = ""
    username: str = ""
    originals: dict[str, str] = field(default_factory=dict)  # by name in the download


def read(entries: list[Entry], limits: Limits) -> Reading:
    matches = {e.name: match for e in entries if (match := NAME.fullmatch(e.name)) and _time(match)}
    if not matches:
        return Reading()
    people, originals = {}, {}
    for entry in entries:
        if (match := matches.get(entry.name)) and not match["file"]:
            people[match["owner"]] = receipt = _read_receipt(entry, limits)
            for stored, original in receipt.originals.items():
                matches.setdefault(stored, match)  # Blackboard mangles some names
                originals[stored] = original
    title = _title({match["owner"] for match in matches.values()}, people)

    reading = Reading()
    for entry in entries:
        if not (match := matches.get(entry.name)):
            reading.unmatched(entry)
            continue
        person = people.get(match["owner"], Receipt())
        is_group = bool(person.name and not person.username)
        username = person.username or match["owner"].removeprefix(title)
        identity = Identity(
            student=username,
            name=person.name,
            lms="blackboard",
            ids={} if is_group else {"username": username},
            group=person.name if is_group else "",
            submitted_at=_time(match),
            source=entry.name,
        )
        name = originals.get(entry.name) or match["file"]
        reading.attempts.append(Attempt(identity, [entry.named(name)] if name else []))
    return reading


def _time(match: re.Match[str]) -> str:
    with suppress(ValueError):
        return datetime.strptime(match["time"], "%Y-%m-%d-%H-%M-%S").isoformat()
    return ""


def _read_receipt(entry: Entry, limits: Limits) -> Receipt:
    try:
        content = Allowance(limits).read([entry])[entry.name]
    except Unreadable:
        return Receipt()
    text = content.decode("utf-8-sig", errors="replace").replace("\r\n", "\n")
    # Only the last section lists files. The student's own comments come before it.
    files = re.split(r"^\S.*", text, flags=re.M)[-1]
    originals = {
        tidy(stored): tidy(original).rpartition("/")[2]
        for original, stored in FILE_PAIR.findall(files)
    }
    if person := PERSON.match(text[:500]):
        return Receipt(tidy(person["name"]), person["username"] or "", originals)
    return Receipt(originals=originals)


def _title(owners: set[str], people: dict[str, Receipt]) -> str:
    """What comes before the username. Both may hold underscores."""
    for owner, receipt in people.items():
        if receipt.username and owner.endswith(f"_{receipt.username}"):
            return owner.removesuffix(receipt.username)
    shared = os.path.commonprefix(list(owners))
    return shared[: shared.rfind("_") + 1]
