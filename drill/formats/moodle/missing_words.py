"""Questions whose gaps, such as [[2]], give the number of the correct option in a list."""

import re
from xml.etree.ElementTree import Element

from drill.formats.importing import question_fields
from drill.formats.importing.drafts import GAP_PLACEHOLDER, CannotImportError, Fields
from drill.formats.importing.gaps import build_gap_question
from drill.formats.importing.question_fields import SourceAnswer
from drill.formats.markup.conversion import MarkupConverter

# For each type, the tag of its options: menu entries or draggable boxes.
OPTION_TAGS = {"gapselect": "selectoption", "ddwtos": "dragbox"}


def read_missing_words(
    element: Element,
    source: str,
    text_format: str,
    *,
    should_shuffle: bool,
    markup: MarkupConverter,
) -> Fields:
    """Convert a `gapselect` or `ddwtos` `element` to a question with a choice part for each gap."""
    options = [
        (markup.convert_line(option.findtext("text", "")), option.findtext("group", "1").strip())
        for option in element.iterfind(OPTION_TAGS[element.get("type", "")])
    ]
    parts: list[Fields] = []

    def replace_gap(gap: re.Match[str]) -> str:
        correct_index = int(gap[1]) - 1
        if not 0 <= correct_index < len(options):
            raise CannotImportError(f"The gap `{gap[0]}` names none of its {len(options)} words.")
        choices = [
            SourceAnswer(text, 100 if index == correct_index else 0)
            for index, (text, group) in enumerate(options)
            if group == options[correct_index][1]
        ]
        parts.append(
            question_fields.build_choice_fields(
                choices,
                is_multiple=False,
                collector=markup.collector,
                should_shuffle=should_shuffle,
            )
        )
        return GAP_PLACEHOLDER.format(len(parts) - 1)

    return build_gap_question(
        markup.convert_text(re.sub(r"\[\[(\d{1,9})\]\]", replace_gap, source), text_format), parts
    )
