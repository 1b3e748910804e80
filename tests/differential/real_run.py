"""The marks that a submission earns in a real Jupyter kernel, after Restart and Run All."""

import compileall
import contextlib
import hashlib
import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from functools import cached_property
from pathlib import Path

from jupyter_client import BlockingKernelClient

from autograder.common.archives import write_files
from autograder.common.files import write_atomically

HERE = Path(__file__).parent
CELL_SECONDS = 300  # no habit hangs, so this only ends the wait for a kernel that has died
MARK = "__import__('runpy').run_path({script!r})['write_marks']({scratch!r})"


class Jupyter(contextlib.ExitStack):
    """Runs one submission at a time. Results are kept in the folder `cache`, if one is given."""

    def __init__(self, cache=None):
        super().__init__()
        self._cache = cache
        self._home = Path(self.enter_context(tempfile.TemporaryDirectory())).resolve()

    def run(self, course, submission):
        """`marks` by question, and the `errors` that cells raised."""
        if not self._cache:
            return self._run(course, submission)
        digest = hashlib.sha256(course.assignment.archive)
        digest.update(repr(sorted(submission.files.items())).encode())
        path = self._cache / f"{digest.hexdigest()}.json"
        if not path.exists():
            write_atomically(path, json.dumps(self._run(course, submission)))
        return json.loads(path.read_text())

    def _run(self, course, submission):
        with tempfile.TemporaryDirectory(dir=self._home) as name:
            scratch = Path(name)
            shutil.copytree(self._handout(course), scratch / "lab")
            write_files(scratch / "lab", submission.files)
            with self._kernel(scratch) as execute:
                errors = list(filter(None, map(execute, submission.cells)))
                (scratch / "tests.json").write_text(json.dumps(_hidden_tests(course)))
                marking = MARK.format(script=str(HERE / "kernel_marks.py"), scratch=name)
                if error := execute(marking):
                    raise RuntimeError(f"Notebook {submission.number} can't be marked: {error}")
            return {"marks": json.loads((scratch / "marks.json").read_text()), "errors": errors}

    def _handout(self, course):
        folder = self._home / course.name
        if not folder.exists():
            write_files(folder, course.handout)
            compileall.compile_dir(folder / "lib", quiet=1)
        return folder

    @cached_property
    def _server(self):
        unwanted = ("CLASSLAB_", "PYTEST_", "PYTHONPATH")
        environment = {k: v for k, v in os.environ.items() if not k.startswith(unwanted)} | {
            "IPYTHONDIR": str(self._home / "ipython"),
            # A kernel sets this as it starts, which is too late once matplotlib is imported.
            "MPLBACKEND": "module://matplotlib_inline.backend_inline",
            "OMP_NUM_THREADS": "1",
            "OPENBLAS_NUM_THREADS": "1",
        }
        command = [sys.executable, "-Xfrozen_modules=off", HERE / "kernel_server.py"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL}
        return self.enter_context(subprocess.Popen(command, env=environment, text=True, **pipes))

    @contextlib.contextmanager
    def _kernel(self, scratch):
        """Gives a function that runs a cell, and returns its error if it has one."""
        client = BlockingKernelClient(
            transport="ipc", ip=str(scratch / "s"), connection_file=str(scratch / "kernel.json")
        )
        client.write_connection_file()

        def execute(source):
            options = {"allow_stdin": False, "stop_on_error": False, "timeout": CELL_SECONDS}
            reply = client.execute(source, reply=True, **options)["content"]
            return f"{reply['ename']}: {reply['evalue']}"[:200] if reply["status"] != "ok" else ""

        request = json.dumps([str(scratch / "lab"), client.connection_file])
        print(request, file=self._server.stdin, flush=True)
        try:
            yield execute
        finally:
            print(file=self._server.stdin, flush=True)
            client.shell_channel.close()
            client.context.destroy(linger=0)


def _hidden_tests(course):
    with zipfile.ZipFile(io.BytesIO(course.assignment.archive)) as archive:
        return {name: archive.read(f"tests/{name}.py").decode() for name in course.questions}
