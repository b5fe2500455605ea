"""Blackboard's tab-separated upload format."""

import pytest

from tests.formats.samples import extract_cards, extract_keys, import_sample

VALID_ROWS = "FIB\tThe middle value is the\tmedian\nESS\tWhy randomise?\tBalance.\n"


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("MC\tBest?\tmean\tincorrect\t<b>median</b>\tCorrect\t\t", ["median"]),
        ("MA\tWhich?\ta\tcorrect\tb\tincorrect\tc\tcorrect", ["a|c"]),
        ("TF\tSD can be negative.\tfalse", ["False"]),
        ("NUM\tMean of 1 and 4?\t2.5\t0.1", [2.5]),
        ("FIB\tCritical value?\tz*", ["z*"]),
        ("SR\tDefine bias.\tSystematic error.", ["Systematic error."]),
        ("MAT\tMatch.\tSD\tspread\tMean\tcentre", ["spread", "centre"]),
        ("FIB_PLUS\tThe [y] by [x].\tx\tn\tsize\t\ty\tsum", ["sum", "n"]),
        ("JUMBLED_SENTENCE\t[a] over [b].\tn\tb\t\tsum\ta\t\tSD", ["sum", "n"]),
    ],
)
def test_each_type_has_its_key(row, expected):
    assert extract_keys(import_sample("a.txt", f"{row}\n{VALID_ROWS}").variant_dicts[0]) == expected


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("ORD\tSort.\t1\t2", "in order"),
        ("MC\tBest?\tmean\tmedian\tmode\t2", "must be `correct` or `incorrect`"),
        ("MAT\tMatch.\tSD", "must pair up"),
        ("FIB_PLUS\tThe [x].\ty\tsum", "no blank `[y]`"),
        ("XYZ\tWhat?\t1", "not a Blackboard question type"),
    ],
)
def test_a_row_that_cannot_be_read_is_left_out(row, reason):
    bank = import_sample("a.txt", f"{VALID_ROWS}{row}\n")
    assert extract_cards(bank) == [
        ("The middle value is the", "median"),
        ("Why randomise?", "Balance."),
    ]
    assert bank.notes[0].startswith("line 3: left out")
    assert reason in bank.notes[0]


def test_a_deck_of_abbreviations_is_still_a_deck():
    expected = [("MA", "moving average"), ("MC", "Monte Carlo")]
    assert (
        extract_cards(import_sample("a.txt", "MA\tmoving average\nMC\tMonte Carlo\n")) == expected
    )
