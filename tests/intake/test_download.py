import multiprocessing
import os
import pickle
import re
import subprocess
import sys
import unicodedata
import zipfile

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from autograder.common.sizes import MB
from autograder.errors import Unreadable, UserError
from autograder.formats.limits import Limits
from autograder.intake import files_under, find_submissions
from autograder.intake.attempts import safe_names
from tests.intake.samples import (
    LIMITS,
    WORKED,
    contents,
    opened,
    students,
    write_folder,
    write_zip,
    zipped,
)

CLASS = {
    "a.b.ipynb": b"1",
    "bo/work/lab.ipynb": b"2",
    "bo/.ipynb_checkpoints/lab.ipynb": b"old",
    "cy.pdf": b"%PDF",
    "di.ipynb": b"",
    "ed.zip": b"PK",
    "ed.pdf": b"%PDF",
    "roster.csv": b"student",
    ".DS_Store": b"",
}


@pytest.mark.parametrize("wrapper", [None, "", "class/"])
def test_plain_folder_or_its_zip(tmp_path, wrapper):
    if wrapper is None:
        path = write_folder(tmp_path, CLASS)
    else:
        path = write_zip(tmp_path / "all.zip", {wrapper + name: CLASS[name] for name in CLASS})
    intake = find_submissions(path, LIMITS)
    assert contents(intake) == {
        "a.b": {"a.b.ipynb": b"1"},
        "bo": {"work/lab.ipynb": b"2"},
        "cy": {"cy.pdf": b"%PDF"},
        "di": {"di.ipynb": b""},
        "ed": {"ed.pdf": b"%PDF", "ed.zip": b"PK"},
    }
    assert (intake.lms, [stray.source for stray in intake.strays]) == ("", ["roster.csv"])


def test_an_empty_subfolder_gets_a_row(tmp_path):
    (tmp_path / "al").mkdir()
    assert contents(find_submissions(tmp_path, LIMITS)) == {"al": {}}


@pytest.mark.parametrize(
    "files",
    [
        {"a.ipynb": WORKED, "b.ipynb": WORKED, "__zip_filename__": b"x", ".OTTER_LOG": b"x"},
        {"lab.ipynb": WORKED, "helpers.py": b"", "lab.pdf": b"%PDF"},
        {"lab/lab.ipynb": WORKED, "lab/lab (1).ipynb": WORKED, "__MACOSX/lab/._lab.ipynb": b"x"},
        {"a.ipynb": WORKED, "old/b.ipynb": WORKED, "lib/x.py": b"", "tests/x.py": b""},
    ],
)
def test_one_students_zip(tmp_path, files):
    found = contents(find_submissions(write_zip(tmp_path / "al.zip", files), LIMITS))
    assert list(found) == ["al"]
    assert opened(found["al"]).notebook["cells"]


def test_one_notebook_and_a_class_of_one(tmp_path):
    write_folder(tmp_path, {"lab (1).ipynb": WORKED})
    assert students(tmp_path / "lab (1).ipynb") == ["lab (1)"]
    assert students(write_zip(tmp_path / "all.zip", {"class/al/lab.ipynb": WORKED})) == ["al"]


@pytest.mark.parametrize(
    "stems",
    [
        ["al_2027_10_02T07_18_30_123456", "bo_2027_10_02T07_19_31_123457"],
        ["al_101_2_lab", "bo_101_2_lab"],
        ["al", "bo", "cy_101_2_lab"],
    ],
)
def test_numbers_in_names_do_not_make_a_folder_canvas(tmp_path, stems):
    assert students(write_folder(tmp_path, {f"{stem}.ipynb": WORKED for stem in stems})) == stems


@pytest.mark.parametrize("out", ["out", "runs/first"])
def test_results_inside_the_folder_are_not_students(tmp_path, out):
    earlier = {"old/class.json": b"", "old/assignment.json": b""}
    write_folder(tmp_path, {"al.ipynb": WORKED, f"{out}/grades.html": b"", **earlier})
    assert students(tmp_path, ignore=tmp_path / out) == ["al"]


def test_unusable_paths_are_named(tmp_path):
    with pytest.raises(UserError, match="no submission"):
        students(tmp_path)
    with pytest.raises(UserError, match="does not exist"):
        students(tmp_path / "gone")
    with pytest.raises(UserError, match="a folder of its own"):
        students(tmp_path, ignore=tmp_path)
    (tmp_path / "cut.zip").write_bytes(zipped(CLASS)[:200])
    with pytest.raises(UserError, match="cut short"):
        students(tmp_path / "cut.zip")


def test_one_bad_submission_does_not_spoil_the_download(tmp_path):
    files = {"al/lab.ipynb": WORKED, "bo/../../x": b"", "cy/big": bytes(2 * MB), "../y": b""}
    intake = find_submissions(write_zip(tmp_path / "all.zip", files), LIMITS)
    al, bo, cy = intake.submissions
    small = Limits(upload_mb=1)
    assert al.read(small) == {"lab.ipynb": WORKED}
    with pytest.raises(Unreadable, match=r"`\.\./\.\./x` is a path that leads out"):
        bo.read(small)
    with pytest.raises(Unreadable, match="upload_mb = 1"):
        cy.read(small)
    assert [stray.source for stray in intake.strays] == ["../y"]


@pytest.mark.skipif(os.name == "nt", reason="links need privileges")
def test_links_on_disk_are_not_followed(tmp_path):
    write_folder(tmp_path, {"al/lab.ipynb": WORKED, "bo/lab.ipynb": WORKED})
    (tmp_path / "bo" / "copy").symlink_to(tmp_path / "al")
    assert files_under(tmp_path / "al", LIMITS) == {"lab.ipynb": WORKED}
    with pytest.raises(Unreadable, match="`copy` is a link"):
        files_under(tmp_path / "bo", LIMITS)


def test_forked_workers_read_one_zip_without_parsing_it_again(tmp_path, monkeypatch):
    if "fork" not in multiprocessing.get_all_start_methods():
        pytest.skip("needs fork")
    files = {f"s{n:03}.ipynb": os.urandom(5000) for n in range(200)}
    submissions = find_submissions(write_zip(tmp_path / "all.zip", files), LIMITS).submissions
    assert max(len(pickle.dumps(each)) for each in submissions) < 2000
    monkeypatch.delattr(zipfile, "ZipFile")
    with multiprocessing.get_context("fork").Pool(3) as pool:
        read = pool.starmap(type(submissions[0]).read, [(each, LIMITS) for each in submissions], 1)
    assert read == [{name: content} for name, content in files.items()]


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.sets(st.text("aAßS./:é \0", max_size=3) | st.text(), max_size=8))
@example({"CON", "nul.txt", "é" * 300, "é" * 301, "..", "Ana", "ana"})
def test_student_names_are_distinct_and_safe_on_any_disk(keys):
    names = safe_names(list(keys))
    assert len({unicodedata.normalize("NFD", n).casefold() for n in names.values()}) == len(keys)
    for name in names.values():
        assert 0 < len(name.encode()) < 200
        assert not re.search(r'[\x00-\x1f<>:"/\\|?*]|^\.|[. ]$|^(con|nul)(\.|$)', name, re.I)


def test_imports_stay_light():
    code = "import sys, autograder.intake; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "pandas", "nbformat", "yaml", "dateutil", "otter"} & set(loaded)
