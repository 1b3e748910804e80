"""A built assignment, as the judge reads it from `autograder.zip`."""

import ast
import contextlib
import hashlib
import io
import json
import re
import zipfile
from collections.abc import Callable
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

from autograder.common.archives import write_files
from autograder.errors import UserError
from autograder.formats import layout
from autograder.formats.issued import Issued
from autograder.formats.manifest import Manifest, QuestionInfo
from autograder.grading.handouts import EARLIER_HANDOUTS, Handouts
from autograder.grading.older_zips import infer_issued
from autograder.grading.otter_zip.contents import read_otter_zip
from autograder.intake.otter import OtterAssignment
from autograder.people.roster import Roster
from lib.checks.answers import key_for
from lib.checks.libraries import USUAL, load_libraries
from lib.checks.plain import from_plain
from lib.checks.testfiles import CaseFile, read_cases

IMPORT = re.compile(r"(?m)^(?:from \S+ )?import (?:\([^)]*\)|.*)")
HANDOUT_FOLDERS = {"files": "", "public": "tests"}


class Assignment:
    def __init__(self, archive: bytes, source: object = "autograder.zip") -> None:
        self.archive = archive
        try:
            with zipfile.ZipFile(io.BytesIO(archive)) as zipped:
                names = [name for name in zipped.namelist() if not name.endswith("/")]
                self._files = {name: zipped.read(name) for name in names}
            self.manifest = Manifest.parse(self._files["assignment.json"], source)
        except (zipfile.BadZipFile, KeyError):
            problem = f"{source} is not an autograder.zip from `classlab build` or from otter."
            raise UserError(problem) from None
        self.handout: dict[str, Any] = json.loads(self._files["handout.ipynb"])
        self.references: dict[str, str] = json.loads(self._files["references.json"])

    def __reduce__(self) -> tuple[Any, ...]:
        return Assignment, (self.archive,)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.archive).hexdigest()

    @cached_property
    def notebooks_handed_out(self) -> list[dict[str, Any]]:
        return [self.handout, *json.loads(self._files.get(EARLIER_HANDOUTS, b"[]"))]

    @cached_property
    def handouts(self) -> Handouts:
        return Handouts(self.notebooks_handed_out, [q.name for q in self.manifest.questions])

    @cached_property
    def roster(self) -> Roster:
        return Roster(self.manifest)

    @cached_property
    def autograded(self) -> list[QuestionInfo]:
        return [question for question in self.manifest.questions if question.kind != "written"]

    @cached_property
    def tests(self) -> dict[str, CaseFile]:
        return {q.name: read_cases(self._test_source(q), f"{q.name}.py") for q in self.autograded}

    def load_tests(self) -> None:
        """With their inputs, and the libraries that they need."""
        for file in self.tests.values():
            file.load_data()
        for case in (case for file in self.tests.values() for case in file.cases):
            if case.body:
                load_libraries(case.body.code, self.imports)

    @cached_property
    def imports(self) -> str:
        """The handout's import statements, which say what a name such as `stats` is to a test."""
        found = []
        for line in IMPORT.findall("\n".join(self.lab_cells)):
            with contextlib.suppress(SyntaxError):
                found.append(ast.unparse(ast.parse(line)))
        return "\n".join(found)

    @cached_property
    def values(self) -> list[str]:
        """The questions that ask for a value or a choice, rather than a function or a query."""
        return [
            question.name
            for question in self.autograded
            if question.kind == "answer"
            or (question.kind == "otter" and question.name not in self.references)
        ]

    @cached_property
    def asked(self) -> dict[str, list[str]]:
        """The names that each question's tests may ask for. An otter test may ask for any."""
        asked = {question.name: [question.name] for question in self.autograded}
        for question in self.autograded:
            if question.kind == "otter":
                names = self.tests[question.name].names - USUAL.keys()
                asked[question.name] = sorted({question.name, *names})
        return asked

    @cached_property
    def given(self) -> dict[str, dict[str, Any]]:
        """Each variant's given values."""
        variants = json.loads(self._files["tests/given.json"])["variants"]
        return {name: from_plain(values) for name, values in variants.items()}

    @cached_property
    def keys(self) -> dict[str, dict[str, Any]]:
        """For each value or choice, by variant: what is expected, and what each mistake gives."""
        return {
            question.name: {variant: key_for(stored, variant) for variant in stored}
            for question in self.autograded
            if question.kind == "answer"
            for node in ast.parse(self._test_source(question)).body
            if isinstance(node, ast.Assign)
            and ast.unparse(node.targets[0]) == "KEYS"
            and (stored := ast.literal_eval(node.value))
        }

    @cached_property
    def issued(self) -> Issued:
        if "issued.json" in self._files:
            return Issued.parse(self._files["issued.json"], "issued.json")
        return infer_issued(self.manifest, self.given, self.keys)

    @property
    def datasets(self) -> list[str]:
        """Those that `lib.datasets` loads."""
        paths = [] if self.manifest.otter else map(PurePosixPath, self._files)
        return [path.stem for path in paths if path.match("files/datasets/*.csv")]

    @cached_property
    def lab_cells(self) -> list[str]:
        return [cell["source"] for cell in self.handouts.cells if cell["cell_type"] == "code"]

    @cached_property
    def prose(self) -> set[str]:
        return {cell["source"] for cell in self.handouts.cells if cell["cell_type"] != "code"}

    @property
    def setup_cells(self) -> list[str]:
        """The cells that make `grader` and import what the lab needs."""
        return [
            cell["source"]
            for cell in self.handout["cells"]
            if cell["cell_type"] == "code"
            and (cell["id"] == "setup" or "setup" in cell["metadata"].get("tags", ()))
        ]

    @cached_property
    def handout_files(self) -> dict[str, bytes]:
        """What every student has already: `lib`, the data and the public tests."""
        files = {}
        # A lab's list of packages is there for stock `otter run` alone.
        skipped = "" if self.manifest.otter else "files/requirements.txt"
        for name, content in self._files.items():
            top, *rest = PurePosixPath(name).parts
            if top in HANDOUT_FOLDERS and rest and ".." not in rest and name != skipped:
                files[PurePosixPath(HANDOUT_FOLDERS[top], *rest).as_posix()] = content
        return files

    @cached_property
    def for_intake(self) -> OtterAssignment | None:
        """How to know a notebook, if it is one of otter's and not one of ours."""
        if otter := self.manifest.otter:
            return OtterAssignment(otter.assignment_name, self.handout["cells"], self.handout_files)
        return None

    @property
    def otter_handout(self) -> bytes | None:
        """What was worked out about an otter zip's handout, to be kept with the results."""
        return self._files.get(layout.OTTER_HANDOUT)

    def is_students(self, name: str) -> bool:
        """Whether a file that was handed in is used, and not replaced by the handout's.

        Otter leaves a student's folder as it is, so a course may have them edit `src/model.py`.
        """
        is_in_package = bool(self.manifest.otter) and "/" in name and name.endswith(".py")
        return is_in_package or name not in self.handout_files

    def write_handout(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)  # an otter assignment may have no files
        write_files(folder, self.handout_files)
        for path in (folder, *folder.rglob("*")):
            path.chmod(0o755 if path.is_dir() else 0o644)

    def _test_source(self, question: QuestionInfo) -> str:
        return self._files[f"tests/{question.name}.py"].decode()


def read_assignment(
    path: Path,
    submissions: Path | None = None,
    out: Path | None = None,
    say: Callable[[str], object] = lambda text: None,
) -> Assignment | None:
    """The assignment that a zip or a build's folder holds. None for any other path.

    A zip made by otter has no handout. One may come from `submissions`, or from an earlier run's
    results in `out`.
    """
    if (path / "autograder.zip").is_file():
        path /= "autograder.zip"
    if path.suffix.lower() != ".zip":
        return None
    if zipped := read_otter_zip(path):
        from autograder.grading.otter_zip.convert import convert

        return Assignment(convert(zipped, submissions, out, say), path)
    return Assignment(path.read_bytes(), path)
