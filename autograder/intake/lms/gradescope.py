"""Gradescope: a folder for each submission, and `submission_metadata.yml` to say whose it is."""

from collections import defaultdict
from collections.abc import Iterator

from pydantic import BaseModel, Field, TypeAdapter

from autograder.errors import Unreadable
from autograder.formats.limits import Limits
from autograder.formats.records import Identity, Stray
from autograder.intake.attempts import Attempt, Reading
from autograder.intake.entries import Allowance, Entry
from autograder.intake.notebook import MAX_DEPTH

METADATA = "submission_metadata.yml"
MAX_METADATA_MB = 500  # it holds every student's results
SUBMITTER_DEPTH = 4  # the file, a submission, its submitters, one of them


class Submitter(BaseModel):
    name: str = Field("", alias=":name")
    sid: str = Field("", alias=":sid")
    email: str = Field("", alias=":email")


class Described(BaseModel):
    submitters: list[Submitter] = Field([], alias=":submitters")
    created_at: str = Field("", alias=":created_at")


def read(entries: list[Entry], limits: Limits) -> Reading:
    metadata = next((entry for entry in entries if entry.name == METADATA), None)
    if metadata is None:
        return Reading()
    described = _describe(metadata)
    reading = Reading()
    files = defaultdict(list)
    for entry in entries:
        top, slash, inside = entry.name.partition("/")
        if top in described:
            files[top].append(entry.named(inside) if slash else entry)
        elif not top.startswith("submission_metadata."):
            reading.unmatched(entry)

    emails = defaultdict(set)
    for submission in described.values():
        for person in submission.submitters:
            emails[person.sid].add(person.email)
    for folder, submission in described.items():
        people = [p for p in submission.submitters if p.sid or p.email or p.name]
        if not people:
            reading.strays.append(Stray(source=folder, reason=f"{METADATA} names no student."))
        for person in people:
            shared = bool(person.sid) and len(emails[person.sid]) > 1
            ids = {"sid": "" if shared else person.sid, "email": person.email}
            identity = Identity(
                student=ids["sid"] or person.email or f"{person.name} {folder}",
                name=person.name,
                lms="gradescope",
                ids={kind: value for kind, value in ids.items() if value},
                group=folder if len(people) > 1 else "",
                submitted_at=submission.created_at,
                source=folder,
                flags=[f"Another student also has the id {person.sid}."] if shared else [],
            )
            reading.attempts.append(Attempt(identity, files[folder]))
    return reading


def _describe(metadata: Entry) -> dict[str, Described]:
    import yaml
    from dateutil.parser import parse

    content = Allowance(Limits(upload_mb=MAX_METADATA_MB)).read([metadata])[METADATA]
    try:
        described = TypeAdapter(dict[str, Described]).validate_python(_load_outline(content))
        for submission in described.values():
            if submission.created_at:
                submission.created_at = parse(submission.created_at).isoformat()
    except (yaml.YAMLError, ValueError, OverflowError):
        raise Unreadable(f"`{METADATA}` is damaged, so whose work it is can't be told.") from None
    return described


def _load_outline(content: bytes) -> object:
    """The YAML without its deeper levels: loading every test's result would take gigabytes."""
    import yaml

    # The base loader builds only strings, lists and dicts: an id keeps its leading zeros.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)

    def shallow_events() -> Iterator[yaml.Event]:
        depth, anchors = 0, set()
        for event in yaml.parse(content, loader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            if depth > MAX_DEPTH:
                raise Unreadable(f"`{METADATA}` is nested deeper than {MAX_DEPTH} levels.")
            if depth <= SUBMITTER_DEPTH:
                if isinstance(event, yaml.AliasEvent) and event.anchor not in anchors:
                    event = yaml.ScalarEvent(None, None, (True, True), "")
                anchors.add(getattr(event, "anchor", None))
                yield event
            depth -= isinstance(event, yaml.CollectionEndEvent)

    outline = yaml.emit(shallow_events(), Dumper=getattr(yaml, "CDumper", yaml.Dumper))
    return yaml.load(outline, loader)
