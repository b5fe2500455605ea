"""Checks of the `terms` and `formulas` of lessons."""

from collections.abc import Iterator

from drill.bank.lessons import Lesson
from drill.bank.models import Bank
from drill.bank.origin import Diagnostic
from drill.document.markdown import iter_images, iter_maths_errors
from drill.document.plain import render_plain_line
from drill.library.glossary import list_lesson_terms
from drill.library.name_matching import Words, split_words


def check_glossary_fields(lesson: Lesson) -> Iterator[Diagnostic]:
    """Yield the diagnostics of invalid maths, placeholders and images in both fields."""
    formulas = {name: f"${latex}$" for name, latex in lesson.formulas.items()}
    for field, entries in (("terms", lesson.terms), ("formulas", formulas)):
        for name, value in entries.items():
            field_path = (field, name)
            for text in (name, value):
                for _, message in iter_maths_errors(text):
                    yield Diagnostic(field_path, message)
                if any(iter_images(text)):
                    yield Diagnostic(
                        field_path, f"`{field}` cannot show images. Move it to `text`."
                    )
            # Two braces without a space are ordinary LaTeX, as in x^{{2}}.
            if any("{{ " in text or ("{{" in text and "$" not in text) for text in (name, value)):
                message = (
                    f"`{field}` is static text, so `{{{{ }}}}` is not evaluated. "
                    "Write the value, or move this to `text`."
                )
                yield Diagnostic(field_path, message, "warning")
            if field == "terms" and not split_words(render_plain_line(name)):
                message = f"The term `{name}` has no letter or digit, so a search cannot find it."
                yield Diagnostic(field_path, message, "warning")


def check_duplicate_terms(bank: Bank) -> Iterator[Diagnostic]:
    """Yield a warning for each term or synonym that `bank` has already defined."""
    definitions: dict[Words, tuple[str, str]] = {}
    for index, lesson in enumerate(bank.lessons):
        for key, term in zip(lesson.terms, list_lesson_terms(lesson, lesson.id), strict=True):
            for words in filter(None, map(split_words, term.names)):
                first_lesson_id, first_key = definitions.setdefault(words, (lesson.id, key))
                if (first_lesson_id, first_key) != (lesson.id, key):
                    message = (
                        f"The lesson `{first_lesson_id}` already defines `{first_key}`. "
                        "Keep one definition, in the first lesson that needs it."
                    )
                    yield Diagnostic(("lessons", index, "terms", key), message, "warning")
                    break
