"""Print the choice questions of built-in banks without their keys, or mark a reader's answers.

An answer is a line such as `12 b`, `13 a,c` or `14 ?`, and a remark may follow it.
"""

import json
import re
from pathlib import Path
from random import Random
from typing import NamedTuple

import click

from drill.core.errors import DrillError
from drill.document.plain import render_plain_text
from drill.formula.display import to_json
from drill.questions.choice import ChoicePart
from drill.questions.variant import Variant
from tests.course.catalogue import BUILT_IN_CATALOGUE, Catalogue

SEEDS_PER_CASE = 3
INSTRUCTIONS = (
    "Answer each question on a line of its own, as `12 b`, or as `12 a,c` to pick several.\n"
    "Write `12 ?` if no choice is right. If a second choice can be defended, say so after your\n"
    "answer, on the same line."
)
_ANSWER = re.compile(r"(\d+)[.:)]?\s+(\?|[a-z](?:, ?[a-z])*)(?:[.:;)]?\s+(.*))?", re.IGNORECASE)


class ChoiceItem(NamedTuple):
    variant: Variant
    part: ChoicePart


class BlindAnswer(NamedTuple):
    letters: list[str]
    remark: str


def collect_items(catalogue: Catalogue, banks: list[str]) -> dict[int, ChoiceItem]:
    """Return the choice parts of `banks` by number, shuffled so that no case reveals the next."""
    items = []
    for name in (name for bank in sorted(set(banks)) for name in catalogue.list_question_ids(bank)):
        if catalogue.library.types[name] in ("choice", "parts"):
            for variant in catalogue.build_distinct_variants(name):
                if variant.seed in variant.case.seeds[:SEEDS_PER_CASE]:
                    items += [
                        ChoiceItem(variant, p) for p in variant.parts if isinstance(p, ChoicePart)
                    ]
    Random(0).shuffle(items)
    return dict(enumerate(items, 1))


def format_item(item: ChoiceItem) -> str:
    variant, part = item
    paragraphs = [render_plain_text(variant.prompt)]
    paragraphs += [f"{name} = {json.dumps(to_json(value))}" for name, value in variant.data.items()]
    for earlier_part in variant.parts[
        : [other_part.id for other_part in variant.parts].index(part.id)
    ]:
        paragraphs.append(
            f"(An earlier part, not to be answered: {render_plain_text(earlier_part.prompt)})"
        )
    return "\n\n".join([*paragraphs, render_plain_text(part.full_prompt + part.options_document)])


def format_paper(items: dict[int, ChoiceItem]) -> str:
    questions = (f"## {number}\n\n{format_item(item)}" for number, item in items.items())
    return "\n\n".join([INSTRUCTIONS, *questions])


def read_answers(text: str, count: int) -> dict[int, BlindAnswer]:
    answers = {}
    for line in filter(None, map(str.strip, text.splitlines())):
        if not (match := _ANSWER.fullmatch(line)):
            raise DrillError(f"Cannot read `{line}`. Write a number and a letter, as `12 b`.")
        number = int(match[1])
        if not 1 <= number <= count:
            raise DrillError(f"There is no question {number}. Name the banks that were printed.")
        if number in answers:
            raise DrillError(f"Question {number} is answered twice.")
        answers[number] = BlindAnswer(
            sorted(re.findall(r"[a-z?]", match[2].lower())), match[3] or ""
        )
    return answers


def compare_answers(items: dict[int, ChoiceItem], answers: dict[int, BlindAnswer]) -> str:
    """List each answer that differs from its key or has a remark, and then count those that
    agree.
    """
    lines = []
    agreement_count = 0
    for number, (variant, part) in items.items():
        letters, remark = answers.get(number, BlindAnswer([], ""))
        if letters == part.correct_letters:
            agreement_count += 1
            if not remark:
                continue
        lines.append(
            f"{number}. {variant.id}, {variant.label}: answered {','.join(letters) or 'nothing'}, "
            f"key {','.join(part.correct_letters)}) {part.correct_value}"
        )
        if remark:
            lines.append(f"    {remark}")
    return "\n".join([*lines, f"{agreement_count} of {len(items)} answers agree with the keys."])


@click.command(help=__doc__)
@click.argument("banks", nargs=-1, required=True)
@click.option(
    "--mark",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A file of answers to compare with the keys.",
)
def main(banks: tuple[str, ...], mark: Path | None) -> None:
    try:
        items = collect_items(BUILT_IN_CATALOGUE, list(banks))
        if mark:
            click.echo(compare_answers(items, read_answers(mark.read_text("utf-8"), len(items))))
        else:
            click.echo(format_paper(items))
    except DrillError as error:
        raise click.ClickException(str(error)) from None


if __name__ == "__main__":
    main()
