"""A small assignment and simulated records for it, written as `classlab grade` would."""

import csv

from autograder.formats.layout import record_path
from autograder.formats.manifest import Manifest, QuestionInfo, RubricItem
from autograder.formats.records import (
    AnswerCell,
    CaseResult,
    CellProblem,
    ClassList,
    Identity,
    Pending,
    QuestionResult,
    Record,
    Status,
)
from autograder.gradebook.marks import Mark, answer_digest
from lib.checks.verdicts import Verdict

RUBRIC = [
    RubricItem(text="Says that the classes are imbalanced", points=2),
    RubricItem(text="Names a better measure, such as $F_1$", points=1),
]
WHY = QuestionInfo(
    name="why",
    lab="metrics",
    kind="written",
    points=3,
    prompt="Why is an accuracy of $0.95$ not enough?",
    rubric=RUBRIC,
    model_answer="MODEL ANSWER: always saying no is right $\\frac{19}{20}$ of the time.",
)
MANIFEST = Manifest(
    name="metrics",
    title="Measuring a classifier",
    questions=[
        QuestionInfo(name="precision", lab="metrics", kind="function", points=4),
        QuestionInfo(name="recall", lab="metrics", kind="function", points=3),
        WHY,
    ],
)
PIXEL = (
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk"
    "+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)
HOSTILE = (
    "</textarea></pre></title>\"'><script>window.pwned=1</script>"
    "<img src=x onerror=window.pwned=1><b id=injected>{{7*7}}</b>"
)


def result(score, full, **details):
    verdict = Verdict.FAULT if score is None else Verdict.RIGHT if score == full else Verdict.WRONG
    return QuestionResult(**{"verdict": verdict, "score": score, "code": "return 1", **details})


def record(student, precision=4, recall=3, answer="Few are ill.", **identity):
    return Record(
        identity=Identity(**{"student": student, "source": f"{student}.ipynb", **identity}),
        fingerprint="f",
        status=Status.FAULT if None in (precision, recall) else Status.GRADED,
        questions={"precision": result(precision, 4), "recall": result(recall, 3)},
        written={"why": [AnswerCell(kind="markdown", source=answer)] if answer else []},
    )


def pending(student, *names, package="plotly", earned=1, **details):
    """A record in which some questions, by default `recall`, met a missing package."""
    made = record(student, **details)
    why = Pending(
        cause=f"The grader has no package `{package}`.",
        remedy=f"Install `{package}` and grade again.",
        earned=earned,
    )
    for name in names or ["recall"]:
        made.questions[name] = QuestionResult(
            verdict=Verdict.WRONG, score=None, pending=why, mistake="Swapped", code="px.bar(y)"
        )
    return made


def unreadable(student, cause="the file is a PDF"):
    identity = Identity(student=student, source=f"{student}.pdf")
    return Record(identity=identity, fingerprint="f", status=Status.UNREADABLE, cause=cause)


def hostile(student="hostile"):
    """HTML and script in every field that a student controls."""
    made = record(student, name=HOSTILE, group=HOSTILE, source=HOSTILE, flags=[HOSTILE])
    texts = dict.fromkeys(("message", "hint", "behaviour", "code"), f"`{HOSTILE}` {HOSTILE}")
    cases = [CaseResult(idea=HOSTILE, hidden=True, passed=bool(n), points=1) for n in range(2)]
    made.questions = {
        "precision": result(1, 4, **texts, cases=cases, carried=[HOSTILE]),
        "recall": result(0, 3, **texts, mistake=HOSTILE),
    }
    made.flags = [HOSTILE]
    made.problems = [
        CellProblem(
            cell=1, line=1, verdict=Verdict.ERROR, message=HOSTILE, code=HOSTILE, output=HOSTILE
        )
    ]
    source = (
        f"{HOSTILE}\n\n$\\text{{{HOSTILE}}}$ $\\href{{javascript:window.pwned=1}}{{x}}$ $x^2$ "
        "$\\hbox{<b id=injected>}$ $\\style{position:fixed}{y}$ [a](javascript:window.pwned=1) "
        f"![remote](http://127.0.0.1:9/a.png) ![{HOSTILE}](attachment:a.png)"
    )
    images = {
        HOSTILE: f"data:image/png;base64,{PIXEL}",
        "b": f"data:image/png;base64,{HOSTILE}",
        "c": "http://127.0.0.1:9/c.png",
    }
    made.written["why"] = [
        AnswerCell(kind="markdown", source=source, images=images),
        AnswerCell(kind="code", source=HOSTILE, output=HOSTILE),
    ]
    return made


def write_class(out, records, manifest=MANIFEST, strays=()):
    manifest.save(out / "assignment.json")
    students = []
    for each in records:
        each.save(record_path(out, each.identity.student))
        students.append(each.identity.student)
    ClassList(students=students, strays=list(strays)).save(out / "class.json")
    return out


def give(out, marked, points, question=WHY, **details):
    answer = answer_digest(marked, question)
    mark = Mark(question=question.name, answer=answer, points=points, **details)
    mark.save_for(out, marked.identity.student)
    return mark


def sheet(out):
    with (out / "grades.csv").open(encoding="utf-8", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}
