"""Lint checks for valid YAML that parses differently from what its author intended."""

import re
from typing import Any, NamedTuple

from drill.core.errors import Severity

_PROSE_FIELDS = {
    "prompt",
    "text",
    "why",
    "title",
    "solution",
    "choices",
    "hints",
    "points",
    "label",
}
_QUOTED = re.compile(r""""[^"]*"|'[^']*'""")
_THOUSANDS = re.compile(r"(?<![\d.])\d{1,3}(,\d{3})+(?![\d.])")
# In double quotes these begin YAML escapes. \n is a real line break, unless it is in maths.
_ESCAPED_LATEX_COMMAND = re.compile(
    r"\\\\|(\\[abefrtvLNP][a-zA-Z]+|\\n(?:u|eq?|abla|ot)\b(?=[^$]*\$))"
)


class YamlDiagnostic(NamedTuple):
    """An error or warning at a 0-based `line` of the YAML text."""

    line: int
    message: str
    severity: Severity = "error"


def quote_yaml(text: str) -> str:
    """Format `text` as a single-quoted YAML scalar."""
    return "'" + text.replace("'", "''") + "'"


def report_duplicate_key(name: str, event: Any) -> YamlDiagnostic:
    """Create the error for the duplicate mapping key `name`."""
    advice = "Remove one or, if this starts a new item, put `- ` before it."
    return YamlDiagnostic(event.start_mark.line, f"The name `{name}` is repeated. {advice}")


def check_inline_comment(text: str, field: object, event: Any) -> list[YamlDiagnostic]:
    """Report a plain scalar that ` #` truncates, unless the rest looks like an intended comment."""
    start = event.end_mark.index
    comment = text[start : start + 200].splitlines()[0]
    # A comment is written `# like this`; #1 is not one, and in prose `# of` may not be.
    is_hash_attached = comment[2:3].strip() not in ("", "#")
    if (
        event.value.endswith(" ")
        or text[start - 1] == " "
        or not (is_hash_attached or field in _PROSE_FIELDS)
    ):
        return []
    message = (
        f"YAML drops `{comment.strip()}` as a comment. To keep it, write "
        f"`{quote_yaml(event.value + comment)}`. If it is a comment, put two spaces before the `#`."
    )
    return [
        YamlDiagnostic(event.end_mark.line, message, "error" if is_hash_attached else "warning")
    ]


def check_backslash_escapes(text: str, event: Any) -> list[YamlDiagnostic]:
    """Report a LaTeX command in a double-quoted scalar that YAML parses as an escape sequence."""
    source = text[event.start_mark.index : event.end_mark.index]
    for command in filter(None, _ESCAPED_LATEX_COMMAND.findall(source)):
        message = (
            f"In double quotes, YAML turns the start of `{command}` into a control character. "
            f"Use single quotes: `{quote_yaml(source[1:-1])}`."
        )
        return [YamlDiagnostic(event.start_mark.line, message)]
    return []


def check_thousands_separators(source: str, event: Any) -> list[YamlDiagnostic]:
    """Report a number in a flow sequence that YAML splits at its thousands separator."""
    if not _THOUSANDS.search(source):
        return []
    unquoted_source = _QUOTED.sub("", source)
    for match in _THOUSANDS.finditer(unquoted_source):
        is_certain = ",0" in match[0]
        # [100,200,300] is a list of three; [1,500] and [1,500, 2,500] may well not be.
        if is_certain or ", " in unquoted_source or re.match(r"\d\d?,\d+$", match[0]):
            message = (
                f"YAML splits `{match[0]}` at the comma. For one number write "
                f"`{match[0].replace(',', '')}`, and for several put a space after each comma."
            )
            return [
                YamlDiagnostic(event.start_mark.line, message, "error" if is_certain else "warning")
            ]
    return []


def report_unused_anchor(event: Any) -> YamlDiagnostic:
    """Create the warning for text that starts with `&`, which YAML parses as an anchor."""
    advice = f"To keep it, write `{quote_yaml(f'&{event.anchor} {event.value}'.strip())}`."
    return YamlDiagnostic(
        event.start_mark.line, f"YAML drops `&{event.anchor}` as an anchor. {advice}", "warning"
    )


def format_colon_advice(fields: dict[str, Any]) -> str:
    """Format the advice for text that YAML parsed as the mapping `fields`."""
    source = "; ".join(f"{name}: {value}".strip() for name, value in fields.items())
    return (
        "YAML reads text with a colon or in braces as a field. "
        f"Put the whole text in quotes, like `{quote_yaml(source[:80])}`."
    )
