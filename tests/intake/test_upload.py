import json
import stat
import struct
import tracemalloc
import zipfile

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.common.sizes import MB
from autograder.errors import Unreadable
from autograder.formats.limits import Limits
from tests.intake.samples import (
    ANSWERS,
    CHECKS,
    HANDOUT,
    OTHER_LAB,
    SETUP,
    WORKED,
    notebook,
    opened,
    zipped,
)

QUICK = settings(derandomize=True, max_examples=150, deadline=None, database=None)


def sources(upload):
    return [cell["source"] for cell in upload.notebook["cells"]]


def nested(depth):
    files = {"lab.ipynb": WORKED}
    for _ in range(depth):
        files = {"z.zip": zipped(files)}
    return files


def patched_zip(files, offset, value):
    """A zip with one field of its first directory record changed."""
    content = bytearray(zipped(files))
    start = content.index(b"PK\x01\x02") + offset
    content[start : start + len(value)] = value
    return bytes(content)


def link():
    member = zipfile.ZipInfo("data")
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return member


FINE = {
    "renamed": {"lab (1).ipynb": WORKED},
    "saved by a browser": {"lab.ipynb.json": WORKED},
    "no suffix": {"lab": WORKED},
    "byte-order mark": {"lab.ipynb": b"\xef\xbb\xbf" + WORKED},
    "UTF-16": {"lab.IPYNB": WORKED.decode().encode("utf-16")},
    "conda kernel": {
        "lab.ipynb": notebook(SETUP, *ANSWERS, *CHECKS, kernelspec={"name": "conda-base-py"})
    },
    "with a PDF": {"lab.ipynb": WORKED, "lab.pdf": b"%PDF"},
    "with another lab": {"a.ipynb": OTHER_LAB, "b.ipynb": WORKED, "c.ipynb": OTHER_LAB},
    "with its own zip": {"lab.ipynb": WORKED, "lab.zip": zipped({"lab.ipynb": WORKED})},
    "zip renamed": {"lab.ipynb": zipped({"lab.ipynb": WORKED})},
    "zips in zips": nested(3),
    "backslashes": {"z.zip": zipped({".\\lab\\lab.ipynb": WORKED})},
}


@pytest.mark.parametrize("case", FINE)
def test_the_notebook_is_found_with_nothing_to_flag(case):
    upload = opened(FINE[case])
    assert (sources(upload), upload.flags) == ([SETUP, *ANSWERS, *CHECKS], [])


REFUSED = {
    "No file was handed in": {},
    "`a.ipynb` is empty": {"a.ipynb": b" \n"},
    "cut short .truncated": {"a.ipynb": WORKED[:300]},
    "`a.pdf` is a PDF": {"a.pdf": b"%PDF-1.7"},
    "`a.ipynb` is a PDF": {"a.ipynb": b"%PDF-1.7"},
    "`z.zip/a.pdf` is a PDF": {"z.zip": zipped({"a.pdf": b"%PDF"})},
    "web page": {"a.ipynb": b"\n<!DOCTYPE html>"},
    "Python script": {"a.py": b"def precision(): pass"},
    "is not a notebook": {"a.ipynb": b'{"a": 1}'},
    "merge conflict": {"a.ipynb": WORKED.replace(b'\n "metadata"', b'\n<<<<<<< HEAD\n "metadata"')},
    "cell 1 has no type": {"a.ipynb": b'{"cells": [3]}'},
    "for `roc`, not for `metrics`": {"a.ipynb": OTHER_LAB},
    "not the notebook for `metrics`": {"a.ipynb": notebook("x = 1", "# def precision(): 1")},
    "does not hold this assignment's": {
        "a.ipynb": notebook("threshold = 1", 'g.check("auc")', 'g.check("roc_curve")')
    },
    "cells = 2000": {"a.ipynb": notebook(*[SETUP] * 2001)},
    "deeper than the limit of 100": {"a.ipynb": b'{"cells":' + b"[" * 200 + b"]" * 200 + b"}"},
    "nested deeper": {"a.ipynb": b'{"cells":' + b"[" * 200_000},
    "5,000,000 values": {"a.ipynb": b'{"cells":[' + b"[]," * 2_600_000 + b"[]]}"},
    "damaged or cut short": {"z.zip": zipped({"a.ipynb": WORKED})[:-30]},
    "damaged inside its zip": {"z.zip": patched_zip({"a.ipynb": WORKED}, 16, b"\0\0\0\0")},
    "encrypted": {"z.zip": patched_zip({"a.ipynb": WORKED}, 8, b"\1")},
    "unusual way": {"z.zip": zipped({"a.ipynb": WORKED}, zipfile.ZIP_BZIP2)},
    "/../x.py` is a path that leads out": {"z.zip": zipped({"a.ipynb": WORKED, "../x.py": b""})},
    "/tmp/x` is a path that leads out": {"z.zip": zipped({"a.ipynb": WORKED, "/tmp/x": b""})},
    "C:/x` is a path that leads out": {"a.ipynb": WORKED, "C:\\x": b""},
    "data` is a link": {"z.zip": zipped({"a.ipynb": WORKED, link(): b"elsewhere"})},
    "3 zips inside one another": nested(4),
    "upload_files = 2000": {"z.zip": zipped({f"{n}": b"" for n in range(2001)})},
    "`work.ipynb` is cut short": {"lab.ipynb": HANDOUT, "work.ipynb": WORKED[:300]},
}


@pytest.mark.parametrize("cause", REFUSED)
def test_the_cause_is_named(cause):
    with pytest.raises(Unreadable, match=cause):
        opened(REFUSED[cause])


def test_a_bomb_is_refused_without_being_inflated():
    big = {"a.ipynb": bytes(20 * MB)}
    honest, lying = zipped(big), patched_zip(big, 24, struct.pack("<I", 100))
    tracemalloc.start()
    try:
        for content, cause in (honest, "upload_mb = 1"), (lying, "damaged"):
            with pytest.raises(Unreadable, match=cause):
                opened({"z.zip": content}, Limits(upload_mb=1))
        assert tracemalloc.get_traced_memory()[1] < MB
    finally:
        tracemalloc.stop()


def test_zips_share_one_allowance():
    part = zipped({"data": bytes(MB // 2 + 1)})
    with pytest.raises(Unreadable, match="upload_mb = 1"):
        opened({"a.zip": part, "b.zip": part}, Limits(upload_mb=1))


def test_a_zipped_folder_gives_the_students_own_files_only():
    data = zipped({"rows.csv": b"1"})
    own = {"helpers.py": b"1", "lib/mine.py": b"2", "data.zip": data}
    dropped = ["lib.py", "Tests/q.py", ".ipynb_checkpoints/lab.ipynb", "__pycache__/h.pyc"]
    folder = {"lab.ipynb": WORKED, **own, **dict.fromkeys(dropped, HANDOUT)}
    files = {f"work/{name}": folder[name] for name in folder} | {"__MACOSX/._lab.ipynb": b"x"}
    upload = opened({"work.zip": zipped(files), "extra.py": b"3"})
    assert (upload.notebook_name, upload.flags) == ("lab.ipynb", [])
    assert upload.files == own | {"extra.py": b"3"}


@pytest.mark.parametrize("order", [1, -1])
def test_a_worked_notebook_beats_the_handout_and_is_flagged(order):
    terse = notebook(ANSWERS[0])
    upload = opened(dict([("metrics.ipynb", HANDOUT), ("copy.ipynb", terse)][::order]))
    assert upload.notebook_name == "copy.ipynb"
    assert "`copy.ipynb` holds the most work and was marked, not `metrics.ipynb`" in upload.flags[0]


def test_a_damaged_notebook_beside_a_worked_one_is_flagged():
    assert "`old.ipynb` is empty" in opened({"lab.ipynb": WORKED, "old.ipynb": b""}).flags[0]


@pytest.mark.parametrize(
    ("cells", "label", "variant"),
    [
        (["Grader( 'metrics' , variant = 'b' )"], {"assignment": "metrics", "variant": "a"}, "b"),
        (['Grader("metrics", "b")'], None, "b"),
        (['# Grader("metrics", variant="b")'], {"assignment": "metrics", "variant": "a"}, "a"),
        (ANSWERS, None, ""),
        (["low, threshold = 0, 1"], None, ""),
        (CHECKS, "not a mapping", ""),
        (ANSWERS, {"assignment": "roc", "variant": "a"}, ""),
    ],
)
def test_recognised_without_its_setup_cell_or_its_metadata(cells, label, variant):
    assert opened({"a.ipynb": notebook(*cells, label=label)}).variant == variant


def test_version_3_is_converted_the_same_way_each_time():
    cells = [nbformat.v3.new_code_cell(input=source) for source in ANSWERS]
    old = nbformat.v3.new_notebook(worksheets=[nbformat.v3.new_worksheet(cells=cells)])
    files = {"old.ipynb": nbformat.v3.writes_json(old).encode()}
    assert sources(opened(files)) == ANSWERS
    assert opened(files) == opened(files)


def test_half_a_surrogate_pair_does_not_reach_the_grader():
    assert sources(opened({"a.ipynb": notebook(SETUP, "'\ud83d😀'")}))[1] == "'?😀'"


@QUICK
@given(st.lists(st.text("aA/.\\:", min_size=1, max_size=5), max_size=6))
def test_the_other_files_can_always_be_written(tmp_path_factory, names):
    try:
        upload = opened({"lab.ipynb": WORKED} | dict.fromkeys(names, b"x"))
    except Unreadable as error:
        assert "leads out" in str(error)
        return
    folder = tmp_path_factory.mktemp("upload")
    for name in upload.files:
        path = folder / name.lower()
        assert folder.resolve() in path.resolve().parents and not path.exists()
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()


def assert_read_or_refused(files):
    try:
        cells = opened(files).notebook["cells"]
    except Unreadable as error:
        assert "`" in str(error)
    else:
        shapes = {tuple(type(c[key]) for key in ("cell_type", "source", "metadata")) for c in cells}
        assert shapes <= {(str, str, dict)}


@QUICK
@given(st.sampled_from(["a.zip", "a.ipynb"]), st.data())
def test_corrupted_bytes_never_crash(name, data):
    content = bytearray(zipped({"a.ipynb": WORKED}) if name == "a.zip" else WORKED)
    for _ in range(3):
        content[data.draw(st.integers(0, len(content) - 1))] = data.draw(st.integers(0, 255))
    assert_read_or_refused({name: bytes(content)})


KEYS = st.sampled_from(["cell_type", "source", "metadata", "classlab", "assignment", "variant"])
JSON = st.recursive(
    st.sampled_from([None, 1, "code", "metrics", SETUP]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=6,
)


@QUICK
@given(JSON, JSON)
def test_any_json_shape_never_crashes(cell, metadata):
    cells = [{"cell_type": "code", "source": SETUP}, cell]
    assert_read_or_refused({"a.ipynb": json.dumps({"cells": cells, "metadata": metadata}).encode()})
