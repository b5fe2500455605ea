"""Fast JSON parsing for events. msgspec is imported lazily, since start-up reads few events."""

import json
import math
from collections.abc import Callable
from functools import cache
from typing import Any

lazy import msgspec

# Far below the nesting limits of Python and SQLite, so that stored JSON can always be parsed.
MAX_JSON_DEPTH = 200


class OutOfRangeError(ValueError):
    """A JSON number that is too large for a float."""


@cache
def _get_json_decoder() -> Callable[[str], Any]:
    return msgspec.json.Decoder().decode


@cache
def _get_body_decoder() -> Callable[[str], Any]:
    return msgspec.json.Decoder(msgspec.defstruct("Line", [("body", msgspec.Raw)])).decode


def _reject_constant(name: str) -> None:
    raise ValueError(f"{name} is not valid JSON.")


def _parse_finite_float(text: str) -> float:
    if math.isinf(number := float(text)):
        raise OutOfRangeError(text)
    return number


def parse_json(text: str) -> Any:
    """Parse the JSON in `text`. Raise `ValueError` if it is invalid or has a non-finite number."""
    try:
        return _get_json_decoder()(text)
    except ValueError:
        # User input can contain a lone surrogate, which msgspec rejects.
        return json.loads(text, parse_constant=_reject_constant, parse_float=_parse_finite_float)


def is_too_deep(text: str, value: object) -> bool:
    """Return whether `value`, parsed from `text`, is nested deeper than `MAX_JSON_DEPTH`."""
    if text.count("[") + text.count("{") <= MAX_JSON_DEPTH:
        return False
    level = [value]
    for _ in range(MAX_JSON_DEPTH):
        lists = [node for node in level if isinstance(node, list)]
        lists += [list(node.values()) for node in level if isinstance(node, dict)]
        level = [item for node in lists for item in node]
    return bool(level)


def extract_body_text(line: str) -> str | None:
    """Return the raw JSON of the `body` on `line`, or None if it is invalid or not ASCII."""
    try:
        return str(_get_body_decoder()(line).body, "ascii")
    except ValueError:
        return None
