"""The daily plan, which allocates the time budget to the goal, then reviews, then new questions."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cache, cached_property
from itertools import compress

from drill.core.cards import CARD_BANK
from drill.library.shared_ids import find_bank_key
from drill.mastery.known_lessons import load_known_lessons
from drill.planning.budget import (
    TimeBudget,
    compute_seconds_spent,
    estimate_seconds_by_type,
    interleave_by_bank,
    round_robin,
)
from drill.planning.goals import GoalPlan, create_goal_plan
from drill.planning.spot_checks import SpotCheck, find_due_checks
from drill.progress import queries
from drill.progress.cards import find_cards_added_on
from drill.workspace.workspace import Workspace

EXTRA_MINUTES = 10
MAX_CATCH_UP_DAYS = 365


@dataclass
class Plan:
    """The questions planned for one day.

    `queue` holds `reviews`, `new_questions` and `checks`, in order. `due_count` and `unseen_count`
    include unplanned questions, and `deferred_count` is the number of due reviews omitted.
    `get_introduced` returns the questions that are no longer to be introduced.
    """

    day: date
    topics: Collection[str]
    types: Mapping[str, str]
    goal: GoalPlan | None
    get_introduced: Callable[[], set[str]]
    due_count: int = 0
    queue: list[str] = field(default_factory=list)
    reviews: list[str] = field(default_factory=list)
    new_questions: list[str] = field(default_factory=list)
    checks: dict[str, SpotCheck] = field(default_factory=dict)
    minutes: int = 0
    has_begun: bool = False
    has_more: bool = False
    deferred_count: int = 0
    catch_up_days: int = 0

    @cached_property
    def unseen_count(self) -> int:
        return len(self.types) - len(self.get_introduced().intersection(self.types))

    @property
    def should_offer_extra_time(self) -> bool:
        """Whether the budget is spent and questions remain for `EXTRA_MINUTES` more."""
        return self.has_more and not self.queue

    def add_reviews(self, questions: list[str]) -> None:
        self.reviews += questions
        self.queue += interleave_by_bank(questions)

    def add_new_questions(self, questions: list[str]) -> None:
        self.new_questions += questions
        self.queue += questions


def create_plan(workspace: Workspace, topics: Collection[str] = (), *, extra: bool = False) -> Plan:
    """Create today's plan for `topics`.

    With `extra`, the budget is `EXTRA_MINUTES`, regardless of the time already spent.
    """
    log = workspace.log
    library = workspace.library
    log.defer_future_events()
    db = log.db
    today = log.today
    types = library.select_questions(topics)
    goal = create_goal_plan(workspace)
    known_lessons = goal.known_lessons if goal else load_known_lessons(log, library)
    seconds_by_type = estimate_seconds_by_type(workspace, today)
    budget_seconds = 60 * (goal.budget_minutes if goal else workspace.settings.minutes)
    spent_seconds = compute_seconds_spent(workspace, today, seconds_by_type)
    seconds = 60 * EXTRA_MINUTES if extra else budget_seconds - spent_seconds
    time_budget = TimeBudget(
        workspace, seconds, types, seconds_by_type, at_least_one=extra or not spent_seconds
    )

    # Computed lazily, since it is not needed when reviews fill the budget.
    get_introduced = cache(lambda: _find_introduced_questions(workspace, known_lessons))
    plan = Plan(today, topics, types, goal, get_introduced)
    unopened_banks = set(library.get_unopened_banks(today))
    checks = find_due_checks(workspace, known_lessons)

    def is_open(question: str) -> bool:
        return not unopened_banks or find_bank_key(library.banks, question) not in unopened_banks

    def add_checks(questions: Iterable[str]) -> None:
        added_questions = time_budget.add_questions(filter(is_open, questions))
        plan.checks |= {question: checks[question] for question in added_questions}
        plan.queue += added_questions

    def add_new(questions: Iterable[str]) -> None:
        plan.add_new_questions(time_budget.add_questions(filter(is_open, questions)))

    def add_goal_questions(goal: GoalPlan, questions: Iterable[str]) -> None:
        for question in time_budget.add_questions(filter(is_open, questions)):
            if check := goal.find_check(question):
                plan.checks[question] = check
                plan.queue.append(question)
            elif (state := log.get_schedule_state(question)) and state.due_day:
                plan.add_reviews([question])
            else:
                plan.add_new_questions([question])

    # After a miss in a known lesson, a second question is asked however little time is left.
    for question, check in checks.items():
        if known_lessons[check.lesson].is_in_doubt and question in types:
            time_budget.force_add(question)
            plan.checks[question] = check
            plan.queue.append(question)
    if goal:
        checked_lessons = {check.lesson for check in plan.checks.values()}
        get_lesson_id = library.syllabus.get_lesson_id
        add_goal_questions(
            goal,
            (
                question
                for question in goal.survey_questions
                if get_lesson_id(question) not in checked_lessons
            ),
        )
        plan.add_reviews(
            time_budget.add_questions(queries.filter_due_by_risk(db, today, goal.types))
        )
        add_goal_questions(goal, goal.iter_missed_questions())
        checked_lessons = {check.lesson for check in plan.checks.values()}
        checks = {
            question: check
            for question, check in checks.items()
            if check.lesson not in checked_lessons
        }
        add_checks(question for question in checks if question in goal.types)
        add_new(goal.iter_new_questions())
        add_goal_questions(goal, goal.iter_early_questions())
    # A goal's extra minutes are spent only on the goal.
    if not extra:
        time_budget.subtract_seconds(budget_seconds - 60 * workspace.settings.minutes)
    add_checks(checks)
    plan.add_reviews(time_budget.add_questions(queries.iter_due_by_risk(db, today)))
    has_time_left = not time_budget.is_full
    if has_time_left:
        add_new(_iter_in_teaching_order(workspace, get_introduced(), unopened_banks))
    # A card that was added today is asked today, however little time is left.
    for card in list_cards_added_today(workspace):
        schedule_state = log.get_schedule_state(card)
        if (
            card in types
            and (not schedule_state or schedule_state.is_new)
            and card not in plan.queue
        ):
            time_budget.force_add(card)
            plan.add_new_questions([card])

    due_counts = _count_due_by_type(workspace, types if topics else None)
    plan.due_count = due_counts.total()
    plan.has_begun = bool(spent_seconds)
    plan.has_more = time_budget.is_full
    plan.minutes = max(round(time_budget.used_seconds / 60), 1) if time_budget.used_seconds else 0
    planned_reviews = list(queries.filter_due_by_risk(db, today, plan.reviews))
    plan.deferred_count = plan.due_count - len(planned_reviews)
    if not has_time_left and plan.deferred_count:
        backlog_seconds = sum(
            seconds_by_type[question_type] * count for question_type, count in due_counts.items()
        )
        backlog_seconds -= sum(seconds_by_type[types[question]] for question in planned_reviews)
        plan.catch_up_days = _estimate_catch_up_days(
            workspace, backlog_seconds, types, seconds_by_type
        )
    return plan


def _count_due_by_type(
    workspace: Workspace, included_questions: Collection[str] | None
) -> Counter[str]:
    due_questions = set(queries.list_due(workspace.log.db, workspace.log.today))
    if included_questions is not None:
        due_questions = {question for question in due_questions if question in included_questions}
    counts: Counter[str] = Counter()
    for bank in workspace.library.banks.values() if due_questions else ():
        counts.update(compress(bank.types, map(due_questions.__contains__, bank.ids)))
    return counts


def _find_introduced_questions(workspace: Workspace, known_lesson_ids: Collection[str]) -> set[str]:
    questions = set(queries.list_studied_or_suspended(workspace.log.db))
    for lesson_id in known_lesson_ids:
        if lesson := workspace.library.syllabus.lessons.get(lesson_id):
            questions.update(lesson.questions)
    return questions


def list_cards_added_today(workspace: Workspace) -> list[str]:
    """List the ids of the cards that were added today."""
    bank = workspace.library.banks.get(CARD_BANK)
    if bank is None:
        return []
    card_names = find_cards_added_on(workspace.log.db, workspace.log.today)
    return [card for card in bank.ids if card.partition("/")[2] in card_names]


def _iter_in_teaching_order(
    workspace: Workspace, introduced: set[str], unopened_banks: set[str]
) -> Iterator[str]:
    """Iterate over new questions, alternating between added and built-in banks."""

    def iter_unseen(*, built_in: bool) -> Iterator[str]:
        for bank in workspace.library.banks.values():
            if bank.is_built_in == built_in and bank.id not in unopened_banks:
                yield from (question for question in bank.ids if question not in introduced)

    return round_robin(iter_unseen(built_in=False), iter_unseen(built_in=True))


def _estimate_catch_up_days(
    workspace: Workspace,
    backlog_seconds: float,
    types: Mapping[str, str],
    seconds_by_type: dict[str, float],
) -> int:
    """Estimate the days after today to clear `backlog_seconds`, including reviews that fall due."""
    today = workspace.log.today
    budget_seconds = workspace.settings.minutes * 60
    if backlog_seconds > budget_seconds * MAX_CATCH_UP_DAYS:
        return MAX_CATCH_UP_DAYS
    for day_count in range(1, MAX_CATCH_UP_DAYS):
        for due_questions in queries.group_upcoming_by_day(
            workspace.log.db, today + timedelta(day_count - 1), 1
        ).values():
            backlog_seconds += sum(
                seconds_by_type[types[question]] for question in due_questions if question in types
            )
        if (
            backlog_seconds := backlog_seconds - budget_seconds
        ) <= 0 or backlog_seconds > budget_seconds * (MAX_CATCH_UP_DAYS - day_count):
            break
    return day_count if backlog_seconds <= 0 else MAX_CATCH_UP_DAYS


def select_weak_questions(workspace: Workspace, topics: Collection[str] = ()) -> list[str]:
    """Select the most often missed questions in `topics` that fit the daily budget."""
    types = workspace.library.select_questions(topics)
    seconds_by_type = estimate_seconds_by_type(workspace, workspace.log.today)
    time_budget = TimeBudget(
        workspace, workspace.settings.minutes * 60, types, seconds_by_type, at_least_one=True
    )
    return interleave_by_bank(
        time_budget.add_questions(queries.list_weak_questions(workspace.log.db))
    )


def find_next_reviews(workspace: Workspace) -> tuple[date, int] | None:
    """Return the first day after today with reviews due, and their count."""
    types = workspace.library.types
    db = workspace.log.db
    day = next(
        (
            day
            for day, question in queries.iter_by_due_date(db, workspace.log.today)
            if question in types
        ),
        None,
    )
    if day is None:
        return None
    return day, sum(
        question in types
        for question in queries.group_upcoming_by_day(db, day - timedelta(1), 1)[day]
    )


def find_next_check_date(workspace: Workspace) -> date | None:
    """Return the first day after today on which a spot check is due."""
    today = workspace.log.today.toordinal()
    known = load_known_lessons(workspace.log, workspace.library)
    due_days = (
        lesson.due_day
        for lesson_id, lesson in known.items()
        if lesson_id in workspace.library.syllabus.lessons
    )
    first_day = min((day for day in due_days if day > today), default=None)
    return date.fromordinal(first_day) if first_day else None
