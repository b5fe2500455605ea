"""Tests of the home screen's actions, by keyboard and by mouse."""

from datetime import timedelta

import pytest

from drill.mastery.known_lessons import load_known_lessons
from drill.planning.goals import create_goal_plan
from drill.planning.messages import format_goal_shortfall
from drill.planning.plan import create_plan
from drill.planning.preferences import choose_goal
from drill.progress.goal import get_current_goal
from drill.tui.app import DrillApp
from drill.workspace import banks
from drill.workspace.cards import load_active_cards
from tests.study.course import write_course
from tests.support import FIXED, create_text_question, open_workspace, review_question, write_bank
from tests.tui.driver import run_app, run_study_app

pytestmark = pytest.mark.slow


@pytest.fixture
def workspace(home, calendar):
    workspace = open_workspace(home, calendar, FIXED)
    yield workspace
    workspace.close()


async def test_the_first_start_offers_three_entry_points_and_later_ones_do_not(workspace):
    async with run_app(DrillApp(workspace)) as app:
        await app.wait_for_text("Start from the beginning", "f Find my level", "I have a date")
        await app.press("enter", "ctrl+n", "escape", "escape", "enter")
        await app.wait_for_text("Today")
        assert "I have a date" not in app.text


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
async def test_the_first_frame_is_the_whole_home_screen(workspace, size):
    frames = []

    class FrameRecordingApp(DrillApp):
        def post_display_hook(self):
            frames.append("\n".join(row.text for row in self.screen._compositor.render_strips()))

    async with run_app(FrameRecordingApp(workspace), size) as app:
        await app.wait_for_text("Start from the beginning", "Up next", "q Quit")
        assert frames[0] == app.text


async def test_a_goal_with_a_date(workspace):
    async with run_app(DrillApp(workspace)) as app:
        await app.click("I have a date")
        await app.press("enter")
        await app.submit_text("soonish")
        await app.wait_for_text("soonish", "2 of 2")
        assert get_current_goal(workspace.log) is None
        await app.press("ctrl+u")
        await app.submit_text("in 10 days")
        await app.wait_for_text("Today", "Ready so far")
    assert get_current_goal(workspace.log).deadline == workspace.log.today + timedelta(10)


async def test_a_goal_that_needs_more_time_asks_for_it(workspace):
    workspace.update_settings(minutes=1)
    async with run_app(DrillApp(workspace)) as app:
        await app.press("g", "enter")
        await app.submit_text("in 3 days")
        await app.wait_for_text("and you have 1")
        await app.press("y")
        await app.wait_for_text("Ready so far")
    assert get_current_goal(workspace.log).minutes > 1


async def test_finding_ones_level(workspace):
    async with run_app(DrillApp(workspace)) as app:
        await app.press("f")
        while "You seem to know" not in app.text:
            await app.wait_for_text("I don't know")
            await app.press("ctrl+n", "enter")
        await app.wait_for_text("know 0 of")


async def test_a_lesson_is_selected_marked_as_known_and_taken_back(workspace):
    async with run_app(DrillApp(workspace)) as app:
        await app.click("Mean and median")
        await app.click("I know this")
        await app.wait_for_text("known", "Study it after all")
        assert len(load_known_lessons(workspace.log, workspace.library)) == 1
        await app.press("k")
        assert not load_known_lessons(workspace.log, workspace.library)


async def test_a_question_is_answered_with_the_mouse_alone(workspace):
    async with run_study_app(workspace, "fixed/choice") as app:
        await app.click("b) ")
        await app.click("Answer")
        await app.wait_for_text("✓ Right")
        await app.click("I know this")
        await app.wait_for_text("Marked as known")


async def test_a_quiz_is_set_by_topic_and_ends_with_practice_of_its_misses(workspace):
    async with run_app(DrillApp(workspace)) as app:
        await app.press("z", "space", *"nnnnn", "o", "enter")
        await app.wait_for_text("1 of 5")
        await app.press(*["ctrl+n"] * 5)
        await app.wait_for_text("0 of 5 right")
        await app.click("Practise my misses")
        await app.wait_for_text("practice", "1 of 5")


async def test_a_card_is_written_studied_and_edited(home, calendar):
    workspace = open_workspace(home, calendar)
    async with run_app(DrillApp(workspace)) as app:
        await app.press("a")
        await app.submit_text("Front")
        await app.press("enter")
        await app.wait_for_text("back is empty", "Front")
        await app.submit_text("Back")
        await app.wait_for_text("Today", "joins your new")
    [card] = load_active_cards(workspace)
    review_question(workspace, card)
    async with run_app(DrillApp(workspace)) as app:
        await app.press("b", *"Front cards/", "alt+e")
        await app.submit_text(" two")
        await app.press("enter")
        await app.wait_for_text("Browse", "Front two")
    assert len(workspace.log.list_answers(card)) == 1
    workspace.close()


async def test_ticked_points_give_the_grade(workspace):
    async with run_study_app(workspace, "fixed/open") as app:
        await app.submit_text("Skew")
        await app.press("enter")
        await app.wait_for_text("Tick the points")
        await app.press("2")
        await app.wait_for_text("1 of 2 points: shaky")
        await app.press("enter")
    [answer] = workspace.log.list_answers("fixed/open")
    assert (answer.grade, answer.event.body["parts"][0]["ticked"]) == ("shaky", [1])


async def test_a_long_goal_wraps_and_hides_nothing(home, calendar):
    workspace = open_workspace(home, calendar)
    topics = ["bank:ab-tests", "bank:bootstrap", "bank:metrics"]
    choose_goal(workspace, topics, workspace.log.today + timedelta(10))
    async with run_app(DrillApp(workspace), (110, 36)) as app:
        await app.wait_for_text(
            "Ready so far", format_goal_shortfall(create_goal_plan(workspace)).split()[-1]
        )
    workspace.close()


async def test_a_new_goal_unfolds_its_banks(home, calendar):
    workspace = open_workspace(home, calendar)
    async with run_app(DrillApp(workspace), (120, 36)) as app:
        await app.press("g")
        await app.click("A/B tests")
        await app.press("enter", "enter")
        await app.wait_for_text("Today", "Sample ratio mismatch ★")
    workspace.close()


async def test_repeated_misses_offer_a_lesson_of_foundations(home, calendar):
    lessons = "lessons: [{id: l, title: Mine, text: Words, needs: [describing/variables]}]"
    questions = "\n".join(create_text_question(name, "lesson: l") for name in "qr")
    banks.add_banks(home, str(write_bank(questions, extra_fields=lessons)))
    workspace = open_workspace(home, calendar)
    async with run_study_app(workspace, "b/q", "b/r") as app:
        await app.press("enter", "ctrl+n", "enter", "ctrl+n")
        await app.click("Go over it")
        await app.wait_for_text(
            workspace.library.syllabus.optional_lessons["describing/variables"].title, "Back"
        )
        assert app.app.screen.lesson_id == "describing/variables"
    assert "describing" not in workspace.library.banks
    workspace.close()


async def test_a_bank_added_from_the_tree_is_in_use_at_once(home, calendar):
    workspace = open_workspace(home, calendar)
    async with run_app(DrillApp(workspace), (120, 50)) as app:
        await app.click("+ Describing data")
        await app.press("enter")
        await app.wait_for_text("now part of your daily study", "Make this my goal")
        assert "+ Describing data" not in app.text
    workspace.close()


async def test_a_labs_plot_stands_beside_its_text_even_from_under_a_heading(home, calendar):
    workspace = open_workspace(home, calendar)
    async with run_app(DrillApp(workspace), (120, 36)) as app:
        app.app.navigator.open_lesson("ab-tests/lab-peeking")
        await app.wait_for_text("A test promises", "↑ A/A tests declared")
        assert next(row.text for row in app.rows if "↑ A/A" in row.text).index("↑") > 55
    workspace.close()


async def test_a_quiz_is_on_the_goal_unless_topics_are_ticked(home, calendar):
    workspace = open_workspace(home, calendar)
    choose_goal(workspace, ["intervals"], None)
    async with run_app(DrillApp(workspace)) as app:
        await app.press("z", "enter")
        await app.wait_for_text("1 of 10")
        quiz_bank_ids = {
            variant.id.partition("/")[0] for variant in app.app.screen.session.variants
        }
    assert quiz_bank_ids == {"intervals"}
    workspace.close()


async def test_the_first_screen_and_a_failed_placement_offer_foundations(home, calendar):
    workspace = open_workspace(home, calendar)
    async with run_app(DrillApp(workspace)) as app:
        await app.wait_for_text("start with Foundations")
        await app.press("f")
        while "You seem to know 0" not in app.text:
            await app.press("ctrl+n", "enter")
        await app.wait_for_text("Foundations teaches the basics")
        await app.press("n")
        await app.wait_for_text("Go to the question")
    assert create_plan(workspace).queue[0].startswith("describing/")
    workspace.close()


async def test_the_goal_screen_includes_related_lessons(home, calendar):
    banks = write_course("a", lessons={"base": ""}), write_course("c", lessons={"next": "a/base"})
    workspace = open_workspace(home, calendar, *banks)
    async with run_app(DrillApp(workspace)) as app:
        await app.press("g", "space")
        await app.click("Include related lessons:")
        await app.press("enter", "enter")
    assert get_current_goal(workspace.log).topics == ["bank:a", "c/next"]
    workspace.close()
