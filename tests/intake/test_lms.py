"""Names here are written out as each LMS writes them, not made by our simulator."""

import unicodedata

import pytest

from autograder.errors import UserError
from autograder.intake import find_submissions
from autograder.simulation.downloads import DOWNLOADS, student_key, write_download
from tests.intake.samples import LIMITS, contents, write_folder, write_zip, zipped


@pytest.fixture(params=["zipped", "unpacked", "in a folder", "zipped again"])
def find(request, tmp_path):
    def found(files):
        if request.param == "zipped":
            path = write_zip(tmp_path / "download.zip", files)
        elif request.param == "unpacked":
            path = write_folder(tmp_path, files)
        elif request.param == "in a folder":
            path = write_zip(tmp_path / "download.zip", files).parent
        else:  # as macOS does it
            files = {unicodedata.normalize("NFD", f"all/{name}"): files[name] for name in files}
            path = write_zip(tmp_path / "again.zip", files | {"__MACOSX/all/._x.ipynb": b"x"})
        intake = find_submissions(path, LIMITS)
        return intake, {each.identity.student: each.identity for each in intake.submissions}

    return found


def test_canvas(find):
    intake, who = find(
        {
            "riveraana_40112_9930021_01_metrics.ipynb": b"ana",
            "riveraana_40112_9930022_helpers-1.py": b"module",
            "muñozjosé_LATE_40113_9930030_lab (1).ipynb": b"jose",
            "o_neil2_late_40114_9930031_12_34_lab.ipynb": b"old",
            "team_3_40115_9930032_lab.ipynb": b"team",
            "liwei_40116_text.html": b"text",
            "LATE_anon_x7Kp2_9930033_lab.ipynb": b"anon",
            "whose.ipynb": b"?",
        }
    )
    assert intake.lms == "canvas"
    assert contents(intake) == {
        "40112": {"01_metrics.ipynb": b"ana", "helpers.py": b"module"},
        "40113": {"lab (1).ipynb": b"jose"},
        "40114": {"12_34_lab.ipynb": b"old"},
        "40115": {"lab.ipynb": b"team"},
        "40116": {"text.html": b"text"},
        "anon_x7Kp2": {"lab.ipynb": b"anon"},
    }
    assert [name for name in who if who[name].marked_late] == ["40113", "40114", "anon_x7Kp2"]
    assert (who["40113"].name, who["40113"].ids) == ("muñozjosé", {"canvas": "40113"})
    assert [stray.source for stray in intake.strays] == ["whose.ipynb"]


def test_canvas_later_upload_wins_and_a_shared_id_is_nobodys(find):
    intake, who = find(
        {
            "a_1_999_lab.ipynb": b"first",
            "a_LATE_1_1000_lab.ipynb": b"second",
            "b_2_1001_lab.ipynb": b"b",
            "c_3_1002_lab.ipynb": b"c",
            "d_3_1003_lab.ipynb": b"d",
        }
    )
    assert contents(intake) == {"1": {"lab.ipynb": b"second"}, "2": {"lab.ipynb": b"b"}}
    assert who["1"].marked_late
    assert [stray.reason for stray in intake.strays] == [
        "The id 3 appears under several names: c, d."
    ] * 2


@pytest.mark.parametrize("joint", ["_", "_/", "/"])
def test_moodle(find, joint):
    intake, who = find(
        {
            f"Zoë O'Neil_5501_assignsubmission_file{joint}lab_1.ipynb": b"zoe",
            f"Zoë O'Neil_5502_assignsubmission_file{joint}lab_1.ipynb": b"namesake",
            f"Zoë O'Neil_5502_assignsubmission_onlinetext{joint}onlinetext.html": b"hi",
            f"Default group_assignsubmission_file{joint}lab.ipynb": b"team",
        }
    )
    assert contents(intake) == {
        "5501": {"lab_1.ipynb": b"zoe"},
        "5502": {"lab_1.ipynb": b"namesake", "onlinetext.html": b"hi"},
        "Default group": {"lab.ipynb": b"team"},
    }
    assert (who["5501"].name, who["5501"].ids) == ("Zoë O'Neil", {"participant": "5501"})


def receipt(person, *files, comment="None."):
    pairs = "".join(f"\tOriginal filename: {a}\r\n\tFilename: {b}\r\n\r\n" for a, b in files)
    return f"Naam: {person}\r\n\r\nComments:\r\n{comment}\r\n\r\nFiles:\r\n{pairs}".encode()


def test_blackboard(find):
    first, second = (f"Lab_1_a_rivera_attempt_2026-10-0{day}-21-14-03" for day in (4, 5))
    other, note = (f"Lab_1_b.rivera_attempt_2026-10-0{day}-09-00-00" for day in (4, 6))
    imitation = "\tOriginal filename: mine.ipynb\r\n\tFilename: 3f9a.ipynb"
    intake, who = find(
        {
            f"{first}.txt": receipt("Ana Rivera (a_rivera)"),
            f"{first}_lab.ipynb": b"first",
            f"{second}.txt": receipt("Ana Rivera (a_rivera)", ("läb.ipynb", "3f9a.ipynb")),
            "3f9a.ipynb": b"second",
            f"{other}_lab.ipynb": b"bea",
            f"{other}_notes.txt": b"notes",
            f"{note}.txt": receipt("Bea Rivera (b.rivera)", comment=imitation),
        }
    )
    assert contents(intake) == {
        "a_rivera": {"läb.ipynb": b"second"},
        "b.rivera": {"lab.ipynb": b"bea", "notes.txt": b"notes"},
    }
    assert (who["a_rivera"].name, who["a_rivera"].submitted_at) == (
        "Ana Rivera",
        "2026-10-05T21:14:03",
    )
    assert "last attempt holds no notebook" in who["b.rivera"].flags[0]


def test_blackboard_without_receipts_keeps_underscores_in_usernames(find):
    _, who = find({f"Lab 1_{x}_li_attempt_2026-10-05-21-14-03_l.ipynb": b"x" for x in "ab"})
    assert list(who) == ["a_li", "b_li"]


@pytest.mark.parametrize("joint", ["/", " - "])
def test_brightspace_takes_the_latest_by_time_not_by_name(find, joint):
    intake, who = find(
        {
            f"31207-88410 - Ana Ruiz-Sá - Oct 5, 2026 914 PM{joint}lab.ipynb": b"first",
            f"31207-88410 - Ana Ruiz-Sá - Oct 5, 2026 1050 PM{joint}lab - final.ipynb": b"second",
            f"31208-88410 - 20260012 - Li Wei - Oct 6, 2026 1205 AM{joint}lab.ipynb": b"li",
            f"77-88410 - Team 3 - Bo Kim - 6 October, 2026 2114{joint}lab.ipynb": b"team",
            "index.html": b"<html>",
        }
    )
    assert contents(intake)["31207"] == {"lab - final.ipynb": b"second"}
    assert [(i.name, i.group, i.ids.get("sid"), i.submitted_at) for i in who.values()] == [
        ("Ana Ruiz-Sá", "", None, "2026-10-05T22:50:00"),
        ("Li Wei", "", "20260012", "2026-10-06T00:05:00"),
        ("Bo Kim", "Team 3", None, "2026-10-06T21:14:00"),
    ]
    assert intake.strays == []


METADATA = """
submission_1:
  :submitters:
  - :name: José
    :sid: 0012
  - :name: Li Wei
    :sid:
    :email: li@example.edu
  :created_at: 2026-10-06 01:14:03.123456000 Z
  :results: !ruby/hash:ActiveSupport::HashWithIndifferentAccess {tests: [&1 {score: 1}]}
submission_2:
  :history: [*1]
  :submitters: []
submission_4:
  :submitters:
  - :sid: '7'
    :email: a@example.edu
submission_5:
  :submitters:
  - :sid: '7'
    :email: b@example.edu
"""


def test_gradescope_gives_each_group_member_the_submission(find):
    files = {f"export/submission_{n}/lab.ipynb": b"%d" % n for n in range(1, 6)}
    intake, who = find(files | {"export/submission_metadata.yml": METADATA.encode()})
    assert {student: files["lab.ipynb"] for student, files in contents(intake).items()} == {
        "0012": b"1",
        "li@example.edu": b"1",
        "a@example.edu": b"4",
        "b@example.edu": b"5",
    }
    assert who["0012"].group == who["li@example.edu"].group == "submission_1"
    assert who["0012"].submitted_at == "2026-10-06T01:14:03.123456+00:00"
    assert who["a@example.edu"].flags == ["Another student also has the id 7."]
    assert [stray.source for stray in intake.strays] == ["submission_2", "submission_3/lab.ipynb"]


@pytest.mark.parametrize(
    "earlier",
    [
        "{score: 1}",
        "{submitters: [{name: Earlier}], score: 1}",
        "{submitters: [], results: {tests: []}, tags: [a]}",
        "{results: &shared {tests: []}}, {results: *shared}",
    ],
)
def test_gradescopes_history_may_have_any_shape(find, earlier):
    text = METADATA.replace("submission_2:", f"  :history: [{earlier}]\nsubmission_2:")
    _, who = find({"submission_metadata.yml": text.encode(), "submission_1/lab.ipynb": b"x"})
    assert who["0012"].name == "José"


def test_one_odd_entry_in_gradescopes_metadata_stops_nobody_else(find):
    text = METADATA.replace(":submitters: []", ":submitters: nobody").replace("2026-10-06", "then")
    intake, who = find({"submission_metadata.yml": text.encode(), "submission_1/lab.ipynb": b"x"})
    assert (who["0012"].submitted_at, len(who)) == ("", 4)
    assert "can't be read" in who["0012"].flags[0]
    assert [stray.source for stray in intake.strays] == ["submission_2"]


@pytest.mark.parametrize("text", [b"a: [", b"- a list", b"a: {':created_at': never}", b""])
def test_damaged_gradescope_metadata_is_named(find, text):
    with pytest.raises(UserError, match="submission_metadata.yml. is damaged"):
        find({"submission_metadata.yml": text, "submission_1/lab.ipynb": b"x"})


def test_utf8_names_in_a_zip_that_does_not_declare_them(tmp_path):
    content = zipped({"josXX_1_200_lab.ipynb": b"x"}).replace(b"XX", "é".encode())
    (tmp_path / "d.zip").write_bytes(content)
    assert find_submissions(tmp_path / "d.zip", LIMITS).submissions[0].identity.name == "josé"


@pytest.mark.parametrize("lms", DOWNLOADS)
def test_a_student_keeps_their_name_when_a_later_download_adds_others(tmp_path, lms):
    for numbers in ([2], [1, 2, 3]):
        notebooks = {f"simulated-00{n}": b"%d" % n for n in numbers}
        write_download(lms, notebooks, tmp_path / "d.zip")
        intake = find_submissions(tmp_path / "d.zip", LIMITS)
        assert (intake.lms, intake.strays) == (lms, [])
        assert contents(intake) == {
            student_key(lms, student): {"lab.ipynb": data} for student, data in notebooks.items()
        }
