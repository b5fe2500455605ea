"""The field types of a bank. Every scalar is loaded as its verbatim source text."""

import keyword
import re
from datetime import date
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BeforeValidator, StringConstraints, WithJsonSchema

from drill.core.cards import CARD_BANK
from drill.core.dates import parse_date
from drill.core.errors import DrillError

MAX_FIELD_LENGTH = 100_000
ID_PATTERN = r"\w[\w.-]*"
Item = TypeVar("Item")


class FlowList(list[Any]):
    """A YAML flow sequence with its source text, which is needed since YAML splits `max(a, b)`."""

    source = ""


def coerce_formula(value: Any) -> Any:
    """Convert a YAML list to formula source text, and return any other `value` unchanged."""
    if isinstance(value, FlowList):
        return value.source
    if isinstance(value, list) and all(isinstance(item, str | list) for item in value):
        return f"[{', '.join(str(coerce_formula(item)) for item in value)}]"
    return value


def _coerce_condition(value: Any) -> Any:
    boolean_literals = {"true": "true", "yes": "true", "false": "false", "no": "false"}
    return (
        boolean_literals.get(value.lower(), value)
        if isinstance(value, str)
        else coerce_formula(value)
    )


def _coerce_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def split_commas(value: Any) -> Any:
    """Split a string at its commas, and return any other `value` unchanged."""
    return [item.strip() for item in value.split(",")] if isinstance(value, str) else value


def coerce_items(value: Any) -> Any:
    """Convert `value` to a list, rejoining items that YAML split at a comma inside parentheses."""
    if not isinstance(value, FlowList) or not all(isinstance(item, str) for item in value):
        return _coerce_list(value)
    items: list[str] = []
    for item in value:
        if items and items[-1].count("(") > items[-1].count(")"):
            items[-1] += f", {item}"
        else:
            items.append(item)
    return items


def _coerce_date(value: Any) -> Any:
    try:
        return parse_date(value) if isinstance(value, str) else value
    except DrillError as error:
        raise ValueError(str(error)) from None


def validate_name(name: str) -> str:
    """Return `name`, or raise `ValueError` if it is a reserved word or not an identifier."""
    if keyword.iskeyword(name) or name in ("true", "false"):
        raise ValueError(f"`{name}` is a reserved word. Use another name, such as `{name}_`.")
    if not name.isidentifier():
        raise ValueError(f"`{name}` is not a name. Use letters, digits and _, with a letter first.")
    return name


def coerce_lowercase(value: Any) -> Any:
    """Convert a string to lower case, and return any other `value` unchanged."""
    return value.lower() if isinstance(value, str) else value


# An editor's YAML parser reads `0.5` and `yes` as a number and a boolean, so the schema allows
# both.
_SCALARS = ["string", "number", "boolean"]
_FORMULA = WithJsonSchema({"type": [*_SCALARS, "array"]})
_ONE_OR_MORE = WithJsonSchema({"type": [*_SCALARS, "array"], "items": {"type": _SCALARS}})
_BoundedString = Annotated[str, StringConstraints(min_length=1, max_length=MAX_FIELD_LENGTH)]

TextField = Annotated[_BoundedString, WithJsonSchema({"type": _SCALARS})]
FormulaField = Annotated[_BoundedString, BeforeValidator(coerce_formula), _FORMULA]
ConditionField = Annotated[_BoundedString, BeforeValidator(_coerce_condition), _FORMULA]
VariableName = Annotated[str, AfterValidator(validate_name)]
Id = Annotated[
    str,
    StringConstraints(pattern=f"^{ID_PATTERN}$", max_length=200),
    WithJsonSchema({"type": ["string", "number"]}),
]
# An id in this bank, or `bank/id`, where the bank may be that of the learner's cards.
_REFERENCE = f"^({ID_PATTERN}/|{re.escape(CARD_BANK)}/)?{ID_PATTERN}$"
Reference = Annotated[str, StringConstraints(pattern=_REFERENCE)]
CommaSeparated = Annotated[list[Item], BeforeValidator(split_commas), _ONE_OR_MORE]
OneOrMore = Annotated[list[Item], BeforeValidator(coerce_items), _ONE_OR_MORE]
DateField = Annotated[date, BeforeValidator(_coerce_date), WithJsonSchema({"type": "string"})]
