"""Brightspace: `userid-assignmentid - Name - Oct 5, 2026 914 PM`, as a folder or as a prefix."""

import re

from autograder.formats.limits import Limits
from autograder.formats.records import Identity
from autograder.intake.attempts import Attempt, Reading
from autograder.intake.entries import Entry

NAME = re.compile(
    r"(?:(?P<id>\d+)-\d+ - )?(?P<owner>[^/]+?) ?- "
    r"(?P<day>(?:[^\W\d]+\.? \d\d?|\d\d? [^\W\d]+\.?),? \d{4}),?\s"
    r"(?P<hour>\d\d?)[_:.]?(?P<minute>\d\d)(?P<half>\s?[AP]\.?M\.?)?(?: - |/)(?P<file>.*)",
    re.I,
)


def read(entries: list[Entry], limits: Limits) -> Reading:
    reading = Reading()
    for entry in entries:
        if (match := NAME.fullmatch(entry.name)) and (time := _time(match)):
            identity = _identity(match, time)
            reading.attempts.append(Attempt(identity, [entry.named(match["file"])]))
        elif entry.name != "index.html":
            reading.unmatched(entry)
    return reading


def _identity(match: re.Match[str], time: str) -> Identity:
    # Some sites put a student number, or the group, beside the name.
    parts = match["owner"].split(" - ")
    numbers = [part for part in parts if re.fullmatch(r"[A-Za-z]{0,3}\d{4,}", part)]
    *group, name = [part for part in parts if part not in numbers] or [""]
    ids = {"brightspace": match["id"], "sid": numbers[0] if numbers else ""}
    return Identity(
        student=match["id"] or match["owner"],
        name=name,
        lms="brightspace",
        ids={kind: value for kind, value in ids.items() if value},
        group=" - ".join(group),
        submitted_at=time,
        source=match.string,
    )


def _time(match: re.Match[str]) -> str:
    from dateutil.parser import parse

    try:
        time = parse(f"{match['day']} {match['hour']}:{match['minute']}{match['half'] or ''}")
    except ValueError:
        return ""
    return time.isoformat()
