"""Write docs/reference from the code. Run with `python -m scripts.reference`."""

from pathlib import Path

import click

from drill.bank import models
from drill.bank.assignment import AssignedItem, AssignmentFile
from drill.bank.lessons import Knob, Lesson
from drill.bank.parts import ChoiceItem, MistakeSpec, StepSpecBase
from drill.cli import drill
from drill.formula.functions import FUNCTIONS
from drill.formula.functions.plotting import PLOT_OPTIONS

OUTPUT_DIRECTORY = Path(__file__).parents[1] / "docs" / "reference"
NOTICE = "<!-- Written by `python -m scripts.reference`. Edit the code, not this page. -->"


def format_table(headers, rows):
    lines = [headers, ["---"] * len(headers), *rows]
    cells = ([" ".join(cell.split()).replace("|", r"\|") for cell in line] for line in lines)
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)


def render_fields():
    sections = {
        "The bank": models.Bank,
        "Any question": models.QuestionBase,
        **{f"`type: {name}`": model for name, model in models.PART_TYPES.items()},
        "`type: parts`": models.PartsQuestion,
        "A question with cases": models.MultiCaseQuestion,
        "A choice": ChoiceItem,
        "A mistake": MistakeSpec,
        "A step": StepSpecBase,
        "A lesson": Lesson,
        "A knob": Knob,
        "An assignment": AssignmentFile,
        "An item of an assignment": AssignedItem,
    }
    yield "# Fields\n\nEvery question also has a `type`. [Banks](../banks.md) explains the format."
    for title, model in sections.items():
        shared = {"type", *models.QuestionBase.model_fields} if title.startswith("`type") else ()
        rows = [
            [f"`{field.alias or name}`", _format_default(field), field.description]
            for name, field in model.model_fields.items()
            if name not in shared
        ]
        yield f"## {title}\n\n{format_table(['Field', 'Default', 'Meaning'], rows)}"


def _format_default(field):
    if field.is_required():
        return "required"
    has_value = field.default_factory is None and field.default is not None
    return f"`{str(field.default).lower()}`" if has_value else ""


def render_functions():
    options = ", ".join(f"`{name}`" for name in PLOT_OPTIONS)
    yield "# Functions\n\n[Formulas](../formulas.md) explains the language, and who may call what."
    for group in dict.fromkeys(function.group for function in FUNCTIONS.values()):
        rows = []
        for function in (candidate for candidate in FUNCTIONS.values() if candidate.group == group):
            usage = function.usage.partition(", title=…")[0].removesuffix(")") + ")"
            meaning = function.help
            if function.fields:
                meaning += f" Gives {', '.join(f'`{name}`' for name in function.fields)}."
            rows.append([f"`{usage}`", meaning])
        shared = f"Every plot also takes {options}.\n\n" if group == "figures" else ""
        yield f"## {group.capitalize()}\n\n{shared}{format_table(['Call', 'Meaning'], rows)}"


def render_commands():
    root = click.Context(drill, info_name="drill", terminal_width=96, **drill.context_settings)
    yield "# Commands\n\n[Scripting](../scripting.md) covers JSON, exit status and the environment."
    for name, command in [("", drill), *sorted(drill.commands.items())]:
        context = click.Context(command, root, name) if name else root
        yield f"## {f'drill {name}'.strip()}\n\n```text\n{command.get_help(context)}\n```"


def render_pages():
    for name, sections in {
        "fields": render_fields(),
        "functions": render_functions(),
        "commands": render_commands(),
    }.items():
        yield OUTPUT_DIRECTORY / f"{name}.md", "\n\n".join([NOTICE, *sections]) + "\n"


if __name__ == "__main__":
    for file, text in render_pages():
        file.write_text(text, encoding="utf-8")
