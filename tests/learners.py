"""Simulated learners, whose true knowledge the planner cannot see."""

from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np

from drill.core.paths import COURSE_DIRECTORY, Home
from drill.library.library import Library
from drill.study.daily import DailySession
from drill.study.rules import Phase
from drill.workspace.workspace import Workspace

# The first 13 banks of the course.
BANKS = sorted(file for file in COURSE_DIRECTORY.glob("*.yaml") if int(file.name[:2]) <= 13)
ANSWER_SECONDS = {"choice": 25, "text": 20, "open": 70, "numeric": 90, "parts": 140}
FEEDBACK_SECONDS = 10
LESSON_SECONDS = 120
# The probability that a lesson's question is learnt from one presentation with its feedback.
LEARNING_PROBABILITY = 0.6


@cache
def load_course():
    return Library(BANKS)


@cache
def _build_variant(question):
    return load_course().build_variant(question, 1)


def _list_prerequisites(syllabus, lesson):
    return [need for need in syllabus.lessons[lesson].needs if need in syllabus.lessons]


def _draw_course_prefix(rng, syllabus):
    lessons = list(syllabus.lessons)
    return set(lessons[: rng.randint(6, len(lessons) - 6)])


def _draw_with_prerequisites(rng, syllabus):
    pending = rng.sample(list(syllabus.lessons), rng.randint(2, 25))
    known = set()
    while pending:
        known.add(lesson := pending.pop())
        pending += set(_list_prerequisites(syllabus, lesson)) - known
    return known


def _draw_by_prerequisites(rng, syllabus):
    probability = rng.uniform(0.8, 0.98)
    known = set()
    for lesson in syllabus.lessons:
        if known.issuperset(_list_prerequisites(syllabus, lesson)) and rng.random() < probability:
            known.add(lesson)
    return known


def _draw_with_noise(rng, syllabus):
    known = rng.choice([_draw_course_prefix, _draw_with_prerequisites, _draw_by_prerequisites])(
        rng, syllabus
    )
    return known ^ {lesson for lesson in syllabus.lessons if rng.random() < 0.1}


def _draw_whole_banks(rng, syllabus):
    banks = rng.sample(list(syllabus.by_bank), rng.randint(3, 10))
    return {lesson.id for bank in banks for lesson in syllabus.by_bank[bank]}


def _draw_independently(rng, syllabus):
    return {lesson for lesson in syllabus.lessons if rng.random() < 0.5}


GRAPH_KNOWLEDGE_MODELS = {
    "the course up to some point": _draw_course_prefix,
    "random lessons, and all that they need": _draw_with_prerequisites,
    "each lesson by luck, given its needs": _draw_by_prerequisites,
}
NON_GRAPH_KNOWLEDGE_MODELS = {
    "one of those, with a tenth of the lessons reversed": _draw_with_noise,
    "random whole banks": _draw_whole_banks,
    "each lesson by the toss of a coin": _draw_independently,
}


class SimulatedLearner:
    """A simulated learner, who slips on some known questions and guesses choices at random."""

    def __init__(self, seed, known, slip=0.1):
        self.rng = Random(seed)
        self.known = set(known)
        self.slip_probability = slip
        self.learnt = set()
        self.now = datetime(2027, 3, 1, 9, tzinfo=UTC)
        self.seconds = 0.0

    @contextmanager
    def open_workspace(self):
        with (
            TemporaryDirectory() as directory,
            closing(Workspace(Home(Path(directory)), lambda: self.now, BANKS[:1])) as workspace,
        ):
            # The banks are indexed once, and one variant of each question serves every
            # presentation.
            workspace._library = Library.__new__(Library)
            vars(workspace.library).update(vars(load_course()), close=lambda: None)
            workspace.library.build_variant = lambda question, seed: _build_variant(question)
            workspace.rng = Random(0)
            workspace.timer = lambda: self.seconds
            workspace.log.db.fetch_value("pragma synchronous = off")
            workspace.log.checkpoint = lambda: None
            yield workspace

    def _advance_time(self, seconds):
        self.seconds += seconds
        self.now += timedelta(seconds=seconds)

    def draw_correctness(self, variant):
        lesson = load_course().syllabus.get_lesson_id(variant.id)
        if lesson in self.known or variant.id in self.learnt:
            return self.rng.random() > self.slip_probability
        if variant.question.type == "choice":
            return self.rng.random() < 1 / len(variant.parts[0].options)
        return False

    def run_session(self, session):
        """Answer all of `session`, and return the minutes that it took."""
        start = self.seconds
        session.advance()
        while session.phase is not Phase.FINISHED:
            if session.phase is Phase.LESSON:
                lesson = session.offered_lesson
                self._advance_time(5 if lesson in self.known else LESSON_SECONDS)
                session.mark_lesson_seen()
                for question in load_course().syllabus.lessons[lesson].questions:
                    self._draw_learning(question)
            variant = session.presentation.variant
            self._advance_time(ANSWER_SECONDS[variant.question.type] * self.rng.uniform(0.5, 1.5))
            if self.draw_correctness(variant):
                while session.presentation.part:
                    session.submit(get_right_answer(session.presentation.part))
            else:
                session.give_up()
            self._advance_time(FEEDBACK_SECONDS)
            if session.mode == "study":
                self._draw_learning(variant.id)
            session.advance()
        session.end()
        return (self.seconds - start) / 60

    def _draw_learning(self, question):
        if self.rng.random() < LEARNING_PROBABILITY:
            self.learnt.add(question)

    def simulate_days(self, workspace, days):
        """Follow the plan for `days`, and return the minutes of each day."""
        minutes = []
        for _ in range(days):
            minutes.append(self.run_session(DailySession(workspace)))
            self.now = (self.now + timedelta(1)).replace(hour=9, minute=0)
        return minutes


def get_right_answer(part):
    if part.type == "numeric":
        return "; ".join(map(repr, np.atleast_1d(part.key.value).tolist()))
    if part.type == "choice":
        return ",".join(part.correct_letters)
    return "pass" if part.type == "open" else part.accept[0]
