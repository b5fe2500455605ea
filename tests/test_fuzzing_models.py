"""Random model formulas, against a second expansion of their terms and against R's fits."""

from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from drill import stats
from drill.stats.inputs import SingularError
from drill.stats.model_formula import parse_model_formula
from tests.r import format_r_frame, run_r
from tests.support import needs_r

pytestmark = pytest.mark.slow

PRECEDENCE = {"+": 0, "*": 1, ":": 2}

# A tree is a column's name, or an operator with a list of trees.
trees = st.recursive(
    st.sampled_from(["x", "w", "g", "h", "log(z)", "factor(dose)"]),
    lambda inner: st.tuples(
        st.sampled_from([*PRECEDENCE]), st.lists(inner, min_size=2, max_size=3)
    ),
    max_leaves=8,
)


def format_formula(tree, space=" ", outer="+"):
    """Format `tree` as a model formula, with only the brackets that precedence needs."""
    if isinstance(tree, str):
        return tree
    operator, operands = tree
    text = f"{space}{operator}{space}".join(
        format_formula(operand, space, operator) for operand in operands
    )
    return f"({text})" if PRECEDENCE[operator] < PRECEDENCE[outer] else text


def expand_terms(tree):
    """Expand `tree` to terms.

    A sum takes one operand at a time, an interaction all, and a product any subset.
    """
    if isinstance(tree, str):
        return {frozenset({tree.replace("factor(dose)", "dose")})}
    operator, operands = tree
    sizes = {"+": [1], ":": [len(operands)], "*": range(1, len(operands) + 1)}[operator]
    return {
        frozenset().union(*terms)
        for size in sizes
        for subset in combinations(map(expand_terms, operands), size)
        for terms in product(*subset)
    }


@given(trees, st.sampled_from(["", " ", "\n\t"]), st.sampled_from(["", "1 +"]))
def test_a_formula_expands_to_its_terms_with_the_simplest_first(tree, space, intercept):
    parsed = parse_model_formula(f"y ~ {intercept}{format_formula(tree, space)}")
    terms = [frozenset(variable.name for variable in term) for term in parsed.terms]
    assert set(terms) == expand_terms(tree)
    assert [len(term) for term in terms] == sorted(len(term) for term in expand_terms(tree))


def create_rows(count=400):
    rng = np.random.default_rng(0)
    columns = {name: rng.normal(size=count) for name in "xwy"}
    return columns | {
        "z": rng.lognormal(size=count),
        "g": rng.choice(["red", "blue", "green"], count),
        "h": rng.choice(["no", "yes"], count),
        "dose": rng.choice([5, 10], count),
    }


# Starting R is slow, so each example is a batch of formulas.
@needs_r
@settings(max_examples=settings().max_examples // 50 + 3)
@given(st.lists(trees, min_size=25, max_size=25))
def test_a_fit_has_the_names_and_coefficients_that_r_gives(batch):
    data = create_rows()
    formulas = [f"y ~ {format_formula(tree)}" for tree in batch]
    fits = [f"coef(lm({formula}, d))" for formula in formulas]
    actual = run_r([*fits, *(f"names({fit})" for fit in fits)], f"d <- {format_r_frame(data)}")
    for formula, coef, names in zip(
        formulas, actual[: len(fits)], actual[len(fits) :], strict=True
    ):
        if None in coef:
            # R drops an aliased coefficient, where drill refuses the model.
            with pytest.raises(SingularError):
                stats.linear_model(formula, data)
            continue
        model = stats.linear_model(formula, data)
        assert model.names.tolist() == [name.replace("factor(dose)", "dose") for name in names]
        assert_allclose(model.coef, coef, rtol=1e-6, atol=1e-9)
