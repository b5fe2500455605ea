"""Decks of Obsidian's Spaced Repetition plug-in."""

import pytest

from drill.core.errors import DrillError
from tests.formats.samples import extract_cards, import_sample


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("SD squared?::Variance\n- n? :: Size", [("SD squared?", "Variance"), ("n?", "Size")]),
        ("SD:::spread", [("SD", "spread"), ("spread", "SD")]),
        ("Centre?\n?\nMean\n<!--SR:!2027-01-01,3,250-->", [("Centre?", "Mean")]),
        ("Centre?\n?\nMean\nMedian", [("Centre?", "Mean\nMedian")]),
        ("### Centre?\n?\nMean", [("Centre?", "Mean")]),
        ("SD\n??\nspread", [("SD", "spread"), ("spread", "SD")]),
        ("What is `stats::sd`?::The [[spread|SD]] ^a1b2", [("What is stats::sd?", "The SD")]),
        (
            "==Mean== and ==SD;;spread==",
            [("[…] and SD", "Mean and SD"), ("Mean and [spread]", "Mean and SD")],
        ),
        ("==1;;Mean== and ==1;;SD==", [("[…] and […]", "Mean and SD")]),
        ("Best?\n- [ ] mean\n- [x] median\n?\nIt resists.", [("Best?", "median")]),
    ],
)
def test_each_kind_of_card(source, expected):
    bank = import_sample("a.md", f"#flashcards/stats\n\n{source}\n")
    assert (extract_cards(bank), bank.notes) == (expected, [])
    assert "tags: [stats]" in bank.text


def test_a_blank_line_in_code_does_not_end_the_card():
    bank = import_sample("a.md", "Code?\n?\n```r\na::b\n\nc\n```\n")
    [(prompt, answer)] = extract_cards(bank)
    assert (prompt, answer.split(), bank.notes) == ("Code?", ["a::b", "c"], [])


def test_prose_and_faulty_cards_are_reported():
    bank = import_sample("a.md", "---\ntags: [flashcards]\n---\nSome prose.\nn?::Size\n\nSD?::\n")
    assert extract_cards(bank) == [("n?", "Size")]
    assert bank.notes == [
        "line 4: `Some prose.` is on no card, and is skipped.",
        "line 7: left out: `SD?::` has an empty side.",
    ]


def test_notes_that_mention_an_r_package_are_not_a_deck():
    with pytest.raises(DrillError, match="Markdown with no"):
        import_sample("a.md", "Use dplyr::filter here.\n\nThen ==plot== it.\n\nThat is all.\n")
