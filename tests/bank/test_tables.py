from pathlib import Path

import pytest

from drill.bank.origin import Origin
from drill.bank.tables import read_table
from drill.core.errors import DrillError
from drill.formula.display import to_json
from drill.formula.scope import Scope
from drill.questions.sampling import load_tables
from tests.support import write_bank


def read_columns(text):
    Path("t.csv").write_bytes(text.encode())
    return read_table(Path(), "t.csv").columns


def evaluate_with_table(text, formula):
    """Evaluate `formula`, with `t` bound to the table parsed from `text`."""
    Path("t.csv").write_bytes(text.encode())
    tables = load_tables(Origin(Path("b.yaml"), "b", {"t": "t.csv"}, ()), ["t"])
    return to_json(Scope(tables).evaluate(formula))


@pytest.mark.parametrize(
    "text",
    [
        "dose,arm\n1.5,a\n2,b\n",
        "\ufeffdose,arm\r\n1.5,a\r\n2,b\r\n",
        "dose;arm\n1,5;a\n2;b\n",
        'dose,arm\n"1,5",a\n2,b\n',
        "dose\tarm\n1.5\ta\n2\tb",
        "Trial results,\n,\nDose, ARM\n\n1.5, a\n,\n2, b\n,\n",
        "Trial, week 1;\ndose;arm\n1,5;a\n2;b\n",
        "dose,arm\n(mg),\n1.5,a\n2,b\nSource: the clinic\n",
        "```csv\ndose,arm\n1.5,a\n2,b\n```\n",
        "sep=;\ndose;arm;\n1.5;a;\n2;b;\n",
    ],
)
def test_a_table_as_people_save_it(text):
    assert read_columns(text) == {"dose": [1.5, 2], "arm": ["a", "b"]}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x;y\n1,500;2\n2,250;3\n", "decimals or thousands"),
        ("x\n1\n2\n3\n4\nfive\n", "line 6: `five` is not a number"),
        ("x,y\n1,2\n3,4,5\n", "line 3, has more cells"),
        ("x\n1,500\n2,250\n", "line 2: the separator in `1,500`"),
        ("x;y\n1.5;2\n2,5;3\n", "line 3: the separator in `2,5`"),
        ("x;y;z\n1.500;2,5;0.5\n", "line 2: the separator in `1.500`"),
        ("x\n5+\n1\n2\n3\n", "line 2: `5\\+` is not a number"),
        ("x\n#DIV/0!\n1\n2\n3\n", "line 2: `#DIV/0!` is not a number"),
        ("x,X\n1,2\n", "several columns called `x`"),
        ("1,2\n3,4\n", "needs a header"),
    ],
)
def test_an_ambiguous_table_names_the_cause(text, cause):
    with pytest.raises(DrillError, match=cause):
        evaluate_with_table(text, "mean(t.x)")


@pytest.mark.parametrize(
    ("text", "weights"),
    [
        ("weight\n61,5\n70,2\n58,3\n", [61.5, 70.2, 58.3]),
        ("weight\r\n61\r\n70\r\n58,3\r\n", [61, 70, 58.3]),
        ("weight\nNA\n-1,5\n1.234,5\n", [None, -1.5, 1234.5]),
        ("weight\n1,234.5\n1,000,000\n", [1234.5, 1e6]),
        ('weight\n"61,5"\n"70,2"\n', [61.5, 70.2]),
        ("Clinic, week 1\n\nweight\n61,5\n70,2\n", [61.5, 70.2]),
        ("Clinic\nweight\n61.5\n70.2\n", [61.5, 70.2]),
        ("Clinic\nweight,age\n61,5\n70,2\n", [61, 70]),
        ("weight,age\nNA\n61,5\n70,2\n", [None, 61, 70]),
    ],
)
def test_a_comma_splits_a_lone_column_only_if_it_splits_the_header(text, weights):
    assert evaluate_with_table(text, "t.weight") == weights


@pytest.mark.parametrize(
    ("text", "formula", "expected"),
    [
        ("rent,rooms\n700,1\n900,2\n950,2\n1200,3\n2100,5+\n", "mean(t.rent)", 1170),
        ("rent,rooms\n700,1\n900,2\n950,2\n2100,5+\n", 't.rent[t.rooms == "5+"]', [2100]),
        ("fare,ticket\n10,101\n20,102\n30,XY 7\n", "t.ticket", ["101", "102", "XY 7"]),
        ("age,Yes (#),Yes (%)\n20,4,40\n30,6,60\n", "[mean(t.age), t.yes_2[0]]", [25, 40]),
        ("a,a,a_1\n1,2,3\n", "t", {"a_2": [1], "a_3": [2], "a_1": [3]}),
        ("age;pay\n20;1,500\n30;2,250\n", "mean(t.age)", 25),
        ("age;pay\n20.5;1,5\n30;2,25\n", "[t.age, t.pay]", [[20.5, 30], [1.5, 2.25]]),
        ("age;pay\n20,5;1.500\n30;2.250\n", "t.pay", [1500, 2250]),
    ],
)
def test_an_invalid_column_does_not_affect_the_others(text, formula, expected):
    assert evaluate_with_table(text, formula) == expected


CSV_WITH_MISSING_CELLS = "arm,score\ndrug,4\nplacebo,5\nNA,6\ndrug,\n"


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("t.arm", ["drug", "placebo", None, "drug"]),
        ('sum(t.arm != "drug")', None),
        ("mean(t.score > 4)", None),
        ("len(t.arm[not missing(t.arm)])", 3),
        ("[defined(t.arm), defined(t.arm[:2])]", [False, True]),
        ("missing(t)", [False, False, True, True]),
        ("unique(t.arm)", ["drug", "placebo"]),
        ('t.score[t.arm != "drug"]', [5]),
        ('t.score[not t.arm == "drug"]', [5]),
        ("t.arm[t.score < 6]", ["drug", "placebo"]),
        ("t.arm[4 < t.score < 6]", ["placebo"]),
        ('sum(not missing(t.arm) and t.arm == "drug")', 2),
        ('t.arm == "drug" or t.score > 5', [True, False, True, True]),
        ('t.arm == "drug" and t.score > 5', [0, 0, None, None]),
        ('where(t.score > 4, "high", "low")', ["low", "high", "high", None]),
        ("[any(t.score > 5), all(t.score > 5)]", [True, False]),
        ("[any(t.score > 6), all(t.score > 3), argmax(t.score), argmin(t.score)]", [None] * 4),
        ("rank(t.score)", [1, 2, 3, None]),
    ],
)
def test_what_is_computed_from_a_missing_cell_is_undefined(formula, expected):
    assert evaluate_with_table(CSV_WITH_MISSING_CELLS, formula) == expected


def test_words_that_are_also_categories_stay_text():
    text = "x,y\nNone,1\n-,-\nNa,none\n,4\n#N/A,5\nsome,6\n"
    assert evaluate_with_table(text, "t.x") == ["None", "-", "Na", None, None, "some"]
    assert evaluate_with_table(text, "t.y") == [1, None, None, 4, 5, 6]


@pytest.mark.parametrize(
    "text",
    [
        "arm,n\na,10\nb,30\nc,20\nTotal,60\n",
        "arm,n\nTOTAL:,60\na,10\nb,30\nc,20\n",
        "year,n\n2020,10\n2021,30\n2022,20\nGrand Total,60\n",
        "arm,n\na,10\nb,30\nNorth total,40\nc,20\nSubtotal,20\nAll,60\n",
        "arm;n;share\na;10;16,7\nb;30;50\nc;20;33,4\nSumme;;100\n",
        "arm,n\na,10\nb,30\nc,20\nSum,60\nAverage,20\n",
    ],
)
def test_rows_that_sum_up_the_others_are_left_out(text):
    assert evaluate_with_table(text, "t.n") == [10, 30, 20]
    assert "left out" in read_table(Path(), "t.csv").warnings[0]


def test_a_column_is_numeric_once_the_totals_label_has_gone():
    assert evaluate_with_table("year,n\n2020,10\n2021,30\nTotal,40\n", "t.year") == [2020, 2021]


def test_a_total_that_does_not_add_up_is_data():
    assert evaluate_with_table("firm,n\nShell,10\nBP,30\nTotal,25\n", "sum(t.n)") == 65
    assert "does not add up" in read_table(Path(), "t.csv").warnings[0]


def test_check_tells_the_author_of_a_total_row(drill):
    Path("t.csv").write_text("arm,n\na,10\nb,30\nTotal,40\n")
    question = "- {id: q, type: open, prompt: '{{ sum(t.n) }}', answer: A}"
    [diagnostic] = drill(
        "check", write_bank(question, extra_fields="tables: {t: t.csv}"), "--json"
    ).rows
    assert diagnostic["severity"] == "warning"
    assert "t.csv, line 4, is a total or mean of other rows" in diagnostic["message"]


def test_a_symlink_cannot_escape_the_bank_directory(tmp_path):
    (tmp_path / "bank").mkdir()
    (tmp_path / "secret.csv").write_text("x\n1\n")
    (tmp_path / "bank" / "t.csv").symlink_to(tmp_path / "secret.csv")
    with pytest.raises(DrillError, match="outside"):
        read_table(tmp_path / "bank", "t.csv")


@pytest.mark.parametrize(
    ("header", "row", "row_count", "limit"),
    [
        ("a,b", "1.5,2", 3_000_000, "500,000"),
        (",".join("abcdefghij"), ",".join("1" * 10), 100_000, "1,000,000 cells"),
        (",".join(f"c{index}" for index in range(5000)), "1,2", 1000, "1,000,000 cells"),
    ],
    ids=["lines", "cells", "short rows"],
)
def test_a_table_over_a_limit_is_refused(header, row, row_count, limit):
    with pytest.raises(DrillError, match=f"over the limit of {limit}"):
        read_columns(f"{header}\n" + f"{row}\n" * row_count)


def test_empty_rows_under_the_data_do_not_count_towards_a_limit():
    assert read_columns("a,b\n1,2\n" + ",\n" * 1_048_574) == {"a": [1], "b": [2]}


def test_the_end_of_a_long_table_is_read_as_its_start_is():
    rows = "".join(f"a,{index}.5\n" for index in range(20_000))
    assert read_columns(f"g,x\n{rows}Total,200000000\n")["x"][-1] == 19_999.5
    assert read_columns("x\n" + "1.5\n" * 20_000 + "1,234.5\n")["x"][-1] == 1234.5
