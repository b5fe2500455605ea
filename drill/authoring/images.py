"""Checks of the images in a question or a lesson."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from drill.bank.images import read_image
from drill.bank.lessons import Lesson
from drill.bank.models import Question, list_template_fields
from drill.bank.origin import Diagnostic
from drill.core.errors import DrillError
from drill.document.figures import collect_markdown_texts
from drill.document.markdown import iter_images
from drill.formula.cost_budget import CostBudget
from drill.formula.scope import Scope
from drill.questions.sampling import render_template

# Markdown ends a file's name at a space, and then renders the image syntax literally.
_UNESCAPED_SPACE_IN_NAME = re.compile(
    r"""(?<![\\`])!\[[^\]\n]*\]\(([^\s()<"']+(?: [^\s()"']+)+)\)"""
)


def check_images(item: Question | Lesson, scope: Scope, directory: Path) -> Iterator[Diagnostic]:
    """Yield a diagnostic for each image in `item` that is invalid or has no description."""
    fields = [field for field in list_template_fields(item) if field.is_prose]
    sources = [*item.let.values(), *(field.text or "" for field in fields)]
    if not any("![" in source for source in sources):
        return
    scope = replace(scope, cost_budget=CostBudget())
    for field in fields:
        for text in collect_markdown_texts(render_template(field.text, scope, *field.field_path)):
            for name, message in _find_image_errors(text, directory):
                yield Diagnostic(field.field_path, message, snippet=name)


def _find_image_errors(text: str, directory: Path) -> Iterator[tuple[str, str]]:
    """Yield the file name and the message of each image error in `text`."""
    for name in _UNESCAPED_SPACE_IN_NAME.findall(text):
        yield name, f"The image's name `{name}` holds a space. Write it as `(<{name}>)`."
    for name, description in iter_images(text):
        try:
            read_image(directory, name)
        except DrillError as error:
            yield name, str(error)
        if not description:
            advice = "Between its square brackets, say what a learner who cannot see it needs."
            yield name, f"The image `{name}` has no description. {advice}"
