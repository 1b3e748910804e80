"""Which rows of a gradebook a submission belongs to. Where two could fit, neither does."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from autograder.formats.records import Identity
from autograder.gradebook.export.sheets import Person, Sheet
from autograder.gradebook.names import holds_name, id_key, name_words

# Ids that mean the same in every system, unlike an LMS's own numbers.
SHARED_IDS = ("sid", "email", "username")


@dataclass(frozen=True)
class Match:
    people: list[Person]  # several for a group, and none if there is a `problem`
    problem: str = ""
    by_name: bool = False
    looks_like_group: bool = False


def _letters(name: str) -> list[str]:
    return sorted(filter(str.isalnum, "".join(name_words(name))))


class Directory:
    """The people in a gradebook, indexed so that matching a class takes linear time."""

    def __init__(self, sheet: Sheet) -> None:
        self.lms = sheet.lms
        self.has_names = any(person.name for person in sheet.people)
        self.by_id: dict[str, list[tuple[str, Person]]] = defaultdict(list)
        self.by_name: dict[tuple[str, ...], list[Person]] = defaultdict(list)
        self.by_group: dict[tuple[str, ...], list[Person]] = defaultdict(list)
        for person in sheet.people:
            for kind, value in person.ids.items():
                self.by_id[id_key(value)].append((kind, person))
            if person.name:
                self.by_name[name_words(person.name)].append(person)
            if person.group:
                self.by_group[name_words(person.group)].append(person)

    def with_id(self, value: str, *kinds: str) -> list[Person]:
        """Those who have this id, of one of these kinds or else of any."""
        hits = self.by_id.get(id_key(value), [])
        return _distinct(person for kind, person in hits if not kinds or kind in kinds)

    def called(self, text: str) -> list[Person]:
        """Those for whom `text` is an id, a login, an email address or the name."""
        return self.with_id(text) or self.by_name.get(name_words(text), [])

    def match(self, identity: Identity) -> Match:
        if identity.lms == self.lms == "canvas":
            return self._canvas(identity)
        if identity.lms == self.lms == "moodle":
            return self._moodle(identity)
        if not identity.lms:
            people = self.called(identity.student)
            return _only(people, by_name=not self.with_id(identity.student))
        ids = {kind: identity.ids[kind] for kind in SHARED_IDS if kind in identity.ids}
        # A login is often the email address, or the student number.
        if people := _distinct(p for id_ in ids.values() for p in self.with_id(id_, *SHARED_IDS)):
            return _only(people)
        return self._by_name(identity, ids)

    def _by_name(self, identity: Identity, ids: dict[str, str]) -> Match:
        if not self.has_names and not ids:
            return Match([], "the download gives only a name; export the gradebook with names")
        people = self.by_name.get(name_words(identity.name), [])
        if len(people) == 1 and (kinds := sorted(ids.keys() & people[0].ids.keys())):
            return Match([], f"{people[0]} has that name, but a different {kinds[0]}")
        # Gradescope names every member of a group, so none is missing.
        group = bool(identity.group) and identity.lms != "gradescope"
        return _only(people, by_name=True, group=group)

    def _canvas(self, identity: Identity) -> Match:
        if "canvas" not in identity.ids:
            return Match([], "the download is anonymous, so it gives no id")
        people = self.with_id(identity.ids["canvas"], "canvas")
        # A group's file carries the group's name, with the id of one member.
        return _only(people, group=any(_letters(p.name) != _letters(identity.name) for p in people))

    def _moodle(self, identity: Identity) -> Match:
        """A team's number can equal somebody's participant number, so the name must fit too."""
        words = name_words(identity.name)
        people = self.with_id(identity.ids.get("participant", ""), "participant")
        team = self.by_group.get(words, [])
        if team and not any(name_words(person.name) == words for person in people):
            if len({person.group for person in team}) > 1:
                return Match([], f"several groups have a name like {identity.name!r}")
            return Match(team)
        if words != ("participant",):
            for person in people:
                if not holds_name(identity.name, person.name):
                    return Match([], f"that number belongs to {person}")
        return _only(people)


def _distinct(people: Iterable[Person]) -> list[Person]:
    return list({person.row: person for person in people}.values())


def _only(people: list[Person], by_name: bool = False, group: bool = False) -> Match:
    if not people:
        return Match([], "not in the gradebook")
    if len(people) > 1:
        return Match([], f"could be {' or '.join(map(str, people[:5]))}")
    return Match(people, by_name=by_name, looks_like_group=group)
