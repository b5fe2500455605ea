"""Sampling of a question's values, and rendering of its fields with field paths on errors."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from drill.bank.origin import Diagnostic, Origin
from drill.bank.tables import read_table
from drill.core.errors import DrillError
from drill.document.figures import Document
from drill.formula.access import NO_DRAWS_ACCESS
from drill.formula.cost_budget import WorkLimitError
from drill.formula.scope import Scope
from drill.formula.syntax import parse_formula, quote_source
from drill.formula.template import PlaceholderError, render_document
from drill.formula.values import Frame, UndefinedValueError, Value, require_boolean, unwrap_value

MAX_REDRAWS = 1000


class DiagnosticError(DrillError):
    """An error that carries a `Diagnostic`."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic.message)
        self.diagnostic = diagnostic


@contextmanager
def locate_errors(*field_path: str | int) -> Iterator[None]:
    """Re-raise any `DrillError` as a `DiagnosticError` whose path is prefixed by `field_path`."""
    try:
        yield
    except DiagnosticError as error:
        raise DiagnosticError(
            replace(error.diagnostic, field_path=(*field_path, *error.diagnostic.field_path))
        ) from None
    except DrillError as error:
        snippet = error.source if isinstance(error, PlaceholderError) else ""
        raise DiagnosticError(Diagnostic(field_path, str(error), snippet=snippet)) from None


def render_template(text: str | None, scope: Scope, *field_path: str | int) -> Document:
    """Evaluate the placeholders of `text` in `scope`, reporting errors at `field_path`."""
    with locate_errors(*field_path):
        return render_document(text, scope) if text else ()


def render_inline_template(text: str, scope: Scope, *field_path: str | int) -> str:
    """Render `text` to one string, raising an error if it produces a table or a plot."""
    with locate_errors(*field_path):
        blocks = render_document(text, scope)
        if not all(isinstance(block, str) for block in blocks):
            raise DrillError("This field cannot contain a table or a plot. Move it to `prompt`.")
        return " ".join(map(str, blocks))


def load_tables(origin: Origin, used_names: Collection[str]) -> dict[str, Value]:
    """Load the tables of `origin` that are in `used_names`, as data frames."""
    frames: dict[str, Value] = {}
    for name in origin.tables.keys() & used_names:
        with locate_errors():
            columns = read_table(origin.file.parent, origin.tables[name]).columns
        arrays = {header: _convert_to_array(cells) for header, cells in columns.items()}
        frames[name] = Frame(arrays, f"The table `{name}`")
    return frames


def _convert_to_array(cells: Sequence[float | str]) -> np.ndarray:
    has_text = not set(map(type, cells)) <= {float}
    return np.array(cells, dtype=object if has_text else float)


def draw_scope(
    let: Mapping[str, str],
    seed: int,
    initial_values: Mapping[str, Value],
    require: Sequence[str] = (),
    data_names: Collection[str] = (),
) -> Scope:
    """Evaluate `let` until `require` holds, and return a scope that forbids further draws."""
    name_indices = {name: let_index for let_index, name in enumerate(let)}
    # A requirement is tested as soon as its names exist, so it guards the lines that follow.
    requirements_by_let_index: dict[int, list[int]] = {}
    for requirement_index, condition in enumerate(require):
        with locate_errors("require", requirement_index):
            last_let_index = max(
                (name_indices.get(name, -1) for name in parse_formula(condition).names), default=-1
            )
        requirements_by_let_index.setdefault(last_let_index, []).append(requirement_index)

    def find_unmet_requirement(scope: Scope) -> int | None:
        restricted_scope = replace(scope, access=NO_DRAWS_ACCESS)
        for let_index, name in enumerate([None, *let], -1):
            if name is not None:
                with locate_errors("let", name):
                    try:
                        value = scope.evaluate(let[name], name)
                    except UndefinedValueError:
                        # A requirement that reads this name is undefined too, so it is unmet.
                        for requirement_index, condition in enumerate(require):
                            if name in parse_formula(condition).names:
                                return requirement_index
                        raise
                # Values in `data` lose their annotations, however they were computed.
                scope.names[name] = unwrap_value(value) if name in data_names else value
            for requirement_index in requirements_by_let_index.get(let_index, ()):
                with locate_errors("require", requirement_index):
                    if not _is_satisfied(require[requirement_index], restricted_scope):
                        return requirement_index
        return None

    scope = Scope(seed=seed, definitions=let)
    failed_indices: list[int] = []
    for redraw in range(MAX_REDRAWS):
        scope = replace(scope, names=dict(initial_values), redraw=redraw)
        try:
            if (unmet_index := find_unmet_requirement(scope)) is None:
                return replace(scope, access=NO_DRAWS_ACCESS)
        except DiagnosticError:
            if scope.cost_budget.remaining_work >= 0 or not failed_indices:
                raise
            break
        failed_indices.append(unmet_index)
    modal_failure_index = max(set(failed_indices), key=failed_indices.count)
    with locate_errors("require", modal_failure_index):
        raise WorkLimitError(
            f"None of {len(failed_indices):,} draws met the requirements, and "
            f"{quote_source(require[modal_failure_index])} "
            "failed most often. Loosen it, or change the draws so that it usually holds."
        )


def _is_satisfied(condition: str, scope: Scope) -> bool:
    try:
        return require_boolean(scope.evaluate(condition), "A requirement")
    except UndefinedValueError:
        return False
