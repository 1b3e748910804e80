"""`classlab grade` as a TA runs it."""

import csv
import json
import os
import shutil
import signal
import subprocess
import sys
import time
import zipfile

import psutil
import pytest
from click.testing import CliRunner

from autograder.cli import main
from autograder.common.archives import zip_bytes
from autograder.formats import locks
from autograder.formats.records import read_records
from autograder.grading import classroom, launch, pool
from tests.grading.kit import assignment, notebook, write_class

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs confinement")
WRONG = "def logistic(z): return z"
WITHOUT_LANDLOCK = """
import errno, os, sys, pyseccomp
rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
rules.add_rule(pyseccomp.ERRNO(errno.ENOSYS), "landlock_create_ruleset")
rules.load()
os.execv(sys.argv[1], sys.argv[1:])
"""


def command(*extra, source="in", out="out"):
    confinement = [] if sys.platform == "linux" else ["--unconfined"]
    grade = ["grade", "autograder.zip", source, "--out", out]
    return [sys.executable, "-m", "autograder", *grade, *confinement, *extra]


def run(folder, *extra, prefix=(), **paths):
    whole = [*prefix, *command(*extra, **paths)]
    return subprocess.run(whole, cwd=folder, capture_output=True, text=True, timeout=300)


def rows(folder, out="out"):
    with (folder / out / "grades.csv").open(encoding="utf-8") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def marks(folder, out="out"):
    return {student: row["autograded"] for student, row in rows(folder, out).items()}


def as_ordinary_user():
    if os.geteuid():
        return []
    prefix = ["unshare", "--map-user=1000", "--map-group=1000"]
    if not shutil.which("unshare") or subprocess.run([*prefix, "true"]).returncode:
        pytest.skip("root can't become an ordinary user here")
    return prefix


def test_files_as_students_really_hand_them_in(tmp_path):
    right = notebook()
    other_lab = json.dumps(
        {"cells": [], "nbformat": 4, "metadata": {"classlab": {"assignment": "x"}}}
    )
    files = {
        "renamed/lab (1).ipynb": right,
        "bom.ipynb": b"\xef\xbb\xbf" + right.replace(b'"python3"', b'"conda-base-py"'),
        "zipped.zip": zip_bytes(
            {
                "lab/tiny.ipynb": right,
                "__MACOSX/lab/._tiny.ipynb": b"\0",
                "lab/.ipynb_checkpoints/tiny-checkpoint.ipynb": notebook(solved=False),
            }
        ),
        "two.zip": zip_bytes({"a.ipynb": other_lab.encode(), "b.ipynb": right}),
        "both.zip": zip_bytes({"a.ipynb": notebook(solved=False), "b.ipynb": right}),
        "truncated.ipynb": right[:999],
        "printed.pdf": b"%PDF-1.4",
        "empty.ipynb": b"",
        "other.ipynb": other_lab.encode(),
        "escaping.zip": zip_bytes({"../../escaped.ipynb": right}),
        "huge.zip": zip_bytes({"tiny.ipynb": right, "data": bytes(3 * 2**20)}),
    }
    write_class(tmp_path, {})
    for name, content in files.items():
        (tmp_path / "in" / name).parent.mkdir(exist_ok=True)
        (tmp_path / "in" / name).write_bytes(content)

    assert run(tmp_path, "--limit", "upload_mb=2").returncode == 0
    table = rows(tmp_path)
    for student in ("renamed", "bom", "zipped", "two", "both"):
        assert table[student]["autograded"] == "8"
    assert table["both"]["flags"] and not table["two"]["flags"]
    causes = {
        "truncated": "cut",
        "printed": "PDF",
        "empty": "empty",
        "other": "`x`",
        "escaping": "..",
        "huge": "upload_mb",
    }
    for student, cause in causes.items():
        assert table[student]["total"] == ""
        assert (
            table[student]["status"].startswith("unreadable") and cause in table[student]["status"]
        )
    for student in table:
        assert json.loads((tmp_path / "out" / "results" / f"{student}.json").read_bytes())["tests"]
        assert (tmp_path / "out" / "feedback" / f"{student}.html").exists()
    assert len(table) == len(files) and not list(tmp_path.parent.rglob("escaped.ipynb"))


def test_a_rerun_marks_only_what_changed(tmp_path):
    write_class(tmp_path, {"a": notebook(), "b": notebook(logistic=WRONG), "c": notebook()})
    run(tmp_path)
    (tmp_path / "in" / "b.ipynb").write_bytes(notebook())
    (tmp_path / "in" / "c.ipynb").unlink()
    said = run(tmp_path).stdout
    assert "Marked 1; 1 unchanged" in said
    assert "went up (1):\n  b: 6 -> 8 (logistic 0 -> 2)\n" in said and "kept (1):\n  c\n" in said
    assert marks(tmp_path) == {"a": "8", "b": "8"}

    (tmp_path / "late.ipynb").write_bytes(notebook(logistic=WRONG))
    run(tmp_path, source="late.ipynb")
    assert marks(tmp_path) == {"a": "8", "b": "8", "late": "6"}

    with zipfile.ZipFile(tmp_path / "autograder.zip", "a") as archive:
        archive.writestr("changed", "")
    assert "unchanged" not in run(tmp_path).stdout
    assert "earlier build" in rows(tmp_path)["late"]["flags"]


def test_a_second_run_on_one_folder_waits_its_turn_and_says_so(tmp_path):
    write_class(tmp_path, {"a": notebook()})
    with locks.for_grading(tmp_path / "out"):
        second = subprocess.Popen(command(), cwd=tmp_path, stderr=subprocess.PIPE, text=True)
        assert "Waiting for another" in second.stderr.readline()
        assert not (tmp_path / "out" / "assignment.json").exists()
    second.communicate(timeout=120)
    assert marks(tmp_path) == {"a": "8"}


def test_a_fault_of_ours_is_no_zero_and_is_tried_again(tmp_path):
    write_class(tmp_path, {"a": notebook()})
    with zipfile.ZipFile(tmp_path / "autograder.zip") as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    files["tests/logistic.py"] += b"\nCASES_1 = None\n"
    (tmp_path / "autograder.zip").write_bytes(zip_bytes(files))
    for _ in range(2):
        done = run(tmp_path)
        assert done.returncode == 1 and "unchanged" not in done.stdout
    row = rows(tmp_path)["a"]
    assert (row["logistic"], row["counts"]) == ("", "2") and "grader fault" in row["status"]


def test_marks_do_not_depend_on_workers_classmates_or_load(tmp_path):
    coin = "def logistic(z): return 1 / (1 + np.exp(-z)) + (np.random.default_rng().random() < .1)"
    busy = "import time\nend = time.process_time() + 0.6\nwhile time.process_time() < end: pass\n"
    write_class(
        tmp_path,
        {
            "a": notebook(last=["np.exp = None; import builtins; builtins.zip = None"]),
            "b": notebook(logistic=coin),
            "c": notebook(
                logistic=f"if 1:\n    exec({busy!r})\n    def logistic(z): return 1 / (1 + np.exp(-z))"
            ),
        },
    )
    limits = ["--limit", "cell_seconds=1", "--limit", "wait_factor=1"]
    run(tmp_path, "--workers", "1", *limits, out="calm")
    hogs = [
        subprocess.Popen([sys.executable, "-c", "for _ in range(10**9): pass"]) for _ in range(4)
    ]
    try:
        run(tmp_path, "--workers", "3", *limits)
        run(tmp_path, *limits, out="a-core-each")
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()
    assert rows(tmp_path) == rows(tmp_path, "calm") == rows(tmp_path, "a-core-each")
    assert marks(tmp_path)["c"] == "8"


@linux_only
@pytest.mark.parametrize(
    ("options", "is_kept"),
    [([], True), (["--workers", "1"], False), (["--limit", "processes=2"], False)],
)
def test_a_notebook_keeps_to_one_core_only_if_every_core_has_a_judge(tmp_path, options, is_kept):
    two = sorted(os.sched_getaffinity(0))[:2]
    tells = [
        "import psutil\nraise ValueError(psutil.Process().cpu_affinity())",
        "import os, joblib\nraise ValueError(sorted(os.sched_getaffinity(0)), joblib.cpu_count())",
    ]
    write_class(tmp_path, dict.fromkeys("ab", notebook(last=tells)))
    prefix = ["taskset", "--cpu-list", ",".join(map(str, two))]
    run(tmp_path, *options, prefix=prefix)
    run(tmp_path, prefix=prefix, source="in/a.ipynb", out="alone")
    [alone] = read_records(tmp_path / "alone")
    for record in read_records(tmp_path / "out"):
        real, counted = (problem.message for problem in record.problems)
        allowed = [[core] for core in two] if is_kept else [two]
        assert real in [f"ValueError: {cores}" for cores in allowed]
        assert counted == alone.problems[1].message and str(two) in counted
    assert len(rows(tmp_path)) == 2


@linux_only
@pytest.mark.parametrize("stop", ["Ctrl-C", "kill -9", "kill -9 of the group"])
def test_an_interrupted_run_leaves_nothing_and_carries_on(tmp_path, stop):
    hangs = notebook(first=["while True: pass"])
    write_class(tmp_path, {"a": notebook(), "b": notebook(logistic=WRONG), "z": hangs})
    (tmp_path / "tmp").mkdir()
    with subprocess.Popen(
        command("--limit", "cell_seconds=2"),
        cwd=tmp_path,
        env=os.environ | {"TMPDIR": str(tmp_path / "tmp")},
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as grading:
        while len(list(tmp_path.glob("out/feedback/*.html"))) < 2:
            assert grading.poll() is None
            time.sleep(0.02)
        family = psutil.Process(grading.pid).children(recursive=True)
        send = os.kill if stop == "kill -9" else os.killpg
        send(grading.pid, signal.SIGINT if stop == "Ctrl-C" else signal.SIGKILL)
    _, left = psutil.wait_procs(family, timeout=10)
    assert [process for process in left if process.status() != psutil.STATUS_ZOMBIE] == []
    assert list((tmp_path / "tmp").iterdir()) == []

    assert "Marked 1; 2 unchanged" in run(tmp_path, "--limit", "cell_seconds=2").stdout
    assert marks(tmp_path) == {"a": "8", "b": "6", "z": "8"}


@linux_only
def test_an_ordinary_user_grades_confined(tmp_path):
    paths = [
        tmp_path / "autograder.zip",
        tmp_path / "in" / "a.ipynb",
        tmp_path / "out" / "assignment.json",
    ]
    prying = [f"open({str(path)!r})" for path in paths]
    locking = "import os; os.makedirs('a/b'); os.mkdir('c', 0)"
    write_class(tmp_path, {"a": notebook(), "b": notebook(last=[*prying, locking])})
    assert run(tmp_path, prefix=as_ordinary_user()).returncode == 0
    assert marks(tmp_path) == {"a": "8", "b": "8"}
    problems = json.loads((tmp_path / "out" / "records" / "b.json").read_bytes())["problems"]
    assert [problem["message"][:15] for problem in problems[:3]] == ["PermissionError"] * 3


@linux_only
def test_without_landlock_it_stops_and_names_the_ways_on(tmp_path):
    write_class(tmp_path, {"a": notebook()})
    hidden = [sys.executable, "-c", WITHOUT_LANDLOCK]
    # Root has the unprivileged user, but every user can read the staff's files here.
    for user in ([], as_ordinary_user()):
        done = run(tmp_path, prefix=user + hidden)
        assert done.returncode == 1 and "--unconfined" in done.stderr and "--on" in done.stderr
        assert not (tmp_path / "out" / "records").exists()
    assert run(tmp_path, "--unconfined", prefix=hidden).returncode == 0
    assert marks(tmp_path) == {"a": "8"}


def test_where_nothing_forks_it_grades_only_when_told_to_trust(tmp_path, monkeypatch):
    write_class(tmp_path, {"a": notebook(first=["import os; os._exit(1)"], logistic=WRONG)})
    monkeypatch.chdir(tmp_path)
    for module in (launch, classroom, pool):
        monkeypatch.setattr(module, "can_fork", lambda: False)
    arguments = ["grade", "autograder.zip", "in", "--out", "out"]
    assert "--unconfined" in CliRunner().invoke(main, arguments).output
    assert CliRunner().invoke(main, [*arguments, "--unconfined"]).exit_code == 0
    assert marks(tmp_path) == {"a": "6"}


@pytest.mark.parametrize(
    "arguments, words",
    [
        (["in/a.ipynb", "in", "--out", "out"], "no lab called"),
        (["missing.zip", "in", "--out", "out"], "missing.zip"),
        (["student.zip", "in", "--out", "out"], "not an autograder.zip"),
        (["autograder.zip", "in", "--out", "theirs"], "isn't classlab's"),
        (["autograder.zip", "in", "--out", "out", "--limit", "speed=1"], "no such limit"),
        (["autograder.zip", "in", "--out", "out", "--limit", "memory_mb=lots"], "memory_mb"),
    ],
)
def test_bad_arguments_are_named(tmp_path, monkeypatch, arguments, words):
    monkeypatch.chdir(write_class(tmp_path, {"a": notebook()}))
    (tmp_path / "student.zip").write_bytes(zip_bytes({"a": b""}))
    (tmp_path / "theirs").mkdir()
    (tmp_path / "theirs" / "grades.csv").write_text("mine")
    done = CliRunner().invoke(main, ["grade", *arguments])
    assert done.exit_code == 1 and words in done.output
    assert (tmp_path / "theirs" / "grades.csv").read_text() == "mine"


@linux_only
def test_another_assignments_download_changes_nothing(tmp_path):
    other = notebook().replace(b"tiny", b"other")
    write_class(tmp_path, {"a": notebook(), "b": other, "c": other})
    assert run(tmp_path).returncode == 0
    before = rows(tmp_path)
    assert [row["status"].startswith("unreadable") for row in before.values()] == [0, 1, 1]
    for student in "abcde":
        (tmp_path / "in" / f"{student}.ipynb").write_bytes(other)
    (tmp_path / "in" / "f.ipynb").write_bytes(notebook())
    done = run(tmp_path)
    assert done.returncode == 1 and "for `other`, not for `tiny`" in done.stderr
    assert rows(tmp_path) == before


@linux_only
def test_an_interrupt_while_warming_up_leaves_no_process():
    before = set(psutil.Process().children())
    starting = launch.launchers(assignment(), assignment().manifest.limits, 1, "none", [])
    with pytest.raises(KeyboardInterrupt), starting:
        raise KeyboardInterrupt
    assert set(psutil.Process().children()) <= before


def test_results_of_a_later_format_are_left_alone(tmp_path):
    write_class(tmp_path, {"a": notebook()})
    run(tmp_path)
    path = tmp_path / "out" / "records" / "a.json"
    assert json.loads(path.read_bytes())["format"] == 1
    path.write_text('{"format": 2}')
    assert "Upgrade classlab" in run(tmp_path).stderr
    assert path.read_text() == '{"format": 2}'


def test_help_imports_nothing_heavy():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "autograder", "--help"],
        capture_output=True,
        text=True,
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "grade" in done.stdout and "click" in imported
    assert imported.isdisjoint(
        {"numpy", "pandas", "otter", "pydantic", "IPython", "flask", "jinja2"}
    )


def test_text_that_utf8_can_not_hold_stops_nobody(tmp_path):
    odd = "\\ud800"
    raising = f"def logistic(z): raise ValueError(\": '{odd}'\")"
    write_class(
        tmp_path,
        {
            "raised": notebook(logistic=raising, last=[f"print('{odd}'); logistic(1)"]),
            "returned": notebook(logistic=f"def logistic(z): return type('{odd}', (), {{}})()"),
            "typed": notebook(why_not_accuracy="\ud800", logistic="# \ud800"),
        },
    )
    assert run(tmp_path).returncode == 0
    assert [row["total"] for row in rows(tmp_path).values()] == ["6"] * 3
