"""Assignment sessions. One attempt counts, and it resumes after a quit."""

import re
from contextlib import closing
from dataclasses import replace
from math import ceil
from pathlib import Path
from typing import Self

from drill.core.errors import DrillError
from drill.core.suggestions import Notice, Remedy, suggest
from drill.core.text_format import format_count, format_points
from drill.document.figures import Document
from drill.document.markdown import escape_markdown
from drill.library.selection import open_library
from drill.progress.attempts import Attempt, compute_earned_share, load_attempts
from drill.progress.events import EventKind
from drill.progress.replay import RecordedAnswer
from drill.reports.scoring import AttemptScore, is_late, score_attempt
from drill.study.persistence import create_session_key
from drill.study.scored import ScoredSession
from drill.study.session_queue import QueueEntry
from drill.workspace.assignment_status import format_score, get_attempt_status, open_assignment
from drill.workspace.workspace import Workspace


class AssignmentSession(ScoredSession):
    """A session for one attempt at an assignment.

    Nothing is logged, and the timer does not start, until the first question is shown. Another
    terminal or a sync can append to the log at any time, so it is read at each question.
    """

    name = "assignment"

    def __init__(self, workspace: Workspace, file: Path) -> None:
        assignment = open_assignment(workspace, file)
        key = create_session_key("assignment", [assignment.id, assignment.course or file.resolve()])
        super().__init__(workspace, assignment.minutes, key)
        if assignment.opens and workspace.log.clock() < assignment.opens.start:
            raise DrillError(f"{assignment.title} opens on {assignment.opens}.")
        self.assignment = assignment
        self._file = file
        self.resume()

    def resume(self) -> Self:
        """Queue the rest of the attempt that counts, or of a practice attempt, or a new draw."""
        self.has_begun = False
        self._attempt_id: str | None = None
        self._status = get_attempt_status(self.workspace.log, self.assignment)
        self.is_practice = bool(self._status and self._status.is_over)
        state = self._store.load_state()
        if state and any(entry.assignment for entry in state.queue) == self.is_practice:
            state = None
        is_resumed_practice = state and self.is_practice and self._is_resumable(state)
        self.seed = (
            state.seed or 0 if state and is_resumed_practice else self.workspace.generate_seed()
        )
        self._plan_tasks()
        if state and is_resumed_practice:
            self._restore_state(state)
            self.has_begun = self._start_time == state.start_time
        elif state and self._status and state.queue and not self.is_practice:
            # The log has the attempt's answers, so the state adds only the unfinished question.
            head = state.queue[0]
            if any(
                (entry.question, entry.seed) == (head.question, head.seed) for entry in self.queue
            ):
                self.queue.move_to_head(head)
                self._restore_unfinished_question(state)
        return self

    def _plan_tasks(self) -> None:
        resumed_attempt = self._status.attempt if self._status and not self.is_practice else None
        self._tasks = self.assignment.draw_tasks(self.seed)
        self._earlier_answers = {}
        if resumed_attempt:
            # The new draw supplies the tasks for questions added or deleted since the start.
            score = score_attempt(
                self.assignment, resumed_attempt.tasks, resumed_attempt.shares, self._tasks
            )
            self._tasks = score.tasks
        self.variants = []
        self.queue.clear()
        for task in self._tasks:
            try:
                self.variants.append(self.workspace.library.build_variant(task.question, task.seed))
                self.queue.append(QueueEntry(task.question, task.seed))
            except DrillError as error:
                if not resumed_attempt:
                    raise
                if task.question not in resumed_attempt.answers:
                    self._report_omitted_question(task.question, error)
        if resumed_attempt:
            self._load_answers(resumed_attempt)

    def _load_answers(self, attempt: Attempt) -> None:
        """Load the answers that other sessions gave in `attempt`, and dequeue their questions."""
        session_event_ids = {result.event_id for result in self.results}
        for question, event in attempt.answers.items():
            if event.id not in session_event_ids:
                review = event.parse_review()
                self._earlier_answers[question] = RecordedAnswer(event, review, review.grade)
        self.queue.replace_entries(
            entry for entry in self.queue if entry.question not in self._earlier_answers
        )

    def advance(self) -> None:
        was_practice = self.is_practice
        previous_status = self._status
        self._status = get_attempt_status(self.workspace.log, self.assignment)
        if not self.has_begun:
            if self._status != previous_status:
                self.resume()
            if not self.has_begun:
                self._begin_attempt()
        elif self._status and not self.is_practice:
            if self._status.attempt.id == self._attempt_id:
                self._load_answers(self._status.attempt)
            else:
                self.is_practice = self._status.is_over and bool(self._status.attempt.answers)
        if self.is_practice and not was_practice:
            self._notices.append(Notice(self._describe_practice()))
        super().advance()

    def _begin_attempt(self) -> None:
        self._start_timer(self.workspace.log.clock())
        if self._status is None:
            self._attempt_id = self._record_tasks()
        elif not self.is_practice:
            attempt = self._status.attempt
            self._attempt_id = attempt.id
            self._start_timer(attempt.start_time)
            if set(attempt.task_lists[-1]) != set(self._tasks):
                self._record_tasks(revises=attempt.id)
        self.queue.replace_entries(
            replace(entry, assignment=self._attempt_id) for entry in self.queue
        )
        self.has_begun = True

    def _record_tasks(self, **fields: str) -> str:
        """Log an `assignment` event with the session's tasks, and return its id."""
        assignment = self.assignment
        body = {
            "assignment": assignment.id,
            "course": assignment.course or None,
            "title": assignment.title,
            "minutes": assignment.minutes,
            "sources": sorted(assignment.banks),
            "tasks": [task._asdict() for task in self._tasks],
        }
        return self.workspace.log.record_event(EventKind.ASSIGNMENT, None, body | fields).id

    @property
    def attempt_id(self) -> str | None:
        return self._attempt_id or (self._status.attempt.id if self._status else None)

    @property
    def score(self) -> AttemptScore:
        answers = {
            result.entry.question: result.presentation.create_part_records()
            for result in self.results
        }
        answers |= {
            question: answer.review.parts for question, answer in self._earlier_answers.items()
        }
        shares = {question: compute_earned_share(parts) for question, parts in answers.items()}
        return score_attempt(self.assignment, self._tasks, shares)

    @property
    def title(self) -> str:
        return self.assignment.title + (" (practice)" if self.is_practice else "")

    @property
    def progress(self) -> tuple[int, int]:
        return self.score.answer_count, len(self._tasks)

    @property
    def can_resume(self) -> bool:
        return not self.is_practice and not self.score.is_complete and self.seconds_left != 0

    def _describe_practice(self) -> str:
        assert self._status is not None
        score = self._status.score
        text = f"Your first attempt counts, with {format_score(score)}. This one is practice."
        if score.is_complete:
            return text
        progress_text = f"{score.answer_count} of {self.assignment.question_count}"
        return f"You answered {progress_text} before the time ran out. {text}"

    @property
    def cover(self) -> Document:
        """The instructions and rules to show before the first question."""
        assignment = self.assignment
        count_text = format_count(assignment.question_count, "question")
        sentences = [f"It has {count_text}, for {format_points(assignment.out_of)}."]
        if self.minutes:
            sentences.append(f"You have {self.minutes:g} minutes from the start, even if you quit.")
        if self.is_practice:
            rule = self._describe_practice()
        elif self._status:
            rule = f"You have answered {self.progress[0]} so far, and will continue from there."
        else:
            rule = (
                "Your first attempt counts. If you stop, you can continue from the same place "
                "later."
            )
        if (due := assignment.due) and not self.is_practice:
            is_past = self.workspace.log.clock() > due.end
            sentences.append(
                f"It was due on {due}, so it is late." if is_past else f"It is due on {due}."
            )
        instructions = filter(None, [assignment.instructions])
        return (f"## {escape_markdown(self.title)}", *instructions, " ".join(sentences), rule)

    def _get_export_name(self) -> str:
        """Return the assignment's id if it is unambiguous in an export, or else its path."""
        workspace = self.workspace
        assignment_id = self.assignment.id
        with closing(open_library(workspace.home, workspace.settings)) as library:
            files = [
                file for file, entry in library.assignments.items() if entry.id == assignment_id
            ]
        if files:
            is_unique = [file.resolve() for file in files] == [self._file.resolve()]
        else:
            is_unique = len(load_attempts(workspace.log, {}, assignment_id)) == 1
        return assignment_id if is_unique else str(self._file)

    @property
    def advice(self) -> Notice:
        if self.is_practice or (self.can_resume and self.seconds_left is None):
            return Notice("")
        if self.can_resume and (seconds := self.seconds_left):
            minutes = format_count(ceil(seconds / 60), "minute")
            return Notice(f"The clock keeps running, with {minutes} left.")
        learner = self.workspace.settings.learner
        # Each learner's file has a unique name, since the instructor uses one directory.
        stem = "-".join([self.assignment.id, *re.findall(r"\w+", learner.casefold())])
        remedy = Remedy.HAND_IN if learner.strip() else Remedy.SET_NAME_AND_HAND_IN
        return Notice("", suggest(remedy, self._get_export_name(), f"{stem}.jsonl"))

    @property
    def headline(self) -> str:
        if self.can_resume:
            answer_count, task_count = self.progress
            return (
                f"{self.title}: {answer_count} of {task_count} answered. Open it again to "
                f"continue. "
                "Your score and the feedback come at the end."
            )
        status = None if self.is_practice else self._status
        suffix = ", late" if status and is_late(self.assignment, status.attempt) else ""
        return f"{self.title}: {format_score(self.score)}{suffix}."
