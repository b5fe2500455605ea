import pytest

from drill.authoring.preview import BankWatcher
from drill.core.settings import read_settings
from drill.progress import history
from drill.study.quiz import Quiz
from drill.study.session import Session
from drill.study.session_queue import QueueEntry
from drill.tui.app import DrillApp
from drill.tui.preview import PreviewApp
from drill.tui.widgets.answer import AnswerArea
from tests.support import (
    CHOICE,
    NUMERIC,
    PARTS,
    count_days_until_due,
    open_workspace,
    review_question,
    write_bank,
)
from tests.tui.driver import run_app, run_study_app

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
async def test_a_day_by_keyboard_alone(workspace, size):
    async with run_app(DrillApp(workspace), size) as app:
        await app.wait_for_text("7 new questions")
        await app.press("enter")
        await app.wait_for_text("four times as much", "I don't know")
        await app.submit_text(app.app.screen.session.presentation.part.correct_letters)
        await app.wait_for_text("✓ Right", "1/√n", "Back tomorrow")
        await app.press("enter")
        await app.submit_text("shared noise")
        await app.wait_for_text("You wrote: shared noise", "Model answer")
        await app.press("1", "enter")
        await app.wait_for_text("Shaky")
        await app.press("enter")
        await app.submit_text("fdr")
        await app.press("enter")
        await app.wait_for_text("New lesson")
        await app.press("escape", "ctrl+r")
        await app.submit_text("quantile(median(resample(ms,9999)),[.025,.975])")
        await app.press("ctrl+r")
        await app.submit_text("ans")
        await app.wait_for_text("✓ Right", "The middle 95%")
        await app.press("escape", "escape")
        await app.wait_for_text("4 questions", "Shaky", "Next: 4 reviews")
        await app.press("enter")
        await app.wait_for_text("3 new questions", "Streak: 1 day")
    assert count_days_until_due(workspace, CHOICE) == 1


async def test_an_unreadable_answer_is_asked_again_and_feedback_waits_for_the_last_part(workspace):
    async with run_study_app(workspace, PARTS) as app:
        await app.submit_text("1/0")
        await app.wait_for_text("That is undefined", "Part 1 of 3")
        await app.press("ctrl+u", *"1,200")
        await app.wait_for_text("Reads as 1200 or 1.2")
        await app.press("enter", "enter")
        await app.wait_for_text("Part 2 of 3")
        assert "Key" not in app.text.replace("Keys", "")
        await app.submit_text(".2301")
        await app.submit_text("b")
        await app.wait_for_text("✗ Missed", "✓ carried")


async def test_undo_overrule_flag_skip_and_suspend(workspace):
    async with run_study_app(workspace, NUMERIC, CHOICE, PARTS) as app:
        await app.press("ctrl+n")
        await app.wait_for_text("You did not know")
        await app.press("u")
        assert workspace.log.list_answers(NUMERIC) == []
        await app.submit_text("999")
        await app.press("r")
        await app.wait_for_text("Marked by you")
        await app.press("enter", "ctrl+f")
        await app.submit_text("typo")
        await app.press("escape", "s", "ctrl+s")
        await app.wait_for_text("old checkout", "pandas.read_csv")
        await app.press("ctrl+o")
        await app.wait_for_text("four times as much")
    assert workspace.log.get_schedule_state(PARTS).is_suspended
    assert [
        (event.question, event.body["note"])
        for event in history.list_events_of_kind(workspace.log.db, "flag")
    ] == [(CHOICE, "typo")]


async def test_a_failed_save_keeps_the_answer(workspace):
    async with run_study_app(workspace, NUMERIC) as app:
        workspace.log.db.fetch_value("pragma query_only = on")
        await app.submit_text("2.72")
        await app.wait_for_text("read-only")
        assert "✓ Right" not in app.text
        workspace.log.db.fetch_value("pragma query_only = off")
        await app.press("enter")
    assert [answer.grade for answer in workspace.log.list_answers(NUMERIC)] == ["pass"]


@pytest.mark.parametrize(
    "fields",
    [
        "type: numeric, answer: 1",
        "type: open, answer: A",
        "type: choice, choices: [{text: A, correct: true}, B]",
    ],
)
async def test_a_long_question_or_a_resize_never_hides_the_answer_box(home, calendar, fields):
    workspace = open_workspace(
        home, calendar, write_bank(f"- {{id: q, prompt: '{'[red]word ' * 900}END', {fields}}}")
    )
    async with run_study_app(workspace, "b/q") as app:
        for width, height in [(160, 50), (50, 14), (80, 24)]:
            await app.pilot.resize_terminal(width, height)
            await app.press()
            input_region = app.app.screen.query_one(AnswerArea).active_input.region
            key_bar_region = app.app.screen.key_bar.region
            assert 0 < input_region.y < input_region.bottom <= key_bar_region.y
        await app.wait_for_text("[red]word", "more lines")
        await app.press(*["pagedown"] * 12)
        await app.wait_for_text("END")


async def test_a_lab_follows_its_knob(workspace):
    async with run_app(DrillApp(workspace)) as app:
        await app.press("l", "n")
        await app.wait_for_text("Draw 100 values", "[100]")
        await app.press("right")
        await app.wait_for_text("Draw 400 values")
        previous_text = app.text
        await app.press("r")
        await app.app.workers.wait_for_complete()
        await app.press()
        assert app.text != previous_text


async def test_the_browser_searches_and_shows_history(workspace):
    true_value = review_question(workspace, NUMERIC, "miss").presentation.variant.data["truth"]
    async with run_app(DrillApp(workspace), (120, 50)) as app:
        await app.press("b", *"SQUARED is:weak")
        await app.wait_for_text("1 question", "✗ Missed", f"is {true_value:g},")
        await app.press("ctrl+o")
        await app.wait_for_text("suspended")
        await app.press("enter")
        await app.wait_for_text("practice")


async def test_help_progress_and_the_theme(workspace, home):
    review_question(workspace, CHOICE)
    async with run_app(DrillApp(workspace)) as app:
        await app.press("question_mark")
        await app.wait_for_text("Weak spots", "Light or dark")
        await app.press("escape", "t", "p")
        await app.wait_for_text("Mastery")
        await app.press("end")
        await app.wait_for_text("1 answer on 1 day")
    assert read_settings(home.settings).theme == "light"


async def test_a_timed_quiz_ends_by_itself(workspace, calendar):
    async with run_app(DrillApp(workspace, Quiz(workspace, [], 3, 1, 2))) as app:
        await app.wait_for_text("2:00 left")
        await app.press("ctrl+n")
        await app.wait_for_text("2 of 3")
        calendar.advance(minutes=3)
        await app.wait_for_text("0 of 3 right")


async def test_the_preview_steps_through_seeds_and_reloads():
    question = (
        "- {id: q, type: numeric, let: {n: 'integers(1, 1e6)'}, prompt: 'First {{ n }}', answer: n}"
    )
    watched_bank = BankWatcher(write_bank(question))
    watched_bank.reload()
    async with run_app(PreviewApp("dark", watched_bank, 0, 0)) as app:
        await app.press("right")
        await app.wait_for_text("First", "Key:", "seed 1")
        write_bank(question.replace("answer:", "anser:"))
        await app.wait_for_text("Line 4, error", "First")
        write_bank(question.replace("First", "Second"))
        await app.wait_for_text("Second")
        assert "error" not in app.text


async def test_a_quiz_needs_two_escapes_and_shows_the_keys_left_unanswered(workspace):
    async with run_app(DrillApp(workspace, Quiz(workspace, [CHOICE], 1, 1, None))) as app:
        await app.press("escape")
        await app.wait_for_text("missing the rest")
        await app.press("escape")
        await app.wait_for_text("0 of 1 right", "Not given")
        await app.press("down", "enter")
        await app.wait_for_text("1/√n")


async def test_the_summary_makes_the_backup(workspace, home):
    async with run_study_app(workspace, CHOICE) as app:
        await app.press("ctrl+n", "escape", "escape")
        await app.wait_for_text("Summary")
        assert len(list(home.backups.glob("*daily*"))) == 1


async def test_a_choice_about_a_plot_fits_80_by_24(home, calendar):
    workspace = open_workspace(home, calendar)
    session = Session(workspace, [QueueEntry("estimators/read-the-estimators", 1)])
    workspace.log.record_event(
        "lesson",
        None,
        {
            "lesson": "estimators/"
            + workspace.library.get_question(session.queue[0].question)[0].lesson
        },
    )
    async with run_app(DrillApp(workspace, session)) as app:
        await app.wait_for_text("Two estimators", "estimate →", "d) ")
        assert "more lines" not in app.text
    workspace.close()


async def test_undo_within_a_question_goes_back_one_part(workspace):
    async with run_study_app(workspace, CHOICE, PARTS) as app:
        await app.press("ctrl+n", "enter")
        await app.submit_text("7")
        await app.wait_for_text("Part 2")
        await app.press("ctrl+z")
        assert (
            app.app.screen.session.presentation.variant.id,
            app.app.screen.session.presentation.marks,
        ) == (PARTS, [])
        assert len(workspace.log.list_answers(CHOICE)) == 1
