"""An assignment's opening and due times, which are independent of the learner's settings."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
lazy from zoneinfo import ZoneInfo

from drill.core.dates import format_short_date, parse_date
from drill.core.errors import DrillError

DAY_START = time(4)
_DATE_AND_TIME = re.compile(
    r"(?P<date>.+?)(?:,? at |,? |t)(?P<hour>\d{1,2})(?::(?P<minute>\d\d)(?::(?P<second>\d\d))?)?"
    r" ?(?P<meridiem>[ap]\.?m\b\.?)?(?(minute)|(?(meridiem)|(?!)))(?P<zone>.*)"
)


@dataclass(frozen=True)
class CourseTime:
    """A date, or a naive date and time, in `timezone`. An empty `timezone` is the machine's.

    A date is the interval from 04:00 to 04:00 the next morning. A time is a single instant.
    """

    value: date | datetime
    timezone: str = ""

    @classmethod
    def from_iso(cls, text: str, timezone: str = "") -> CourseTime | None:
        """Parse `text` in ISO form. Return None if it is empty."""
        if not text:
            return None
        return cls((datetime if "T" in text else date).fromisoformat(text), timezone)

    @property
    def has_time(self) -> bool:
        return isinstance(self.value, datetime)

    @property
    def start(self) -> datetime:
        return self._get_instant(day_offset=0)

    @property
    def end(self) -> datetime:
        return self._get_instant(day_offset=1)

    def _get_instant(self, day_offset: int) -> datetime:
        if isinstance(self.value, datetime):
            local = self.value
        else:
            local = datetime.combine(self.value + timedelta(day_offset), DAY_START)
        return (
            local.replace(tzinfo=ZoneInfo(self.timezone)) if self.timezone else local.astimezone()
        )

    def format_time(self) -> str:
        """Return a suffix such as ` at 17:00 CET`, or an empty string unless `has_time`."""
        return f" at {self.end:%H:%M %Z}" if self.has_time else ""

    def __str__(self) -> str:
        return format_short_date(self.value) + self.format_time()


def parse_date_or_time(text: str) -> date | datetime:
    """Parse a complete date, with or without a time of day such as `17:00` or `5pm`."""
    match = _DATE_AND_TIME.fullmatch(" ".join(text[:200].lower().split()))
    day = parse_date(match["date"] if match else text)
    if not 1971 <= day.year <= 3000:
        raise DrillError(f"`{text}` is not a date from 1971 to 3000.")
    if not match:
        return day
    if match["zone"]:
        raise DrillError(
            f"`{text}` has `{match['zone'].strip()}` after its time. Give only the date and the "
            "time, and state the zone as `timezone` in course.toml."
        )
    hour = int(match["hour"])
    if match["meridiem"] and 1 <= hour <= 12:
        hour = hour % 12 + (12 if match["meridiem"].startswith("p") else 0)
    offset = timedelta(
        hours=hour, minutes=int(match["minute"] or 0), seconds=int(match["second"] or 0)
    )
    if offset > timedelta(days=1) or max(match["minute"] or "", match["second"] or "") > "59":
        raise DrillError(f"`{text}` has no valid time of day. Write it like `2027-03-14 17:00`.")
    return datetime.combine(day, time()) + offset
