"""Simulations of placement, spot checks and goals."""

from datetime import timedelta
from random import Random
from statistics import fmean
from typing import NamedTuple

from drill.mastery.known_lessons import load_known_lessons
from drill.planning.goals import create_goal_plan
from drill.planning.preferences import choose_goal
from drill.progress.goal import set_goal
from drill.study.placement import PlacementSession
from tests.learners import SimulatedLearner, load_course

GOAL = ["bank:ab-tests", "bank:bootstrap"]
GOAL_DAYS = 10


def simulate_expert_hours(seed, takes_placement):
    learner = SimulatedLearner(seed, load_course().syllabus.lessons, slip=0.05)
    with learner.open_workspace() as workspace:
        minutes = learner.run_session(PlacementSession(workspace)) if takes_placement else 0
        return (minutes + sum(learner.simulate_days(workspace, 90))) / 60


class PlacementResult(NamedTuple):
    """`days_to_reopen` holds the day on which each wrongly known lesson was reopened, if it was."""

    questions: int
    accuracy: float
    wrongly_known: int
    days_to_reopen: list[int]


def simulate_placement(seed, draw_knowledge, days=30, *, has_goal=False):
    """Place a learner and follow the plan for `days`. `has_goal` sets `GOAL`, ten days away."""
    learner = SimulatedLearner(
        seed, draw_knowledge(Random(f"knowledge {seed}"), load_course().syllabus)
    )
    with learner.open_workspace() as workspace:
        if has_goal:
            choose_goal(workspace, GOAL, workspace.log.today + timedelta(GOAL_DAYS))
        learner.run_session(placement := PlacementSession(workspace))
        placed_lessons = set(load_known_lessons(workspace.log, workspace.library))
        false_positives = placed_lessons - learner.known
        remaining = false_positives
        days_to_reopen = []
        for day in range(1, days + 1):
            if not remaining:
                break
            learner.simulate_days(workspace, 1)
            reopened = remaining - load_known_lessons(workspace.log, workspace.library).keys()
            days_to_reopen += [day] * len(reopened)
            remaining = remaining - reopened
    errors = placed_lessons ^ (learner.known & placement.lessons.keys())
    accuracy = 1 - len(errors) / len(placement.lessons)
    return PlacementResult(len(placement.results), accuracy, len(false_positives), days_to_reopen)


class GoalResult(NamedTuple):
    begun: float
    reviewed: float
    readiness: float
    true_score: float
    promised: float
    spent: float


def simulate_goal(seed, strategy):
    """Simulate a goal.

    `strategy` is "no goal", "goal" at 20 minutes a day, or "minutes" as requested.
    """
    learner = SimulatedLearner(seed, [])
    with learner.open_workspace() as workspace:
        by = workspace.log.today + timedelta(GOAL_DAYS)
        choose_goal(workspace, GOAL, by)
        requested_minutes = create_goal_plan(workspace).required_minutes
        if strategy == "minutes":
            choose_goal(workspace, GOAL, by, requested_minutes)
        elif strategy == "no goal":
            set_goal(workspace.log, None)
        spent_minutes = fmean(learner.simulate_days(workspace, GOAL_DAYS))
        choose_goal(workspace, GOAL, by)
        plan = create_goal_plan(workspace)
        days = [
            [
                {answer.event.day for answer in workspace.log.list_answers(q)}
                for q in lesson.questions
            ]
            for lesson in plan.lessons
        ]
        begun = fmean(any(lesson) for lesson in days)
        reviewed = fmean(any(len(question) > 1 for question in lesson) for lesson in days)
        variants = [workspace.library.build_variant(question, 0) for question in plan.types]
        true_score = fmean(learner.draw_correctness(variant) for variant in variants * 20)
        return GoalResult(
            begun, reviewed, plan.readiness.estimate, true_score, requested_minutes, spent_minutes
        )
