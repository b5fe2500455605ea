"""Evaluation of formulas in a scope of names."""

import ast
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial, reduce

import numpy as np

from drill.formula import operators
from drill.formula.access import (
    CONSTANTS,
    FULL_ACCESS,
    NO_DRAWS_ACCESS,
    AccessPolicy,
    create_unknown_name_error,
)
from drill.formula.calls import call_function
from drill.formula.cost_budget import OPERATION_COST, CostBudget
from drill.formula.methods import Method
from drill.formula.propagation import MethodChoices, propagate_item_bands, propagate_simulation_flag
from drill.formula.syntax import FormulaError, parse_formula, unparse_node
from drill.formula.values import (
    Value,
    count_elements,
    create_list,
    require_boolean,
    require_integer,
    require_numbers,
    unwrap_value,
)
from drill.stats.flexibility import TruthFunction

# The budget for evaluating a formula by another method, as a multiple of its first run's work.
_RERUN_BUDGET_FACTOR = 3


def create_rng(seed: int, name: str, redraw: int = 0) -> np.random.Generator:
    """Create a generator for `name` alone, so that adding a name does not change other draws."""
    return np.random.default_rng([seed, zlib.crc32(name.encode(errors="replace")), redraw])


@dataclass
class Scope:
    """The names that a formula can read, and the functions that it may call.

    A subexpression whose `unparse_node` text is in `overrides` takes that value without being
    evaluated. `method` replaces the default method wherever it is available. `definitions` holds
    the formula of each name that came from one.
    """

    names: dict[str, Value] = field(default_factory=dict)
    access: AccessPolicy = FULL_ACCESS
    seed: int = 0
    redraw: int = 0
    cost_budget: CostBudget = field(default_factory=CostBudget)
    overrides: Mapping[str, Value] = field(default_factory=dict)
    method: Method | None = None
    definitions: Mapping[str, str] = field(default_factory=dict)

    def evaluate(self, source: str, name: str | None = None) -> Value:
        """Evaluate the formula `source`. Its draws are seeded by `name`, or else by `source`."""
        formula = parse_formula(source)
        evaluator = _Evaluator(self, name or source, MethodChoices(self.method, formula.is_lookup))
        initial_budget = self.cost_budget.remaining_work
        try:
            with np.errstate(all="ignore", over="raise"):
                result = evaluator.evaluate_node(formula.tree)
        except FloatingPointError, OverflowError:
            raise FormulaError("A number grows past the limit of about 1e308.") from None
        # Drawn data must not vary with the learner's method, so it gets no alternatives.
        if evaluator.has_drawn:
            return result
        work = initial_budget - self.cost_budget.remaining_work

        def evaluate_with_method(method: Method) -> Value:
            cost_budget = CostBudget(_RERUN_BUDGET_FACTOR * work)
            return replace(self, method=method, cost_budget=cost_budget).evaluate(source, name)

        return evaluator.choices.attach_alternatives(result, evaluate_with_method)

    def with_names(self, names: Mapping[str, Value]) -> Scope:
        """Return a copy of the scope with `names` added."""
        return replace(self, names={**self.names, **names})


def _apply_and(cost_budget: CostBudget, first: Value, second: Value) -> Value:
    return operators.apply_and_or(is_or=False, operands=[first, second], cost_budget=cost_budget)


@dataclass
class _Evaluator:
    scope: Scope
    stream_name: str
    choices: MethodChoices
    has_drawn: bool = False
    _rng: np.random.Generator | None = None

    def get_rng(self) -> np.random.Generator:
        if self._rng is None:
            self._rng = create_rng(self.scope.seed, self.stream_name, self.scope.redraw)
        return self._rng

    def evaluate_node(self, node: ast.expr) -> Value:
        return self.choices.resolve_alternatives(self._dispatch_node(node))

    def _dispatch_node(self, node: ast.expr) -> Value:
        scope = self.scope
        cost_budget = self.scope.cost_budget
        cost_budget.charge_work(OPERATION_COST)
        if scope.overrides and (source := unparse_node(node)) in scope.overrides:
            return scope.overrides[source]
        match node:
            # The commonest nodes come first, and without subpatterns, which are slow to match.
            case ast.Name():
                if node.id in scope.names:
                    return scope.names[node.id]
                if node.id in CONSTANTS:
                    return CONSTANTS[node.id]
                raise create_unknown_name_error(node.id, scope.names)
            case ast.Constant() if isinstance(node.value, (bool, str)):
                return node.value
            case ast.Constant() if isinstance(node.value, (int, float)):
                return float(node.value)
            case ast.BinOp():
                left = self.evaluate_node(node.left)
                right = self.evaluate_node(node.right)
                return operators.apply_arithmetic(type(node.op), left, right, cost_budget)
            case ast.Call() if isinstance(node.func, ast.Name):
                function = scope.access.resolve_function(node.func.id)
                self.has_drawn |= function.group == "draws"
                arguments = [self.evaluate_node(argument) for argument in node.args]
                keywords = {
                    str(keyword.arg): self.evaluate_node(keyword.value) for keyword in node.keywords
                }
                return call_function(
                    function, arguments, keywords, cost_budget, self.get_rng, self._compile_curve
                )
            case ast.Attribute(value=owner, attr=name):
                return operators.read_field(self.evaluate_node(owner), name)
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return operators.apply_not(self.evaluate_node(operand), cost_budget)
            case ast.UnaryOp(op=operator, operand=operand):
                sign = -1.0 if isinstance(operator, ast.USub) else 1.0
                return operators.apply_arithmetic(
                    ast.Mult, sign, self.evaluate_node(operand), cost_budget
                )
            case ast.List(elts=elements) | ast.Tuple(elts=elements):
                items = [self.evaluate_node(element) for element in elements]
                cost_budget.charge_allocation(sum(map(count_elements, items)))
                return propagate_item_bands(
                    create_list([unwrap_value(item) for item in items]), items
                )
            case ast.Subscript(value=target, slice=subscript):
                positions = subscript.elts if isinstance(subscript, ast.Tuple) else [subscript]
                return operators.apply_index(
                    self.evaluate_node(target), [*map(self._evaluate_index, positions)], cost_budget
                )
            case ast.Compare(left=first, ops=relations, comparators=comparators):
                sides = [self.evaluate_node(side) for side in (first, *comparators)]
                steps = zip(map(type, relations), sides, sides[1:], strict=False)
                outcomes = [operators.compare_values(*step, cost_budget) for step in steps]
                return propagate_simulation_flag(
                    reduce(partial(_apply_and, cost_budget), outcomes), sides
                )
            case ast.BoolOp(op=operator, values=operands):
                return self._evaluate_and_or(is_or=isinstance(operator, ast.Or), operands=operands)
            case ast.IfExp(test=test, body=if_true, orelse=if_false):
                is_true = require_boolean(self.evaluate_node(test), "The condition after `if`")
                return self.evaluate_node(if_true if is_true else if_false)
        raise FormulaError("A `:` belongs inside `[…]`, as in `x[2:5]`.")

    def _evaluate_index(self, node: ast.expr) -> Value | slice:
        if not isinstance(node, ast.Slice):
            return self.evaluate_node(node)
        bounds = (node.lower, node.upper, node.step)
        start, stop, step = (
            require_integer(self.evaluate_node(bound), "A position") if bound else None
            for bound in bounds
        )
        if step == 0:
            raise FormulaError("A slice cannot step by 0.")
        return slice(start, stop, step)

    def _evaluate_and_or(self, *, is_or: bool, operands: list[ast.expr]) -> Value:
        """Evaluate `and` or `or`, short-circuiting on scalars and element by element on lists."""
        values = []
        for operand in operands:
            values.append(self.evaluate_node(operand))
            are_scalars = all(isinstance(unwrap_value(value), bool) for value in values)
            if are_scalars and unwrap_value(values[-1]) == is_or:
                return propagate_simulation_flag(is_or, values)
        return operators.apply_and_or(
            is_or=is_or, operands=values, cost_budget=self.scope.cost_budget
        )

    def _compile_curve(self, source: str) -> TruthFunction:
        """Return a function that evaluates `source`, a formula in x."""
        no_procedures = replace(
            NO_DRAWS_ACCESS, procedures_denial_reason="cannot be part of a curve."
        )
        scope = replace(self.scope, access=no_procedures)
        return lambda x: require_numbers(scope.with_names({"x": x}).evaluate(source), "A curve")
