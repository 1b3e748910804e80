"""Mark simulated notebooks in a real Jupyter kernel and with the engine, and compare the marks.

Exits 1 if a mark is lower than in Jupyter, is unearned, can be hedged or is missing.
"""

import argparse
import shlex
import sys
from collections import defaultdict
from pathlib import Path

from autograder.common.archives import under, write_files
from tests.differential.compare import FAILURES, Kind, with_mirror
from tests.differential.course import course
from tests.differential.generate import lab_for
from tests.differential.habits import HABITS
from tests.differential.workers import run_all

EXAMPLES = 4  # notebooks named for each line of a tally


def parse_arguments():
    parser = argparse.ArgumentParser(prog="python -m tests.differential", description=__doc__)
    add = parser.add_argument
    add("--count", type=int, default=100, help="how many notebooks")
    add("--seed", type=int, default=0)
    add("--workers", type=int, default=1)
    add("--cache", type=Path, metavar="DIR", help="keep Jupyter's marks here, and reuse them")
    add("--lab", help="use only this lab: `small`, or a shipped one")
    add("--habit", action="append", default=[], help="use only this habit; can be repeated")
    add("--numbers", type=int, nargs="+", metavar="N", help="take these notebooks, not --count")
    add("--all", action="store_true", help="print every difference, not only the failures")
    add("--write", type=Path, metavar="DIR", help="write the notebooks out, and mark nothing")
    arguments = parser.parse_args()
    for name in set(arguments.habit) - {habit.name for habit in HABITS}:
        parser.error(f"no habit is called {name!r}")
    return arguments


def write_out(pairs, folder):
    for submission, mirror in pairs:
        lab, target = course(submission.lab), folder / str(submission.number)
        if target.exists():
            sys.exit(f"{target} exists already. Choose another --write.")
        files = under("submission", submission.files) | under("mirror", mirror.files)
        files |= under("jupyter", lab.handout | submission.files)
        write_files(target, files | {"autograder.zip": lab.assignment.archive})
        print(f"{target}: {submission.habits} {submission.general_habits}")


def print_tally(kind, findings):
    numbers = defaultdict(list)
    for finding in findings:
        if finding.kind == kind:
            numbers[finding.habit].append(finding.number)
    print(f"\n{sum(map(len, numbers.values()))} questions: {kind}")
    for habit, found in sorted(numbers.items(), key=lambda item: -len(item[1])):
        examples = " ".join(map(str, list(dict.fromkeys(found))[:EXAMPLES]))
        print(f"{len(found):6}  {habit}: notebooks {examples}")


def main():
    arguments = parse_arguments()
    pairs = [
        with_mirror(arguments.seed, number, arguments.lab or lab_for(number), arguments.habit)
        for number in arguments.numbers or range(arguments.count)
    ]
    if arguments.write:
        return write_out(pairs, arguments.write)
    findings = run_all(pairs, arguments.workers, arguments.cache)
    failures = [finding for finding in findings if finding.kind in FAILURES]
    for finding in findings if arguments.all else failures:
        print(finding)
    for kind in Kind:
        print_tally(kind, findings)
    print(f"\n{len({failure.number for failure in failures})} of {len(pairs)} notebooks fail.")
    again = f"python -m tests.differential {shlex.join(sys.argv[1:])}".strip()
    print(f"To write one out: {again} --write DIR --numbers N")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
