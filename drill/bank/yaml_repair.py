"""Recovery from YAML syntax errors, by applying the fix that each diagnostic recommends."""

import re
from typing import Any

import yaml

from drill.bank.yaml_lint import YamlDiagnostic, quote_yaml
from drill.bank.yaml_tree import MAX_DEPTH_MESSAGE, YamlStructureError, YamlTree, parse_yaml_tree

# Each repair costs another parse, so a large file gets fewer.
MAX_REPAIR_COUNT = 50
MAX_REPARSED_CHARACTERS = 20_000_000
_PREFIX_AND_VALUE = re.compile(r"(\s*(?:- +)*(?:\w+: +)?)(?!\w+:\s*$)(\S.*?)\s*")
_DOUBLE_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*)"')
_ADVICE = {
    "\t": "Indent with spaces, not tabs.",
    "expected key": "Check that this line is indented like its neighbours.",
    "expected '-'": "Check that this line is indented like its neighbours.",
    "expected ':'": "A field is written `name: value`, with a space after the colon.",
}


def parse_with_repairs(text: str) -> tuple[str, YamlTree]:
    """Return the repaired `text` and its tree, whose root is None if the repair fails."""
    repairs: list[YamlDiagnostic] = []
    result = _try_parse(text)
    while not isinstance(result, YamlTree):
        is_within_budget = len(repairs) < min(MAX_REPAIR_COUNT, MAX_REPARSED_CHARACTERS / len(text))
        if not (repaired := _repair_by_quoting(text, result) if is_within_budget else None):
            return text, YamlTree(None, [*repairs, _translate_parse_error(text, result)])
        text, result, repair = repaired
        repairs.append(repair)
    return text, YamlTree(result.root, repairs + result.diagnostics)


def _try_parse(text: str) -> YamlTree | YamlStructureError | yaml.MarkedYAMLError:
    try:
        return parse_yaml_tree(text)
    except (YamlStructureError, yaml.MarkedYAMLError) as error:
        return error


def _get_error_lines(error: Any) -> list[int]:
    """Return the line where parsing failed, then the line where the enclosing construct began."""
    if isinstance(error, YamlStructureError):
        return [error.line]
    marks = [error.problem_mark, error.context_mark if "block" not in str(error.context) else None]
    return [mark.line for mark in marks if mark]


def _repair_by_quoting(text: str, error: Any) -> tuple[str, Any, YamlDiagnostic] | None:
    """Quote the value that caused `error`.

    If that helps, return the text, result and diagnostic.
    """
    if isinstance(error, YamlStructureError) and not error.is_fixable_by_quoting:
        return None
    lines = text.split("\n")
    error_lines = _get_error_lines(error)
    for line_index in reversed(error_lines):
        match = _PREFIX_AND_VALUE.fullmatch(lines[line_index]) if line_index < len(lines) else None
        if not match or not match[1].strip() or "\t" in match[1] or len(match[2]) > 2000:
            continue
        prefix, value = match.groups()
        if quoted_match := _DOUBLE_QUOTED.fullmatch(value):
            value = quoted_match[1]
        elif value[0].isalnum() and ": " not in value and not value.endswith(":"):
            continue
        line = prefix + quote_yaml(value)
        repaired_text = "\n".join([*lines[:line_index], line, *lines[line_index + 1 :]])
        result = _try_parse(repaired_text)
        if isinstance(result, YamlTree) or _get_error_lines(result)[0] > error_lines[0]:
            cause = getattr(error, "cause", "") or "YAML does not read this as plain text."
            return (
                repaired_text,
                result,
                YamlDiagnostic(line_index, f"{cause} Put it in quotes: `{line.strip()}`"),
            )
    return None


def _translate_parse_error(text: str, error: Any) -> YamlDiagnostic:
    lines = text.split("\n")
    line_index = min(_get_error_lines(error)[-1], len(lines) - 1)
    if isinstance(error, YamlStructureError):
        return YamlDiagnostic(
            line_index, error.cause or "YAML cannot read this line. Put its text in quotes."
        )
    if "nesting depth" in error.problem:  # Some versions of libyaml reject it first.
        return YamlDiagnostic(line_index, MAX_DEPTH_MESSAGE)
    if "tab character" in error.problem:
        line_index = min(_get_error_lines(error)[0], len(lines) - 1)
    error_context = error.problem + re.split(r"\S", lines[line_index], maxsplit=1)[0]
    advice = next(
        (advice for substring, advice in _ADVICE.items() if substring in error_context),
        "Check this line's indentation, quotes and brackets. Long text is safest under `|`.",
    )
    return YamlDiagnostic(line_index, f"YAML cannot read this: {error.problem}. {advice}")
