from datetime import UTC, datetime

import pytest

from autograder.formats.records import Identity
from autograder.gradebook.lateness import lateness
from autograder.gradebook.policy import Policy

NEW_YORK = {"due": "2026-10-30 23:59", "timezone": "America/New_York", "late_penalty": 10}


def late(submitted_at="", settings=NEW_YORK, **identity):
    who = Identity(student="a", submitted_at=submitted_at, **identity)
    return lateness(who, Policy(**settings), None)


@pytest.mark.parametrize(
    ("submitted", "days"),
    [
        ("2026-10-30T23:59:59", 0),
        ("2026-10-31T00:00:00", 1),
        ("2026-10-31T03:59:30+00:00", 0),
        ("2026-10-31T04:00:00+00:00", 1),
        ("2026-10-31T23:59:00", 1),
        ("2026-11-01T23:30:00", 2),  # the clocks went back, so this is over 48 hours later
        ("2026-11-02T00:00:00", 3),
    ],
)
def test_each_started_day_costs_the_penalty(submitted, days):
    assert (late(submitted).days, late(submitted).percent) == (days, 10 * days)


def test_grace_and_the_cap():
    settings = NEW_YORK | {"grace_minutes": 15, "max_penalty": 25}
    times = ["2026-10-31T00:14", "2026-10-31T00:15", "2026-12-01T00:00"]
    assert [late(when, settings).percent for when in times] == [0, 10, 25]


@pytest.mark.parametrize(
    ("extension", "days"), [("2 days", 1), ("72h", 0), ("2026-11-02", 0), ("2026-10-01", 3)]
)
def test_an_extension_moves_the_deadline_and_never_earlier(extension, days):
    settings = NEW_YORK | {"extensions": {"A@Example.edu": extension}}
    assert late("2026-11-02T12:00", settings, ids={"email": "a@example.edu"}).days == days
    assert late("2026-11-02T12:00", settings).days == 3


def test_the_assignments_due_date_is_the_default():
    who = Identity(student="a", submitted_at="2026-10-02T00:00Z")
    assert lateness(who, Policy(late_penalty=5), datetime(2026, 10, 1, 12, tzinfo=UTC)).percent == 5


def test_a_time_without_a_zone_is_judged_only_where_the_zone_cannot_matter():
    settings = {"due": "2026-10-30T12:00Z", "late_penalty": 10}
    assert not late("2026-10-28T12:00", settings).undecided
    close = late("2026-10-30T13:00", settings)
    assert (close.percent, close.undecided) == (0, "the time of submission has no time zone")


def test_marked_late_without_a_time_is_undecided_unless_the_penalty_is_flat():
    flat = NEW_YORK | {"max_penalty": 10}
    assert late(marked_late=True).undecided
    assert late(settings=flat, marked_late=True).percent == 10
    assert late(settings=flat | {"extensions": {"a": "1 day"}}, marked_late=True).undecided
    assert not late(settings=NEW_YORK | {"late_penalty": 0}, marked_late=True).undecided
    timed = NEW_YORK | {"submitted": {"a": "2026-10-31 09:00"}}
    assert late(settings=timed, marked_late=True).percent == 10


@pytest.mark.parametrize("lms", ["moodle", ""])
def test_with_no_time_a_penalty_waits_until_staff_say(lms):
    assert (late(lms=lms).percent, late(lms=lms).undecided) == (0, "the download gives no time")
    assert late(lms=lms, settings=NEW_YORK | {"on_time": ["b"]}).undecided
    for settled in ({"on_time": ["A"]}, {"submitted": {"a": "2026-10-30"}}, {"late_penalty": 0}):
        found = late(lms=lms, settings=NEW_YORK | settled)
        assert (found.percent, found.undecided) == (0, "")


def test_work_that_canvas_does_not_mark_late_was_on_time():
    assert not late(lms="canvas").undecided
