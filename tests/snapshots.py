"""Coloured text in a form that a snapshot can hold and a person can review."""

from itertools import groupby


def render_snapshot(rows):
    """Return the text of `rows`, followed by a list of their styled spans.

    Each row is a list of (text, style) pairs, where the style is a short description, or empty.
    """
    lines = []
    style_lines = []
    for number, row in enumerate(rows, 1):
        lines.append(f"{number:2}|{''.join(text for text, _ in row)}".rstrip())
        spans = (
            (style, "".join(text for text, _ in pairs).strip())
            for style, pairs in groupby(row, key=lambda pair: pair[1])
        )
        if styled_spans := [f"{style} «{text}»" for style, text in spans if style and text]:
            style_lines.append(f"{number:2}: {', '.join(styled_spans)}")
    return "\n".join([*lines, "", *style_lines]).rstrip()
