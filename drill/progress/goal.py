"""The learner's goal, which is the latest `goal` event in the log."""

from datetime import date
from typing import NamedTuple

from drill.progress import history
from drill.progress.events import EventKind
from drill.progress.log import EventLog


class Goal(NamedTuple):
    """A study goal. `minutes` is a larger daily budget that applies until `deadline`."""

    topics: list[str]
    deadline: date | None = None
    minutes: float | None = None


def get_current_goal(log: EventLog) -> Goal | None:
    """Return the active goal, or None if there is none or its deadline has passed."""
    for event in history.list_events_of_kind(log.db, EventKind.GOAL)[-1:]:
        deadline = event.body["by"] and date.fromisoformat(event.body["by"])
        if event.body["topics"] and (not deadline or deadline >= log.today):
            return Goal(event.body["topics"], deadline or None, event.body["minutes"])
    return None


def find_goal_start(log: EventLog, goal: Goal) -> date:
    """Return the first day from which the topics of `goal` have continuously had a deadline.

    Return today if the latest `goal` event has other topics or no current deadline.
    """
    start = log.today
    for event in reversed(history.list_events_of_kind(log.db, EventKind.GOAL)):
        if event.body["topics"] != goal.topics or (event.body["by"] or "") < str(start):
            break
        start = min(start, date.fromisoformat(event.day))
    return start


def set_goal(log: EventLog, goal: Goal | None) -> None:
    """Record `goal` in `log`. None clears the goal."""
    topics, deadline, minutes = goal or Goal([])
    log.record_events(
        EventKind.GOAL, [{"topics": topics, "by": deadline and str(deadline), "minutes": minutes}]
    )
