"""Interpretation of a QTI item's rules: which responses earn credit, and which get feedback."""

from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from drill.formats.importing.drafts import CannotImportError
from drill.formats.importing.numerical import NumberRange
from drill.formats.importing.question_fields import parse_source_number

_LOWER_BOUND_TAGS = ("vargte", "vargt")
_UPPER_BOUND_TAGS = ("varlte", "varlt")


class ScoringRule(NamedTuple):
    """A parsed `respcondition`: its condition, the score that it sets or adds, and its feedback."""

    condition: Element
    score: float
    is_additive: bool
    feedback_idents: list[str]
    evaluation_type: str

    def list_comparisons(self, response_ident: str) -> list[Element]:
        """Return the non-negated comparisons that `response_ident` must pass."""
        return [
            element
            for element in _iter_comparisons(self.condition)
            if _is_for_response(element, response_ident)
        ]

    @property
    def is_general(self) -> bool:
        return not any(element.tag.startswith("var") for element in self.condition.iter())


def _is_for_response(comparison: Element, response_ident: str) -> bool:
    return comparison.get("respident", response_ident) == response_ident


def _iter_comparisons(condition: Element) -> Iterator[Element]:
    for element in condition:
        if element.tag in ("and", "or"):
            yield from _iter_comparisons(element)
        elif element.tag.startswith("var") and element.tag != "var_extension":
            yield element


def parse_rules(item: Element) -> list[ScoringRule]:
    """Parse each `respcondition` of `item` that has a condition."""
    rules = []
    for rule in item.iterfind("resprocessing/respcondition"):
        if (condition := rule.find("conditionvar")) is None:
            continue
        evaluation_type = ""
        score_element = None
        for variable in reversed(rule.findall("setvar")):
            if "EvaluationType" in variable.attrib.values():
                evaluation_type = variable.text or ""
            else:
                score_element = variable
        action = "" if score_element is None else score_element.get("action", "Set").lower()
        value = "" if score_element is None else (score_element.text or "").strip()
        score = (
            parse_source_number(value or "0", comma_is_decimal=True)
            if action in ("set", "add")
            else 0
        )
        feedback = [element.get("linkrefid", "") for element in rule.iterfind("displayfeedback")]
        rules.append(ScoringRule(condition, score, action == "add", feedback, evaluation_type))
    return rules


def compute_rule_credits(
    rules: list[ScoringRule], response_ident: str
) -> list[tuple[ScoringRule, float]]:
    """Return each rule that tests `response_ident`, with its score as a percentage of the
    highest.
    """
    response_rules = [rule for rule in rules if rule.list_comparisons(response_ident)]
    max_score = max((rule.score for rule in response_rules), default=0)
    return [
        (rule, 100 * max(rule.score, 0) / max_score if max_score > 0 else 0)
        for rule in response_rules
    ]


def find_correct_choices(rules: list[ScoringRule], response_ident: str) -> set[str]:
    """Return the correct choices of a multiple response: those that add to the score, or the
    best set.
    """
    scoring_rules = [
        (rule, credit) for rule, credit in compute_rule_credits(rules, response_ident) if credit
    ]
    correct_rules = [rule for rule, credit in scoring_rules if rule.is_additive or credit == 100]
    choice_sets = {
        frozenset(
            get_comparison_value(comparison) for comparison in rule.list_comparisons(response_ident)
        )
        for rule in correct_rules
    }
    has_alternatives = len(choice_sets) > 1 and not all(rule.is_additive for rule in correct_rules)
    if has_alternatives or any(rule.condition.find(".//or") is not None for rule in correct_rules):
        raise CannotImportError("More than one set of its choices is right.")
    return set().union(*choice_sets)


def get_match_mode(rule: ScoringRule, comparison: Element) -> str:
    """Return the platform-specific keywords that specify how `comparison` matches a typed
    response.
    """
    is_regex = rule.condition.findtext(".//answer_is_regex", "").strip() == "yes"
    return (
        f"{comparison.tag} {comparison.get('setmatch', '')} {rule.evaluation_type} "
        f"{'regex' * is_regex}"
    )


def get_comparison_value(comparison: Element) -> str:
    """Return the stripped text of the element `comparison`."""
    return (comparison.text or "").strip()


def iter_accepted_ranges(condition: Element, response_ident: str) -> Iterator[NumberRange]:
    """Yield each numeric range that satisfies `condition`.

    An exact number is a zero-width range.
    """
    comparisons = (
        comparison for comparison in condition.iter() if comparison.tag.startswith("var")
    )
    if not any(_is_for_response(comparison, response_ident) for comparison in comparisons):
        return
    if condition.tag == "varequal":
        value = parse_source_number(get_comparison_value(condition), comma_is_decimal=True)
        yield value, value
    elif condition.tag in ("or", "and", "conditionvar"):
        response_comparisons = [
            comparison for comparison in condition if _is_for_response(comparison, response_ident)
        ]
        lows = [
            parse_source_number(get_comparison_value(element), comma_is_decimal=True)
            for element in response_comparisons
            if element.tag in _LOWER_BOUND_TAGS
        ]
        highs = [
            parse_source_number(get_comparison_value(element), comma_is_decimal=True)
            for element in response_comparisons
            if element.tag in _UPPER_BOUND_TAGS
        ]
        if lows or highs:
            if condition.tag == "or" or not (lows and highs) or max(lows) > min(highs):
                raise CannotImportError("It accepts a range of numbers that lacks an end.")
            yield max(lows), min(highs)
        for element in condition:
            yield from iter_accepted_ranges(element, response_ident)
    elif condition.tag == "not":
        raise CannotImportError("It names numbers that an answer must not be.")
