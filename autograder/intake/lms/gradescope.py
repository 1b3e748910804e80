"""Gradescope: a folder for each submission, and `submission_metadata.yml` to say whose it is."""

from collections import defaultdict
from collections.abc import Iterator

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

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
        time = _time(submission.created_at)
        if not people:
            reading.strays.append(Stray(source=folder, reason=f"{METADATA} names no student."))
        for person in people:
            shared = bool(person.sid) and len(emails[person.sid]) > 1
            ids = {"sid": "" if shared else person.sid, "email": person.email}
            flags = [f"Another student also has the id {person.sid}."] if shared else []
            if submission.created_at and not time:
                flags.append(f"The time in {METADATA} can't be read.")
            identity = Identity(
                student=ids["sid"] or person.email or f"{person.name} {folder}",
                name=person.name,
                lms="gradescope",
                ids={kind: value for kind, value in ids.items() if value},
                group=folder if len(people) > 1 else "",
                submitted_at=time,
                source=folder,
                flags=flags,
            )
            reading.attempts.append(Attempt(identity, files[folder]))
    return reading


def _describe(metadata: Entry) -> dict[str, Described]:
    import yaml

    content = Allowance(Limits(upload_mb=MAX_METADATA_MB)).read([metadata])[METADATA]
    try:
        outline = TypeAdapter(dict[str, object]).validate_python(_load_outline(content))
    except (yaml.YAMLError, ValueError):
        outline = {}
    described = {folder: _described(entry) for folder, entry in outline.items()}
    if not any(submission.submitters for submission in described.values()):
        raise Unreadable(f"`{METADATA}` is damaged, so whose work it is can't be told.")
    return described


def _described(entry: object) -> Described:
    """An odd entry names no student, and doesn't stop the others from being graded."""
    try:
        return Described.model_validate(entry)
    except ValidationError:
        return Described.model_validate({})


def _time(text: str) -> str:
    from dateutil.parser import parse

    try:
        return parse(text).isoformat()
    except (ValueError, OverflowError):
        return ""


def _load_outline(content: bytes) -> object:
    """The YAML without its deeper levels: loading every test's result would take gigabytes."""
    import yaml

    # The base loader builds only strings, lists and dicts: an id keeps its leading zeros.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)

    def shallow_events() -> Iterator[yaml.Event]:
        depth, anchors = 0, set()
        nothing = yaml.ScalarEvent(None, None, (True, True), "")
        for event in yaml.parse(content, loader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            if depth > MAX_DEPTH:
                raise Unreadable(f"`{METADATA}` is nested deeper than {MAX_DEPTH} levels.")
            if depth <= SUBMITTER_DEPTH:
                if isinstance(event, yaml.AliasEvent) and event.anchor not in anchors:
                    event = nothing
                anchors.add(getattr(event, "anchor", None))
                yield event
            elif depth == SUBMITTER_DEPTH + 1 and isinstance(event, yaml.CollectionStartEvent):
                yield nothing  # or its key would be left without a value
            depth -= isinstance(event, yaml.CollectionEndEvent)

    outline = yaml.emit(shallow_events(), Dumper=getattr(yaml, "CDumper", yaml.Dumper))
    return yaml.load(outline, loader)
