"""The base class and types shared by the models of banks and assignments.

The docstring of each field of a model is its entry in the schema and in the reference.
"""

from typing import NamedTuple

from pydantic import (
    BaseModel,
    ConfigDict,
)

# The keys and indices that lead from a bank, question or part to a value inside it.
type FieldPath = tuple[str | int, ...]


class TemplateField(NamedTuple):
    """A field that is evaluated for each variant: prose with placeholders, or a formula."""

    field_path: FieldPath
    text: str | None
    is_prose: bool = True


class StrictModel(BaseModel):
    """The base pydantic model, which rejects unknown fields."""

    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True, defer_build=True)
