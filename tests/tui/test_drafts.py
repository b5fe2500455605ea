import pytest

from drill.study.session import MAX_OPEN_RESPONSE_LENGTH
from tests.support import CHOICE
from tests.tui.driver import run_study_app

pytestmark = pytest.mark.slow

OPEN_QUESTION_ID = "example/why-pair"


@pytest.mark.parametrize(
    "exit_keys", ["escape escape", "escape s", "ctrl+o", "ctrl+n", "ctrl+c", "enter"]
)
async def test_a_draft_is_shown_when_its_question_returns(workspace, exit_keys):
    async with run_study_app(workspace, OPEN_QUESTION_ID, CHOICE) as app:
        await app.press(*"my words", *exit_keys.split())
    async with run_study_app(workspace, OPEN_QUESTION_ID) as app:
        await app.wait_for_text("Your draft", "my words")
        await app.submit_text(" too")
        await app.press("0", "enter")
    assert (
        workspace.log.list_answers(OPEN_QUESTION_ID)[-1].event.body["parts"][0]["typed"]
        == "my words too"
    )
    async with run_study_app(workspace, OPEN_QUESTION_ID) as app:
        await app.wait_for_text("Your answer")
        assert "my words" not in app.text


async def test_one_questions_draft_stays_out_of_the_next(workspace, home):
    async with run_study_app(workspace, OPEN_QUESTION_ID, OPEN_QUESTION_ID) as app:
        await app.submit_text("first")
        await app.press("1", "2", "enter", "enter")
        await app.wait_for_text("Your answer")
    assert list(home.drafts.iterdir()) == []


async def test_long_writing_is_kept_whole_or_rejected_with_an_error(workspace):
    async with run_study_app(workspace, OPEN_QUESTION_ID, OPEN_QUESTION_ID) as app:
        await app.paste("long line\n" * 3000)
        await app.press("enter", "1", "2", "enter", "enter")
        await app.paste("x" * 99 + "\n" + "long line\n" * (MAX_OPEN_RESPONSE_LENGTH // 10))
        await app.press("enter")
        await app.wait_for_text("at most 100,000 characters")
    [answer] = workspace.log.list_answers(OPEN_QUESTION_ID)
    assert len(answer.event.body["parts"][0]["typed"]) == 29_999
    assert len(workspace.drafts.read(OPEN_QUESTION_ID, "answer")) == MAX_OPEN_RESPONSE_LENGTH + 100
