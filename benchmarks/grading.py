"""`classlab grade` against otter and nbgrader: `python benchmarks/grading.py [LAB]...`."""

import argparse
import shutil
import statistics
import tempfile
from pathlib import Path

from busy import make_busy
from classes import WORKERS, Course, seconds
from peers import nbgrader_seconds, otter_seconds, our_points

LABS = [
    "workflow",
    "separability",
    "logistic",
    "metrics",
    "roc",
    "calibration",
    "lda",
    "multiclass",
    "knn",
    "sql",
]
SIZE = 200


def compare(lab: str, folder: Path, peers: dict, arguments: argparse.Namespace) -> dict[str, float]:
    seed = arguments.seed
    course = Course.make(lab, folder)
    students = course.students(SIZE, seed)
    if arguments.busy:
        make_busy(students, course.built, seed)
    sample = students[2 : 2 + arguments.sample]  # past the two that are right and blank by design
    submissions = course.hand_in(students)
    out = folder / f"graded-{submissions.name}"

    def time_ours() -> float:
        shutil.rmtree(out, ignore_errors=True)
        return seconds(course.grade_command(submissions))

    # A shared machine's speed drifts, so our runs stand on both sides of each peer's.
    timings, measured = [time_ours()], {}
    for peer, measure in peers.items():
        measured[peer] = measure(course, sample, SIZE)
        timings.append(time_ours())
    ours, points = statistics.fmean(timings), our_points(out / "grades.csv", sample)
    each = ", ".join(f"{timing:.1f}" for timing in timings)
    print(f"{lab}: classlab {ours:.1f} s, of {each} (gave the sample {points:g} points)")
    ratios = {}
    for peer, (theirs, points) in measured.items():
        ratios[peer] = theirs / ours
        print(f"  {peer} {theirs:.0f} s ({points:g} points): {ratios[peer]:.0f} times", flush=True)
    return ratios


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labs", nargs="*", default=LABS)
    parser.add_argument("--peers", nargs="*", default=["otter", "nbgrader"])
    parser.add_argument("--seed", type=int, default=0, help="of the simulated class")
    parser.add_argument("--sample", type=int, default=6, help="submissions that a peer grades")
    parser.add_argument(
        "--alone", dest="peers", action="store_const", const=[], help="time classlab, and no peer"
    )
    parser.add_argument(
        "--busy", action="store_true", help="students add cells and make unforeseen mistakes"
    )
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave each class in DIR/LAB")
    arguments = parser.parse_args()
    for lab in arguments.labs:
        if arguments.busy and lab not in LABS:
            parser.error(f"--busy has no cells for {lab}. Choose from: {', '.join(LABS)}.")
        if arguments.keep and (arguments.keep / lab).exists():
            parser.error(f"{arguments.keep / lab} exists already. Choose another --keep.")
    known = {"otter": otter_seconds, "nbgrader": nbgrader_seconds}
    peers = {peer: known[peer] for peer in arguments.peers}
    scaling = f" Peers: {arguments.sample} of them, scaled." if peers else ""
    print(f"{SIZE} simulated submissions, {WORKERS} workers.{scaling}")
    results = []
    for lab in arguments.labs:
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(arguments.keep or scratch).resolve() / lab
            results.append(compare(lab, folder, peers, arguments))
    for peer in peers:
        ratios = [result[peer] for result in results]
        mean = statistics.geometric_mean(ratios)
        print(f"Against {peer}: geometric mean {mean:.0f} times, least {min(ratios):.0f}")


if __name__ == "__main__":
    main()
