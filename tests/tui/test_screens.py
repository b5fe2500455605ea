"""A snapshot of every screen. After a deliberate change, run pytest with --snapshot-update."""

from datetime import timedelta

import pytest
from rich.color import ANSI_COLOR_NAMES

from drill.authoring.preview import BankWatcher
from drill.planning.preferences import choose_goal
from drill.study.quiz import Quiz
from drill.tui.app import DrillApp
from drill.tui.preview import PreviewApp
from tests.snapshots import render_snapshot
from tests.support import FIXED, open_workspace, review_question, write_bank
from tests.tui.driver import run_app, run_study_app

pytestmark = pytest.mark.slow

COLOUR_NAMES = ("red", "green", "yellow", "blue", "magenta", "cyan")


@pytest.fixture
def workspace(home, calendar):
    workspace = open_workspace(home, calendar, FIXED)
    yield workspace
    workspace.close()


@pytest.fixture
def studied_workspace(workspace, calendar):
    """Return a workspace with three days of answers, the last of them yesterday."""
    for grades in (
        {"choice": "pass", "numeric": "miss"},
        {"choice": "pass", "numeric": "shaky", "many": "pass"},
        {"numeric": "pass", "many": "miss"},
    ):
        for question, grade in grades.items():
            review_question(workspace, f"fixed/{question}", grade)
        calendar.advance(days=1)
    return workspace


async def capture_screen(driver, *expected_texts):
    """Wait for `expected_texts`, and return the screen with its colours, emphasis and
    highlights.
    """
    await driver.wait_for_text(*expected_texts)
    await driver.press()
    app = driver.app
    colour_names = {
        app.ansi_theme.ansi_colors[ANSI_COLOR_NAMES[colour]]: colour for colour in COLOUR_NAMES
    }
    # The row under the cursor of a list is shaded. A text cursor is left out, since it blinks.
    highlight_colours = {
        widget.get_component_rich_style(name).bgcolor
        for widget in app.screen.query("*")
        for name in widget.COMPONENT_CLASSES
        if name.endswith("--highlight")
    } - {app.screen.rich_style.bgcolor}

    def describe_style(style):
        attributes = [colour_names.get(style.color.triplet) if style.color else None]
        attributes += [emphasis for emphasis in ("bold", "italic") if getattr(style, emphasis)]
        if style.bgcolor in highlight_colours:
            attributes.append("shaded")
        return " ".join(filter(None, attributes))

    return render_snapshot(
        [[(segment.text, describe_style(segment.style)) for segment in row] for row in driver.rows]
    )


async def test_home_on_the_first_day(workspace, snapshot):
    async with run_app(DrillApp(workspace)) as app:
        assert await capture_screen(app, "Today") == snapshot


async def test_home_with_reviews_due(studied_workspace, snapshot):
    async with run_app(DrillApp(studied_workspace)) as app:
        assert await capture_screen(app, "Today") == snapshot


async def test_home_in_a_wide_window_with_a_goal_and_a_lesson_selected(studied_workspace, snapshot):
    choose_goal(studied_workspace, ["bank:fixed"], studied_workspace.log.today + timedelta(9))
    async with run_app(DrillApp(studied_workspace), (120, 24)) as app:
        await app.press("down", "down")
        assert await capture_screen(app, "Study this") == snapshot


async def test_setting_a_goal(workspace, snapshot):
    async with run_app(DrillApp(workspace)) as app:
        await app.press("d", "enter", *"in 10 days")
        assert await capture_screen(app, "It needs") == snapshot


async def test_setting_a_quiz(workspace, snapshot):
    async with run_app(DrillApp(workspace)) as app:
        await app.press("z", "space", "n", "t")
        assert await capture_screen(app, "15 questions") == snapshot


async def test_the_menu(workspace, snapshot):
    async with run_study_app(workspace, "fixed/numeric") as app:
        await app.press("escape")
        assert await capture_screen(app, "Skip") == snapshot


async def test_the_light_theme_changes_only_the_shades(workspace):
    async with run_app(DrillApp(workspace)) as app:
        dark = await capture_screen(app, "Today")
        background = app.app.screen.rich_style.bgcolor
        await app.press("t")
        assert await capture_screen(app, "Today") == dark
        assert sum(app.app.screen.rich_style.bgcolor.triplet) > sum(background.triplet)


@pytest.mark.parametrize(
    ("question", "keys"),
    [
        ("choice", ["b"]),
        ("many", ["a", "c"]),
        ("open", [*"Skew"]),
        ("numeric", [*"33/6"]),
        ("interval", [*"10 +- 2.5"]),
        ("parts", []),
    ],
    ids=["choice", "many", "open", "numeric", "interval", "parts"],
)
async def test_a_question_being_answered(workspace, snapshot, question, keys):
    async with run_study_app(workspace, f"fixed/{question}") as app:
        await app.press(*keys)
        assert await capture_screen(app, "I don't know") == snapshot


async def test_a_new_lesson_and_then_its_text_question(workspace, snapshot):
    async with run_study_app(workspace, "fixed/text") as app:
        assert await capture_screen(app, "Two centres") == snapshot(name="lesson")
        await app.press("enter", *"median")
        assert await capture_screen(app, "sorted data") == snapshot(name="question")


async def test_a_later_part(workspace, snapshot):
    async with run_study_app(workspace, "fixed/parts") as app:
        await app.submit_text("19")
        assert await capture_screen(app, "Part 2 of 2") == snapshot


async def test_a_hint_and_an_unreadable_answer(workspace, snapshot):
    async with run_study_app(workspace, "fixed/numeric") as app:
        await app.press("ctrl+t")
        await app.submit_text("1/0")
        assert await capture_screen(app, "Add them up", "undefined") == snapshot


async def test_marking_your_own_answer(workspace, snapshot):
    async with run_study_app(workspace, "fixed/open") as app:
        await app.submit_text("Skew")
        assert await capture_screen(app, "Model answer") == snapshot


FEEDBACK_CASES = {
    "right choice": ("choice", ["b", "enter"]),
    "wrong choice": ("choice", ["a", "enter"]),
    "half of the right choices": ("many", ["a", "b", "enter"]),
    "right number": ("numeric", [*"5.5", "enter"]),
    "right after a hint": ("numeric", ["ctrl+t", *"5.5", "enter"]),
    "known mistake": ("numeric", [*"4.0", "enter"]),
    "not known": ("interval", ["ctrl+n"]),
    "one part of two": ("parts", [*"19", "enter", "a", "enter"]),
}


@pytest.mark.parametrize("case", FEEDBACK_CASES)
async def test_feedback(workspace, snapshot, case):
    question, keys = FEEDBACK_CASES[case]
    async with run_study_app(workspace, f"fixed/{question}") as app:
        await app.press(*keys)
        assert await capture_screen(app, "Next") == snapshot


@pytest.mark.parametrize("size", [(80, 24), (130, 24)], ids=["below", "beside"])
async def test_the_scratchpad(workspace, snapshot, size):
    async with run_study_app(workspace, "fixed/numeric", size=size) as app:
        await app.press("ctrl+r")
        await app.submit_text("sum(wait)")
        assert await capture_screen(app, "33") == snapshot


async def test_the_flag_dialog(workspace, snapshot):
    async with run_study_app(workspace, "fixed/choice") as app:
        await app.press("ctrl+f", *"A typo")
        assert await capture_screen(app, "What is wrong") == snapshot


async def test_the_summary(workspace, snapshot):
    async with run_study_app(workspace, "fixed/choice", "fixed/interval") as app:
        await app.press("b", "enter", "enter", "ctrl+n", "escape", "escape")
        assert await capture_screen(app, "Summary") == snapshot


async def test_a_timed_quiz_and_its_summary(workspace, snapshot):
    quiz = Quiz(workspace, ["centre"], 3, 1, 2)
    answers = {"fixed/choice": "a", "fixed/text": "median", "fixed/numeric": "5.5"}
    async with run_app(DrillApp(workspace, quiz), (80, 30)) as app:
        assert await capture_screen(app, "2:00 left") == snapshot(name="question")
        for variant in quiz.variants:
            await app.submit_text(answers[variant.id])
        assert await capture_screen(app, "2 of 3 right") == snapshot(name="summary")


async def test_a_lesson_and_a_lab(workspace, snapshot):
    async with run_app(DrillApp(workspace)) as app:
        await app.press("l")
        assert await capture_screen(app, "Two centres", "1 of 2") == snapshot(name="lesson")
        await app.press("n")
        await app.wait_for_text("adds 2")
        await app.press("right", "tab")
        assert await capture_screen(app, "adds 3", "2 of 2") == snapshot(name="lab")


@pytest.mark.parametrize("size", [(80, 50), (120, 36)], ids=["narrow", "wide"])
async def test_progress(studied_workspace, snapshot, size):
    async with run_app(DrillApp(studied_workspace), size) as app:
        await app.press("p")
        assert await capture_screen(app, "Mastery") == snapshot


async def test_the_browser(studied_workspace, snapshot):
    async with run_app(DrillApp(studied_workspace), (80, 36)) as app:
        await app.press("b", "down")
        assert await capture_screen(app, "7 questions", "Missed") == snapshot(name="history")
        await app.press(*"incomes")
        assert await capture_screen(app, "1 question", "Not answered") == snapshot(name="search")


async def test_help(workspace, snapshot):
    async with run_study_app(workspace, "fixed/numeric", size=(80, 40)) as app:
        await app.press("f1")
        assert await capture_screen(app, "How it works") == snapshot


def run_preview_app(file, index):
    watched_bank = BankWatcher(file)
    watched_bank.reload()
    return run_app(PreviewApp("dark", watched_bank, index, 0), (80, 30))


@pytest.mark.parametrize("index", [0, 4, 8], ids=["choice", "numeric", "lab"])
async def test_the_preview(snapshot, index):
    async with run_preview_app(FIXED, index) as app:
        assert await capture_screen(app, "Preview") == snapshot


async def test_the_preview_of_a_broken_bank(snapshot):
    async with run_preview_app(
        write_bank("- {id: q, type: open, prompt: Why, anser: So}"), 0
    ) as app:
        assert await capture_screen(app, "error") == snapshot
