"""Flattening of Markdown tables, lists and code blocks to one line."""

import re

_CODE_BLOCK = re.compile(r"^```[^`\n]*\n(.*?)\n```$", re.DOTALL | re.MULTILINE)
_TABLE = re.compile(r"^(\|.*)\n\|[ :|-]*-[ :|-]*$((?:\n\|.*)*)", re.MULTILINE)
_HEADING_OR_QUOTE_MARK = re.compile(r"^(?:#{1,6}|>) +", re.MULTILINE)
_BULLET = re.compile(r"^ *[-*+] +", re.MULTILINE)


def flatten_blocks(markdown: str) -> str:
    """Return `markdown` as one line, with separators between rows, items and lines of code."""
    if "\n" in markdown:
        markdown = _TABLE.sub(_flatten_table, _CODE_BLOCK.sub(_flatten_code, markdown))
        # Within a line, a `-` list marker would be mistaken for a minus sign.
        markdown = _BULLET.sub("• ", _HEADING_OR_QUOTE_MARK.sub("", markdown))
    return " ".join(markdown.replace("\\\n", " ").split())


def _flatten_code(block: re.Match[str]) -> str:
    lines = filter(None, map(str.strip, block[1].split("\n")))
    return " ↵ ".join(f"`` {line} ``" if "`" in line else f"`{line}`" for line in lines)


def _flatten_table(table: re.Match[str]) -> str:
    lines = (table[1] + table[2]).split("\n")
    rows = [line.strip()[1:].removesuffix("|").strip() for line in lines if line.strip("| ")]
    if len(rows) == 1:
        return rows[0]
    return "; ".join(f"Row {number}: {row}" for number, row in enumerate(rows, 1))
