"""Writing every file that is derived from the records, the marks and the policy."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from autograder.common.files import write_atomically
from autograder.formats import layout
from autograder.formats.records import ClassList, Record
from autograder.gradebook.totals import Grade, Gradebook
from autograder.reports import sheet
from autograder.reports.gradescope import grade_results
from autograder.reports.markup import markdown
from autograder.reports.pages import templates
from autograder.reports.staff import staff_report
from autograder.reports.summary import Summary


class Publisher:
    """Writes students' own files. It reads the assignment and the policy once, when it is made."""

    def __init__(self, out: Path) -> None:
        self.book = Gradebook(out)
        # Loaded now, so that workers forked from this process don't each pay for them.
        for name in ("student.html", "base.html", "parts.html", "style.css"):
            templates().get_template(name)
        if any(question.kind == "written" for question in self.book.manifest.questions):
            markdown("$x$")

    def student(self, record: Record) -> None:
        self.write(self.book.grade(record))

    def write(self, grade: Grade) -> None:
        out, student = self.book.out, grade.identity.student
        page = templates().get_template("student.html")
        _write_if_changed(layout.results_path(out, student), json.dumps(grade_results(grade)))
        _write_if_changed(
            layout.feedback_path(out, student),
            page.render(manifest=self.book.manifest, grade=grade),
        )


def _write_if_changed(path: Path, text: str) -> None:
    """Replacing a file waits for the disk, and most of a class's pages stay as they were."""
    content = text.encode(errors="replace")
    if not path.exists() or path.read_bytes() != content:
        write_atomically(path, content)


def publish_class(out: Path) -> Summary:
    """Write `grades.csv` and `report.html`, and remove the files of students who have left."""
    book = Gradebook(out)
    return _publish_class(book, book.grades())


def publish_all(out: Path) -> Summary:
    """Write every student's files, and the class's."""
    publisher = Publisher(out)

    def published() -> Iterator[Grade]:
        for grade in publisher.book.grades():
            publisher.write(grade)
            yield grade

    return _publish_class(publisher.book, published())


def _publish_class(book: Gradebook, grades: Iterable[Grade]) -> Summary:
    class_list = ClassList.load(book.out / layout.CLASS_LIST)
    summary = Summary(book, class_list)
    table = io.StringIO()
    writer = csv.writer(table, lineterminator="\n")
    writer.writerow(sheet.header(book.manifest))
    for grade in grades:
        writer.writerow(sheet.row(grade))
        summary.add(grade)
    write_atomically(book.out / layout.GRADES, table.getvalue())
    write_atomically(book.out / layout.REPORT, staff_report(book, summary))
    _remove_departed(book.out, set(class_list.students))
    return summary


def _remove_departed(out: Path, students: set[str]) -> None:
    for path in layout.published_files(out):
        if path.stem not in students:
            path.unlink(missing_ok=True)
