"""Tests that import limits match their documented values."""

import pytest

from drill.core.errors import DrillError
from drill.formats.importing import drafts
from drill.formats.markup.conversion import MarkupConverter
from tests.formats.samples import (
    build_moodle_question,
    build_moodle_quiz,
    build_ods_row,
    extract_cards,
    import_sample,
    read_zip_members,
    write_ods,
    write_xlsx,
    write_zip,
)

pytestmark = pytest.mark.slow


def test_a_text_may_be_as_long_as_a_bank_allows():
    max_length_text = "word " * 19_999 + "words"
    bank = import_sample(
        "a.csv", f"front,back\nFits?,{max_length_text}\nToo long?,{max_length_text}s\n"
    )
    assert extract_cards(bank) == [("Fits?", max_length_text)]
    assert bank.notes == [
        "line 3: left out: A text in it has 100,001 characters, and a bank allows 100,000."
    ]


def test_html_may_be_ten_times_as_long():
    max_length_text = "<p>word</p>".ljust(1_000_000)[:-1] + "s"
    bank = import_sample(
        "a.txt", f"#html:true\nFits?\t{max_length_text}\nToo long?\t{max_length_text}s\n"
    )
    assert extract_cards(bank) == [("Fits?", "word\n\ns")]
    assert bank.notes == ["line 3: left out: A text in it is over 1,000,000 characters long."]


def test_a_note_with_too_many_deletions_is_left_out():
    deletions = " ".join(f"{{{{c{number}::x}}}}" for number in range(1, 502))
    bank = import_sample("a.txt", f"#separator:tab\n{deletions}\t\nMean?\tCentre\n")
    assert extract_cards(bank) == [("Mean?", "Centre")]
    assert bank.notes == ["line 2: left out: It makes over 500 cloze cards. Split it."]


def test_too_large_a_bank_is_refused_as_it_is_read():
    collector = drafts.DraftCollector()
    card = {"prompt": "x" * 2**20, "parts": [{"prompt": "x" * 2**20}]}
    for _ in range(31):
        collector.add_draft(card)
    with pytest.raises(DrillError, match="limit of 64 MB"):
        collector.add_draft(card)


def test_an_xlsx_sheets_cells_are_counted_before_it_is_parsed():
    members = read_zip_members(write_xlsx([["a"]])) | {
        "xl/worksheets/sheet1.xml": "<c/>" * 2_000_001
    }
    with pytest.raises(DrillError, match="2,000,000 cells"):
        import_sample(write_zip("a.xlsx", members))


@pytest.fixture
def forbid_conversion(monkeypatch):
    """Fail the test if any text is converted, which is the slow step of reading."""
    monkeypatch.setattr(
        MarkupConverter, "convert_text", lambda *_: pytest.fail("Text was converted.")
    )


@pytest.mark.parametrize(
    ("name", "build_source"),
    [
        ("a.csv", lambda count: "Why?,Because\n" * count),
        ("a.txt", lambda count: "FIB\tWhy?\tBecause\n" * count),
        ("a.gift", lambda count: "Why? {=Because}\n\n" * count),
        ("a.aiken", lambda count: "Why?\nA) a\nB) b\nANSWER: A\n" * count),
        ("a.md", lambda count: "Q: Why?\nA: Because\n" * count),
        ("a.md", lambda count: "Why?::Because\n" * count),
        ("a.md", lambda count: "C: [a] [b] [c]\n" * (count // 3 + 1)),
        ("a.xml", lambda count: build_moodle_quiz(build_moodle_question("essay", "Why?") * count)),
        ("a.xml", lambda count: f"<questestinterop>{'<item/>' * count}</questestinterop>"),
    ],
)
@pytest.mark.usefixtures("forbid_conversion")
def test_too_many_questions_are_refused_before_conversion(name, build_source, monkeypatch):
    monkeypatch.setattr(drafts, "MAX_QUESTIONS", 30)
    with pytest.raises(DrillError, match="over 30 questions"):
        import_sample(name, build_source(31))


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.xml", build_moodle_quiz(build_moodle_question("essay", "word " * 1000) * 250)),
        ("a.md", f"C: {'[a] ' * 100}{'word ' * 1100}"),
        ("a.txt", "".join(f"{{{{c{number}::a}}}}" for number in range(1, 101)) + "word " * 1100),
    ],
    ids=["moodle", "markdown", "anki"],
)
@pytest.mark.usefixtures("forbid_conversion")
def test_too_much_text_is_refused_before_conversion(name, source, monkeypatch):
    monkeypatch.setattr(drafts, "MAX_BANK_BYTES", 2**20)
    with pytest.raises(DrillError, match="text is over the limit of 1 MB"):
        import_sample(name, source)


def test_a_workbook_with_too_many_rows_is_refused():
    row = build_ods_row(["a", "b"])
    repeated_row = row.replace("<t:table-row>", '<t:table-row t:number-rows-repeated="900000">')
    for rows in (repeated_row, row * 100_002):
        with pytest.raises(DrillError, match="100,001 rows with content"):
            import_sample(write_ods(rows))
