"""Encodings, workbooks, limits and the template."""

import io
import zipfile
from datetime import datetime
from pathlib import Path

import pytest
from calendar_files import MONTHS, as_xlsx, read, seasons
from openpyxl import load_workbook
from openpyxl.styles import PatternFill

from seasonkit import ProduceError, load_produce
from seasonkit.core import i18n, resources
from seasonkit.produce.ontario import ontario
from seasonkit.produce.template import as_workbook, template

STRICT = '<Relationship Type="http://purl.oclc.org/ooxml/officeDocument/relationships/x"/>'
ENDLESS = 'table:number-columns-repeated="9999999"'
FRENCH = "nom;mois\nPêches;août\nCéleri-rave;déc.\n"


@pytest.mark.parametrize(
    "encoding",
    [
        "utf-8",
        "utf-8-sig",
        "utf-16",
        "utf-16-le",
        "utf-16-be",
        "cp1252",
        "mac_roman",
        "cp850",
    ],
)
def test_encodings(encoding):
    assert seasons(read(FRENCH.encode(encoding))) == {"Pêches": {8}, "Céleri-rave": {12}}


@pytest.mark.parametrize("name", ["Blåbær", "Jalapeños", "Cœurs d’artichaut", "Maïs"])
def test_one_accented_name_in_a_windows_file_even_far_down(name):
    for above in ("", "Kale,Aug\n" * 25_000):
        assert name in seasons(read(f"name,months\n{above}{name},Jul\n".encode("cp1252")))


def as_ods(rows):
    urn = "urn:oasis:names:tc:opendocument:xmlns"
    spaces = " ".join(f'xmlns:{name}="{urn}:{name}:1.0"' for name in ("office", "table", "text"))
    content = (
        f"<office:document-content {spaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="Ours">{rows}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<m/>", "content.xml": content})


def ods_row(*cells):
    return f"<table:table-row>{''.join(cells)}</table:table-row>"


def ods_cell(text, more=""):
    start = f'<table:table-cell office:value-type="string" {more}>'
    return f"{start}<text:p>{text}</text:p></table:table-cell>"


def test_ods_and_xls_workbooks_read_with_their_merged_bars():
    gap = '<table:table-cell table:number-columns-repeated="7"/>'
    bar = ods_cell("x", 'table:number-columns-spanned="2"') + "<table:covered-table-cell/>"
    rows = ods_row(*map(ods_cell, ["name", *MONTHS])) + ods_row(ods_cell("Pêches"), gap, bar)
    xls = (Path(__file__).parents[1] / "samples" / "calendar.xls").read_bytes()
    assert seasons(read(as_ods(rows))) == seasons(read(xls)) == {"Pêches": {8, 9}}


def test_a_range_that_became_a_date_is_refused():
    with pytest.raises(ProduceError, match=r"Row 2, cell B2 \(Beans\).*date.*Jul-Oct"):
        read(as_xlsx([["name", "months"], ["Beans", datetime(2025, 6, 9)]]))


def test_dates_that_stand_for_months_are_read():
    def month_only(page):
        page["B2"].number_format = "mmmm"

    headed = [["name", *(datetime(2025, m, 1) for m in range(1, 13))], ["Kale", True, False, 1.0]]
    assert seasons(read(as_xlsx(headed))) == {"Kale": {1, 3}}
    shown = as_xlsx([["name", "month"], ["Kale", datetime(2025, 3, 1)]], month_only)
    assert seasons(read(shown)) == {"Kale": {3}}


def test_merged_cells_cover_their_months_and_their_rows():
    def merge(page):
        for cells in ("A1:N1", "A3:A4", "E3:G3", "A9:XFD1048576"):
            page.merged_cells.add(cells)

    rows = [
        ["Title"],
        ["kind", "name", *MONTHS],
        ["fruit", "Oca", "", "", "x"],
        ["", "Ulluco", "x"],
    ]
    calendar = read(as_xlsx(rows, merge))
    assert seasons(calendar) == {"Oca": {3, 4, 5}, "Ulluco": {1}}
    assert [item.kind for item in calendar.items] == ["fruit", "fruit"]


def coloured(rows, **colours):
    def colour(page):
        for cell, rgb in colours.items():
            page[cell].fill = PatternFill("solid", fgColor=rgb)

    return as_xlsx([["name", *MONTHS], *rows], colour)


def test_a_coloured_in_grid_is_read_and_says_so():
    calendar = read(
        coloured([["Oca"], ["Kale"]], B2="00AA00", C2="00AA00", M3="00AA00", D3="FFFFFF")
    )
    assert seasons(calendar) == {"Oca": {1, 2}, "Kale": {12}}
    assert "coloured cells were read as in season" in calendar.notes[0]


def test_colours_of_unknown_meaning_are_refused_but_stripes_are_ignored():
    with pytest.raises(ProduceError, match=r"cell B2 \(Peas\).*colours but no marks"):
        read(coloured([["Peas"], ["Kale"]], B2="00AA00", M3="AA0000"))
    with pytest.raises(ProduceError, match=r"cell M3 \(Kale\)"):
        read(coloured([["Peas", "x"], ["Kale"]], M3="00AA00"))
    stripe = {f"{column}3": "EEEEEE" for column in "ABCDEFGHIJKLM"}
    assert seasons(read(coloured([["Peas", "x"], ["Kale"]], **stripe)))["Kale"] == set()


def test_a_formula_with_no_value_is_not_taken_for_an_empty_cell():
    with pytest.raises(ProduceError, match=r'cell C2 \(Peas\): "=B2"'):
        read(as_xlsx([["name", *MONTHS], ["Peas", "x", "=B2"]]))


def sheets(**pages):
    def add(first):
        for title, name in pages.items():
            page = first.parent.create_sheet(title)
            page.append(["name", "months"])
            page.append([name, "Jun"])

    return as_xlsx([["Read me first"]], add)


def test_sheets_of_fruits_and_vegetables_are_one_calendar_but_two_regions_are_not():
    both = read(sheets(Fruits="Oca", Vegetables="Ulluco"))
    assert [(i.name, i.kind) for i in both.items] == [("Oca", "fruit"), ("Ulluco", "vegetable")]
    first = read(sheets(Coast="Figs", Interior="Kale"))
    assert list(seasons(first)) == ["Figs"]
    assert "Interior" in first.notes[0]


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return file.getvalue()


def many(count):
    return "name,months\n" + "".join(f"Kale {n},Jun\n" for n in range(count))


def endless_rows():
    with zipfile.ZipFile(io.BytesIO(as_xlsx([["name", "months"], ["Kale", "Jun"]]))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    return zipped(
        {n: data.replace(b'<row r="2"', b'<row r="2000000000"') for n, data in parts.items()}
    )


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"x" * (5 * 2**20 + 1), "limit of 5 MB"),
        (lambda: zipped({"xl/workbook.xml": b" " * (21 * 2**20)}), "Unpacked.*limit of 20 MB"),
        (lambda: many(5001), "limit of 5,000 items"),
        (lambda: "name,month\n" + "Kale,1\n" * 100_000, "100,000 rows"),
        (lambda: "".join(f"Kale {n}: June\n" for n in range(10_001)), "limit of 10,000 lines"),
        (endless_rows, "too big"),
        (lambda: "name,months\nKale," + "x" * 200_000, "Row 2.*too long"),
        (lambda: "name,months\n" + "K" * 201 + ",Jun", "too long for a name"),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(600), "damaged"),
        (lambda: zipped({"content.xml": "<ods/>"}), "damaged"),
        (lambda: zipped({"mimetype": "application/vnd.oasis.opendocument.text"}), "text document"),
        (
            lambda: as_ods(ods_row(ods_cell("x", ENDLESS))),
            "too big",
        ),
        (lambda: '[{"name": "Kale", "months": "June"}]', "JSON, which is not read"),
        (lambda: '{\n  "Kale": ["June", "July"]\n}', "JSON, which is not read"),
        (lambda: zipped({"Index/Document.iwa": "", "preview.jpg": ""}), "Numbers file.*Export"),
        (lambda: zipped({"_rels/.rels": STRICT}), "Strict Open XML.*Save As"),
        (lambda: zipped({"xl/workbook.bin": ""}), r"\.xlsb"),
        (lambda: zipped({"word/document.xml": ""}), "Word file"),
        (lambda: zipped({"holiday.txt": ""}), "damaged, or is not"),
        (lambda: "name,months".encode("utf-16")[:-1], "damaged"),
        (lambda: b"%PDF-1.7 ...", r"PDF.*save it as \.xlsx"),
    ],
)
def test_limits_and_other_kinds_of_file(make, message):
    with pytest.raises(ProduceError, match=message):
        read(make())


def test_the_largest_calendar_loads():
    assert len(read(many(5000)).items) == 5000


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(ProduceError, match=r"no file .*nowhere\.csv"):
        load_produce(tmp_path / "nowhere.csv")
    with pytest.raises(ProduceError, match="cannot be opened"):
        load_produce(tmp_path)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_template_and_the_downloaded_calendar_read_back(language):
    with i18n.speaking(language):
        blank = read(template(), "template.xlsx")
        assert read(as_workbook(ontario())) == ontario()
    assert [(item.kind, len(item.months)) for item in blank.items] == [
        ("fruit", 2),
        ("vegetable", 5),
    ]
    assert (blank.region, blank.hemisphere, blank.notes) == ("template", "north", ())


def test_names_stay_text_in_a_downloaded_calendar():
    calendar = read("Region: =A1\nname,kind,months\n=1+1,fruit,Jun\n007,fruit,Jul\n")
    data = as_workbook(calendar)
    cells = [cell for row in load_workbook(io.BytesIO(data)).active for cell in row if cell.value]
    assert {cell.data_type for cell in cells} == {"s"}
    assert (seasons(read(data)), read(data).region) == ({"=1+1": {6}, "007": {7}}, "=A1")


def test_ontarios_file_survives_a_save_in_french_excel_but_is_no_longer_called_ontario():
    text = (resources.folder("data") / "ontario_produce.csv").read_text("utf-8-sig")
    saved = text.replace(",", ";").replace("\n", "\r\n")
    assert read(saved.encode("cp1252"), "ontario_produce.csv") == ontario()
    edited = read(
        (saved + "Figs;Figues;fruit;;;;;;;;x\r\n").encode("cp1252"), "ontario_produce.csv"
    )
    assert edited.items[:-1] == ontario().items
    assert seasons(edited)["Figs"] == {8}
    assert "ontario" not in f"{edited.region} {edited.source}".lower()
