"""Formatting of counts and lists in English, and line wrapping."""

lazy import shutil
lazy import textwrap


def format_count(count: int, noun: str) -> str:
    """Format `count` with its `noun`, as in `1 day` or `1,200 days`."""
    suffix = "" if count == 1 else "s"
    return f"{count:,} {noun}{suffix}"


def format_points(points: float) -> str:
    """Format `points`, as in `1 point` or `2.5 points`."""
    return "1 point" if points == 1 else f"{points:g} points"


def format_list(items: list[str]) -> str:
    """Format `items` as in "a, b and c"."""
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} and {items[-1]}"


def wrap_to_terminal_width(text: str) -> str:
    """Wrap each line of `text` at word boundaries, except for indented lines."""
    width = shutil.get_terminal_size().columns - 1
    wrapper = textwrap.TextWrapper(width, break_long_words=False, break_on_hyphens=False)
    return "\n".join(line if line[:1] == " " else wrapper.fill(line) for line in text.split("\n"))
