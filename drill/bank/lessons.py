"""The fields of a lesson and of its knobs."""

import re
from typing import Annotated, Self

from pydantic import (
    AfterValidator,
    Field,
    StringConstraints,
    WithJsonSchema,
    field_validator,
    model_validator,
)

from drill.bank.base import StrictModel
from drill.bank.fields import (
    CommaSeparated,
    FormulaField,
    Id,
    OneOrMore,
    Reference,
    TextField,
    VariableName,
)
from drill.core.limits import SEED_COUNT

MAX_GLOSSARY_ENTRIES = 100
MAX_ENTRY_NAME_LENGTH = 100
MAX_ENTRY_LENGTH = 2000


def _extract_latex(formula: str) -> str:
    """Return `formula` on one line, without any surrounding `$` or `$$`."""
    latex = " ".join(formula.split())
    if match := re.fullmatch(r"(\$\$?)(.*)\1", latex):
        latex = match[2].strip()
    if not latex:
        raise ValueError("This formula is empty. Fill it in or remove it.")
    if re.search(r"(?<!\\)\$", latex):
        raise ValueError(
            "A formula is one piece of LaTeX, with no `$` inside it. Put words in `\\text{…}`."
        )
    return latex


_EntryText = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_ENTRY_LENGTH),
    WithJsonSchema({"type": ["string", "number"]}),
]
_Latex = Annotated[_EntryText, AfterValidator(_extract_latex)]


class Knob(StrictModel):
    """One of a lesson's `knobs`. Turning it keeps the seed."""

    values: Annotated[OneOrMore[TextField], Field(min_length=1, max_length=100)]
    """The settings: numbers, `true` and `false`, or words."""
    default: TextField | None = None
    """The setting to start on. By default, the first."""
    label: TextField | None = None
    """What the learner reads. By default, the knob's name."""

    @model_validator(mode="after")
    def _validate_default(self) -> Self:
        if self.default is not None and self.default not in self.values:
            raise ValueError(f"`default` must be one of `values`: {', '.join(self.values)}.")
        return self


class Lesson(StrictModel):
    """One of `lessons`."""

    id: Id
    """The lesson's id, which a question gives in its `lesson` field."""
    title: TextField
    """The heading."""
    text: TextField
    """Markdown with `$maths$` and `{{ formula }}` placeholders."""
    needs: CommaSeparated[Reference] = Field(default_factory=list)
    """The lessons that this one builds on, as `id` or `bank/id`."""
    let: dict[VariableName, FormulaField] = Field(default_factory=dict)
    """Names and their formulas, evaluated in order, after the knobs."""
    seed: Annotated[int, Field(ge=0, lt=SEED_COUNT)] | None = None
    """The seed to use when the lesson opens. The default is a random one."""
    knobs: dict[VariableName, Knob] = Field(default_factory=dict)
    """Values that the learner can change while reading, each with a name and its settings."""
    terms: dict[str, _EntryText] = Field(default_factory=dict, max_length=MAX_GLOSSARY_ENTRIES)
    """Terms and their definitions in Markdown, for the glossary and the cheat sheet. Synonyms
    follow a term in parentheses, as in `standard error (SE)`. Placeholders are not evaluated."""
    formulas: dict[str, _Latex] = Field(default_factory=dict, max_length=MAX_GLOSSARY_ENTRIES)
    """Names and their formulas in LaTeX, with or without `$` signs, for the cheat sheet.
    Placeholders are not evaluated."""

    @field_validator("terms", "formulas")
    @classmethod
    def _validate_entry_names(cls, entries: dict[str, str]) -> dict[str, str]:
        for name in entries:
            if not name.strip():
                raise ValueError("An entry has an empty name. Write the name before the colon.")
            if len(name) > MAX_ENTRY_NAME_LENGTH or "\n" in name:
                raise ValueError(
                    f"The name `{name.splitlines()[0][:30]}…` must be one line of at most "
                    f"{MAX_ENTRY_NAME_LENGTH} characters. Shorten it."
                )
        return entries

    def choose_seed(self, fresh_seed: int) -> int:
        """Return the lesson's own seed, or `fresh_seed` if it has none."""
        return fresh_seed if self.seed is None else self.seed
