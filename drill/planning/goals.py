"""Goal planning: readiness, the daily time that a goal needs, and the order of its questions."""

from collections.abc import Iterator
from datetime import date, timedelta
from functools import cached_property
from itertools import accumulate, islice
from math import ceil, log2, sqrt
from typing import NamedTuple

from drill.core.question_types import TYPE_FACTS
from drill.library.syllabus import CourseLesson
from drill.planning.budget import estimate_seconds_by_type, round_robin
from drill.planning.spot_checks import SpotCheck, select_check_question
from drill.progress import queries
from drill.progress.goal import Goal, find_goal_start, get_current_goal
from drill.progress.schedule import ScheduleState
from drill.workspace.workspace import Workspace
lazy from drill.mastery.lessons import MASTERY_THRESHOLD, MasteryEstimator, Prediction, take_sample

# A goal is on track once the low end of its readiness reaches this.
ON_TRACK_READINESS = 0.7
# Each lesson of a dated goal is asked within this many days of setting it.
SURVEY_DAYS = 2
# Questions are reviewed early in this many days before the date.
FINAL_REVIEW_DAYS = 3
CATCH_UP_DAYS = 14
# Below this ratio of budget to estimated minutes, the plan changes and a warning is shown.
MIN_BUDGET_RATIO = 0.85
MINUTES_PER_DAY = 1440
# The ladder and the final reviews ask a question about this often, at most.
_MAX_ANSWER_COUNT = 5


class Workload(NamedTuple):
    """The seconds per day that a goal needs, and its readiness if every answer is then correct."""

    daily_seconds: float
    best_readiness: float


class GoalPlan:
    """A goal, with the questions and lessons that it covers on this machine today."""

    def __init__(
        self, workspace: Workspace, goal: Goal, mastery: MasteryEstimator | None = None
    ) -> None:
        self.goal = goal
        self._workspace = workspace
        self.today = workspace.log.today
        self._mastery = mastery or workspace.create_mastery_estimator()
        self.known_lessons = self._mastery.known_lessons
        topics = workspace.library.qualify_bank_topics(goal.topics)
        self.types = workspace.library.resolve_topics(topics, strict=False).types
        self.lessons = workspace.library.syllabus.find_lessons(self.types)
        self._schedule_states = queries.load_schedule_states(workspace.log.db, self.types)
        suspended = {
            state.question for state in self._schedule_states.values() if state.is_suspended
        }
        self._questions_by_lesson = {
            lesson.id: [
                question
                for question in lesson.questions
                if question in self.types and question not in suspended
            ]
            for lesson in self.lessons
        }

    @property
    def days_left(self) -> int | None:
        """The number of days until `goal.deadline`, including today, or None if it has none."""
        return (self.goal.deadline - self.today).days if self.goal.deadline else None

    @property
    def budget_minutes(self) -> float:
        """The daily time budget, in minutes."""
        return max(self._workspace.settings.minutes, self.goal.minutes or 0)

    def _get_state(self, question: str) -> ScheduleState:
        return self._schedule_states.get(question) or ScheduleState(question)

    def _is_known(self, lesson: CourseLesson) -> bool:
        return lesson.id in self.known_lessons

    def _list_new_questions(self, lesson: CourseLesson) -> list[str]:
        if self._is_known(lesson):
            return []
        questions = self._questions_by_lesson[lesson.id]
        return [question for question in questions if self._get_state(question).is_new]

    # Readiness.

    @cached_property
    def _predictions(self) -> dict[str, Prediction]:
        predictions: dict[str, Prediction] = {}
        for lesson in self.lessons:
            predictions |= self._mastery.predict_questions(
                lesson, self._questions_by_lesson[lesson.id], self.goal.deadline or self.today
            )
        return predictions

    @cached_property
    def readiness(self) -> Prediction:
        """The predicted score on the goal's date, or else today, if there is no more study."""
        columns = list(zip(*self._predictions.values(), strict=True)) or [(0,)] * 3
        return Prediction(*(sum(column) / len(column) for column in columns))

    @property
    def has_answers(self) -> bool:
        return any(state.review_count for state in self._schedule_states.values())

    @cached_property
    def is_on_track(self) -> bool:
        return round(self.readiness.low, 2) >= ON_TRACK_READINESS

    def list_unproven_lessons(self) -> list[CourseLesson]:
        """List the lessons with no correct answer, which count as zero in `readiness.low`."""
        return [
            lesson
            for lesson in self.lessons
            if self._questions_by_lesson[lesson.id] and not self._mastery.has_correct_answer(lesson)
        ]

    # The time needed.

    def _estimate_question(self, lesson: CourseLesson, question: str) -> tuple[float, float]:
        """Return the answers that `question` needs by the date, and its probability after them."""
        assert self.goal.deadline is not None
        day_count = max(1, self.days_left or 0)
        state = self._get_state(question)
        is_answered_today = state.last_review_day == self.today.toordinal()
        answer_count = 0.0
        best_case = self._mastery.iter_best_case(lesson, question, self.goal.deadline)
        probability = next(best_case)
        for next_probability in islice(
            best_case, min(day_count - is_answered_today, _MAX_ANSWER_COUNT)
        ):
            if probability >= MASTERY_THRESHOLD:
                break
            # A miss teaches the question, so it seldom takes more than two tries.
            answer_count += 1 / max(probability, 0.5)
            probability = next_probability
        if self._is_known(lesson) and state.is_new:
            return min(answer_count, 1), probability
        if state.due_day:
            scheduled_count = int(question in self._early_review_days)
        else:
            ladder_days = accumulate(self._workspace.settings.ladder, initial=0)
            scheduled_count = sum(day < day_count for day in ladder_days)
            if day_count == 1:
                # A question that cannot be met again on a later day is not counted on.
                probability = self._predictions[question].low
        # Over a long span, reviews at growing intervals are added to the first few.
        answer_count = max(min(answer_count, _MAX_ANSWER_COUNT), scheduled_count)
        answer_count += max(0, log2(day_count / 10))
        return min(answer_count + is_answered_today, day_count), probability

    @cached_property
    def _workload(self) -> Workload:
        day_count = max(1, self.days_left or 0)
        seconds_by_type = estimate_seconds_by_type(self._workspace, self.today)
        questions = [
            (lesson, question)
            for lesson in self.lessons
            for question in self._questions_by_lesson[lesson.id]
        ]
        sample = take_sample(questions)
        total_seconds = 0.0
        introduction_seconds = 0.0
        total_probability = 0.0
        for lesson, question in sample:
            answer_count, probability = self._estimate_question(lesson, question)
            seconds = seconds_by_type[self.types[question]]
            total_seconds += answer_count * seconds
            total_probability += probability
            if self._get_state(question).is_new and not self._is_known(lesson):
                introduction_seconds += seconds
        # Every question must be introduced in time to be reviewed.
        daily_seconds = max(
            total_seconds / day_count, introduction_seconds / max(1, day_count - FINAL_REVIEW_DAYS)
        )
        sample_size = max(1, len(sample))
        return Workload(
            daily_seconds * len(questions) / sample_size, total_probability / sample_size
        )

    @property
    def required_minutes(self) -> int:
        """The minutes per day that the goal's questions need, or the budget if it has no date."""
        if not self.goal.deadline:
            return ceil(self.budget_minutes)
        return max(1, ceil(self._workload.daily_seconds / 60))

    @property
    def suggested_minutes(self) -> int:
        return min(self.required_minutes, MINUTES_PER_DAY)

    @property
    def is_within_budget(self) -> bool:
        return self.budget_minutes >= MIN_BUDGET_RATIO * self.required_minutes

    @property
    def needs_more_time(self) -> bool:
        """Whether to offer more minutes a day until the date."""
        return bool(self.days_left) and not self.is_within_budget

    def is_out_of_reach(self, minutes: float) -> bool:
        """Return whether `minutes` a day of correct answers would not put the goal on track."""
        if not (self.goal.deadline and self._predictions) or self.is_on_track:
            return False
        # The first answers to a question gain the most, so returns diminish with time.
        share = sqrt(min(1, minutes / (MIN_BUDGET_RATIO * self.required_minutes)))
        low = self.readiness.low
        return low + share * (self._workload.best_readiness - low) < ON_TRACK_READINESS

    # The order of the questions.

    def _select_survey_question(self, lesson: CourseLesson, *, is_early: bool) -> str | None:
        """Select the question that asks `lesson` directly, or None if it needs none."""
        questions = self._questions_by_lesson[lesson.id]
        states = list(map(self._get_state, questions))
        start_day = self._start_date.toordinal()
        is_asked = any(state.review_count and state.last_event_day >= start_day for state in states)
        studied = [state for state in states if state.due_day]
        if not (self._is_known(lesson) or studied):
            is_needed = not self.is_within_budget or (is_early and not is_asked)
            return questions[0] if questions and is_needed else None
        if is_asked:
            return None
        claim = self.known_lessons.get(lesson.id)
        if claim and (question := select_check_question(self._workspace, questions, claim)):
            return question
        today = self.today.toordinal()
        weakest = min(
            studied,
            key=lambda state: ((state.due_day or 0) > today, self._predictions[state.question]),
            default=None,
        )
        return weakest.question if weakest else None

    @cached_property
    def _start_date(self) -> date:
        return find_goal_start(self._workspace.log, self.goal)

    @cached_property
    def survey_questions(self) -> list[str]:
        """One question for each lesson of a dated goal that has not been asked since it was set.

        After `SURVEY_DAYS`, new lessons are left to the teaching order unless time is short. If the
        questions would not fit in those days, each lesson's quickest is used instead.
        """
        if not self.goal.deadline:
            return []
        survey_days_left = SURVEY_DAYS - (self.today - self._start_date).days
        selected = {
            lesson.id: question
            for lesson in self.lessons
            if (question := self._select_survey_question(lesson, is_early=survey_days_left > 0))
        }

        def get_seconds(question: str) -> int:
            return TYPE_FACTS[self.types[question]].usual_seconds

        # The rest of the time goes to retries, and to the first day's placement.
        survey_seconds = 60 * self.budget_minutes * min(survey_days_left, self.days_left or 1)
        if survey_days_left > 0 and sum(map(get_seconds, selected.values())) > 0.7 * survey_seconds:
            return [
                min(question, *self._questions_by_lesson[lesson_id], key=get_seconds)
                for lesson_id, question in selected.items()
            ]
        return list(selected.values())

    def iter_new_questions(self) -> Iterator[str]:
        """Iterate over the new questions in teaching order.

        If the goal exceeds the budget, alternate between lessons so that they advance evenly.
        """
        new_by_lesson = {lesson.id: self._list_new_questions(lesson) for lesson in self.lessons}
        if self.is_within_budget:
            return (question for questions in new_by_lesson.values() for question in questions)
        # Pad with an empty string for each introduced question, which `round_robin` omits.
        return round_robin(
            *(
                [""] * (len(self._questions_by_lesson[lesson_id]) - len(questions)) + questions
                for lesson_id, questions in new_by_lesson.items()
            )
        )

    def _iter_reviewable_states(self) -> Iterator[ScheduleState]:
        """Yield the state of each question that is studied, or is in a known lesson."""
        for lesson in self.lessons:
            is_known = self._is_known(lesson)
            for state in map(self._get_state, self._questions_by_lesson[lesson.id]):
                if is_known or state.due_day:
                    yield state

    def _is_asked_today(self, state: ScheduleState) -> bool:
        day = state.last_review_day if state.due_day else state.last_event_day
        return day == self.today.toordinal()

    def iter_missed_questions(self) -> Iterator[str]:
        """Yield the questions, other than new ones, whose last answer in any mode was a miss."""
        for state in self._iter_reviewable_states():
            if state.is_last_answer_missed and not self._is_asked_today(state):
                yield state.question

    def _find_early_review_day(self, state: ScheduleState) -> int | None:
        """Return the first day on which the question of `state` is asked ahead of schedule, if any.

        Each question is asked once in the last `FINAL_REVIEW_DAYS`, and a weak one on each of them.
        A weak one starts sooner if it is unanswered, or if the goal is not on track.
        """
        assert self.goal.deadline is not None
        deadline = self.goal.deadline.toordinal()
        final_day = deadline - FINAL_REVIEW_DAYS
        if self._predictions[state.question].estimate >= MASTERY_THRESHOLD:
            return final_day if state.last_event_day < final_day else None
        if not state.review_count:
            return self.today.toordinal()
        return final_day if self.is_on_track else deadline - CATCH_UP_DAYS

    @cached_property
    def _early_review_days(self) -> dict[str, int]:
        states = self._iter_reviewable_states() if self.goal.deadline else ()
        return {
            state.question: day for state in states if (day := self._find_early_review_day(state))
        }

    def iter_early_questions(self) -> Iterator[str]:
        """Yield the questions to ask today ahead of schedule, lowest prediction first."""
        today = self.today.toordinal()
        questions = (
            question
            for question, day in self._early_review_days.items()
            if day <= today and not self._is_asked_today(self._get_state(question))
        )
        yield from sorted(questions, key=lambda question: self._predictions[question].estimate)

    @property
    def next_early_review_date(self) -> date | None:
        """The first day after today that will have early reviews, given the answers so far."""
        if not (self.days_left and self._early_review_days):
            return None
        first_date = date.fromordinal(min(self._early_review_days.values()))
        return max(self.today + timedelta(1), first_date)

    def find_check(self, question: str) -> SpotCheck | None:
        """Return the spot check that `question` is, if the goal asks it of a known lesson."""
        if question not in self.types or not self._get_state(question).is_new:
            return None
        lesson_id = self._workspace.library.syllabus.get_lesson_id(question)
        claim = self.known_lessons.get(lesson_id)
        return SpotCheck(lesson_id, claim.event.id) if claim else None


def create_goal_plan(
    workspace: Workspace, mastery: MasteryEstimator | None = None
) -> GoalPlan | None:
    """Create the plan for the current goal, or return None if there is no goal."""
    goal = get_current_goal(workspace.log)
    return GoalPlan(workspace, goal, mastery) if goal else None
