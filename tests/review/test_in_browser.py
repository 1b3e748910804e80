"""The real command, driven by keyboard in Chromium."""

import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from autograder.gradebook.totals import class_grades
from tests.gradebook.classes import (
    HOSTILE,
    give,
    hostile,
    pending,
    record,
    sheet,
    unreadable,
    write_class,
)
from tests.reports.browser import assert_inert, chromium, watched_page

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@contextmanager
def reviewing(browser, out):
    command = [sys.executable, "-m", "autograder", "review", out, "--marker", "ta"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[1]
            assert address.startswith("http://127.0.0.1:")
            page, trouble = watched_page(browser)
            page.goto(address)
            yield page, server
            assert trouble == []
        finally:
            server.terminate()
            server.communicate()


def start_marking(page):
    page.get_by_role("link", name="Mark", exact=True).click()
    page.locator("#answer").wait_for()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_a_class_is_marked_by_keyboard(browser, tmp_path):
    write_class(tmp_path, [*(record(name) for name in "abcd"), record("blank", answer="")])
    with reviewing(browser, tmp_path) as (page, _):
        page.get_by_role("button", name="Give no marks to 1 blank answer").click()
        page.get_by_text("1 of 5 marked").wait_for()
        start_marking(page)
        press(page, "c")
        page.keyboard.type("Name 1 more, f0r one.")
        press(page, "Escape", "1", "Enter")
        expect(page.locator("#place")).to_contain_text("3 to mark")
        press(page, "2", "q", "Enter", "f", "0")  # faster than the server answers
        page.get_by_text("5 of 5 marked").wait_for()
        for _ in range(200):  # the class's files follow while the server is still running
            if settled := {row["status"] for row in sheet(tmp_path).values()} == {"graded"}:
                break
            page.wait_for_timeout(100)
        assert settled
    lines = [grade.lines[2] for grade in class_grades(tmp_path)]
    assert sorted((line.score, line.comment) for line in lines) == [
        (0, ""),
        (0, "No answer was found."),
        (1, "Name 1 more, f0r one."),
        (2, "Name 1 more, f0r one."),
        (3, ""),
    ]


def test_pending_questions_are_settled_by_keyboard(browser, tmp_path):
    write_class(tmp_path, [pending("a", "precision", "recall", package=HOSTILE, earned=1.5)])
    with reviewing(browser, tmp_path) as (page, _):
        assert_inert(page)
        page.get_by_role("link", name="Settle").click()
        page.locator("#answer").wait_for()
        assert_inert(page)
        press(page, "a", "f")
        page.get_by_role("heading", name="Written answers").wait_for()
    assert [line.score for line in next(class_grades(tmp_path)).lines] == [1.5, 3, None]


def test_a_collision_stops_the_marker_and_a_lost_server_is_announced(browser, tmp_path):
    write_class(tmp_path, [record("a")])
    with reviewing(browser, tmp_path) as (page, server):
        start_marking(page)
        give(tmp_path, record("a"), 1, by="other")
        press(page, "1", "2", "Enter")
        expect(page.locator("#standing")).to_contain_text("ta gave 3")
        expect(page.locator("#standing")).to_contain_text("other gave 1")
        press(page, "k")
        expect(page.locator("#standing")).to_contain_text("3 of 3, by ta")
        page.wait_for_function("work.then(() => true)")
        server.kill()
        server.wait()
        press(page, "0")
        expect(page.locator("#saved")).to_contain_text("Not saved")
    assert [grade.total for grade in class_grades(tmp_path)] == [10]


def test_html_and_script_stay_text_on_every_page(browser, tmp_path):
    write_class(tmp_path, [hostile(), unreadable("pdf", HOSTILE)])
    give(tmp_path, hostile(), 1, comment=HOSTILE, by=HOSTILE)
    give(tmp_path, hostile(), 2, comment=HOSTILE, by=HOSTILE)
    with reviewing(browser, tmp_path) as (page, _):
        start_marking(page)
        assert HOSTILE in page.inner_text("#answer")
        assert page.input_value("#comment") == HOSTILE
        assert page.locator("#answer msup").count() == page.locator("#answer img").count() == 1
        assert_inert(page)
        for link, shown in [("Students", "Status"), ("hostile", "Result"), ("recall", "Reason")]:
            page.get_by_role("link", name=link).click()
            page.get_by_text(shown).first.wait_for()
            assert_inert(page)
        page.fill("#points", "1,5")
        page.keyboard.press("Tab")
        page.keyboard.type("Half right")
        expect(page.locator("#standing")).to_contain_text("1.5 of 3, by ta")
