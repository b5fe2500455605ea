import pytest

from drill.core.numbers import DECIMAL_COMMA, DECIMAL_POINT, NUMBER_IN_TEXT, remove_digit_spacing


def read(notation, text):
    return notation.as_python(text) if notation.matches(text) else None


@pytest.mark.parametrize(
    ("text", "with_point", "with_comma"),
    [
        ("12", "12", "12"),
        ("0.50", "0.50", None),
        (",5", None, ".5"),
        ("0,123", None, "0.123"),
        ("1,234", "1234", "1.234"),
        ("1.234", "1.234", "1234"),
        ("1,234,567.5", "1234567.5", None),
        ("1.234,5", None, "1234.5"),
        ("12 208", "12208", "12208"),
        ("12'208.5", "12208.5", None),
        ("−1,5E−3", None, "-1.5E-3"),
        ("1,23,456", None, None),
        ("1,234 567", None, None),
        ("1234 567", None, None),
        (".", None, None),
        ("", None, None),
        ("nan", None, None),
    ],
)
def test_a_number_in_each_notation(text, with_point, with_comma):
    assert (read(DECIMAL_POINT, text), read(DECIMAL_COMMA, text)) == (with_point, with_comma)


def test_numbers_are_found_in_a_formula_but_not_in_its_names():
    assert NUMBER_IN_TEXT.findall("x1 + 1 200,5 / max(2, .5)") == ["1 200,5", "2", ".5"]


def test_digit_spacing_is_removed_on_both_sides_of_the_point():
    assert remove_digit_spacing("1\u202f234.567 891") == "1234.567891"
