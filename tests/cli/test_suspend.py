from tests.support import FIXED

BANK_ARGUMENTS = ("--bank", FIXED)


def list_suspended_ids(drill):
    return [row["id"] for row in drill("list", "--json", *BANK_ARGUMENTS).rows if row["suspended"]]


def test_a_suspended_question_stays_away_until_it_is_brought_back(drill, monkeypatch):
    drill("grade", "choice", "--seed", 1, "--record", *BANK_ARGUMENTS, "--", "b")
    monkeypatch.setenv("DRILL_NOW", "2027-03-02T09:00")
    assert drill("suspend", "choice", *BANK_ARGUMENTS).err == "fixed/choice is suspended.\n"
    assert list_suspended_ids(drill) == ["fixed/choice"]
    assert drill("due", "--json", *BANK_ARGUMENTS).rows[0]["due"] == 0

    assert (
        drill("suspend", "choice", "--undo", *BANK_ARGUMENTS).err
        == "fixed/choice is back in study.\n"
    )
    assert list_suspended_ids(drill) == []
    assert drill("due", "--json", *BANK_ARGUMENTS).rows[0]["due"] == 1


def test_a_misspelt_id_suspends_nothing(drill):
    result = drill("suspend", "fixed/choise", *BANK_ARGUMENTS)
    assert result.status == 1
    assert "Did you mean `fixed/choice`" in result.err
    assert list_suspended_ids(drill) == []
