"""The clock, and the study day of a time."""

import os
from collections.abc import Callable
from datetime import date, datetime, timedelta

from drill.core.errors import DrillError

# Returns the local time, with its offset.
type Clock = Callable[[], datetime]


def create_clock() -> Clock:
    """Return the system clock, or a fixed one if DRILL_NOW is set."""
    if not (text := os.environ.get("DRILL_NOW")):
        return lambda: datetime.now().astimezone()
    try:
        moment = datetime.fromisoformat(text.strip())
        if not 1971 <= moment.year <= 3000:
            raise ValueError
    except ValueError:
        raise DrillError(
            f"DRILL_NOW is `{text}`, which is not a time from 1971 to 3000. "
            "Write it like 2027-03-01T09:00."
        ) from None
    # A nonzero UTC offset in DRILL_NOW overrides the system's time zone.
    local_time = moment if moment.utcoffset() else moment.astimezone()
    return lambda: local_time


def get_study_day(local_time: datetime, day_start_hour: int) -> date:
    """Return the study day of `local_time`, for a day that starts at `day_start_hour`.

    Wall-clock time is used, so that a day of 23 or 25 hours is still one day.
    """
    return (local_time.replace(tzinfo=None) - timedelta(hours=day_start_hour)).date()
