"""The line-based front end, which runs the same sessions as the app."""

import sys
from contextlib import suppress
from typing import assert_never

from drill.cli.output import print_stderr, print_stdout, wrap_for_terminal
from drill.cli.plan_text import format_plan
from drill.cli.prompts import print_blocks, prompt_for_line, prompt_for_open_answer
from drill.core.errors import DrillError
from drill.core.grades import GRADE_LABELS
from drill.document.plain import render_plain_line
from drill.planning.plan import create_plan
from drill.planning.preferences import (
    FOUNDATIONS_OFFER,
    add_foundations,
    can_add_foundations,
    is_first_start,
)
from drill.progress.review import SessionMode
from drill.questions.build import render_lesson
from drill.questions.description import format_data_summary, prefix_part_number, render_solution
from drill.questions.open import OpenPart
from drill.study import feedback
from drill.study.browser_page import open_question_page
from drill.study.daily import create_practice_session
from drill.study.prerequisites import find_weakest_prerequisite
from drill.study.presentation import Presentation
from drill.study.python_prompt import open_python_prompt
from drill.study.rules import Action, Phase
from drill.study.session import Session
from drill.study.summary import create_summary, render_summary
from drill.terminal.messages import format_message

COMMAND_HELP = """Type an answer, or one of these:
  ?               I don't know
  :hint           a hint; a right answer then counts as shaky
  :calc FORMULA   the scratchpad; `:calc ?` lists its functions
  :python         a Python prompt with the data; answer(value) brings a result back
  :save           save the data as CSV
  :page           open the question in a browser, with its maths, plots and images
  :again          read the question again
  :skip           leave this question for later
  :suspend        stop this question from coming up
  :flag NOTE      leave a note on it for the author
  :undo           take back your last part, answer, skip or suspension
  :right          your last answer was right after all
  :know           you know your last question, which then skips the 1, 3, 7 ladder
  :know lesson    you know its whole lesson, which then gets only spot checks
  :lesson         the lesson of the question that you last answered
  :quit           stop; every answer is already saved"""
_FIRST_START_HELP = (
    "This starts from the beginning. If you know some of it, `drill place` finds your level. "
    "If you have a date, `drill goal TOPIC --by DATE` plans for it."
)
_COMMAND_ALIASES = {"c": "calc", "q": "quit", "h": "hint"}
_POINTS_PROMPT = "Points that you covered (their numbers, all or none): "
_GRADE_PROMPT = "Your grade (pass, shaky or miss): "


class PlainSessionRunner:
    """A runner that presents a session as plain prompts on stdin and stdout."""

    def __init__(self, session: Session, topics: tuple[str, ...]) -> None:
        self._session = session
        self._workspace = session.workspace
        self._topics = topics
        # The last printed presentation, with its number of marked parts and the phase.
        self._printed_state: tuple[Presentation, int, Phase] | None = None
        self._python_answer = ""

    def run(self) -> None:
        """Run the session until it ends or the learner quits, and print its summary."""
        session = self._session
        if session.cover:
            print_blocks(*session.cover)
            try:
                if session.seconds_left is not None:
                    prompt_for_line("Press Enter to start. ")
            except EOFError:
                return
        if session.queue:
            print_stdout(f"{session.title or 'Study'}.")
            if session.mode == SessionMode.STUDY and is_first_start(self._workspace):
                print_stdout(wrap_for_terminal(_FIRST_START_HELP))
                if can_add_foundations(self._workspace):
                    print_stdout("If statistics is new to you, run `drill add foundations` first.")
            print_stdout("Type ? if you don't know, and :help for the other commands.\n")
        try:
            with suppress(EOFError):
                session.advance()
                while self._run_step():
                    pass
        finally:
            session.end()
        summary = create_summary(session)
        if session.has_summary:
            print_blocks(*render_summary(summary, format_message(summary.advice)))
        if summary.should_offer_foundations:
            self._prompt_for_foundations()
        if summary.has_deferred_feedback:
            self._prompt_for_practice(summary.missed_questions)
        else:
            plan = create_plan(self._workspace, self._topics)
            print_stdout(wrap_for_terminal(format_plan(self._workspace, plan)))
            if plan.should_offer_extra_time:
                print_stdout("`drill study --more` adds ten minutes.")

    def _prompt_for_foundations(self) -> None:
        with suppress(EOFError):
            if prompt_for_line(f"{FOUNDATIONS_OFFER} Start with it? [y/N] ").lower() in (
                "y",
                "yes",
            ):
                add_foundations(self._workspace)

    def _prompt_for_practice(self, misses: list[str]) -> None:
        with suppress(EOFError):
            if misses and prompt_for_line("Practise your misses? [y/N] ").lower() in ("y", "yes"):
                PlainSessionRunner(
                    create_practice_session(self._workspace, misses), self._topics
                ).run()

    def _run_step(self) -> bool:
        """Handle the session's current phase, and return whether the session continues."""
        session = self._session
        for notice in session.take_notices():
            print_stderr(notice)
        match phase := session.phase:
            case Phase.LESSON:
                self._prompt_for_lesson(str(session.offered_lesson))
            case Phase.ANSWERING | Phase.SELF_MARKING:
                self._print_question()
                self._handle_input()
            case Phase.UNSAVED:
                session.save()
            case Phase.FEEDBACK:
                self._print_feedback()
                session.advance()
            case Phase.FINISHED:
                if session.seconds_left == 0:
                    print_stdout("Time is up.\n")
                return False
            case _:
                assert_never(phase)
        return True

    def _prompt_for_lesson(self, lesson: str) -> None:
        title = render_plain_line(self._workspace.library.get_lesson(lesson)[0].title)
        reply = prompt_for_line(f"New lesson: {title}. Read it? [Y/n] ").lower()
        if reply in (":q", ":quit"):
            raise EOFError
        if reply not in ("n", "no"):
            try:
                self._print_lesson(lesson)
            except DrillError as error:
                print_stdout(f"{format_message(error)}\n")
        self._session.mark_lesson_seen()

    def _print_lesson(self, lesson_id: str) -> None:
        lesson, origin = self._workspace.library.get_lesson(lesson_id)
        seed = lesson.choose_seed(self._workspace.generate_seed())
        print_blocks(f"Lesson: {lesson.title}", *render_lesson(lesson, origin, seed, {}))
        if lesson.knobs:
            print_stdout(f"To turn its knobs: drill lesson {lesson_id} --plain --set KNOB=VALUE\n")

    def _print_question(self) -> None:
        """Print the parts of the question that are new since the last prompt."""
        session = self._session
        presentation = self._session.presentation
        assert presentation is not None
        assert presentation.part is not None
        variant = presentation.variant
        state = (len(presentation.marks), session.phase)
        if self._printed_state is None or self._printed_state[0] is not presentation:
            print_stdout(
                ", ".join(
                    filter(
                        None,
                        [f"Question {session.position_label}: {variant.id}", session.entry_label],
                    )
                )
            )
            if (seconds_left := session.seconds_left) is not None:
                print_stdout(f"Time left: {int(seconds_left // 60)} min {int(seconds_left % 60)} s")
            data = f"Data for :calc: {format_data_summary(variant)}" if variant.data else ""
            print_blocks(
                *variant.prompt,
                data,
                presentation.precision_rule,
                *feedback.render_work(presentation),
            )
        elif self._printed_state[1:] == state:
            return
        if session.phase is Phase.SELF_MARKING:
            print_blocks(*feedback.render_model_answer(session))
        else:
            part = presentation.part
            print_blocks(
                *prefix_part_number(variant, len(presentation.marks), part.full_prompt),
                *part.options_document,
            )
        self._printed_state = (presentation, *state)

    def _handle_input(self) -> None:
        session = self._session
        presentation = self._session.presentation
        assert presentation is not None
        assert presentation.part is not None
        part = presentation.part
        if session.phase is Phase.SELF_MARKING:
            has_points = isinstance(part, OpenPart) and part.points
            response = prompt_for_line(_POINTS_PROMPT if has_points else _GRADE_PROMPT)
        elif part.is_self_marked:
            response = prompt_for_open_answer(
                "Answer: ", session.draft, session.create_draft_saver()
            )
        else:
            response = prompt_for_line("Answer: ", self._python_answer)
            self._python_answer = ""
        if session.phase is Phase.FINISHED:
            return
        try:
            if response.startswith(":") and response[1:2].isalpha():
                command, _, argument = response[1:].partition(" ")
                self._dispatch_command(
                    _COMMAND_ALIASES.get(command.lower(), command.lower()), argument
                )
            elif response == "?":
                session.give_up()
            elif mark := session.submit(response):
                if mark.should_retry:
                    print_blocks(*mark.feedback)
                elif part.is_arithmetic and presentation.part:
                    print_stdout(f"Read as {mark.display_text}.\n")
        except DrillError as error:
            # A failed save is retried once by `_run_step`, and a second failure ends the run.
            if session.phase is not Phase.UNSAVED:
                print_stdout(f"{format_message(error)}\n")

    def _print_feedback(self) -> None:
        session = self._session
        result = self._session.results[-1]
        presentation = result.presentation
        self._workspace.log.checkpoint()
        print_stdout(
            f"{GRADE_LABELS[result.grade][2:]}. "
            f"{feedback.format_schedule_change(session, result)}".strip()
            + "\n"
        )
        if len(presentation.marks) == 1 and presentation.marks[0].self_grade:
            print_blocks(
                *render_solution(presentation.variant)
            )  # The model answer was just printed.
        else:
            print_blocks(*feedback.render_full_feedback(presentation))
        print_blocks(feedback.format_leech_warning(session, result))
        if prerequisite := find_weakest_prerequisite(session):
            lesson_id = prerequisite.lesson.id
            if prerequisite.is_in_use:
                command_hint = f"`drill study {lesson_id}` goes over it."
            else:
                command_hint = f"`drill lesson {lesson_id}` shows the lesson alone."
            print_blocks(
                f"{format_message(feedback.create_prerequisite_notice(prerequisite))} "
                f"{command_hint}"
            )

    def _dispatch_command(self, command: str, argument: str) -> None:
        session = self._session
        match command:
            case "hint":
                print_blocks(*session.take_hint())
            case "calc":
                print_blocks(*session.calculate(argument))
            case "python":
                presentation = session.require_action(Action.SCRATCHPAD)
                if not sys.stdin.isatty():  # It would run the answers that follow as code.
                    raise DrillError("Python needs a terminal. `:save` writes the data to a file.")
                self._python_answer = open_python_prompt(presentation) or ""
                self._printed_state = None
            case "save":
                print_blocks(session.save_data())
            case "page":
                print_stdout(f"{open_question_page(session)}\n")
            case "again":
                self._printed_state = None
            case "flag":
                session.flag(argument.strip())
                print_stdout("Flagged. The note will be included in your export.\n")
            case "lesson":
                session.require_action(Action.LESSON)
                self._print_lesson(str(session.results[-1].presentation.lesson))
            case "right":
                session.overrule()
                print_stdout(f"{feedback.format_schedule_change(session, session.results[-1])}\n")
            case "know":
                if argument.strip().lower() == "lesson":
                    session.mark_lesson_known()
                else:
                    session.mark_question_known()
                print_stdout(f"{feedback.format_schedule_change(session, session.results[-1])}\n")
            case "skip":
                session.skip()
            case "undo":
                session.undo()
            case "suspend":
                session.suspend()
            case "quit":
                raise EOFError
            case _:
                print_stdout(f"{COMMAND_HELP}\n")
