"""The `Task` record, which the library and the event log share."""

from typing import NamedTuple


class Task(NamedTuple):
    """A question assigned to one learner. `item` is the index of its item in the assignment."""

    question: str
    seed: int
    points: float
    item: int
