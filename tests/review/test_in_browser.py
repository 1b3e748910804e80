"""The real command, driven by keyboard in Chromium."""

import re
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from autograder.gradebook.marks import read_marks
from autograder.gradebook.totals import class_grades
from tests.gradebook.classes import (
    HOSTILE,
    MANIFEST,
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
def serving(out):
    command = [sys.executable, "-m", "autograder", "review", out, "--marker", "ta"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[1]
            assert address.startswith("http://127.0.0.1:")
            yield address, server
        finally:
            server.terminate()
            server.communicate()


@contextmanager
def visiting(browser, address):
    """A page in a browser profile of its own, as another person's would be."""
    page, trouble = watched_page(browser)
    with page:
        page.goto(address)
        yield page
    assert trouble == []


@contextmanager
def reviewing(browser, out):
    with serving(out) as (address, server), visiting(browser, address) as page:
        yield page, server


def slow_replies(page, milliseconds):
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    speeds = {"downloadThroughput": -1, "uploadThroughput": -1}
    network.send(
        "Network.emulateNetworkConditions", {"offline": False, "latency": milliseconds, **speeds}
    )


def read(page, place="to mark"):
    """Wait for an answer, and for longer than the moment in which it ignores keys."""
    expect(page.locator("#place")).to_contain_text(place)
    page.wait_for_timeout(450)


def start_marking(page):
    page.get_by_role("link", name=re.compile("^(Mark|Browse)$")).click()
    read(page)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def saved(page):
    expect(page.locator("#saved")).to_have_text("Saved")


def given(out):
    """The marks and comments of the written answers that have one that counts."""
    lines = [grade.lines[2] for grade in class_grades(out)]
    return sorted((line.score, line.comment) for line in lines if line.mark)


def test_a_class_is_marked_by_keyboard(browser, tmp_path):
    write_class(tmp_path, [*(record(name) for name in "abcd"), record("blank", answer="")])
    with reviewing(browser, tmp_path) as (page, _):
        page.get_by_role("button", name="Give 0 to 1 blank answer").click()
        page.get_by_text("1 of 5 marked").wait_for()
        start_marking(page)
        press(page, "c")
        page.keyboard.type("Name 1 more, f0r one.")
        press(page, "Escape", "1", "Enter")
        read(page, "3 to mark")
        press(page, "2", "q", "Enter")  # faster than the server answers
        read(page, "2 to mark")
        press(page, "f")
        read(page, "1 to mark")
        press(page, "0")
        page.get_by_text("5 of 5 marked").wait_for()
        for _ in range(200):  # the class's files follow while the server is still running
            if settled := {row["status"] for row in sheet(tmp_path).values()} == {"graded"}:
                break
            page.wait_for_timeout(100)
        assert settled
    assert given(tmp_path) == [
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
        read(page)
        assert_inert(page)
        press(page, "a")
        page.get_by_role("heading", name="recall").wait_for()
        read(page)
        press(page, "f")
        page.get_by_role("heading", name="Written answers").wait_for()
    assert [line.score for line in next(class_grades(tmp_path)).lines] == [1.5, 3, None]


@pytest.mark.parametrize(("latency", "gap"), [(0, 130), (300, 0)])
def test_keys_never_reach_an_answer_that_was_not_read(browser, tmp_path, latency, gap):
    sentence = "Half of the formula is left out"
    write_class(tmp_path, [record(name) for name in "abcd"])
    with reviewing(browser, tmp_path) as (page, _):
        start_marking(page)
        slow_replies(page, latency)
        press(page, "f")
        page.wait_for_timeout(gap)
        press(page, "c")
        page.keyboard.type(sentence, delay=20)
        press(page, "Escape", "Enter")
        read(page, "3 to mark")
        assert given(tmp_path) == [(3, sentence)]

        press(page, "f")
        page.wait_for_timeout(gap)
        press(page, "f", "1")
        expect(page.locator("#hint")).to_contain_text("Ignored")
        read(page, "2 to mark")
        page.keyboard.type("half of top 2")  # with no box to type in
        page.wait_for_timeout(450)
        page.get_by_role("button", name="No marks").dblclick(delay=gap / 2)
        read(page, "1 to mark")
    assert given(tmp_path) == [(0, ""), (3, ""), (3, sentence)]


def test_typed_points_replace_the_old_and_only_k_confirms_a_flagged_mark(browser, tmp_path):
    manifest = MANIFEST.model_copy(deep=True)
    manifest.questions[2].points = 30
    write_class(tmp_path, [record("a", answer="A new answer."), record("b")], manifest)
    give(tmp_path, record("a"), 5, comment="Old.")
    give(tmp_path, record("b"), 1, comment="Reused.")
    with reviewing(browser, tmp_path) as (page, _):
        start_marking(page)
        press(page, "c")
        page.keyboard.type(" New.")
        press(page, "Escape", "q")
        expect(page.locator("#standing")).to_contain_text("Old. New.\nReused.")
        assert given(tmp_path) == [(1, "Reused.")]
        press(page, "k")
        read(page, "0 to mark")
        assert given(tmp_path)[1] == (5, "Old. New.\nReused.")
        press(page, "p", "1")
        page.wait_for_timeout(1000)  # longer than the pause after which a comment is saved
        press(page, "/", "2", "Enter", "Enter")
        expect(page.locator("#saved")).to_contain_text("Not saved. “1/2” could be a fraction")
        assert given(tmp_path)[1][0] == 5
        press(page, "p", "2", "Enter")
        saved(page)
        assert given(tmp_path)[1][0] == 2
        here = page.locator("#place").inner_text()
        there, back = ("ArrowRight", "ArrowLeft")[:: 1 if "Answer 1" in here else -1]
        press(page, there)
        expect(page.locator("#points")).to_have_value("1")
        press(page, back)
        read(page, here)
        press(page, "u")
        expect(page.locator("#standing")).to_contain_text("not marked")


def test_a_late_refusal_of_points_that_were_since_mended_takes_no_focus(browser, tmp_path):
    write_class(tmp_path, [record("a"), record("b")])
    with reviewing(browser, tmp_path) as (page, _):
        start_marking(page)
        held = []

        def hold_the_first_save(route):
            if route.request.method == "POST" and not held:
                held.append(route)
            else:
                route.fallback()

        page.route("**/*", hold_the_first_save)
        press(page, "p", "1", "/", "2", "Enter")
        while not held:
            page.wait_for_timeout(20)
        press(page, "p", "1", "Enter")
        held[0].fallback()
        saved(page)
        expect(page.locator("#points")).not_to_be_focused(timeout=1000)


def test_two_tas_on_one_server(browser, tmp_path):
    manifest = MANIFEST.model_copy(deep=True)
    manifest.questions[2].rubric[0].points = 1
    write_class(tmp_path, [record("a"), record("b")], manifest)
    with (
        serving(tmp_path) as (address, _),
        visiting(browser, address) as one,
        visiting(browser, "about:blank") as two,
    ):
        start_marking(one)
        two.goto(address)
        expect(two.locator("#guest")).to_be_visible()
        expect(one.locator("#guest")).to_be_hidden()
        two.fill("#marker", "zweite Prüferin")
        start_marking(two)
        assert one.url != two.url
        two.goto(one.url)
        read(two)
        expect(two.locator("#others")).to_have_text("Also open: ta")
        expect(one.locator("#others")).to_have_text("Also open: zweite Prüferin")

        # The second tab hears nothing until it has marked, or the news would hold its keys back.
        held = []
        two.route("**/*", lambda route: held.append(route))
        for page, item, comment in [(one, "1", "Thin"), (two, "2", "Vague")]:
            press(page, "c")
            page.keyboard.type(comment)
            press(page, "Escape", item)
        saved(one)
        press(two, "Enter")
        two.route("**/*", lambda route: route.continue_())
        for route in held:
            route.continue_()
        expect(two.locator("#hint")).to_contain_text("Stayed here")
        for page in (two, one):
            expect(page.locator("#standing")).to_contain_text("ticked different items")
            expect(page.locator("#standing")).to_contain_text("ta gave 1: Thin")
            expect(page.locator("#standing")).to_contain_text("zweite Prüferin gave 1: Vague")
        assert given(tmp_path) == []
        read(two)
        press(two, "k")
        read(two, "1 to mark")
    (line,) = [grade.lines[2] for grade in class_grades(tmp_path) if grade.final]
    assert (line.mark.by, line.comment) == ("zweite Prüferin", "Vague\nThin")
    assert line.mark.items == manifest.questions[2].rubric[1:]


def test_what_was_typed_outlives_the_server_and_replaces_nothing_unseen(browser, tmp_path):
    write_class(tmp_path, [record("a")])
    with reviewing(browser, tmp_path) as (page, server):
        page.on("dialog", lambda dialog: dialog.accept())
        start_marking(page)
        server.kill()
        server.wait()
        press(page, "1", "c")
        page.keyboard.type("Typed in")
        expect(page.locator("#saved")).to_contain_text("Not saved")
        give(tmp_path, record("a"), 1, by="other")
        with serving(tmp_path) as (address, _):
            page.keyboard.type(" the dark")
            with page.expect_response(lambda response: response.status == 403):
                press(page, "Escape")
            expect(page.locator("#lost")).to_contain_text("open the new address")
            page.goto(address)
            page.get_by_role("link", name="Open and save it").click()
            saved(page)
            expect(page.locator("#standing")).to_contain_text("other gave 1")
            page.goto(address)
            expect(page.locator("#marker")).to_have_attribute("placeholder", "ta")
            expect(page.locator("#draft")).to_be_hidden()
    marks = read_marks(tmp_path, "a")["why"]
    assert [(mark.points, mark.comment) for mark in marks] == [(1, ""), (2, "Typed in the dark")]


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


def test_what_is_typed_after_refused_points_mends_them(browser, tmp_path):
    write_class(tmp_path, [record("a", recall=0)])
    with reviewing(browser, tmp_path) as (page, _):
        start_marking(page)
        press(page, "p", "7", "Enter")
        expect(page.locator("#saved")).to_contain_text("between 0 and 3")
        press(page, "1", "Enter")  # as a shortcut, 1 would tick an item that is worth 2
        saved(page)
        assert given(tmp_path) == [(1, "")]
        page.get_by_role("link", name="Questions").click()
        page.get_by_role("link", name="recall").click()
        read(page)
        press(page, "p", "2", "Enter")
        page.keyboard.type("Unusual, but right.")
        press(page, "Escape")
        saved(page)
    line = next(class_grades(tmp_path)).lines[1]
    assert (line.score, line.comment) == (2, "Unusual, but right.")
