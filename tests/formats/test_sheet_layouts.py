"""Tests that other quiz tools' spreadsheet templates are imported correctly, or refused."""

import pytest

from drill.core.errors import DrillError
from tests.formats.samples import extract_cards, import_sample

KAHOOT = (
    ",Week 3 quiz,,,,,\n,,,,,,\n"
    ",Question - max 120 characters,Answer 1 - max 75 characters,Answer 2 - max 75 characters,"
    "Answer 3 - max 75 characters,Time limit (sec),Correct answer(s) - choose at least one\n"
    "1,Best?,mean,median,mode,20,2\n2,,,,,,\n3,,,,,,\n"
)
BLOOKET = (
    'Week 4,,,,,,\nQuestion #,Question Text,Answer 1,Answer 2,"Answer 3\n(Optional)",'
    'Time Limit (sec),"Correct Answer(s)\n(Only include Answer #)"\n1,Best?,mean,mode,median,20,3\n'
)


@pytest.mark.parametrize("right", [None, "first"])
@pytest.mark.parametrize(
    "text",
    [
        KAHOOT,
        BLOOKET,
        KAHOOT.replace(",20,2", ",20.0,2.0").replace("(s)", "（s）"),
        "Question,Correct Answer,Incorrect Answer 1,Incorrect Answer 2 (Optional)\nBest?,median,mean,mode\n",
        "Frage,Antwort 1,Antwort 2,Antwort 3,Richtige Antwort\nBest?,mean,median,mode,2\n",
        "Question (type),Question,A,B,C,Correct (points),Correct\nMC,Best?,mean,median,mode,1,B\n",
    ],
)
def test_templates(text, right):
    bank = import_sample("a.csv", text, correct_choice=right)
    assert extract_cards(bank) == [("Best?", "median")]
    assert len(bank.variant_dicts[0]["parts"][0]["choices"]) == 3
    assert not any("left out" in note or "\n" in note for note in bank.notes)


def test_a_likely_key_column_is_named_in_place_of_general_advice():
    with pytest.raises(
        DrillError, match="If it is in `Oikea`, give --right with that column's name"
    ):
        import_sample("a.csv", "question,A,B,C,Oikea\nBest?,mean,median,mode,2\n")


@pytest.mark.parametrize("right", [None, "first"])
@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (
            ",Kysymys,V1,V2,Oikea\n1,Best?,mean,mode,2\n2,Worst?,sd,iqr,1\n3,,,,\n4,,,,\n5,,,,\n",
            "numbers the rows",
        ),
        ("1,The best?,median\n2,The worst?,range\n", "numbers the rows"),
        ("Best?,mean,median,B\nWorst?,range,mode,A\n", "looks like the key"),
    ],
)
def test_an_unknown_layout_is_refused(text, reason, right):
    with pytest.raises(DrillError, match=reason):
        import_sample("a.csv", text, correct_choice=right)


def test_cards_may_have_numbers_for_fronts():
    assert extract_cards(import_sample("a.csv", "1,eins\n2,zwei\n")) == [
        ("1", "eins"),
        ("2", "zwei"),
    ]


@pytest.mark.parametrize("text", ["answer,tags\n2.5,a\n", "A,B,correct\nmean,median,B\n"])
def test_a_header_with_no_question_column_is_refused(text):
    with pytest.raises(DrillError, match="Line 1 looks like a header, but names no `question`"):
        import_sample("a.csv", text)


def test_a_first_card_may_be_a_word_that_heads_columns():
    assert extract_cards(import_sample("a.csv", "answer,Antwort\nmean,Mittel\n"))[0] == (
        "answer",
        "Antwort",
    )


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("inner_separator", ",;|")
@pytest.mark.parametrize("row", ['"{0}"{1}{2}', '{2}{1}"{0}"'])
def test_a_separator_inside_quotes_does_not_split_the_row(separator, inner_separator, row):
    pairs = [
        (f"Mean{inner_separator} median or mode?", "centre"),
        (f"SD{inner_separator} IQR or range?", "spread"),
    ]
    text = "\n".join(row.format(quoted, separator, bare) for quoted, bare in pairs)
    actual = [set(card) for card in extract_cards(import_sample("a.csv", text))]
    assert actual == [set(pair) for pair in pairs]


@pytest.mark.parametrize(
    "header", ["Questions,A,B,Correct Answer Key", "question,opt1,opt2,answer"]
)
def test_common_spellings_of_headers(header):
    assert extract_cards(import_sample("a.csv", f"{header}\nBest?,mean,median,2\n")) == [
        ("Best?", "median")
    ]


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("Mean; median or mode?,centre", ("Mean; median or mode?", "centre")),
        ("Mean, median or mode?;centre", ("Mean, median or mode?", "centre")),
        ("Mean of 2 and 3?; 2,5", ("Mean of 2 and 3?", "2,5")),
    ],
)
def test_punctuation_loses_a_tie_with_the_separator(row, expected):
    assert extract_cards(import_sample("a.csv", f"{row}\n")) == [expected]
