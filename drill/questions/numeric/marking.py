"""Marking of a number or an interval as right, carried, imprecise or wrong, in that order."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np

from drill.bank.parts import NumericPartSpec
from drill.core.errors import DrillError
from drill.document.figures import Document, Figure
from drill.document.markdown import escape_markdown
from drill.document.plain import render_plain_text
from drill.formula import mistakes
from drill.formula.bands import ZERO_THRESHOLD, Band, floor_to_power_of_ten
from drill.formula.methods import Method
from drill.formula.mistakes import Mistake
from drill.formula.scope import Scope
from drill.formula.template import render_document
from drill.questions.marks import PartMark, RetryPolicy, Verdict
from drill.questions.numeric.answer_parser import (
    INEQUALITY_MESSAGE,
    AnswerParseError,
    ParsedAnswer,
    format_parsed_answers,
    parse_answer,
)
from drill.questions.numeric.key import NumericKey, coerce_answer, is_in_band
from drill.questions.numeric.quantity import Quantity
from drill.questions.part import CARRIED_MESSAGE, MarkingContext
from drill.stats.inputs import Floats

MIN_SIGNIFICANT_FIGURES = 2
MAX_MISTAKE_NAME_LENGTH = 60
_PRECISION_ADVICE = "Keep at least four significant figures at each step, or use the scratchpad."
_SIMULATION_ADVICE = "Use at least 2,000 runs, and round only your answer."


def _normalize_value(key: NumericKey, value: Floats | None) -> Floats | None:
    """Sort the endpoints of `value`, or return None unless it is finite and shaped like `key`."""
    if value is None or value.shape != key.value.shape or not np.isfinite(value).all():
        return None
    return np.sort(value) if value.ndim else value


def _evaluate_authored_formula(key: NumericKey, formula: str, scope: Scope) -> Floats | None:
    """Evaluate a mistake or `follow` formula, or return None if it has no value on this draw."""
    try:
        return _normalize_value(key, coerce_answer(scope.evaluate(formula)))
    except DrillError:
        return None


def iter_known_mistakes(
    quantity: Quantity, spec: NumericPartSpec, scope: Scope, *, include_generic: bool = True
) -> Iterator[tuple[str, Document, Floats]]:
    """Yield the name, explanation and value of each mistake: authored first, then built-in.

    `include_generic` adds the mistakes that apply to any key, such as a wrong sign.
    """
    key = quantity.key
    for mistake_spec in spec.mistakes:
        if (value := _evaluate_authored_formula(key, mistake_spec.answer, scope)) is not None:
            with suppress(DrillError):
                explanation = render_document(mistake_spec.why, scope)
                yield (
                    mistake_spec.name
                    or render_plain_text(explanation).split(". ")[0][:MAX_MISTAKE_NAME_LENGTH],
                    explanation,
                    value,
                )
    generic_mistakes: list[Mistake] = [mistakes.sign(lambda: -key.value)]
    if quantity.is_percent:
        generic_mistakes.append(mistakes.proportion_for_percent(lambda: key.value / 100))
    elif not quantity.unit and np.all(np.abs(key.value) <= 1):
        generic_mistakes.append(mistakes.percent_for_proportion(lambda: key.value * 100))
    for mistake in (*key.mistakes, *generic_mistakes) if include_generic else key.mistakes:
        if (value := _normalize_value(key, mistake.compute_value())) is not None:
            yield mistake.name, (mistake.why,), value


def _is_coarse_rounding(
    parsed_answer: ParsedAnswer, target: Floats, band: Band, key: NumericKey
) -> bool:
    resolutions = np.array([numeral.resolution for numeral in parsed_answer.numerals]).squeeze()
    if max(numeral.figure_count for numeral in parsed_answer.numerals) < MIN_SIGNIFICANT_FIGURES:
        return False
    if key.decimals is not None and np.all(resolutions < 2 * 10.0**-key.decimals):
        return False
    # A learner who simulates has rounded their own result, which may lie anywhere in the band.
    rounding_band = (band if key.is_simulated else Band(target, target)).widen(resolutions / 2)
    return bool(
        np.all(
            is_in_band(rounding_band, parsed_answer.value) | is_in_band(band, parsed_answer.value)
        )
    )


def _is_coarse_interval(endpoints: Floats, key: NumericKey) -> bool:
    """Return whether `endpoints` are round numbers near `key`, from truncated intermediate values.

    An example is −0.3 to 0.1 for a key of −0.38 to 0.18.
    """
    width = np.ptp(key.value)
    if key.is_simulated or not width:
        return False
    units = endpoints / floor_to_power_of_ten(width)
    return np.allclose(units, np.rint(units), rtol=0) and np.allclose(
        endpoints, key.value, 0, width / 4
    )


def _compute_mistake_band(key: NumericKey, name: str, value: Floats) -> Band:
    factor = {"percent for proportion": 100, "proportion for percent": 0.01}.get(name)
    return (
        Band(key.band.low * factor, key.band.high * factor) if factor else key.compute_band(value)
    )


def _is_percent_ambiguous(response: str, key: NumericKey) -> bool:
    """Return whether a percentage in `response` may be unscaled, so that `50%` means 50.

    That holds if `key` exceeds 1, and so is not a proportion, or if `points` may mean a score.
    """
    if re.search(r"%|％|cent|pp", response, re.IGNORECASE):
        return bool(np.any(np.abs(key.value) > 1))
    return "point" in response.lower()


def _parse_response(
    quantity: Quantity, response: str, context: MarkingContext
) -> list[ParsedAnswer]:
    parsed_answers = parse_answer(quantity, response, context.names)
    if not quantity.unit and _is_percent_ambiguous(response, quantity.key):
        with suppress(AnswerParseError):
            unscaled_answers = parse_answer(replace(quantity, unit="%"), response, context.names)
            parsed_answers += [
                parsed_answer
                for parsed_answer in unscaled_answers
                if quantity.key.is_accepted(parsed_answer.value)
            ]
    return parsed_answers


def mark_numeric(
    quantity: Quantity, spec: NumericPartSpec, response: str, context: MarkingContext
) -> PartMark:
    """Parse `response`, and return the mark of the first rule that matches it."""
    try:
        marker = _NumericMarker(
            quantity, spec, context, response, _parse_response(quantity, response, context)
        )
    except AnswerParseError as error:
        return PartMark("unreadable", (str(error),), response)
    return (
        marker.mark_bound()
        or marker.mark_key_match()
        or marker.mark_accepted_method()
        or marker.mark_carried_error()
        or marker.mark_coarse_rounding()
        or marker.mark_rejected_method()
        or marker.mark_near_miss()
        or marker.mark_wrong()
    )


class _Target(NamedTuple):
    """A value that earns credit."""

    value: Floats
    band: Band


class _MistakeMatch(NamedTuple):
    """A named mistake that one interpretation of the response matches."""

    name: str
    explanation: Document
    value: Floats
    parsed_answer: ParsedAnswer


@dataclass(frozen=True)
class _NumericMarker:
    """The marking rules for one response. Each public method returns a mark if its rule matches."""

    quantity: Quantity
    spec: NumericPartSpec
    context: MarkingContext
    response: str
    parsed_answers: list[ParsedAnswer]

    def mark_bound(self) -> PartMark | None:
        """Mark a bound such as `< .0001`, which is right if its whole range is inside a band."""
        parsed_answer = self.parsed_answers[0]
        if not parsed_answer.relation:
            return None
        max_probability = self.quantity.max_probability
        if not 0 <= self.quantity.key.value <= max_probability:
            return PartMark("unreadable", (INEQUALITY_MESSAGE,), self.response)
        bound = float(parsed_answer.value)
        endpoints = np.array(
            [0, bound] if parsed_answer.relation == "<" else [bound, max_probability]
        )

        def is_bound_satisfied(target: _Target) -> bool:
            return bool(is_in_band(Band(*endpoints), target.value))

        def is_bound_in_band(target: _Target) -> bool:
            is_negligible = bound < ZERO_THRESHOLD and is_bound_satisfied(target)
            return is_negligible or bool(is_in_band(target.band, endpoints).all())

        if any(map(is_bound_in_band, self._correct_targets)):
            return self._create_mark("right", parsed_answer)
        if any(map(is_bound_in_band, self._follow_targets)):
            return self._create_mark("carried", parsed_answer, CARRIED_MESSAGE)
        if any(map(is_bound_satisfied, [*self._correct_targets, *self._follow_targets])):
            return self._request_more_digits(parsed_answer, "That bound is too loose.")
        return self._create_mark("wrong", parsed_answer)

    def mark_key_match(self) -> PartMark | None:
        parsed_answer = self._accepted_answer
        return self._create_mark("right", parsed_answer) if parsed_answer else None

    def mark_accepted_method(self) -> PartMark | None:
        accepted_keys = self.quantity.keys.accepted_alternatives
        if not accepted_keys:
            return None
        for method, parsed_answer in self._matching_methods.items():
            if method in accepted_keys:
                message = escape_markdown(f"That uses {method.phrase}, which is fine.")
                return self._create_mark("right", parsed_answer, message)
        return None

    def mark_carried_error(self) -> PartMark | None:
        for target in self._follow_targets:
            if parsed_answer := self._find_answer_in_band(target.band):
                return self._create_mark("carried", parsed_answer, CARRIED_MESSAGE)
        return None

    def mark_coarse_rounding(self) -> PartMark | None:
        for parsed_answer, target in product(
            self.parsed_answers, [*self._correct_targets, *self._follow_targets]
        ):
            if _is_coarse_rounding(parsed_answer, target.value, target.band, self.quantity.key):
                return self._request_more_digits(parsed_answer, "That is rounded too far.")
        return None

    def mark_rejected_method(self) -> PartMark | None:
        """Mark a response that matches a valid method other than the required one."""
        required_method = self.quantity.keys.required_method
        if not required_method or not self._matching_methods:
            return None
        method, parsed_answer = next(iter(self._matching_methods.items()))
        message = escape_markdown(
            f"That fits {method.phrase}, but this question asks for {required_method.phrase}."
        )
        causes: Document = (message,)
        if self._mistake_match:
            causes += ("It also fits a usual mistake:", *self._mistake_match.explanation)
        if self._near_answer and not self.quantity.key.is_simulated:
            causes += (f"Rounding along the way could also explain it. {_PRECISION_ADVICE}",)
        name = (
            self._mistake_match.name
            if self._mistake_match
            else f"{method.name} for {required_method.name}"
        )
        return self._mark_retryable(parsed_answer, causes, name)

    def mark_near_miss(self) -> PartMark | None:
        parsed_answer = self._near_answer
        mistake_match = self._mistake_match
        if not parsed_answer:
            return None
        if self.quantity.key.is_simulated:
            # Its band already allows for chance, so a named mistake is the better explanation.
            return (
                None
                if mistake_match
                else self._mark_retryable(parsed_answer, (f"That is close. {_SIMULATION_ADVICE}",))
            )
        if not mistake_match:
            message = (
                f"That is close, and may come from rounding along the way. {_PRECISION_ADVICE}"
            )
            return self._mark_retryable(parsed_answer, (message,))
        message = (
            f"That is close. One possible cause is rounding along the way. {_PRECISION_ADVICE}"
        )
        return self._mark_retryable(
            parsed_answer,
            (message, "The other is a usual mistake:", *mistake_match.explanation),
            mistake_match.name,
        )

    def mark_wrong(self) -> PartMark:
        if mistake_match := self._mistake_match:
            return replace(
                self._create_mark("wrong", mistake_match.parsed_answer, *mistake_match.explanation),
                mistake=mistake_match.name,
            )
        return self._create_mark("wrong", self._select_likeliest_answer())

    def _select_likeliest_answer(self) -> ParsedAnswer:
        """Return the parse closest to the key in magnitude. `,000` always means thousands."""
        if ",000" in self.response:
            return self.parsed_answers[0]
        log_magnitude = np.log1p(np.abs(self.quantity.key.value))
        return min(
            self.parsed_answers,
            key=lambda candidate: np.abs(np.log1p(np.abs(candidate.value)) - log_magnitude).sum(),
        )

    def _request_more_digits(self, parsed_answer: ParsedAnswer, reason: str) -> PartMark:
        is_final = self.context.retry_policy is RetryPolicy.NONE
        message = f"{reason} {self.quantity.instruction}"
        return self._create_mark("wrong" if is_final else "imprecise", parsed_answer, message)

    def _mark_retryable(
        self, parsed_answer: ParsedAnswer, causes: Document, mistake: str | None = None
    ) -> PartMark:
        """Mark as `imprecise` if a retry is allowed, or else `wrong`, with the same `causes`."""
        if self.context.retry_policy is RetryPolicy.ALLOWED:
            part_mark = self._create_mark("imprecise", parsed_answer, *causes, "Try once more.")
            return replace(part_mark, mistake=mistake if self._mistake_match else None)
        return replace(self._create_mark("wrong", parsed_answer, *causes), mistake=mistake)

    def _create_mark(
        self, verdict: Verdict, parsed_answer: ParsedAnswer, *feedback: str | Figure
    ) -> PartMark:
        quantity = self.quantity
        if verdict != "imprecise":
            feedback += (quantity.key_and_band_text,)
        value = parsed_answer.value if quantity.key.is_interval else float(parsed_answer.value)
        display_text = format_parsed_answers([parsed_answer], quantity)
        methods = () if self._accepted_answer else tuple(self._matching_methods)
        return PartMark(verdict, feedback, self.response, display_text, value, methods=methods)

    def _find_answer_in_band(self, band: Band) -> ParsedAnswer | None:
        return next(
            (
                candidate
                for candidate in self.parsed_answers
                if is_in_band(band, candidate.value).all()
            ),
            None,
        )

    @cached_property
    def _accepted_answer(self) -> ParsedAnswer | None:
        return next(
            (
                candidate
                for candidate in self.parsed_answers
                if self.quantity.key.is_accepted(candidate.value)
            ),
            None,
        )

    @cached_property
    def _matching_methods(self) -> dict[Method, ParsedAnswer]:
        """The alternative methods that produce this response, nearest first."""
        alternative_keys = self.quantity.keys.alternative_keys
        matches = [
            (float(np.abs(parsed_answer.value - key.value).max()), method, parsed_answer)
            for method, key in alternative_keys.items()
            if (parsed_answer := self._find_answer_in_band(key.band))
        ]
        return {method: parsed_answer for _, method, parsed_answer in sorted(matches)}

    @property
    def _correct_targets(self) -> list[_Target]:
        keys = self.quantity.keys
        return [
            _Target(key.value, key.band)
            for key in (keys.main, *keys.accepted_alternatives.values())
        ]

    @cached_property
    def _follow_targets(self) -> list[_Target]:
        """The values that `follow` computes from the learner's earlier answers."""
        key = self.quantity.key
        follow = self.spec.follow
        if not follow:
            return []
        values = (
            _evaluate_authored_formula(key, follow, context.follow_scope)
            for context in self.context.iter_method_contexts()
        )
        return [_Target(value, key.compute_band(value)) for value in values if value is not None]

    @cached_property
    def _near_answer(self) -> ParsedAnswer | None:
        key = self.quantity.key
        if key.near_band is None:
            return None
        coarse_answers = (
            candidate
            for candidate in self.parsed_answers
            if _is_coarse_interval(candidate.value, key)
        )
        return self._find_answer_in_band(key.near_band) or next(coarse_answers, None)

    @cached_property
    def _mistake_match(self) -> _MistakeMatch | None:
        for name, explanation, value in iter_known_mistakes(
            self.quantity, self.spec, self.context.scope
        ):
            if parsed_answer := self._find_answer_in_band(
                _compute_mistake_band(self.quantity.key, name, value)
            ):
                return _MistakeMatch(name, explanation, value, parsed_answer)
        return None
