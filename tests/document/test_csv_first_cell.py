"""Tests that no CSV line starts with a sign, since a semicolon delimiter makes it one cell."""

import io

import pytest

from drill.document.safe_csv import write_csv


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        (["-5", "-5"], "'-5,-5"),
        (["+1", "=A1"], "'+1,'=A1"),
        (["-", 1], "'-,1"),
        (["-1,5", 1], '"\'-1,5",1'),
        ([" -5", 1], "' -5,1"),
        (["-5"], "-5"),
        ([-5.5, 1], "-5.5,1"),
    ],
)
def test_signed_text_in_the_first_cell_gets_an_apostrophe(row, expected):
    stream = io.StringIO()
    write_csv(stream, [row])
    assert stream.getvalue() == f"{expected}\n"
