"""Conversion of HTML emphasis to Markdown, which restricts where emphasis may start and end."""

import re

# Private-use characters are placeholders for a line break and for each emphasis delimiter.
LINE_BREAK = "\n\ue004"
_PLACEHOLDERS_BY_DELIMITER = {
    "**": ("\ue005", "\ue006"),
    "*": ("\ue007", "\ue008"),
    "~~": ("\ue009", "\ue00a"),
}
_START_PLACEHOLDERS, _END_PLACEHOLDERS = (
    "".join(ends) for ends in zip(*_PLACEHOLDERS_BY_DELIMITER.values(), strict=True)
)
_ALLOWED_PREFIX_CHARACTERS = "([{\"'“‘«„/-—–:;,=¿¡"
_ALLOWED_SUFFIX_CHARACTERS = ")]}([\"'”’»“/-—–:;,.?!=%…"


def partition_whitespace(text: str) -> tuple[str, str, str]:
    """Split `text` into its leading whitespace and breaks, its content, and its trailing ones."""
    spaced = text.replace(LINE_BREAK[1], " ")
    start = len(text) - len(spaced.lstrip())
    end = max(start, len(spaced.rstrip()))
    return text[:start], text[start:end], text[end:]


def wrap_emphasis(text: str, delimiter: str) -> str:
    """Wrap `text` in placeholders for `delimiter`, which `resolve_emphasis` replaces later."""
    start_placeholder, end_placeholder = _PLACEHOLDERS_BY_DELIMITER[delimiter]
    prefix, content, suffix = partition_whitespace(
        text.replace(start_placeholder, "").replace(end_placeholder, "")
    )
    if not content or LINE_BREAK + LINE_BREAK in content or "\n" in text.replace(LINE_BREAK, ""):
        return text
    return prefix + start_placeholder + content + end_placeholder + suffix


def _is_valid_emphasis(span: re.Match[str]) -> bool:
    text = span.string
    previous_character = text[max(0, span.start() - 3) : span.start()].rstrip(_START_PLACEHOLDERS)[
        -1:
    ]
    next_character = text[span.end() : span.end() + 3].lstrip(_END_PLACEHOLDERS)[:1]
    is_valid_start = (
        previous_character.isspace()
        or previous_character in _ALLOWED_PREFIX_CHARACTERS
        or previous_character == LINE_BREAK[1]
    )
    is_intraword_end = (
        next_character.isalnum() and span[0][-2].isalnum() and text[span.end()] == next_character
    )
    return is_valid_start and (
        next_character.isspace() or next_character in _ALLOWED_SUFFIX_CHARACTERS or is_intraword_end
    )


def resolve_emphasis(text: str) -> str:
    """Replace emphasis placeholders with delimiters, dropping any that Markdown would show
    literally.
    """
    for start_placeholder, end_placeholder in _PLACEHOLDERS_BY_DELIMITER.values():
        text = text.replace(end_placeholder + start_placeholder, "")
    characters = list(text)
    for delimiter, (start_placeholder, end_placeholder) in _PLACEHOLDERS_BY_DELIMITER.items():
        for span in re.finditer(f"{start_placeholder}[^{end_placeholder}]*{end_placeholder}", text):
            if _is_valid_emphasis(span):
                characters[span.start()] = delimiter
                characters[span.end() - 1] = delimiter
    return re.sub(f"[{_START_PLACEHOLDERS}{_END_PLACEHOLDERS}]", "", "".join(characters))
