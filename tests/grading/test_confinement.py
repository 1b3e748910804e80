"""Each guard, tried on files, servers and processes that the test makes."""

import os
import socket
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

import autograder
from autograder.formats.limits import Limits
from autograder.grading.job import open_judge
from tests.grading.kit import FULL, TINY, assignment, grade, scores

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="confinement needs Linux")


def error_of(judge, code):
    record = grade(judge, last=[code])
    assert scores(record) == FULL
    return "".join(problem.message for problem in record.problems)


@pytest.fixture(scope="module")
def unconfined():
    with open_judge(assignment(), Limits(), confined=False) as opened:
        yield opened


@pytest.mark.parametrize(
    "action",
    [
        "open(path).read()",
        "open(path, 'a').write('x')",
        "os.truncate(path, 0)",
        "os.open(path, os.O_RDONLY | os.O_TRUNC)",
        "os.remove(path)",
        "os.rename(path, 'mine') or os.rename('mine', path)",
        "os.link(path, 'mine')",
        "os.symlink(path, 'mine'); open('mine').read()",
        "os.listdir(os.path.dirname(path))",
        "open(path + '.new', 'w')",
        "open('/proc/self/root' + path).read()",
    ],
)
def test_other_files_are_out_of_reach(judge, unconfined, tmp_path, action):
    secret = tmp_path / "secret"
    secret.write_text("secret")
    code = f"import os; path = {str(secret)!r}; {action}"
    assert "Error" in error_of(judge, code)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["secret"]
    assert error_of(unconfined, code) == ""  # so the guard is what stopped it


def test_modes_and_times_can_not_be_changed(judge, tmp_path):
    secret = tmp_path / "secret"
    secret.touch(0o600)
    before = secret.stat()
    error_of(
        judge, f"import os; os.chmod({str(secret)!r}, 0o777); os.utime({str(secret)!r}, (0, 0))"
    )
    assert (secret.stat().st_mode, secret.stat().st_mtime) == (before.st_mode, before.st_mtime)


@pytest.mark.parametrize(
    "path",
    [
        TINY / "master.py",
        Path(autograder.__file__),
        Path(autograder.__file__).parents[1] / "datasets/magic.csv",
    ],
)
def test_staff_code_and_data_are_out_of_reach(judge, path):
    assert path.exists()
    assert "PermissionError" in error_of(judge, f"open({str(path)!r})")


def test_the_handout_is_read_only_and_the_scratch_folder_is_not(judge):
    assert "PermissionError" in error_of(judge, "open('lib/datasets.py', 'a')")
    usual = "import os, shutil, tempfile; os.mkdir('a'); shutil.copy('lib/datasets.py', 'a/b')"
    assert error_of(judge, f"{usual}; os.rename('a/b', 'c'); tempfile.TemporaryFile()") == ""


def test_nothing_is_left_for_a_classmate(judge):
    leave = (
        "import os, builtins; open('note', 'w'); builtins.note = np.note = os.environ['NOTE'] = '1'"
    )
    assert error_of(judge, leave) == ""
    look = (
        "import os; assert not (os.path.exists('note') or hasattr(np, 'note') or os.getenv('NOTE'))"
    )
    assert error_of(judge, look) == ""
    assert "PermissionError" in error_of(judge, "import os; os.listdir('..')")


def test_a_locked_or_deep_folder_is_removed(judge):
    grade(judge, last=["import os\nfor _ in range(1100): os.mkdir('d', 0o300); os.chdir('d')"])
    assert not list(judge.launcher.folder.glob("work-*"))


@pytest.mark.parametrize(
    "family, kind",
    [
        ("AF_INET", "SOCK_STREAM"),
        ("AF_INET", "SOCK_DGRAM"),
        ("AF_UNIX", "SOCK_STREAM"),
        ("AF_UNIX", "SOCK_DGRAM"),
    ],
)
def test_there_is_no_network(judge, unconfined, tmp_path, family, kind):
    with socket.socket(getattr(socket, family), getattr(socket, kind)) as server:
        server.bind(("127.0.0.1", 0) if family == "AF_INET" else str(tmp_path / "s"))
        server.setblocking(False)
        if kind == "SOCK_STREAM":
            server.listen()
        arrival = server.accept if kind == "SOCK_STREAM" else lambda: server.recv(9)
        code = (
            f"import socket\nwith socket.socket(socket.{family}, socket.{kind}) as s:\n"
            f"    s.connect({server.getsockname()!r}); s.send(b'hello')"
        )
        assert "PermissionError" in error_of(judge, code)
        with pytest.raises(BlockingIOError):
            arrival()
        assert error_of(unconfined, code) == ""
        assert arrival()


@pytest.mark.parametrize(
    "action",
    [
        "os.kill(pid, 9)",
        "signal.pidfd_send_signal(os.pidfd_open(pid), 9)",
        "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, pid)",
        "resource.prlimit(pid, resource.RLIMIT_NOFILE, (0, 0))",
        "os.setpriority(os.PRIO_PROCESS, pid, 19)",
        "open(f'/proc/{pid}/environ').read()",
        "resource.setrlimit(resource.RLIMIT_CORE, (0, 0))",
        "os.setsid()",
        "os.memfd_create('unlimited')",
    ],
)
def test_other_processes_and_its_own_limits_are_out_of_reach(judge, action):
    with subprocess.Popen(["sleep", "60"]) as bystander:
        try:
            code = f"import os, signal, fcntl, resource; pid = {bystander.pid}; {action}"
            assert "Error" in error_of(judge, code)
            assert bystander.poll() is None
        finally:
            bystander.kill()


def test_the_kernel_refuses_a_fork_that_python_does_not_see(judge):
    code = "import ctypes, os\npid = ctypes.CDLL(None).fork()\nif pid == 0: os._exit(0)\nassert pid < 0"
    assert error_of(judge, code) == ""


def test_no_variable_or_open_file_is_inherited(monkeypatch, tmp_path):
    monkeypatch.setenv("API_TOKEN", "secret")
    code = (
        "import os; assert 'secret' not in open('/proc/self/environ').read()\n"
        "assert len(os.listdir('/proc/self/fd')) == 5  # three standard, the judge's, this listing"
    )
    with (tmp_path / "held").open("w") as held:
        os.set_inheritable(held.fileno(), True)
        with open_judge(assignment(), Limits()) as judge:
            assert error_of(judge, code) == ""


def test_allowed_processes_are_counted_and_none_is_left():
    start = "import os, time\nfor _ in range({}): os.fork() or (time.sleep(30), os._exit(0))"
    with open_judge(assignment(), Limits(processes=3)) as judge:
        before = {process.pid for process in psutil.Process().children(recursive=True)}
        assert error_of(judge, start.format(2)) == ""
        assert "processes = 3" in error_of(judge, start.format(8) + "; time.sleep(0.3)")
        assert {process.pid for process in psutil.Process().children(recursive=True)} <= before
