"""Tests that solve every computed question from only the learner's view, without drill.stats."""

import re

import pytest

from tests.course.catalogue import BANK_IDS, BUILT_IN_CATALOGUE, LIBRARY
from tests.course.proof import SOLVER_FILES, SOLVERS, iter_solver_errors

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("bank", BANK_IDS)
def test_an_independent_solution_is_marked_right(bank):
    question_ids = BUILT_IN_CATALOGUE.list_question_ids(bank)
    errors = [
        error
        for question_id in question_ids
        for error in iter_solver_errors(BUILT_IN_CATALOGUE, question_id, SOLVERS.get(question_id))
    ]
    assert not errors, "\n".join(errors)


def test_every_solver_has_a_question():
    assert SOLVERS.keys() <= LIBRARY.types.keys()


@pytest.mark.parametrize("file", SOLVER_FILES, ids=lambda file: file.stem)
def test_solvers_use_nothing_from_drill(file):
    assert not re.search(r"^\s*(from|import) drill\b", file.read_text("utf-8"), re.MULTILINE)
