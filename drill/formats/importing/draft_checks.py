"""Checks that every imported question must pass, whichever reader made it."""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import unquote

_CODE = re.compile(r"```.*?```|`[^`\n]+`", re.DOTALL)
_MEDIA_PLACEHOLDER = re.compile(r"\\?\[(image|sound|media|file): ([^\[\]]*)\]")
_UNRESOLVED_BLANK = re.compile(
    r"\[[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\]"  # Canvas New Quizzes
    r"|\[\w{0,200}_RESPONSE_\w{1,200}\]|##ANSWER\d+##"  # R/exams
    r"|\{(?:\{|&#123;)c\d+::"  # Anki
    r"|\{\d*:(?:NUMERICAL|NM|SHORTANSWER|SAC?|MWC?|MULTI[A-Z]+|M[CR][VH]?S?)(?:_[A-Z]+)?:"  # Moodle
    r"|\{#\d+\}"  # Moodle, as it stores a cloze question
    r"|\ue002\d+\ue003"  # `drafts.GAP`
)


def find_draft_error(fields: Mapping[str, Any]) -> str | None:
    """Return the reason that the question in `fields` is invalid, or None if it is valid."""
    if not fields.get("prompt"):
        return "It has no question text."
    parts = fields.get("parts", [])
    for part in (fields, *parts):
        text = _CODE.sub("", part.get("prompt", "")).replace("\\", "")
        if blank := _UNRESOLVED_BLANK.search(text):
            return f"Its text has the blank `{blank[0][:50]}`, which no answer belongs to."
    revealing_parts = [
        part for part in parts or [fields] if part.get("prompt") in _list_answers(part)
    ]
    # A pair in a matching question can validly have the same text on both sides.
    is_matching = all(
        part.get("type") == "choice" or part.get("id", "").startswith("item") for part in parts
    )
    if revealing_parts and not (is_matching and len(revealing_parts) < len(parts)):
        return f"Its prompt `{revealing_parts[0]['prompt'][:50]}` is the same as its answer."
    return None


def hide_revealing_file_names(fields: dict[str, Any]) -> None:
    """Remove from the prompt in `fields` each dropped file's name that contains the answer."""
    if not _MEDIA_PLACEHOLDER.search(fields["prompt"]):
        return
    answers = [_normalize_words(answer) for answer in _list_answers(fields)]

    def replace_placeholder(match: re.Match[str]) -> str:
        name = _normalize_words(match[2])
        is_revealing = any(len(answer.strip()) > 2 and answer in name for answer in answers)
        return f"[{match[1]}]" if is_revealing else match[0]

    fields["prompt"] = _MEDIA_PLACEHOLDER.sub(replace_placeholder, fields["prompt"])


def _normalize_words(text: str) -> str:
    """Return the words of `text` in lower case, each with a space on both sides."""
    tokens = re.findall(r"[^\W_]+", unquote(text).casefold())
    return f" {' '.join(tokens)} "


def _list_answers(part: Mapping[str, Any]) -> list[str]:
    """Return the text of each right answer to `part`."""
    match part.get("type"):
        case "text":
            return list(part["accept"])
        case "choice":
            choices = (choice for choice in part["choices"] if isinstance(choice, dict))
            return [choice["text"] for choice in choices if choice.get("correct")]
        case "open" | "numeric":
            return [str(part["answer"])]
    return []
