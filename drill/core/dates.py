"""Parsing and formatting of dates."""

import re
from calendar import isleap
from contextlib import suppress
from datetime import date, datetime, timedelta

lazy from dateutil import parser

from drill.core.errors import DrillError

# dateutil's parsing time grows rapidly with the length of a digit sequence.
MAX_DATE_LENGTH = 100
_RELATIVE_DATE = re.compile(r"(?:in |\+)?(\d{1,4}) ?(d|days?|w|weeks?)|\+(\d{1,4})")
_TIME_OF_DAY = re.compile(r"\d:\d|\d ?[ap]\.?m\b")
_DAY_OFFSETS = {"today": 0, "tomorrow": 1}


def parse_date(text: str, today: date | None = None) -> date:
    """Parse `text` as a date.

    With `today`, it may be relative ("in 10 days", "Friday") or lack its year.
    """
    if len(text) > MAX_DATE_LENGTH:
        raise DrillError(f"A date can be at most {MAX_DATE_LENGTH} characters long.")
    normalized = " ".join(text.lower().split())
    with suppress(ValueError):
        return date.fromisoformat(normalized)
    if today and normalized in _DAY_OFFSETS:
        return today + timedelta(_DAY_OFFSETS[normalized])
    if today and (span := _RELATIVE_DATE.fullmatch(normalized)):
        days_per_unit = 7 if (span[2] or "").startswith("w") else 1
        return today + timedelta(days_per_unit * int(span[1] or span[3]))
    # Reject a time of day, which would otherwise be discarded without an error.
    if not today and _TIME_OF_DAY.search(normalized):
        raise DrillError(f"`{text}` has a time, but drill counts whole days. Give only the date.")
    candidates = sorted(_parse_candidates(normalized, today))
    if len(candidates) == 1:
        return candidates[0]
    if candidates:
        raise DrillError(
            f"`{text}` could be {' or '.join(map(str, candidates))}. Write one of those."
        )
    other_examples = ", `14 March` or `in 10 days`" if today else ""
    raise DrillError(
        f"`{text}` cannot be read as a complete date. Write it like `2027-03-14`{other_examples}."
    )


def _parse_candidates(text: str, today: date | None) -> set[date]:
    """Return every date that `text` can denote, in day-first or month-first order."""

    def parse_with_default(default: date, *, day_first: bool) -> date:
        start = datetime(default.year, default.month, default.day)
        return parser.parse(text, default=start, dayfirst=day_first, ignoretz=True).date()

    weekday = parser.parserinfo().weekday(text)
    if today and weekday is not None:
        return {today + timedelta((weekday - today.weekday() - 1) % 7 + 1)}
    candidates = set()
    for day_first in [False] if re.match(r"\d{4}\D", text) else [False, True]:
        with suppress(ValueError, OverflowError):
            # A missing field is taken from the default, so two different defaults detect it.
            first_parse = parse_with_default(date(2000, 1, 1), day_first=day_first)
            second_parse = parse_with_default(date(2004, 3, 3), day_first=day_first)
            if first_parse == second_parse:
                candidates.add(first_parse)
            elif today and (first_parse.month, first_parse.day) == (
                second_parse.month,
                second_parse.day,
            ):
                candidates.add(_find_next_date(first_parse.month, first_parse.day, today))
    return candidates


def _find_next_date(month: int, day: int, today: date) -> date:
    """Return the first date on or after `today` with this `month` and `day`.

    For 29 February, the result is in the next leap year.
    """
    year = today.year if (month, day) >= (today.month, today.day) else today.year + 1
    while (month, day) == (2, 29) and not isleap(year):
        year += 1
    return date(year, month, day)


def format_short_date(day: date) -> str:
    """Format `day` as in `Mon 8 Mar`."""
    return f"{day:%a} {day.day} {day:%b}"


def format_relative_date(day: date, today: date) -> str:
    """Format `day` relative to `today`, as in `tomorrow` or `in 3 days`."""
    days = (day - today).days
    if days <= 1:
        return "tomorrow" if days == 1 else "today"
    return f"in {days} days"


def format_due_date(day: date, today: date) -> str:
    """Format `day` relative to `today`, with its date if it is after tomorrow."""
    if (day - today).days <= 1:
        return format_relative_date(day, today)
    return f"{format_relative_date(day, today)}, on {format_short_date(day)}"
