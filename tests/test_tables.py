import csv
import io
from datetime import date, datetime, timedelta, timezone

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.common import tables
from autograder.common.tables import parse_dates, parse_numbers, read_table
from autograder.errors import UserError

CLEAN = 'Name,Extra Days\n"Muñoz, José",2\nZoë O’Neil,3\n'
ROWS = [["Muñoz, José", "2"], ["Zoë O’Neil", "3"]]
SEMICOLONS = "Name;Extra Days\nMuñoz, José;2\nZoë O’Neil;3\n"
SAVED = {
    "clean": CLEAN.encode(),
    "semicolons": SEMICOLONS.encode(),
    "tabs": SEMICOLONS.replace(";", "\t").encode(),
    "BOM and CRLF": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "CR, no last line end": CLEAN.strip().replace("\n", "\r").encode(),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16, big-endian": f"\ufeff{CLEAN}".encode("utf-16-be"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "sep line": f"sep=;\n{SEMICOLONS}".encode(),
    "title": f"Lab 1\n\n{CLEAN}".encode(),
    "padded title": f"Lab 1, spring;\n;\n{SEMICOLONS}".encode(),
    "empty rows": CLEAN.replace("\n", "\n,\n\n").encode(),
    "empty columns": CLEAN.replace("\n", ",,\n").encode(),
    "spaces": ' NAME , extra_days \n "Muñoz, José" , 2\nZoë O’Neil , 3 \n'.encode(),
}


@pytest.fixture
def read(tmp_path):
    def table(content, is_header=None):
        path = tmp_path / "table.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, is_header)

    return table


@pytest.mark.parametrize("is_header", [None, lambda cells: "name" in cells])
@pytest.mark.parametrize("form", SAVED)
def test_any_saved_form_reads_the_same_and_is_written_back_as_it_was(read, form, is_header):
    table = read(SAVED[form], is_header)
    assert (table.rows, table.column("Extra days"), table.column("absent")) == (ROWS, 1, None)
    assert table.edited(1, {}) == SAVED[form]
    if form != "spaces":
        assert table.edited(1, {1: "7"}) == SAVED[form].replace(b"3", b"7")


def test_lines_count_titles_and_line_breaks_in_cells(read):
    table = read('Title\n\na,b\n"x\ny",1\n\nz\n', lambda cells: "a" in cells)
    assert (table.header_line, table.lines, table.rows[1]) == (3, [4, 7], ["z", ""])


@pytest.mark.parametrize(
    ("content", "header", "rows"),
    [
        ("a\n1,5\n2,5\n", ["a"], [["1,5"], ["2,5"]]),
        ("a;b\n1,5;2,5\n", ["a", "b"], [["1,5", "2,5"]]),
        (",a\n0,1\n1,2\n", ["", "a"], [["0", "1"], ["1", "2"]]),
        ("a,b\n", ["a", "b"], []),
    ],
)
def test_small_tables(read, content, header, rows):
    table = read(content, lambda cells: "a" in cells)
    assert (table.header, table.rows) == (header, rows)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"PK\x03\x04 workbook", "Save the sheet as CSV"),
        (b"", "is empty"),
        (b"\x89PNG\0\0\0\1\x81", "not text"),
        ("b,c\n1,2\n", "no header row .* starts 'b,c'"),
        ('a,b\n1,"2\n3,4\n', "line 2: a quote"),
        ("a,b\n1,2\nRivera, Ana,3\n", "line 3: there are more cells"),
    ],
)
def test_the_cause_is_named(read, content, cause):
    with pytest.raises(UserError, match=cause):
        read(content, lambda cells: "a" in cells)


def test_limits_and_repeated_columns(read, monkeypatch):
    with pytest.raises(UserError, match="more than one column 'id'"):
        read("id,ID\n1,2\n").column("id")
    monkeypatch.setattr(tables, "MAX_MB", 0)
    with pytest.raises(UserError, match="larger than"):
        read(CLEAN)


CELLS = st.text('ab,;"\n\té', max_size=4).map(lambda text: f"{text}x".strip())


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(
    st.lists(st.lists(CELLS, min_size=3, max_size=3), min_size=1, max_size=4),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
    st.integers(0, 2),
    CELLS,
)
def test_an_edit_agrees_with_the_csv_module(tmp_path_factory, rows, mark, quoting, column, new):
    text = io.StringIO()
    csv.writer(text, delimiter=mark, quoting=quoting).writerows([["p", "q", "r"], *rows])
    path = tmp_path_factory.getbasetemp() / "edited.csv"
    path.write_bytes(text.getvalue().encode())
    table = read_table(path, lambda cells: "q" in cells)
    assert table.rows == rows
    rows[0][column] = new
    written = io.StringIO(table.edited(column, {0: new}).decode(), newline="")
    assert list(csv.reader(written, delimiter=mark))[1:] == rows


@pytest.fixture
def column(read):
    return lambda *values: read("\n".join(["id;value", *(f"a;{value}" for value in values)]))


@pytest.mark.parametrize(
    ("values", "numbers"),
    [
        (["1.5", "", "N/A", "−2", "1e3", ".5"], [1.5, None, None, -2, 1000, 0.5]),
        (["1,5", "1,234", "1.234,5", "1\u00a0234"], [1.5, 1.234, 1234.5, 1234]),
        (["1.5", "1,234", "1.234"], [1.5, 1234, 1.234]),
        (["0,125"], [0.125]),
    ],
)
def test_numbers(column, values, numbers):
    assert parse_numbers(column(*values), 1) == numbers


def test_three_decimals_in_a_comma_separated_file_are_decimals(read):
    assert parse_numbers(read("a,b\nx,1.234\n"), 1) == [1.234]


@pytest.mark.parametrize("value", ["1,234", "1.234", "two", "inf", "1e999", "1,2,3"])
def test_an_unclear_number_is_named(column, value):
    with pytest.raises(UserError, match=f"line 3, column 'value': '{value}'"):
        parse_numbers(column("1", value), 1)


EVENING = datetime(2027, 2, 1, 17, 0)


@pytest.mark.parametrize(
    ("values", "first"),
    [
        (["2027-02-01", "13/01/2027", ""], date(2027, 2, 1)),
        (["2027/2/1 17:00"], EVENING),
        (["Monday, 1 February 2027, 5:00\u202fPM"], EVENING),
        (["Feb 1st, 2027 5pm"], EVENING),
        (["1-Feb-27"], date(2027, 2, 1)),
        (["01.02.2027 17:00"], EVENING),
        (["01/02/2027 17:00", "13/02/2027"], EVENING),
        (["2/1/27 17:00", "2/13/27"], EVENING),
        (["02/02/2027 00:00"], datetime(2027, 2, 2)),
        (["2027-02-01 17:00 UTC+2"], EVENING.replace(tzinfo=timezone(timedelta(hours=2)))),
    ],
)
def test_dates(column, values, first):
    assert parse_dates(column(*values), 1)[0] == first


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        (["01/02/2027"], "could be 2027-01-02 or 2027-02-01"),
        (["01/02/2027", "13/01/2027", "01/13/2027"], "could be"),
        (["Feb 1"], "not a full date"),
        (["46419"], "not a full date"),
        (["31/02/2027"], "not a full date"),
        (["2027-02-01 17:00 IST"], "time zone is unclear"),
    ],
)
def test_an_unclear_date_is_named(column, values, cause):
    with pytest.raises(UserError, match=f"line 2, column 'value': '{values[0]}' .*{cause}"):
        parse_dates(column(*values), 1)
