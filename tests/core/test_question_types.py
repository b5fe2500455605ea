from drill.bank.models import QUESTION_TYPES
from drill.core.question_types import TYPE_FACTS, get_type_facts


def test_every_question_type_has_facts():
    assert TYPE_FACTS.keys() == QUESTION_TYPES.keys()


def test_a_type_from_a_later_release_is_neither_guessable_nor_self_marked():
    facts = get_type_facts("ordering")
    assert facts.guess_rate == 0.02
    assert not facts.is_guessable
    assert not facts.is_self_marked
