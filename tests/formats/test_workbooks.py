import re
from datetime import datetime

import pytest
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from drill.core.errors import DrillError
from tests.formats.samples import (
    build_ods_row,
    extract_cards,
    import_sample,
    read_zip_members,
    write_ods,
    write_xlsx,
    write_zip,
)

ROWS = [["Week 3"], [], ["Question", "A", "B", "Correct"], ['Best, "by far"?', "mean", "median", 2]]
SHEET_PATH = "xl/worksheets/sheet1.xml"


@pytest.mark.parametrize(
    "write", [write_xlsx, lambda rows: write_ods("".join(map(build_ods_row, rows)))]
)
def test_a_sheet_is_read_like_csv(write):
    bank = import_sample(write(ROWS))
    assert extract_cards(bank) == [('Best, "by far"?', "median")]
    assert bank.notes == ["line 1: `Week 3` is taken for a title, and skipped."]


def import_cell(value, number_format="General"):
    workbook = Workbook()
    workbook.active.append(["Well?", value])
    workbook.active["B1"].number_format = number_format
    workbook.save("a.xlsx")
    return import_sample("a.xlsx")


@pytest.mark.parametrize(
    ("value", "number_format", "expected"),
    [
        (4, "General", "4"),
        (0.1 + 0.2, "General", "0.3"),
        (0.05, "0%", "5%"),
        (0.0125, "0.0%", "1.3%"),
        (0.5, "0.00", "0.50"),
        (-1234.5, "#,##0.00", "-1,234.50"),
        (3, '"$"0.00', "$3.00"),
        (True, "General", "TRUE"),
        ("007", "@", "007"),
    ],
)
def test_a_cell_is_read_as_it_is_shown(value, number_format, expected):
    bank = import_cell(value, number_format)
    assert (extract_cards(bank), bank.notes) == ([("Well?", expected)], [])


@pytest.mark.parametrize(
    ("value", "number_format", "note"),
    [
        (datetime(2027, 1, 2), "d-mmm", "A cell holds a date, read as `2027-01-02`"),
        (0.5, "# ?/?", "A cell holds a number in the format `# ?/?`, read as `0.5`"),
        ("#DIV/0!", "General", "left out: A cell holds an error"),
        ("=1+1", "General", "left out: A cell holds a formula with no saved result"),
    ],
)
def test_a_doubtful_cell_is_noted(value, number_format, note):
    assert import_cell(value, number_format).notes[0].startswith(f"line 1: {note}")


def test_superscript_text_is_kept():
    inline_bank = import_cell(
        CellRichText("10", TextBlock(InlineFont(vertAlign="superscript"), "2"))
    )
    assert (extract_cards(inline_bank), inline_bank.notes) == ([("Well?", "10²")], [])
    # Excel itself keeps all text in one shared list.
    members = read_zip_members("a.xlsx")
    cell = re.search(rb'<c r="B1"[^>]*><is>(.*)</is></c>', members[SHEET_PATH])
    members[SHEET_PATH] = members[SHEET_PATH].replace(cell[0], b'<c r="B1" t="s"><v>0</v></c>')
    members["xl/sharedStrings.xml"] = (
        f'<sst xmlns="{SHEET_MAIN_NS}"><si>{cell[1].decode()}</si></sst>'
    )
    override_xml = (
        f'<Override PartName="/xl/sharedStrings.xml" ContentType="{SHARED_STRINGS}"/></Types>'
    )
    members["[Content_Types].xml"] = members["[Content_Types].xml"].replace(
        b"</Types>", override_xml.encode()
    )
    shared_bank = import_sample(write_zip("a.xlsx", members))
    assert (extract_cards(shared_bank), shared_bank.notes) == ([("Well?", "10²")], [])


def test_several_sheets():
    workbook = Workbook()
    workbook.active.title = "Read me"
    workbook.active.append(["Fill in", "each row"])
    for name in ("Centre", "Spread", "Old"):
        sheet = workbook.create_sheet(name)
        for row in (["front", "back"], [f"{name}?", "x"], ["Empty?"]):
            sheet.append(row)
    sheet.sheet_state = "hidden"
    workbook.save("a.xlsx")
    bank = import_sample("a.xlsx")
    assert extract_cards(bank) == [("Centre?", "x"), ("Spread?", "x")]
    assert "tags: [spread]" in bank.text
    locations = [note.partition(": left out")[0] for note in bank.notes]
    assert locations == [
        "sheet Read me",
        "sheet Centre, line 3",
        "sheet Spread, line 3",
        "sheet Old",
    ]


def test_ods_text_is_what_the_cell_shows():
    row = (
        '<t:table-row><t:table-cell><x:p>10<x:span x:style-name="up">2</x:span><x:s/>of it?</x:p>'
        "<o:annotation><x:p>check</x:p></o:annotation></t:table-cell>"
        '<t:table-cell o:value="0.05"><x:p>5%</x:p></t:table-cell>'
        '<t:table-cell t:number-columns-repeated="16000"/></t:table-row>'
        '<t:table-row t:number-rows-repeated="1048000"><t:table-cell/></t:table-row>'
    )
    assert extract_cards(import_sample(write_ods(row))) == [("10² of it?", "5%")]


@pytest.mark.parametrize(("rows", "columns"), [(10**9, 1), (1, 10**9), (10**4, 10**4)])
def test_ods_repeats_are_bounded(rows, columns):
    cell = f'<t:table-cell t:number-columns-repeated="{columns}"><x:p>a</x:p></t:table-cell>'
    with pytest.raises(DrillError, match="2,000,000 cells"):
        import_sample(
            write_ods(f'<t:table-row t:number-rows-repeated="{rows}">{cell}</t:table-row>')
        )


def test_a_workbook_that_unpacks_too_far_is_refused():
    write_zip("a.xlsx", read_zip_members(write_xlsx(ROWS)) | {SHEET_PATH: b" " * (51 * 2**20)})
    with pytest.raises(DrillError, match="50 MB once unpacked"):
        import_sample("a.xlsx")


def test_entities_are_not_expanded():
    entity = b'<!DOCTYPE d [<!ENTITY e "mean">]>'
    members = read_zip_members(write_xlsx(ROWS))
    with pytest.raises(DrillError, match="Entities"):
        import_sample(write_zip("a.xlsx", members | {SHEET_PATH: entity + members[SHEET_PATH]}))
    members = read_zip_members(write_ods(""))
    with pytest.raises(DrillError, match="entities"):
        import_sample(
            write_zip("a.ods", members | {"content.xml": entity + members["content.xml"]})
        )


def test_struck_out_text_is_dropped_with_a_note():
    xlsx_bank = import_cell(
        CellRichText("It is ", TextBlock(InlineFont(strike=True), "not "), "even")
    )
    members = read_zip_members(
        write_ods(build_ods_row(["Well?", 'It is <x:span x:style-name="up">not </x:span>even']))
    )
    members["content.xml"] = members["content.xml"].replace(
        b'text-position="super 58%"', b'text-line-through-style="solid"'
    )
    for bank in (xlsx_bank, import_sample(write_zip("a.ods", members))):
        assert extract_cards(bank) == [("Well?", "It is even")]
        assert bank.notes == ["line 1: Struck-out text is dropped: `not`."]
