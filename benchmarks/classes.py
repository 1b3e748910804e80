"""A simulated class on disk, and the timing of whole commands, for the grading benchmarks."""

import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from autograder.authoring.building.build import Built, Plan, build
from autograder.authoring.output.files import assignment_files, write_generated
from autograder.authoring.planning.plans import plan_for
from autograder.simulation.students import Simulated, simulate

WORKERS = 2
# Every tool gets one thread a worker, so that none is slowed by threads fighting over cores.
os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"


@dataclass
class Course:
    folder: Path
    plan: Plan
    built: Built

    @classmethod
    def make(cls, lab: str, folder: Path) -> "Course":
        plan = plan_for(lab)
        built = build(plan)
        write_generated(folder, assignment_files(built))
        return cls(folder, plan, built)

    @property
    def autograder(self) -> Path:
        return self.folder / "autograder.zip"

    def students(self, count: int, seed: int) -> list[Simulated]:
        """With the worked notebook's saved figures, as real submissions have."""
        worked = self.plan.labs[0].folder / f"{self.plan.name}.ipynb"
        cells = json.loads(worked.read_bytes())["cells"] if worked.exists() else []
        outputs = {cell["id"]: cell.get("outputs", []) for cell in cells}
        return list(simulate(self.plan, self.built, count, seed, outputs))

    def hand_in(self, students: list[Simulated]) -> Path:
        folder = self.folder / f"class-of-{len(students)}"
        folder.mkdir()
        for student in students:
            (folder / f"{student.name}.ipynb").write_bytes(student.to_bytes())
        return folder

    def grade_command(self, submissions: Path) -> list[object]:
        out = self.folder / f"graded-{submissions.stem}"
        return [
            "classlab",
            "grade",
            self.autograder,
            submissions,
            "--out",
            out,
            "--workers",
            WORKERS,
        ]


def seconds(*commands: list[object], cwd: Path | None = None) -> float:
    """The wall time of these commands, run side by side."""
    start = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    running = [subprocess.Popen(list(map(str, command)), cwd=cwd, **quiet) for command in commands]
    for process in running:
        if process.wait():
            raise SystemExit(f"{process.args} failed")
    return time.perf_counter() - start
