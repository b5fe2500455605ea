"""Design matrices built from a model formula and a data frame. Factors are coded as in R."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import prod

import numpy as np
from numpy.typing import ArrayLike

from drill.core.errors import suggest_spelling
from drill.stats.columns import find_levels, find_non_numeric_error, format_level, is_missing
from drill.stats.inputs import (
    Floats,
    InvalidInputError,
    SingularError,
    UndefinedError,
    validate_column,
    validate_numbers,
)
from drill.stats.model_formula import TRANSFORMS, ModelFormula, Term, Variable, parse_model_formula
from drill.stats.regression import compute_orthonormal_basis

# Columns by name: a dict of lists, or a pandas data frame.
type Data = Mapping[str, ArrayLike]
MAX_COEFFICIENT_COUNT = 200


@dataclass(frozen=True)
class Coding:
    """The mapping from a formula's terms to design matrix columns.

    `levels` maps each factor to its levels, with the baseline first.
    """

    formula: ModelFormula
    levels: Mapping[Variable, list[float | str]]

    def _iter_variable_columns(
        self, term: Term
    ) -> Iterator[list[tuple[Variable, float | str | None]]]:
        """Yield the (variable, level) columns of each variable in `term`.

        Level is None if numeric.
        """
        earlier_terms = self.formula.terms[: self.formula.terms.index(term)]
        for variable in term:
            if variable not in self.levels:
                yield [(variable, None)]
                continue
            # Omit the baseline level only if an earlier term already spans its column.
            other_variables = set(term) - {variable}
            has_baseline = not other_variables or any(
                other_variables <= set(earlier_term) for earlier_term in earlier_terms
            )
            levels = self.levels[variable][1:] if has_baseline else self.levels[variable]
            yield [(variable, level) for level in levels]

    @cached_property
    def column_counts(self) -> list[int]:
        """The number of columns of each term."""
        return [prod(map(len, self._iter_variable_columns(term))) for term in self.formula.terms]

    @cached_property
    def _columns(self) -> list[tuple[tuple[Variable, float | str | None], ...]]:
        # The first variable's level changes fastest.
        level_combinations = (
            product(*[*self._iter_variable_columns(term)][::-1]) for term in self.formula.terms
        )
        return [column[::-1] for columns in level_combinations for column in columns]

    @cached_property
    def names(self) -> list[str]:
        """The names of the coefficients, starting with the intercept."""

        def format_component(variable: Variable, level: float | str | None) -> str:
            return variable.name if level is None else variable.name + format_level(level)

        column_names = (
            ":".join(format_component(*part) for part in column) for column in self._columns
        )
        return ["(Intercept)", *column_names]

    def build_matrix(self, columns: Mapping[str, np.ndarray], row_count: int) -> Floats:
        """Build the predictor matrix from `columns`, without the intercept column."""
        component_columns: dict[tuple[Variable, float | str | None], np.ndarray] = {}
        for variable in self.formula.variables:
            column = columns[variable.name]
            if variable not in self.levels:
                component_columns[variable, None] = validate_numbers(column, f"`{variable.name}`")
                continue
            levels = self.levels[variable]
            if unknown_levels := [cell for cell in set(column.tolist()) if cell not in levels]:
                raise InvalidInputError(
                    f"`{variable.name}` has no level `{format_level(unknown_levels[0])}` in "
                    "the fitted data"
                )
            component_columns |= {(variable, level): column == level for level in levels}
        matrix = np.ones((row_count, len(self._columns)))
        for index, factors in enumerate(self._columns):
            for component in factors:
                matrix[:, index] *= component_columns[component]
        return matrix


def _read_column(data: Data, name: str) -> np.ndarray:
    transform, bracket, argument = name.removesuffix(")").partition("(")
    if bracket and transform in TRANSFORMS:
        return _apply_transform(_read_column(data, argument), transform, argument)
    # The column names of a bank's table are case-folded.
    key = name if name in data else name.casefold()
    if key not in data:
        hint = suggest_spelling(name, data, f"It has {', '.join(data)}.")
        raise InvalidInputError(f"the data frame has no `{name}`.{hint}")
    return validate_column(data[key], f"`{name}`")


def _apply_transform(column: np.ndarray, transform: str, name: str) -> Floats:
    if column.dtype == object:
        raise InvalidInputError(f"`{transform}({name})` needs numbers, and `{name}` holds text")
    with np.errstate(all="ignore"):
        values: Floats = TRANSFORMS[transform](column)
    # If treated as missing, a non-finite result would silently drop its row from the fit.
    if (invalid_values := column[~np.isfinite(values) & ~is_missing(column)]).size:
        raise UndefinedError(
            f"`{transform}({name})` is undefined where `{name}` is {invalid_values[0]:g}"
        )
    return values


def read_columns(data: Data, names: list[str]) -> dict[str, np.ndarray]:
    """Read the columns `names` from `data`, applying transforms, and check that lengths match."""
    columns = {name: _read_column(data, name) for name in names}
    if len(set(map(len, columns.values()))) > 1:
        raise InvalidInputError("the columns must have the same length")
    return columns


def _find_factor_levels(variable: Variable, column: np.ndarray) -> list[float | str]:
    if not variable.is_factor and (error_message := find_non_numeric_error(column)):
        raise InvalidInputError(f"{error_message} For categories, write `factor({variable.name})`")
    levels: list[float | str] = find_levels(column).tolist()
    if len(levels) < 2:
        raise UndefinedError(
            f"`{variable.name}` has only one level, and a factor needs at least two"
        )
    if variable.baseline is None:
        return levels
    names = [format_level(level) for level in levels]
    if variable.baseline not in names:
        hint = suggest_spelling(variable.baseline, names)
        raise InvalidInputError(f"`{variable.name}` has no level `{variable.baseline}`.{hint}")
    return [levels.pop(names.index(variable.baseline)), *levels]


def build_coding(formula: str, data: Data) -> tuple[Coding, dict[str, np.ndarray]]:
    """Return the coding of `formula` and its columns of `data`, dropping incomplete rows."""
    parsed_formula = parse_model_formula(formula)
    columns = read_columns(
        data, [parsed_formula.response, *(variable.name for variable in parsed_formula.variables)]
    )
    is_complete = ~np.any([is_missing(column) for column in columns.values()], axis=0)
    if not is_complete.any():
        raise UndefinedError("no row has a value in every column of the model")
    columns = {name: column[is_complete] for name, column in columns.items()}
    factors = (
        v for v in parsed_formula.variables if v.is_factor or columns[v.name].dtype == object
    )
    coding = Coding(
        parsed_formula,
        {variable: _find_factor_levels(variable, columns[variable.name]) for variable in factors},
    )
    if sum(coding.column_counts) >= MAX_COEFFICIENT_COUNT:
        raise InvalidInputError(
            f"a model can have at most {MAX_COEFFICIENT_COUNT} coefficients, "
            f"not {sum(coding.column_counts) + 1}"
        )
    return coding, columns


@dataclass(frozen=True)
class Design:
    """A model's design matrix and response, over the complete rows of its data.

    `basis` is orthonormal, and its first k columns span the intercept and the first k − 1
    predictors. `basis_to_coefficients` maps coordinates in `basis` to coefficients.
    """

    coding: Coding
    response: np.ndarray
    matrix: Floats
    basis: Floats
    basis_to_coefficients: Floats

    def compute_coordinates(self, data: Data) -> Floats:
        """Compute the coordinates in `basis` of the new rows `data`."""
        names = [variable.name for variable in self.coding.formula.variables] or [*data][:1]
        columns = read_columns(data, names)
        if not columns or any(is_missing(column).any() for column in columns.values()):
            raise InvalidInputError("the new rows need a value for every predictor")
        row_count = len(columns[names[0]])
        matrix = np.column_stack([np.ones(row_count), self.coding.build_matrix(columns, row_count)])
        return np.asarray(matrix @ self.basis_to_coefficients)


def build_design(formula: str, data: Data) -> Design:
    """Build the design of `formula` on `data`. Raise `SingularError` if a term is aliased."""
    coding, columns = build_coding(formula, data)
    response = columns[coding.formula.response]
    matrix = coding.build_matrix(columns, len(response))
    try:
        return Design(coding, response, matrix, *compute_orthonormal_basis(matrix))
    except SingularError:
        raise _create_aliasing_error(coding.names, matrix) from None


def _create_aliasing_error(names: list[str], matrix: Floats) -> SingularError:
    """Create the error that explains why `matrix` is singular, naming the first aliased term."""
    if len(matrix) < len(names):
        return SingularError(f"{len(names)} coefficients cannot be fitted to {len(matrix)} rows")
    full_matrix = np.column_stack([np.ones(len(matrix)), matrix])
    residual_norms = np.abs(np.diag(np.linalg.qr(full_matrix, mode="r")))
    relative_norms = residual_norms / np.maximum(np.linalg.norm(full_matrix, axis=0), 1e-300)
    aliased_index = int(np.argmax(relative_norms <= max(relative_norms.min(), 1e-12)))
    return SingularError(
        f"`{names[aliased_index]}` is aliased: it is constant or a combination of the terms "
        "before it, as happens when some combination of levels has no rows. Drop a term"
    )
