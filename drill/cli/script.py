"""Commands that show, grade or evaluate one question, lesson or formula."""

from contextlib import nullcontext

import click

from drill.cli import completion
from drill.cli.options import (
    SEED_TYPE,
    BankPaths,
    bank_option,
    json_option,
    load_library,
    open_workspace,
    resolve_seed,
)
from drill.cli.output import print_document, print_json, print_stdout
from drill.core.errors import DrillError
from drill.core.gc_tuning import pause_and_freeze_gc
from drill.core.limits import SEED_COUNT


@click.command("show")
@click.argument("question", metavar="ID", shell_complete=completion.complete_questions)
@click.option("--seed", type=SEED_TYPE, help="The first seed. The default is a random one.")
@click.option(
    "--count",
    type=click.IntRange(1),
    default=1,
    help="How many variants to show, from consecutive seeds.",
)
@click.option("--no-keys", is_flag=True, help="Show only what a learner sees before answering.")
@bank_option
@json_option
def show_variants(
    question: str, seed: int | None, count: int, *, no_keys: bool, banks: BankPaths, as_json: bool
) -> None:
    """Show variants of a question, with their keys."""
    with pause_and_freeze_gc():
        from drill.questions import description

    if no_keys and as_json:
        raise click.UsageError("--json always includes the keys. Leave out one of the two options.")
    library = load_library(banks)
    full_id = library.resolve_question(question)
    first_seed = resolve_seed(seed)
    for offset in range(count):
        variant = library.build_variant(full_id, (first_seed + offset) % SEED_COUNT)
        if as_json:
            print_json(description.serialize_variant(variant))
        else:
            document = description.render_variant(variant, with_keys=not no_keys)
            print_document(document, heading=f"{full_id} · {variant.label}")


@click.command("lesson")
@click.argument("name", metavar="[ID]", required=False, shell_complete=completion.complete_lessons)
@click.option("--seed", type=SEED_TYPE, help="The default is the lesson's own seed, if it has one.")
@click.option(
    "--set",
    "knob_options",
    multiple=True,
    metavar="KNOB=VALUE",
    help="Change one of the lesson's knobs.",
)
@click.option("--plain", is_flag=True, help="Describe plots in words and numbers.")
@bank_option
def show_lesson(
    name: str | None,
    seed: int | None,
    knob_options: tuple[str, ...],
    *,
    plain: bool,
    banks: BankPaths,
) -> None:
    """Print a lesson or, with no ID, list the lessons in order."""
    library = load_library(banks)
    if name is None:
        for bank in library.banks.values():
            for full_id, title, is_lab, *_ in bank.lessons:
                print_stdout(f"{full_id:44} {title}{' (has knobs)' if is_lab else ''}")
        return
    with pause_and_freeze_gc():
        from drill.document.markdown import escape_markdown
        from drill.document.plain import render_plain_line
        from drill.questions.build import get_knob_defaults, render_lesson

    lesson, origin = library.get_lesson(library.resolve_lesson(name))
    knobs = get_knob_defaults(lesson)
    for knob, _, value in (option.partition("=") for option in knob_options):
        if knob not in knobs or value not in lesson.knobs[knob].values:
            choices = "; ".join(
                f"{key}={'|'.join(spec.values)}" for key, spec in lesson.knobs.items()
            )
            raise DrillError(f"Cannot set `{knob}={value}`. The knobs are: {choices or 'none'}.")
        knobs[knob] = value
    if seed is None:
        seed = lesson.choose_seed(resolve_seed(None))
    document = render_lesson(lesson, origin, seed, knobs)
    if knobs:
        document = (f"Knobs: {escape_markdown(', '.join(map('='.join, knobs.items())))}", *document)
    print_document(document, plain=plain, heading=render_plain_line(lesson.title))


@click.command("calc", context_settings={"ignore_unknown_options": True})
@click.argument("formula", required=False)
@click.option(
    "--seed", type=SEED_TYPE, help="The seed for random draws. The default is a random one."
)
@click.option("--list", "should_list", is_flag=True, help="List the functions.")
@json_option
def calculate_formula(
    formula: str | None, seed: int | None, *, should_list: bool, as_json: bool
) -> None:
    """Evaluate a formula, with every function available."""
    with pause_and_freeze_gc():
        from drill.document.figures import Figure
        from drill.formula.display import format_preview, to_json
        from drill.formula.functions import FUNCTIONS
        from drill.formula.scope import Scope

    if should_list:
        for function in FUNCTIONS.values():
            fields = ("name", "group", "usage", "help", "fields")
            if as_json:
                print_json({name: getattr(function, name) for name in fields})
            else:
                fields_text = f" Gives {', '.join(function.fields)}." if function.fields else ""
                print_stdout(f"{function.usage}\n    {function.help}{fields_text}")
        return
    if formula is None or formula.startswith("--"):
        raise click.UsageError("Give a formula in quotes, or --list.")
    value = Scope(seed=resolve_seed(seed)).evaluate(formula)
    if as_json:
        print_json({"value": to_json(value)})
    elif isinstance(value, Figure):
        print_document((value,))
    else:
        print_stdout(format_preview(value, figures=10))


@click.command("grade")
@click.argument("question", metavar="ID", shell_complete=completion.complete_questions)
@click.argument("answers", nargs=-1, metavar="-- ANSWER...")
@click.option("--seed", type=SEED_TYPE, required=True, help="The variant's seed.")
@click.option("--record", is_flag=True, help="Record the answer, as a study session would.")
@click.option("--final", is_flag=True, help="Mark a near miss as wrong, instead of asking again.")
@click.option(
    "--first-try",
    "first_try_options",
    multiple=True,
    metavar="PART=ANSWER",
    help="The imprecise answer that this part had before. Its new answer is final, and is shaky "
    "if the first was told its mistake.",
)
@bank_option
@json_option
def grade_answers(
    question: str,
    answers: tuple[str, ...],
    seed: int,
    *,
    record: bool,
    final: bool,
    first_try_options: tuple[str, ...],
    banks: BankPaths,
    as_json: bool,
) -> None:
    """Mark one answer for each part of a variant.

    A choice is answered by its letters (b, or a,c), and an open part by the points covered (1,3,
    all or none) or by its grade (pass, shaky or miss). While any part must be asked again, nothing
    is recorded.
    """
    with pause_and_freeze_gc():
        from drill.document.plain import render_plain_text
        from drill.questions.marking import mark_responses
        from drill.questions.marks import RetryPolicy, compute_grade
        from drill.study.daily import record_marked_answer

    with open_workspace(banks) if record else nullcontext() as workspace:
        library = workspace.library if workspace else load_library(banks)
        variant = library.build_variant(library.resolve_question(question), seed)
        part_ids = [part.id for part in variant.parts]
        part_list = ", ".join(part_ids)
        if len(answers) != len(variant.parts):
            raise click.UsageError(
                f"Give one answer for each part ({part_list}), not {len(answers)}."
            )
        first_tries = {}
        for option in first_try_options:
            part_id, _, response = option.partition("=")
            if part_id not in part_ids or not response:
                raise click.UsageError(
                    f"--first-try takes PART=ANSWER, not `{option}`. The parts are: {part_list}."
                )
            first_tries[part_id] = response
        marks = mark_responses(
            variant, answers, RetryPolicy.NONE if final else RetryPolicy.ALLOWED, first_tries
        )
        result: dict[str, object] = {"id": variant.id, "seed": seed, "grade": compute_grade(marks)}
        if workspace and result["grade"]:
            answer = record_marked_answer(workspace, variant, marks)
            due = answer.schedule_state.due_date
            result |= {"due": due and str(due), "predicted": answer.predicted}
        parts = [
            {
                "id": part.id,
                "verdict": part_mark.verdict,
                "feedback": render_plain_text(part_mark.feedback),
            }
            | {"read_as": part_mark.display_text or None, "mistake": part_mark.mistake}
            for part, part_mark in zip(variant.parts, marks, strict=True)
        ]
        if as_json:
            print_json(result | {"parts": parts})
            return
        for part in parts:
            print_stdout(f"{part['id']}: {part['verdict']}\n{part['feedback']}\n")
        print_stdout(f"Grade: {result['grade'] or 'none, until every part can be marked'}")
        if result.get("due"):
            print_stdout(f"Due: {result['due']}")
