"""Import tests on files written by LibreOffice Calc 7.4 and text2qti 0.8 from our own questions."""

import pytest

from tests.formats.samples import extract_cards, extract_keys, import_sample
from tests.support import ROOT, get_verdict

SAVED_FILES_DIRECTORY = ROOT / "tests" / "data" / "saved"
EXPECTED_ANSWERS = {
    "Usual alpha?": "5%",
    "Half, to 2 dp?": "0.50",
    "Root 2?": "1.414",
    "Big?": "1,234,567",
    "Price?": "$3.50",
    "Euro?": "3.50 €",
    "Bool?": "TRUE",
    "Joined?": "ab",
    "Two\nlines?": "one\n\ntwo  spaces",
    "Zip?": "007",
    "Neg?": "-2.5",
    "Link?": "the site",
    "Pct2?": "12.3%",
    "Sum?": "0.3",
    "Shared 1?": "same",
}


@pytest.mark.parametrize("extension", ["xlsx", "ods", "csv"])
def test_cells_are_read_as_calc_shows_them(extension):
    bank = import_sample(SAVED_FILES_DIRECTORY / f"calc.{extension}")
    answers = dict(extract_cards(bank))
    notes = "\n".join(bank.notes)
    assert {prompt: answers[prompt] for prompt in EXPECTED_ANSWERS} == EXPECTED_ANSWERS
    for expected_note in (
        "`Week 3 revision` is taken for a title",
        "`#DIV/0!`",
        "`#N/A`",
        "`Shared 2?`",
    ):
        assert expected_note in notes


@pytest.mark.parametrize("extension", ["xlsx", "ods"])
def test_each_sheet_of_calcs_workbook(extension):
    bank = import_sample(SAVED_FILES_DIRECTORY / f"calc.{extension}")
    assert extract_cards(bank)[-4:] == [
        ("Which is 5%?", "0.05"),
        ("Median of 1,2,9?", "2"),
        ("True?", "TRUE"),
        ("Third?", "3"),
    ]
    assert dict(extract_cards(bank))["Square?"] == "10²"
    assert bank.notes[0].startswith("sheet Cards, line 8: A cell holds a date")
    assert bank.notes[-1] == "sheet Old: left out: It is hidden."


def test_a_package_from_text2qti():
    bank = import_sample(SAVED_FILES_DIRECTORY / "text2qti.zip")
    assert [key for variant_json in bank.variant_dicts for key in extract_keys(variant_json)] == [
        *("median", "IQR|SD", 1.414, 1.25, 5, 20, "mode", "False"),
        *("The chance of data so extreme under the null.", "values under 3", "yes"),
    ]
    bands = [variant_json["parts"][0]["accept"] for variant_json in bank.variant_dicts[2:6]]
    assert bands == [[1.413, 1.415], [1.2, 1.3], [5, 5], [19, 21]]
    assert get_verdict(bank.variants[6], "modal value") == "right"
    assert bank.variant_dicts[-1]["prompt"] == "Is x < y if y − x > 0?"
    assert [note.partition(":")[0] for note in bank.notes if "left out" in note] == [
        "item 10",
        "item 11 (A remark)",
    ]
