"""Removal of the formatting that consoles, spreadsheets and journals add around a number."""

import re

from drill.questions.characters import normalize_characters

_NUMBER = r"[-+]?(?:\d+(?:[.,]\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
_LATEX_REPLACEMENTS = (
    (r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}", r"(\1)/(\2)"),
    (r"\^\{([^{}]*)\}", r"^\1"),
    (r"\\(?:times|cdot)", "×"),
    (r"\\pm", "±"),
    (r"\\(?:lt|leq?)\b", "<"),
    (r"\\%", "%"),
    (r"\{,\}", ","),
    (r"\\[,;! ]|\\left|\\right", ""),
)
# A power of ten loses its superscript when it is copied from a journal: 3.1 × 10−4.
_FLATTENED_POWER = re.compile(r"(?<=\d) ?[×xX] ?10 ?[-–] ?(?=\d{1,3}(?![\d.]))")

_OUTPUT_PREFIX = re.compile(r"^(?:##|#>|Out ?\[\d+\]:) ?")
_COMMAND = re.compile(r"(?:>|>>>|In ?\[\d+\]:) [^\W\d].*")
# R prints names above the values. Names that are numbers are indented, with a space after them.
_HEADING = re.compile(r"[^=]*(?:[^\W\d]{2}|%|\[,1\])[^=]*|\s*[^\W\d][\w.]*\s*| +\d+ ")
_R_INDEX_PREFIX = re.compile(r"(?:^|(?<=[=:] ))\[1,?\] (?=[-+]?[.\d]|\")")
_ROW_NAME = re.compile(rf"^[^-+.\d\s\[]\S* (?={_NUMBER} {_NUMBER}$)")
_WRAPPER_REPLACEMENTS = (
    (r"^\[\[([^\[\]]*)\]\]$", r"[\1]"),
    (r"^[\d.]+ percent confidence interval: ", ""),
    (r"^[\d.]+ ?% [\d.]+ ?% (?=.*\d.* .*\d)", ""),
    (r",? ?\b(?:dtype=[\w.]+|grad_fn=<\w+>|device='[\w:]+')(?=\))", ""),
    (r"\b(?:np|numpy)\.(?:float|u?int)\d*\(([^()]*)\)", r"\1"),
    (r"\b(?:np\.|numpy\.)?(?:array|tensor)\(\[?(\[[^\[\]()]*\]|[^\[\]()]*)\]?\)", r"\1"),
    (r"\bDecimal\('([^']*)'\)", r"\1"),
    (r"\bFraction\((-?\d+), (\d+)\)", r"\1/\2"),
    (r"^(?:.*= ?)?ConfidenceInterval\(low=(.*), high=(.*)\)$", r"[\1, \2]"),
    (r"^(\*\*|[`\"'$])(.+)\1$", r"\2"),
    (r"^\\\((.+)\\\)$", r"\1"),
    (r"(?<=\d) ?(?:\*{1,3}|[†‡])$", ""),  # Significance markers.
)


def normalize_response(response: str) -> str:
    """Normalize `response` to one line, in the characters that formulas use."""
    text = _extract_console_values(normalize_characters(response))
    for pattern, replacement in (*_WRAPPER_REPLACEMENTS, *_LATEX_REPLACEMENTS):
        text = re.sub(pattern, replacement, text)
    return _FLATTENED_POWER.sub("e-", text).strip()


def _extract_console_values(text: str) -> str:
    """Extract the values from console output, dropping commands, headings and labels."""
    text = text.partition("attr(,")[0]  # R lists a result's attributes after it.
    lines = [_OUTPUT_PREFIX.sub("", line) for line in text.splitlines()]
    lines = [line for line in lines if line.strip("#> \t")]
    if len(lines) > 1:
        lines = [line for line in lines if not _COMMAND.fullmatch(line)]
    if len(lines) > 1 and "dtype:" in lines[-1]:  # pandas prints a label before each value.
        return " ".join(line.split()[-1] for line in lines[:-1])
    if len(lines) == 2 and _HEADING.fullmatch(lines[0]) and not _has_trailing_value(lines[0]):
        lines = [_ROW_NAME.sub("", " ".join(lines[1].split()))]
    text, index_prefix_count = _R_INDEX_PREFIX.subn("", " ".join(" ".join(lines).split()))
    # These are lists of values, so `1.4 -0.2` is not a subtraction.
    if (index_prefix_count or len(lines) > 1) and re.fullmatch(rf"{_NUMBER}(?: {_NUMBER})+", text):
        return text.replace(" ", "; ")
    return text


def _has_trailing_value(line: str) -> bool:
    """Return whether `line` ends in a value, as `lower 1.2` and `3%` do in a two-line interval."""
    return re.search(r"[^\W\d]:? +[-+]?[\d.]+ *$|^[-+]?[\d.]+%$", line) is not None
