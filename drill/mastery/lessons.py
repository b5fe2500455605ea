"""Mastery and readiness: the learner model's predictions, averaged over lessons and goals."""

from collections.abc import Collection, Iterable, Iterator
from datetime import date
from functools import cached_property
from math import ceil
from typing import Literal, NamedTuple

from drill.core.question_types import TYPE_FACTS
from drill.library.library import Library
from drill.library.syllabus import CourseLesson
from drill.mastery.known_lessons import KnownLesson, load_known_lessons
from drill.mastery.model import (
    SECONDS_PER_DAY,
    Effect,
    LearnerModel,
    QuestionFacts,
    compute_probability,
)
from drill.mastery.tracker import ModelTracker
from drill.progress import queries
from drill.progress.log import EventLog

type MasteryState = Literal["new", "learning", "known", "mastered", "fading"]

MASTERY_EXPLANATION = (
    "Mastery is a prediction: your chance of answering one of a lesson's questions today."
)
MASTERY_THRESHOLD = 0.85
# A lesson is `fading` if its reviews are this overdue on average.
FADING_DAYS = 7
MAX_SAMPLE_SIZE = 150


class LessonMastery(NamedTuple):
    """The mastery of one lesson. The counts exclude suspended questions.

    `answer_count` is the number of answers, in any mode, to `answered_count` of its questions.
    `is_claimed` is true if it is marked as known, even if every question has since been studied.
    `is_confirmed` is true if it has a correct answer, and no miss that awaits a spot check.
    """

    lesson: CourseLesson
    state: MasteryState
    mastery: float
    question_count: int
    studied_count: int
    due_count: int
    answer_count: int
    answered_count: int
    is_claimed: bool
    is_confirmed: bool

    @property
    def label(self) -> str:
        """The state, as it is displayed."""
        if self.state == "known" and not self.is_confirmed:
            return "unconfirmed"
        return "not started" if self.state == "new" else self.state

    @property
    def measured_mastery(self) -> float | None:
        """The mastery, or None if it rests on no answer to the lesson's own questions."""
        return self.mastery if self.answer_count else None

    @property
    def is_weak(self) -> bool:
        """Whether the lesson is neither known nor measured at `MASTERY_THRESHOLD`."""
        return self.state != "known" and not (self.answer_count and is_mastered(self.mastery))


class Prediction(NamedTuple):
    """The probability of a correct answer, with a range of one standard error on each side.

    `low` is 0 if no question of the lesson has been answered correctly.
    """

    estimate: float
    low: float
    high: float


def take_sample[Item](items: list[Item]) -> list[Item]:
    """Return at most `MAX_SAMPLE_SIZE` evenly spaced `items`, over which to take a mean."""
    return items[:: max(1, ceil(len(items) / MAX_SAMPLE_SIZE))]


def is_mastered(probability: float) -> bool:
    """Return whether `probability` reaches `MASTERY_THRESHOLD` when rounded as it is displayed."""
    return round(probability, 2) >= MASTERY_THRESHOLD


def compute_overall_mastery(rows: Iterable[LessonMastery]) -> float | None:
    """Return the mean mastery of the `rows` that have answers, weighted by question count."""
    measured_rows = [row for row in rows if row.answer_count]
    question_count = sum(row.question_count for row in measured_rows)
    total = sum(row.mastery * row.question_count for row in measured_rows)
    return total / question_count if question_count else None


def format_mastery(mastery: float | None) -> str:
    """Format `mastery` as a percentage, or as a dash if it is not measured."""
    return "–" if mastery is None else f"{mastery:.0%}"


def format_coverage(rows: Collection[LessonMastery]) -> str:
    """Format how many of the questions in `rows` have been answered."""
    answered_count = sum(row.answered_count for row in rows)
    return f"{answered_count:,} of {sum(row.question_count for row in rows):,}"


class MasteryEstimator:
    """An estimator of mastery from the current state of `log`, whose model `tracker` holds."""

    def __init__(self, log: EventLog, library: Library, tracker: ModelTracker) -> None:
        self._log = log
        self._library = library
        self.tracker = tracker
        self._today = log.today
        self._now = log.clock().timestamp()

    @cached_property
    def known_lessons(self) -> dict[str, KnownLesson]:
        return load_known_lessons(self._log, self._library)

    @cached_property
    def _model(self) -> LearnerModel:
        return self.tracker.get_model()

    def _list_facts(self, lesson: CourseLesson, questions: Iterable[str]) -> list[QuestionFacts]:
        lesson_id = lesson.id if lesson.has_text else ""
        bank = self._library.banks.get(lesson.bank) or next(
            bank for bank in self._library.excluded_banks if bank.id == lesson.bank
        )
        indices = bank.index_by_id
        return [
            QuestionFacts(
                question,
                lesson_id,
                TYPE_FACTS[bank.types[index := indices[question]]].guess_rate,
                bank.get_difficulty(index),
            )
            for question in questions
        ]

    def _list_effects(self, questions: Collection[str]) -> list[Effect]:
        self._model.preload(questions)
        return list(filter(None, map(self._model.effects.get, questions)))

    def _compute_time(self, day: date) -> float:
        return self._now + (day - self._today).days * SECONDS_PER_DAY

    def estimate_lessons(self, lessons: Iterable[CourseLesson]) -> list[LessonMastery]:
        """Return today's mastery of each of `lessons`."""
        return [self._estimate_lesson(lesson) for lesson in lessons]

    def _estimate_lesson(self, lesson: CourseLesson) -> LessonMastery:
        schedule = queries.summarize_schedule(self._log.db, lesson.questions, self._today)
        questions = lesson.questions
        if schedule.suspended:
            questions = [question for question in questions if question not in schedule.suspended]
        sample = take_sample(questions)
        facts = self._list_facts(lesson, sample)
        effects = self._list_effects(sample)
        log_odds = self._model.predict_log_odds(facts, self._now, self._now)
        guess_rates = (fact.guess_rate for fact in facts)
        probabilities = map(compute_probability, log_odds, guess_rates, strict=True)
        mastery = sum(probabilities) / max(1, len(facts))
        claim = self.known_lessons.get(lesson.id)
        state: MasteryState
        if claim and (schedule.studied_count < len(questions) or not questions):
            state = "known"
        elif not schedule.answer_count and not schedule.studied_count:
            state = "new"
        elif schedule.days_overdue >= FADING_DAYS:
            state = "fading"
        else:
            repeated_count = sum(effect.correct_day_count > 1 for effect in effects)
            is_proven = repeated_count > len(sample) / 2
            state = "mastered" if is_proven and is_mastered(mastery) else "learning"
        return LessonMastery(
            lesson,
            state,
            mastery,
            len(questions),
            schedule.studied_count,
            schedule.due_count,
            answer_count=schedule.answer_count,
            answered_count=schedule.answered_count,
            is_claimed=claim is not None,
            is_confirmed=self.has_correct_answer(lesson) and not (claim and claim.is_in_doubt),
        )

    def has_correct_answer(self, lesson: CourseLesson) -> bool:
        """Return whether any question of `lesson` has been answered correctly."""
        return any(
            effect.correct_day_count
            for questions in (take_sample(lesson.questions), lesson.questions)
            for effect in self._list_effects(questions)
        )

    def predict_questions(
        self, lesson: CourseLesson, questions: Collection[str], day: date
    ) -> dict[str, Prediction]:
        """Predict the `questions` of `lesson` on `day`, assuming no more study."""
        if not (facts := self._list_facts(lesson, questions)):
            return {}
        margin = self._model.compute_standard_error(facts[0])
        is_measured = self.has_correct_answer(lesson)
        all_log_odds = self._model.predict_log_odds(facts, self._now, self._compute_time(day))
        return {
            question: Prediction(
                compute_probability(log_odds, guess_rate),
                compute_probability(log_odds - margin, guess_rate) if is_measured else 0,
                compute_probability(log_odds + margin, guess_rate),
            )
            for (question, _, guess_rate, _), log_odds in zip(facts, all_log_odds, strict=True)
        }

    def iter_best_case(self, lesson: CourseLesson, question: str, day: date) -> Iterator[float]:
        """Iterate over the probability on `day` after 0, 1, 2… more days of correct answers."""
        [facts] = self._list_facts(lesson, [question])
        return self._model.iter_best_case(facts, self._now, self._compute_time(day))
