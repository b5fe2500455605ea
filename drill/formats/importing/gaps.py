"""Conversion of a text with gaps to a question with one part for each gap."""

import re
from itertools import pairwise

from drill.formats.importing import question_fields
from drill.formats.importing.drafts import GAP_PLACEHOLDER, CannotImportError, Fields
from drill.formats.importing.question_fields import BLANK

_GAP_PATTERN = re.compile(GAP_PLACEHOLDER.format(r"(\d{1,9})"))


def _split_prompts(text: str, gap_count: int) -> tuple[str, list[str]]:
    """Return the stem and a prompt for each gap.

    A gap on a separate line uses that line as its prompt.
    """
    lines = text.split("\n")
    gap_line_indices = [index for index, line in enumerate(lines) if _GAP_PATTERN.search(line)]

    def join_prompt_lines(prompt_lines: list[str]) -> str:
        joined_text = "\n".join(
            line for line in prompt_lines if not _GAP_PATTERN.fullmatch(line.rstrip("\\"))
        )
        return _GAP_PATTERN.sub(BLANK, joined_text).strip().removesuffix("\\")

    if gap_count == 1:
        return join_prompt_lines(lines), [""]
    start = gap_line_indices[0]
    if _GAP_PATTERN.fullmatch(lines[start].rstrip("\\")):
        start = max((index for index in range(start) if lines[index]), default=0)
    is_in_table = any(lines[index].startswith("|") for index in gap_line_indices)
    if (
        len(gap_line_indices) == gap_count
        and gap_line_indices[-1] == len(lines) - 1
        and not is_in_table
        and join_prompt_lines(lines[:start])
    ):
        starts = [start, *(index + 1 for index in gap_line_indices)]
        gap_prompts = [join_prompt_lines(lines[first:last]) for first, last in pairwise(starts)]
        # If any gap has no text on its line, the lines are probably not labels for the gaps.
        if all(gap_prompts):
            return join_prompt_lines(lines[:start]), gap_prompts
    numbered_text = _GAP_PATTERN.sub(lambda gap: f"**[{int(gap[1]) + 1}]**", text)
    return numbered_text, [f"Gap {number}" for number in range(1, gap_count + 1)]


def build_gap_question(text: str, parts: list[Fields]) -> Fields:
    """Build a question from Markdown `text` with a `GAP_PLACEHOLDER` for each of `parts`."""
    if not parts:
        raise CannotImportError("Its text has no gap.")
    order = [int(number) for number in _GAP_PATTERN.findall(text)]
    if sorted(order) != list(range(len(parts))):
        raise CannotImportError("A gap is inside a tag or hidden text.")
    parts = [parts[index] for index in order]
    text = _GAP_PATTERN.sub(lambda gap: GAP_PLACEHOLDER.format(order.index(int(gap[1]))), text)
    stem, prompts = _split_prompts(text, len(parts))
    if len(parts) == 1:
        return {"prompt": stem} | parts[0]
    gap_solutions = [
        f"Gap {n}: {part.pop('solution')}" for n, part in enumerate(parts, 1) if "solution" in part
    ]
    numbered_parts = enumerate(zip(prompts, parts, strict=True), 1)
    fields = [
        {"id": f"gap{n}", "type": part["type"], "prompt": prompt} | part
        for n, (prompt, part) in numbered_parts
    ]
    return question_fields.append_solution(
        {"prompt": stem, "type": "parts", "parts": fields}, *gap_solutions
    )
