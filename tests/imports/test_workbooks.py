"""Each kind of workbook, and what only a workbook can hide."""

import io
import subprocess
import sys
import zipfile
from datetime import date

import pytest
from openpyxl import Workbook

from tests.imports.reading import brief, read
from tests.imports.sheets import workbook
from tests.support.needs import ROOT

HEADER = ["Round", "Date", "Home", "Score", "Away"]
SPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text")
)


def xlsx():
    book, out = Workbook(), io.BytesIO()
    book.active.append(HEADER)
    book.active.append(["Semi-finals", date(2027, 3, 23), "Ada", "2-1", "Bram"])
    book.active.append([None, date(2027, 3, 23), "Zoë", "0-3", "Dov"])
    book.active.merge_cells("A2:A3")
    book.active.row_dimensions[3].hidden = True
    book.save(out)
    return out.getvalue()


def rewritten(book, *changes):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(book)) as old, zipfile.ZipFile(out, "w", 8) as new:
        for name in old.namelist():
            part = old.read(name)
            for before, after in changes:
                part = part.replace(before, after)
            new.writestr(name, part)
    return out.getvalue()


def strict():
    usual, own = b"http://schemas.openxmlformats.org/%b/2006/", b"http://purl.oclc.org/ooxml/%b/"
    return rewritten(xlsx(), *((usual % n, own % n) for n in (b"spreadsheetml", b"officeDocument")))


def texts(*cells):
    return "".join(
        f"<table:table-cell><text:p>{cell}</text:p></table:table-cell>" for cell in cells
    )


def ods_of(rows):
    out = io.BytesIO()
    table = f'<table:table table:name="Results">{rows}</table:table>'
    with zipfile.ZipFile(out, "w", 8) as archive:
        archive.writestr("content.xml", f"<office:document {SPACES}>{table}</office:document>")
    return out.getvalue()


def ods():
    day = '<table:table-cell office:value-type="date" office:date-value="2027-03-23"/>'
    merged = texts("Semi-finals").replace("cell>", 'cell table:number-rows-spanned="2">', 1)
    return ods_of(
        f"<table:table-row>{texts(*HEADER)}</table:table-row>"
        f"<table:table-row>{merged}{day}{texts('Ada', '2-1', 'Bram')}</table:table-row>"
        '<table:table-row table:visibility="collapse"><table:covered-table-cell/>'
        f"{day}{texts('Zoë', '0-3', 'Dov')}</table:table-row>"
        '<table:table-row table:number-rows-repeated="1048573">'
        '<table:table-cell table:number-columns-repeated="16384"/></table:table-row>'
    )


@pytest.mark.parametrize(
    "make", [xlsx, strict, ods, (ROOT / "tests" / "data" / "merged-and-hidden.xls").read_bytes]
)
def test_every_kind_gives_merged_cells_and_names_hidden_rows(make):
    reading = read(make())
    assert brief(reading) == "Ada 2-1 Bram semi_final 03-23 | Zoë 0-3 Dov semi_final 03-23"
    assert reading.notes == ["Hidden, and read like the rest: row 3."]


def test_a_formula_with_no_value_is_named_even_where_it_changes_nothing():
    reading = read(workbook([["Home", "Score", "Away", "Mood"], ["Ada", "2-1", "Bram", "=1+1"]]))
    assert (brief(reading), reading.notes) == (
        "Ada 2-1 Bram",
        ["Formulas with no saved value: D2."],
    )


def test_a_cell_is_mended_on_one_of_several_sheets():
    rounds = {"Runde 1": [["Ada", "2-1", "Bram"]], "Finale": [HEADER[2:], ["Ada", "1-x", "Cleo"]]}
    book = workbook([], **rounds)
    assert [problem.cell for problem in read(book).problems] == ["Finale!B2"]
    mended = read(book, answers={"Finale!B2": "1-0"})
    assert brief(mended) == "Ada 2-1 Bram R1 | Ada 1-0 Cleo final"


CAPPED = """
import resource, sys
from basics.refusal import Refusal
from imports.files.workbook import read_workbook
resource.setrlimit(resource.RLIMIT_DATA, (300 * 2**20,) * 2)
for name in sys.argv[1:]:
    try:
        print(len(read_workbook(open(name, "rb").read())[0].lines))
    except Refusal as refusal:
        print(refusal.code)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap.")
def test_a_small_workbook_of_millions_of_cells_takes_little_memory(tmp_path):
    one = workbook([["Ada"]])
    far = b'<row r="1000000"><c r="CA1000000"><v>1</v></c></row></sheetData>'
    repeated = texts("x").replace("cell>", 'cell table:number-columns-repeated="16384">', 1)
    books = [
        rewritten(one, (b"</row>", b"<c/>" * 3_900_000 + b"</row>")),
        rewritten(one, (b"</row>", b"<c/>" * 299_000 + b"</row>")),
        rewritten(one, (b"</sheetData>", far)),
        ods_of(
            f'<table:table-row table:number-rows-repeated="1000000">{repeated}</table:table-row>'
        ),
    ]
    for number, book in enumerate(books):
        (tmp_path / str(number)).write_bytes(book)
    command = [sys.executable, "-c", CAPPED, *sorted(tmp_path.iterdir())]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    assert ran.stdout.split() == ["too_large", "1", "2", "too_large"]


def test_a_comment_in_an_open_document_is_read():
    comment = "<office:annotation><text:p>should be 1-2</text:p></office:annotation>"
    cells = texts("Ada", "2-1", "Bram").replace("cell>", f"cell>{comment}", 1)
    rows = (texts("Home", "Score", "Away"), cells)
    book = ods_of("".join(f"<table:table-row>{row}</table:table-row>" for row in rows))
    assert "“should be 1-2” is a second score" in brief(read(book))
