import pytest

from autograder.formats.records import Stray
from autograder.reports.publish import publish_all
from tests.gradebook.classes import HOSTILE, RUBRIC, give, hostile, unreadable, write_class
from tests.reports.browser import assert_inert, chromium, watched_page


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    out = tmp_path_factory.mktemp("out")
    records = [hostile("a #&'é"), unreadable("b", HOSTILE)]
    write_class(out, records, strays=[Stray(source=HOSTILE, reason=HOSTILE)])
    give(out, records[0], 2, items=RUBRIC[:1], comment=HOSTILE)
    publish_all(out)
    return out


def test_html_and_script_stay_text_in_the_report_and_the_feedback(browser, out):
    page, trouble = watched_page(browser)
    for link in (None, "a #&'é", "b"):
        page.goto((out / "report.html").as_uri())
        if link:
            page.locator("#students").get_by_role("link", name=link, exact=True).click()
            page.get_by_text("Feedback for").wait_for()
        assert_inert(page)
        assert HOSTILE in page.inner_text("main")
    assert trouble == []


def test_the_student_page_shows_maths_and_figures_and_fits_a_phone(browser, out):
    page, _ = watched_page(browser)
    page.set_viewport_size({"width": 380, "height": 700})
    page.goto((out / "feedback" / "a #&'é.html").as_uri())
    base, power = (each.bounding_box() for each in page.locator("#q3 msup > *").all())
    assert power["y"] < base["y"]
    assert page.locator("img").evaluate_all("all => all.map(img => img.naturalWidth)") == [1]
    assert page.evaluate("document.documentElement.scrollWidth") <= 380
