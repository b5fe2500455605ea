"""Commands that run sessions and show the schedule."""

from collections.abc import Callable
from contextlib import closing

import click

from drill.cli import completion
from drill.cli.completion import topics_argument
from drill.cli.options import SEED_TYPE, BankPaths, bank_option, json_option, open_workspace
from drill.cli.output import (
    is_interactive_terminal,
    print_document,
    print_json,
    print_stderr,
    print_stdout,
    show_spinner,
    wrap_for_terminal,
)
from drill.core.errors import DrillError
from drill.core.gc_tuning import pause_and_freeze_gc
from drill.core.shell import format_command
lazy from drill.cli.plain import PlainSessionRunner
lazy from drill.cli.plan_text import format_plan
lazy from drill.core.clock import create_clock
lazy from drill.core.paths import Home
lazy from drill.library.assignments import find_assignment_file
lazy from drill.planning.messages import format_reminder
lazy from drill.planning.plan import create_plan
lazy from drill.planning.preferences import set_suspended
lazy from drill.planning.progress_report import render_progress_report
lazy from drill.progress.queries import load_all_schedule_states
lazy from drill.progress.schedule import ScheduleState
lazy from drill.study.assignments import AssignmentSession
lazy from drill.study.daily import (
    DailySession,
    NothingToPractiseError,
    create_weak_practice_session,
)
lazy from drill.study.quiz import Quiz, get_default_quiz_topics
lazy from drill.study.session import Session
lazy from drill.workspace.courses import list_git_courses
lazy from drill.workspace.workspace import Workspace

DEFAULT_QUIZ_LENGTH = 10

plain_option = click.option(
    "--plain",
    is_flag=True,
    help="Use plain prompts, which suit a screen reader or a simple terminal.",
)


def run_session(
    banks: BankPaths,
    *,
    plain: bool,
    create_session: Callable[[Workspace], Session] | None,
    topics: tuple[str, ...] = (),
) -> int:
    """Run the session from `create_session` in the app or as plain prompts.

    Return the exit code. If `create_session` is None, the app opens on the home screen and plain
    prompts run daily study.
    """
    with open_workspace(banks) as workspace:
        if workspace.library.diagnostics and not workspace.library.types:
            return 1
        with show_spinner("Reading your history"):
            workspace.model_tracker.save()
        if plain or not is_interactive_terminal():
            workspace.start_maintenance()
            workspace.wait_for_sync()
            PlainSessionRunner(
                create_session(workspace) if create_session else DailySession(workspace), topics
            ).run()
            return 0
        with pause_and_freeze_gc():
            from drill.tui.app import DrillApp
        app = DrillApp(workspace, create_session(workspace) if create_session else None, topics)
        app.run()
        return app.return_code or 0


def open_app(banks: BankPaths) -> int:
    """Open the app on its home screen, and return the exit code."""
    return run_session(banks, plain=False, create_session=None)


@click.command("study")
@topics_argument
@click.option(
    "--weak",
    is_flag=True,
    help="Practise the questions that you often miss. Review dates do not change.",
)
@click.option("--more", is_flag=True, help="Study for ten minutes, even if today is done.")
@plain_option
@bank_option
def run_study(
    topics: tuple[str, ...], *, weak: bool, more: bool, plain: bool, banks: BankPaths
) -> int:
    """Go straight into today's questions, or only those of some topics.

    A TOPIC is a bank, a tag, or a lesson written as bank/id.
    """
    if weak:
        try:
            return run_session(
                banks,
                plain=plain,
                create_session=lambda workspace: create_weak_practice_session(workspace, topics),
                topics=topics,
            )
        except NothingToPractiseError as error:
            print_stdout(error)
            return 0
    return run_session(
        banks,
        plain=plain,
        create_session=lambda workspace: DailySession(workspace, topics, extra=more),
        topics=topics,
    )


@click.command("quiz")
@topics_argument
@click.option(
    "--count",
    "-n",
    type=click.IntRange(1, 500),
    help=f"How many questions. The default is {DEFAULT_QUIZ_LENGTH}.",
)
@click.option(
    "--minutes", type=click.FloatRange(0, 1440, min_open=True), help="A time limit, in minutes."
)
@click.option("--seed", type=SEED_TYPE, help="The same seed gives the same test.")
@click.option("--open", "with_open", is_flag=True, help="Include open questions, which you mark.")
@plain_option
@bank_option
def run_quiz(
    topics: tuple[str, ...],
    count: int | None,
    minutes: float | None,
    seed: int | None,
    *,
    with_open: bool,
    plain: bool,
    banks: BankPaths,
) -> int:
    """Take a scored test, with feedback at the end. It does not change your review dates.

    In place of topics, name an assignment by its file or its id.
    """

    def create_quiz_session(workspace: Workspace) -> Session:
        files = (find_assignment_file(workspace.library, name) for name in topics)
        file = next(filter(None, files), None)
        if file is None:
            _validate_topics(workspace, topics)
            # A seed must give the same test to learners who have started different banks.
            default_topics = (
                get_default_quiz_topics(workspace) if seed is None and not topics else []
            )
            quiz = Quiz(
                workspace,
                topics or default_topics,
                count or DEFAULT_QUIZ_LENGTH,
                seed,
                minutes,
                with_open=with_open,
            )
            if default_topics:
                command = format_command("quiz", *default_topics, "--seed", str(quiz.seed))
                print_stderr(f"The quiz is on what you are studying. `{command}` repeats it.")
            return quiz
        if len(topics) > 1 or count or minutes or seed is not None or with_open:
            raise click.UsageError(
                "An assignment sets its own questions and time. "
                "Name it without other topics or quiz options."
            )
        return AssignmentSession(workspace, file)

    return run_session(banks, plain=plain, create_session=create_quiz_session)


def _validate_topics(workspace: Workspace, topics: tuple[str, ...]) -> None:
    """Raise `DrillError` for an unknown topic, suggesting `drill update` if a course is in use."""
    try:
        workspace.library.resolve_topics(topics)
    except DrillError as error:
        if not list_git_courses(workspace.home):
            raise
        raise DrillError(f"{error} If it is a new assignment, `drill update` fetches it.") from None


@click.command("due")
@topics_argument
@click.option(
    "--line",
    is_flag=True,
    help="Print one short line for a shell prompt, or nothing when the day is done.",
)
@bank_option
@json_option
def print_due_questions(
    topics: tuple[str, ...], *, line: bool, banks: BankPaths, as_json: bool
) -> int:
    """Show what is due today, and how long it should take."""
    if line and as_json:
        raise click.UsageError("Give --line or --json, not both.")
    if line:
        _print_reminder(topics, banks)
        return 0
    with open_workspace(banks, read_only=True) as workspace:
        plan = create_plan(workspace, topics)
        if as_json:
            counts = {
                "due": plan.due_count,
                "new": len(plan.new_questions),
                "reviews": len(plan.reviews),
            }
            counts |= {
                "checks": len(plan.checks),
                "unseen": plan.unseen_count,
                "minutes": plan.minutes,
            }
            print_json(counts | {"day": str(plan.day), "queue": plan.queue})
        else:
            print_stdout(wrap_for_terminal(format_plan(workspace, plan)))
        return int(bool(workspace.library.diagnostics))


def _print_reminder(topics: tuple[str, ...], banks: BankPaths) -> None:
    """Print the reminder line.

    It runs at every shell prompt, so skip spinners, notices and backups.
    """
    with closing(Workspace(Home.find(), create_clock(), banks, read_only=True)) as workspace:
        if line := format_reminder(create_plan(workspace, topics)):
            print_stdout(line)


@click.command("list")
@topics_argument
@bank_option
@json_option
def print_questions(topics: tuple[str, ...], banks: BankPaths, *, as_json: bool) -> int:
    """List the questions, in teaching order."""
    with open_workspace(banks, read_only=True) as workspace:
        selected_ids = workspace.library.select_questions(topics)
        schedule_states = load_all_schedule_states(workspace.log.db)
        initial_state = ScheduleState("")
        width = min(60, max(map(len, selected_ids), default=0))
        if selected_ids and not as_json:
            print_stdout(f"{'Question':{width}}  {'Type':7}  {'Due':10}  Reviews  Tags")
        for question_id, question_type, tags in workspace.library.iter_questions():
            if question_id not in selected_ids:
                continue
            schedule_state = schedule_states.get(question_id, initial_state)
            day = schedule_state.due_date and schedule_state.due_date.isoformat()
            if as_json:
                state = {
                    "due": day,
                    "reviews": schedule_state.review_count,
                    "suspended": bool(schedule_state.is_suspended),
                }
                print_json({"id": question_id, "type": question_type, "tags": tags} | state)
            else:
                day = "suspended" if schedule_state.is_suspended else day or "new"
                row = (
                    f"{question_id:{width}}  {question_type:7}  {day:10}  "
                    f"{schedule_state.review_count:7}"
                )
                print_stdout("  ".join([row, *tags]))
        return int(bool(workspace.library.diagnostics))


@click.command("progress")
@click.option("--plain", is_flag=True, help="Describe plots in words and numbers.")
@bank_option
def print_progress(*, plain: bool, banks: BankPaths) -> None:
    """Show your mastery, goal, streak, forecast, recall and mistakes."""
    with open_workspace(banks, read_only=True) as workspace:
        print_document(render_progress_report(workspace), plain=plain)


@click.command("suspend")
@click.argument("question", metavar="ID", shell_complete=completion.complete_questions)
@click.option("--undo", is_flag=True, help="Bring the question back.")
@bank_option
def suspend_question(question: str, *, undo: bool, banks: BankPaths) -> None:
    """Stop a question from coming up."""
    with open_workspace(banks) as workspace:
        full_id = workspace.library.resolve_question(question)
        set_suspended(workspace, full_id, is_suspended=not undo)
        print_stderr(f"{full_id} is {'back in study' if undo else 'suspended'}.")
