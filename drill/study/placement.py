"""The placement test: a few questions that find which lessons the learner already knows."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from datetime import timedelta
from typing import NamedTuple, Self

from drill.core.errors import DrillError
from drill.core.ids import get_bank_id
from drill.core.question_types import TYPE_FACTS
from drill.library.syllabus import CourseLesson
from drill.mastery.answers import iter_first_tries
from drill.mastery.known_lessons import (
    load_claims,
    mark_known,
    mark_unknown,
)
from drill.planning.preferences import list_goal_topics
from drill.progress import queries
from drill.progress.review import SessionMode
from drill.questions.variant import Variant
from drill.study.persistence import create_session_key
from drill.study.placement_model import KnowledgeModel
from drill.study.rules import Action
from drill.study.session import Session
from drill.study.session_queue import QueueEntry
from drill.workspace.workspace import Workspace

MAX_PLACEMENT_QUESTION_COUNT = 25
MAX_PLACEMENT_LESSON_COUNT = 2000
# Answers from this many days count as one test, which is how it resumes.
RESUME_WINDOW_DAYS = 14
KNOWN_PROBABILITY_THRESHOLD = 0.5
# A question with a lower expected information gain than this is not asked.
MIN_GAIN_BITS = 0.35
# A lesson needs one correct answer per this many questions, up to MAX_REQUIRED_CORRECT_COUNT.
QUESTIONS_PER_REQUIRED_ANSWER = 15
MAX_REQUIRED_CORRECT_COUNT = 3


class LessonObservation(NamedTuple):
    """One first try at a question of `question_type` in `lesson`, in any mode."""

    lesson: str
    is_right: bool
    question_type: str
    is_placement: bool = False


class LessonCluster:
    """A set of lessons connected by banks and prerequisites, and independent of all others."""

    def __init__(self, lessons: list[CourseLesson]) -> None:
        self.lessons = lessons
        self.index_by_lesson = {lesson.id: index for index, lesson in enumerate(lessons)}
        prerequisites = {
            index: [
                self.index_by_lesson[prerequisite_id]
                for prerequisite_id in lesson.needs
                if prerequisite_id in self.index_by_lesson
            ]
            for index, lesson in enumerate(lessons)
        }
        self.model = KnowledgeModel([lesson.bank for lesson in lessons], prerequisites)


def _iter_clusters(
    lessons: list[CourseLesson], selected_ids: Collection[str]
) -> Iterator[LessonCluster]:
    connected_banks = {lesson.bank: {lesson.bank} for lesson in lessons}
    for lesson in lessons:
        for bank in (get_bank_id(prerequisite_id) for prerequisite_id in lesson.needs):
            if bank in connected_banks:
                merged_banks = connected_banks[lesson.bank] | connected_banks[bank]
                connected_banks.update(dict.fromkeys(merged_banks, merged_banks))
    lessons_by_cluster = defaultdict(list)
    for lesson in lessons:
        lessons_by_cluster[min(connected_banks[lesson.bank])].append(lesson)
    for cluster_lessons in lessons_by_cluster.values():
        if any(lesson.id in selected_ids for lesson in cluster_lessons):
            yield LessonCluster(cluster_lessons)


class PlacementSession(Session):
    """An adaptive test that selects each question from the answers so far.

    It marks lessons as known when it ends. With no `topics`, it uses the goal's, if there is a
    goal.
    """

    name = "placement test"
    forbidden_actions = frozenset({Action.HINT, Action.LESSON, Action.SUSPEND, Action.KNOW})
    has_retries = False
    is_test = True
    can_refill_queue = True

    def __init__(self, workspace: Workspace, topics: Collection[str] = ()) -> None:
        super().__init__(
            workspace, [], SessionMode.PLACEMENT, create_session_key("placement", topics)
        )
        library = workspace.library
        today = workspace.log.today
        unopened_banks = set(library.get_unopened_banks(today))
        selected_lessons = library.select_lessons(
            library.qualify_bank_topics(topics) or list_goal_topics(workspace)
        )
        self.lessons = {
            lesson.id: lesson
            for lesson in selected_lessons
            if lesson.questions and lesson.bank not in unopened_banks
        }
        if not self.lessons:
            raise DrillError("These topics have no questions for a placement test.")
        if len(self.lessons) > MAX_PLACEMENT_LESSON_COUNT:
            raise DrillError(
                f"A placement test can cover at most {MAX_PLACEMENT_LESSON_COUNT:,} lessons, "
                f"and the selection has {len(self.lessons):,}. Name the topics to test."
            )
        self._clusters = list(_iter_clusters(list(library.syllabus.lessons.values()), self.lessons))
        self._selected_questions: set[str] = set()
        self._eligible_by_lesson: dict[str, list[str]] = {}
        self.known_lessons: list[CourseLesson] = []
        self.resume()

    def resume(self) -> Self:
        super().resume()
        self.queue.replace_entries(entry for entry in self.queue if entry.lesson in self.lessons)
        self._selected_questions.update(entry.question for entry in self.queue)
        self._selected_questions.update(result.entry.question for result in self.results)
        self._earlier_answer_count = (
            self._count_answers(self._load_observations()) - len(self.results)
        ) % MAX_PLACEMENT_QUESTION_COUNT
        if not self.queue:
            self._queue_next_question()
        return self

    @property
    def title(self) -> str:
        return "Finding your level"

    @property
    def progress(self) -> tuple[int, int]:
        return self._earlier_answer_count + len(self.results), MAX_PLACEMENT_QUESTION_COUNT

    @property
    def is_unfinished(self) -> bool:
        return self.prepare_next_variant() is not None

    def _format_position(self) -> str:
        return f"{self.progress[0] + 1} of at most {MAX_PLACEMENT_QUESTION_COUNT}"

    def _load_observations(self) -> list[LessonObservation]:
        """Load the recent answers in placement and in quizzes, which have no help or teaching."""
        log = self.workspace.log
        syllabus = self.workspace.library.syllabus
        first_day = log.today - timedelta(RESUME_WINDOW_DAYS)
        questions = set(queries.list_with_events_since(log.db, first_day))
        return [
            LessonObservation(
                syllabus.get_lesson_id(question),
                grade != "miss",
                review.type,
                review.mode == SessionMode.PLACEMENT,
            )
            for question, (_, review, grade, *_) in iter_first_tries(log, questions, str(first_day))
            if review.mode in (SessionMode.PLACEMENT, SessionMode.QUIZ)
        ]

    def _count_answers(self, answers: list[LessonObservation]) -> int:
        return sum(answer.is_placement and answer.lesson in self.lessons for answer in answers)

    def _get_decided_lessons(self) -> dict[str, bool]:
        """Map each lesson decided by the learner or by spot checks to whether it is known."""
        return {
            lesson_id: not claim.is_reopened
            for lesson_id, claim in load_claims(self.workspace.log, self.workspace.library).items()
            if claim.is_declared or claim.check_count
        }

    def _update_models(self, answers: list[LessonObservation]) -> None:
        decided_evidence = [
            LessonObservation(lesson_id, is_known, "numeric")
            for lesson_id, is_known in self._get_decided_lessons().items()
        ]
        for cluster in self._clusters:
            cluster.model.reset()
            for lesson, is_right, question_type, _ in answers + decided_evidence:
                if lesson in cluster.index_by_lesson:
                    cluster.model.add_observation(
                        cluster.index_by_lesson[lesson],
                        is_right=is_right,
                        question_type=question_type,
                    )

    def _list_eligible_questions(self, lesson: CourseLesson) -> list[str]:
        """List the questions of `lesson` that were eligible when the test began, unseen ones
        first.
        """
        if lesson.id not in self._eligible_by_lesson:
            schedule_states = queries.load_schedule_states(self.workspace.log.db, lesson.questions)
            today = self.day.toordinal()
            self._eligible_by_lesson[lesson.id] = [
                question for question in lesson.questions if question not in schedule_states
            ]
            self._eligible_by_lesson[lesson.id] += [
                question
                for question, schedule_state in schedule_states.items()
                if schedule_state.is_new and schedule_state.last_event_day != today
            ]
        return self._eligible_by_lesson[lesson.id]

    def _select_candidates(self, lesson: CourseLesson) -> dict[str, str]:
        """Select one question of each type in `lesson`, preferring unseen ones.

        Self-marked types are used only if there is no other.
        """
        library = self.workspace.library
        question_by_type: dict[str, str] = {}
        used_groups = {library.groups.get(result.entry.question) for result in self.results} - {
            None
        }
        for question in self._list_eligible_questions(lesson):
            if (
                question not in self._selected_questions
                and library.groups.get(question) not in used_groups
            ):
                question_by_type.setdefault(library.types[question], question)
        auto_marked = {
            question_type: question
            for question_type, question in question_by_type.items()
            if not TYPE_FACTS[question_type].is_self_marked
        }
        return auto_marked or question_by_type

    def _queue_next_question(self) -> None:
        if self.progress[0] >= MAX_PLACEMENT_QUESTION_COUNT:
            return
        answers = self._load_observations()
        decided_lessons = self._get_decided_lessons()
        self._update_models(answers)
        outcome_counts = Counter((answer.lesson, answer.is_right) for answer in answers)
        best_candidate: tuple[float, str, str] | None = None
        for cluster in self._clusters:
            candidates = [
                (index, question_type, question)
                for index, lesson in enumerate(cluster.lessons)
                if lesson.id in self.lessons and lesson.id not in decided_lessons
                for question_type, question in self._select_candidates(lesson).items()
            ]
            gains = cluster.model.compute_gains([candidate[:2] for candidate in candidates])
            probabilities = cluster.model.probabilities
            for (index, question_type, question), gain in zip(candidates, gains, strict=True):
                lesson = cluster.lessons[index]
                # Prioritise a lesson that is probably known but has too few correct answers.
                if probabilities[index] > KNOWN_PROBABILITY_THRESHOLD and not _has_enough_correct(
                    lesson, outcome_counts
                ):
                    gain += 1
                score = gain / TYPE_FACTS[question_type].usual_seconds ** 0.2
                if gain >= MIN_GAIN_BITS and (best_candidate is None or score > best_candidate[0]):
                    best_candidate = score, question, lesson.id
        if best_candidate:
            self._selected_questions.add(best_candidate[1])
            self.queue.append(
                QueueEntry(
                    best_candidate[1], self.workspace.generate_seed(), lesson=best_candidate[2]
                )
            )

    def prepare_next_variant(self) -> Variant | None:
        while not (variant := super().prepare_next_variant()):
            self._queue_next_question()
            if not self.queue:
                break
        return variant

    def skip(self) -> None:
        self.require_action(Action.SKIP)
        with self._leave_question():
            self.queue.clear()

    def end(self) -> None:
        super().end()
        answers = self._load_observations()
        decided_lessons = self._get_decided_lessons()
        log = self.workspace.log
        self._update_models(answers)
        outcome_counts = Counter((answer.lesson, answer.is_right) for answer in answers)
        known_probabilities = {}
        for cluster in self._clusters:
            if not any(outcome_counts[lesson.id, True] for lesson in cluster.lessons):
                continue
            for lesson, probability in zip(
                cluster.lessons, cluster.model.probabilities.tolist(), strict=True
            ):
                is_undecided = lesson.id in self.lessons and lesson.id not in decided_lessons
                if (
                    is_undecided
                    and probability > KNOWN_PROBABILITY_THRESHOLD
                    and _has_enough_correct(lesson, outcome_counts)
                ):
                    known_probabilities[lesson.id] = round(probability, 2)
        previously_placed = (
            load_claims(log, self.workspace.library).keys()
            & self.lessons.keys() - decided_lessons.keys()
        )
        if self._count_answers(answers):
            mark_unknown(log, sorted(previously_placed - known_probabilities.keys()), "placement")
            mark_known(
                log,
                {
                    lesson_id: probability
                    for lesson_id, probability in known_probabilities.items()
                    if lesson_id not in previously_placed
                },
                "placement",
            )
        self.known_lessons = [
            lesson
            for lesson_id, lesson in self.lessons.items()
            if lesson_id in known_probabilities or decided_lessons.get(lesson_id)
        ]


def _has_enough_correct(lesson: CourseLesson, outcome_counts: Counter[tuple[str, bool]]) -> bool:
    """Return whether `lesson` has enough correct answers to be known, given its size and misses."""
    required_count = min(
        MAX_REQUIRED_CORRECT_COUNT, len(lesson.questions) // QUESTIONS_PER_REQUIRED_ANSWER
    )
    return outcome_counts[lesson.id, True] >= max(required_count, outcome_counts[lesson.id, False])
