"""Messages about the daily plan and the goal, shared by the app and the commands."""

from collections import Counter, defaultdict
from datetime import date, timedelta
from operator import itemgetter

from drill.core.dates import format_due_date, format_relative_date, format_short_date
from drill.core.text_format import format_count, format_list
from drill.planning.goals import MINUTES_PER_DAY, GoalPlan
from drill.planning.plan import MAX_CATCH_UP_DAYS, Plan, find_next_check_date, find_next_reviews
from drill.progress import queries
from drill.workspace.workspace import Workspace


def format_plan_headline(plan: Plan) -> str:
    """Format the question counts and the duration of `plan` as one sentence."""
    if not plan.queue:
        state = "Done for today" if plan.has_begun or plan.due_count else "Nothing is due"
        return f"{state} in {', '.join(plan.topics)}." if plan.topics else f"{state}."
    questions_by_label = {
        "review": plan.reviews,
        "spot check": plan.checks,
        "new question": plan.new_questions,
    }
    phrases = [
        format_count(len(questions), label)
        for label, questions in questions_by_label.items()
        if questions
    ]
    return f"{format_list(phrases)}, about {format_count(plan.minutes, 'minute')}."


def format_reminder(plan: Plan) -> str:
    """Format `plan` in ASCII for a shell prompt or status bar. Return "" if its queue is empty."""
    if not plan.queue:
        return ""
    counts_by_label = {"due": len(plan.reviews) + len(plan.checks), "new": len(plan.new_questions)}
    counts = ", ".join(f"{count} {label}" for label, count in counts_by_label.items() if count)
    return f"drill: {counts}, {plan.minutes} min"


def _format_deferred_reviews(workspace: Workspace, plan: Plan, goal: GoalPlan) -> str:
    count_text = format_count(plan.deferred_count, "review")
    goal_reviews = set(queries.filter_due_by_risk(workspace.log.db, plan.day, goal.types))
    if len(goal_reviews.difference(plan.queue)) >= plan.deferred_count:
        return f"{count_text} must wait for another day."
    return f"The goal comes first, so {count_text} must wait."


def _format_next_study(workspace: Workspace, plan: Plan) -> str:
    """Describe the work on the next day that has any, or return "" if that is not known yet."""
    upcoming: list[tuple[date, str]] = []
    if reviews := find_next_reviews(workspace):
        upcoming.append((reviews[0], format_count(reviews[1], "review")))
    if check_date := find_next_check_date(workspace):
        upcoming.append((check_date, "a spot check"))
    if plan.goal and (early_review_date := plan.goal.next_early_review_date):
        upcoming.append((early_review_date, "last reviews for your goal"))
    if not upcoming:
        return ""
    day, description = min(upcoming, key=itemgetter(0))
    # Today's new questions come back first, so any later date would be untrue.
    if plan.new_questions and day > plan.day + timedelta(workspace.settings.ladder[0]):
        return ""
    return f"Next: {description} {format_due_date(day, plan.day)}."


def format_plan_outlook(workspace: Workspace, plan: Plan) -> str:
    """Describe the review backlog, or else the work that follows `plan`."""
    if plan.catch_up_days and plan.goal and plan.goal.goal.deadline:
        return _format_deferred_reviews(workspace, plan, plan.goal)
    if plan.catch_up_days:
        days = plan.catch_up_days
        duration = (
            "over a year"
            if days == MAX_CATCH_UP_DAYS
            else f"about {format_count(days, 'more day')}"
        )
        suffix = "" if plan.goal else " New questions wait until then."
        return (
            f"Catching up: {plan.due_count:,} due, the most at risk first. "
            f"At {workspace.settings.minutes:g} minutes a day that takes {duration}.{suffix}"
        )
    sentences = []
    if plan.should_offer_extra_time and plan.unseen_count:
        sentences.append(
            f"Today's time is used, with {format_count(plan.unseen_count, 'new question')} left."
        )
    if next_study := _format_next_study(workspace, plan):
        sentences.append(next_study)
    unopened_banks = list(workspace.library.get_unopened_banks(plan.day).values())
    if unopened_banks and not plan.queue:
        sentences.append(f"{unopened_banks[0].title} opens on {unopened_banks[0].opens}.")
    return " ".join(sentences)


def format_topic_names(workspace: Workspace, topics: list[str]) -> str:
    """Format `topics` as a list of titles, abbreviated if there are more than three."""
    library = workspace.library
    titles = {name: bank.title for name, bank in library.banks.items()}
    titles |= {
        name: lesson.title for name, lesson in library.syllabus.lessons.items() if lesson.has_text
    }
    names = [titles.get(topic.removeprefix("bank:"), topic) for topic in topics]
    if len(names) > 3:
        names[2:] = [f"{len(names) - 2} more"]
    if any(" and " in name for name in names):
        return "; ".join(names)
    return format_list(names)


def format_goal_title(workspace: Workspace, goal: GoalPlan) -> str:
    """Format the topics and the date of `goal`."""
    names = format_topic_names(workspace, goal.goal.topics)
    if deadline := goal.goal.deadline:
        relative_date = format_relative_date(deadline, goal.today)
        return f"{names}, by {format_short_date(deadline)} ({relative_date})"
    return names


def format_readiness(goal: GoalPlan) -> str:
    """Format the range of the predicted score on `goal`, with its status."""
    if not goal.has_answers:
        return "not measured yet"
    estimate, low, high = goal.readiness
    text = f"{low:.0%} to {high:.0%}, most likely {estimate:.0%}"
    if goal.is_on_track:
        return f"{text}, and on track" if goal.goal.deadline else text
    if unproven_count := len(goal.list_unproven_lessons()):
        lessons = format_count(len(goal.lessons), "lesson")
        return f"{text}, with no correct answer yet in {unproven_count} of {lessons}"
    return text


def format_goal_headline(workspace: Workspace, goal: GoalPlan) -> str:
    """Format the topics, date and readiness of `goal`."""
    title = format_goal_title(workspace, goal)
    if not goal.types:
        return f"Goal: {title}. No bank in use has those questions."
    return f"Goal: {title}. Ready so far: {format_readiness(goal)}."


def format_required_time(goal: GoalPlan) -> str:
    """Format the minutes a day that the dated `goal` needs, and those that it has."""
    minutes_text = format_count(goal.required_minutes, "minute")
    return f"It needs about {minutes_text} a day, and you have {goal.budget_minutes:g}."


def format_goal_shortfall(goal: GoalPlan) -> str:
    """Format why `goal` will fall short and how to use the time, or return "" if it will not."""
    sentences = []
    is_out_of_reach = goal.is_out_of_reach(goal.budget_minutes)
    if is_out_of_reach:
        would_time_help = goal.needs_more_time and not goal.is_out_of_reach(MINUTES_PER_DAY)
        subject = "This goal" if goal.has_answers else "Unless you know much of it, this goal"
        limit = "at your present pace" if would_time_help else "by that date"
        sentences.append(f"{subject} is out of reach {limit}.")
    if goal.needs_more_time:
        sentences.append(format_required_time(goal))
    if is_out_of_reach:
        priority = (
            "one question from every lesson, and then on your misses"
            if goal.survey_questions
            else "your misses, and then on the questions that you have not met"
        )
        sentences.append(
            f"The time is best spent on {priority}, so the plan puts those first. "
            "Fewer topics would let you learn some of them well."
        )
    elif sentences and not all(map(goal.find_check, goal.survey_questions)):
        sentences.append("So drill begins every lesson before it completes any.")
    return " ".join(sentences)


def summarize_queue_by_lesson(workspace: Workspace, plan: Plan) -> list[tuple[str, str]]:
    """Return the title of each lesson in `plan`, with its formatted question counts by kind."""
    syllabus = workspace.library.syllabus
    kinds = dict.fromkeys(plan.reviews, "review")
    kinds |= dict.fromkeys(plan.checks, "spot check") | dict.fromkeys(
        plan.new_questions, "new question"
    )
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for question in plan.queue:
        counts[syllabus.get_lesson_id(question)][kinds[question]] += 1
    return [
        (
            syllabus.lessons[lesson].title,
            ", ".join(format_count(count, kind) for kind, count in kind_counts.items()),
        )
        for lesson, kind_counts in counts.items()
    ]
