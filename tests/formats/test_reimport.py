"""Importing over a bank keeps the ids, and so the history, of questions that were only edited."""

from pathlib import Path

import pytest
import yaml

from tests.support import count_reviews, record_answer

UNCHANGED_ROW = "What is a quartile?,A cut at a quarter\n"


@pytest.fixture
def import_ids(drill):
    def run_import(text, *options):
        Path("a.csv").write_text(text, "utf-8")
        result = drill("import", "a.csv", "-o", "a.yaml", "--force", *options)
        assert result.status == 0, result.err
        run_import.notes = result.err
        return [
            question["id"] for question in yaml.safe_load(Path("a.yaml").read_text())["questions"]
        ]

    return run_import


def test_history_is_kept_after_a_typo_is_corrected(drill, import_ids):
    [name] = import_ids("question,A,B,correct\nWhich is robsut?,mean,median,B\n")
    record_answer(drill, f"a/{name}", "a.yaml")
    for _ in range(2):
        import_ids("question,A,B,correct\nNew?,x,y,A\nWhich is robust?,mean,median,B\n")
        assert count_reviews(drill, "--bank", "a.yaml") == {f"a/{name}": 1}
    assert "Which is robust?" in Path("a.yaml").read_text()


@pytest.mark.parametrize(
    ("old_row", "new_row"),
    [
        ("Meen?,centre", "Mean?,centre"),
        ("Define the range.,Largest less smalest", "Define the range.,Maximum less minimum"),
        ("Define teh range.,Largest less smalest", "Define the range.,Largest less smallest"),
        (
            "What is the range?,Largest less smallest",
            "What is a sample's range?,Largest less smallest",
        ),
    ],
)
def test_an_edit_keeps_the_id(import_ids, old_row, new_row):
    before = import_ids(f"{old_row}\n{UNCHANGED_ROW}")
    assert import_ids(f"{UNCHANGED_ROW}{new_row}\n") == before[::-1]


@pytest.mark.parametrize(
    ("old_row", "new_row"),
    [
        ("What is a Type I error?,A false alarm", "What is a Type II error?,A missed effect"),
        ("Mean of 2 and 4?,3", "Mean of 2 and 6?,4"),
        ("SE if n is 16?,The SD divided by 4", "SE if n is 36?,The SD divided by 6"),
        ("Is the mean robust?,No", "Is the range robust?,No"),
    ],
)
def test_another_question_gets_no_history(import_ids, old_row, new_row):
    before = import_ids(f"{old_row}\n{UNCHANGED_ROW}")
    assert import_ids(f"{new_row}\n{UNCHANGED_ROW}")[0] not in before
    assert f"Nothing matches 1 old question, such as `{before[0]}`" in import_ids.notes


def test_history_follows_content_when_rows_are_renumbered(import_ids):
    assert import_ids("id,front,back\nq1,Mean?,centre\nq2,SD?,spread\n") == ["q1", "q2"]
    after = import_ids("id,front,back\nq1,Mode?,commonest\nq2,Mean?,centre\nq3,SD?,spread\n")
    assert after == ["q1-2", "q1", "q2"]


def test_a_rename_by_hand_is_kept(import_ids):
    [name] = import_ids(UNCHANGED_ROW)
    bank = Path("a.yaml")
    bank.write_text(bank.read_text().replace(f"id: {name}", f"id: mine\n    was: {name}"))
    assert import_ids(UNCHANGED_ROW) == ["mine"]
    assert yaml.safe_load(bank.read_text())["questions"][0]["was"] == [name]


def test_a_bank_that_cannot_be_matched_is_reported(import_ids):
    import_ids(UNCHANGED_ROW, "--id", "first")
    import_ids(UNCHANGED_ROW)
    assert "import again with --id first" in import_ids.notes
    Path("a.yaml").write_text("not: [a bank")
    import_ids(UNCHANGED_ROW)
    assert "not a valid bank" in import_ids.notes
