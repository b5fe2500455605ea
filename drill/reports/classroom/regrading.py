"""Regrading of a recorded answer against the instructor's copy of its question."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from functools import cache
from math import isclose
from typing import NamedTuple

import numpy as np

from drill.core.errors import DrillError
from drill.core.ids import get_bank_id
from drill.core.limits import SEED_COUNT
from drill.document.figures import Document, deserialize_document, serialize_document
from drill.formula.access import CONSTANTS
from drill.library.library import Library
from drill.progress.review import PartRecord, Review
from drill.questions.fingerprint import compute_data_fingerprint
from drill.questions.marking import mark_next_part
from drill.questions.marks import PartMark, RetryPolicy, compute_grade
from drill.questions.numeric.answer_parser import AnswerParseError, parse_answer
from drill.questions.numeric.key import MAX_KEY_DECIMALS
from drill.questions.numeric.part import NumericPart
from drill.questions.types import Part
from drill.questions.variant import Variant, compute_revision

# The fields of a part's details that are displayed to the learner.
_DISPLAYED_DETAILS = ("choices", "many", "unit")


class RegradeResult(NamedTuple):
    """The result of a regrade. `failure_reason` says why the original mark was kept, if it was."""

    review: Review
    failure_reason: str = ""


class _RegradeError(Exception):
    """The reason why an answer cannot be regraded."""


class Regrader:
    """A callable that regrades answers to the questions of `banks`.

    It skips questions whose revision is unchanged, unless `should_force` is true.
    """

    def __init__(self, library: Library, banks: Collection[str], *, should_force: bool) -> None:
        self._library = library
        self._banks = banks
        self._should_force = should_force
        self._get_revision = cache(
            lambda question: compute_revision(library.get_question(question)[0])
        )

    def __call__(self, question: str, review: Review) -> RegradeResult:
        if get_bank_id(question) not in self._banks:
            return RegradeResult(review)
        if question not in self._library.types:
            return RegradeResult(review, "the question is no longer in its bank")
        if not self._should_force and review.revision == self._get_revision(question):
            return RegradeResult(review)
        try:
            return RegradeResult(_regrade_review(self._rebuild_variant(question, review), review))
        except _RegradeError as error:
            return RegradeResult(review, str(error))

    def _rebuild_variant(self, question: str, review: Review) -> Variant:
        if review.seed is None or not 0 <= review.seed < SEED_COUNT:
            raise _RegradeError("the answer has no seed")
        try:
            variant = self._library.build_variant(question, review.seed)
        except DrillError:
            raise _RegradeError("the question cannot be built from its seed") from None
        if not _is_same_variant(variant, review):
            raise _RegradeError("its seed now gives another prompt")
        if review.data_fingerprint is not None:
            if review.data_fingerprint != compute_data_fingerprint(variant.data):
                raise _RegradeError("its seed now gives other data")
        elif variant.data and not all(map(_has_same_key, variant.parts, review.parts, strict=True)):
            # Without a data fingerprint, a changed key is indistinguishable from changed data.
            raise _RegradeError("the answer does not record which data it was for")
        return variant


def _is_json_close(actual: object, expected: object) -> bool:
    """Compare two JSON values, with a float tolerance for rounding differences between machines."""
    if actual == expected:
        return True
    if isinstance(actual, float) and isinstance(expected, float):
        return isclose(actual, expected, rel_tol=1e-9)
    if isinstance(actual, list | tuple) and isinstance(expected, list | tuple):
        return len(actual) == len(expected) and all(
            map(_is_json_close, actual, expected, strict=True)
        )
    if isinstance(actual, dict) and isinstance(expected, dict):
        return actual.keys() == expected.keys() and all(
            _is_json_close(actual[key], expected[key]) for key in actual
        )
    return False


def _is_same_document(actual: Document, expected: Document) -> bool:
    return actual == expected or _is_json_close(
        serialize_document(actual), serialize_document(expected)
    )


def _is_same_variant(variant: Variant, review: Review) -> bool:
    return (
        _is_same_document(variant.prompt, deserialize_document(review.prompt))
        and len(variant.parts) == len(review.parts)
        and all(map(_is_same_part, variant.parts, review.parts, strict=True))
    )


def _is_same_part(part: Part, record: PartRecord) -> bool:
    """Return whether `part` displays as in `record`, ignoring the key-dependent precision hint."""
    recorded_prompt = deserialize_document(record.prompt)
    details = part.serialize_details()
    if part.instruction:
        recorded_prompt = recorded_prompt[:-1]
    return (
        part.type == record.type
        and _is_same_document(part.prompt, recorded_prompt)
        and all(details.get(name) == record.details.get(name) for name in _DISPLAYED_DETAILS)
    )


def _has_same_key(part: Part, record: PartRecord) -> bool:
    return part.is_self_marked or _is_json_close(part.key_as_json, record.key)


def _regrade_review(variant: Variant, review: Review) -> Review:
    marks: list[PartMark] = []
    records = []
    for part, record in zip(variant.parts, review.parts, strict=True):
        if part.is_self_marked:
            marks.append(PartMark("right" if record.verdict == "right" else "wrong", ()))
            records.append(record)
            continue
        mark = _regrade_part(variant, marks, record)
        if isinstance(reported_mistake := record.details.get("told_mistake"), str):
            mark = replace(mark, explained_mistake=reported_mistake)
        marks.append(mark)
        records.append(
            replace(
                record,
                key=part.key_as_json,
                verdict=mark.verdict,
                mistake=mark.mistake,
                details={**record.details, **part.serialize_log_details(mark)},
            )
        )
    grade = compute_grade(marks, review.hint_count)
    assert grade is not None
    return replace(review, grade=grade, parts=records)


def _regrade_part(variant: Variant, previous_marks: list[PartMark], record: PartRecord) -> PartMark:
    part = variant.parts[len(previous_marks)]
    response = record.response
    if isinstance(part, NumericPart) and response is not None:
        response = _reconstruct_response(part, record, variant)
    mark = mark_next_part(variant, previous_marks, response, retry_policy=RetryPolicy.NONE)
    if mark.should_retry:
        raise _RegradeError("what was typed cannot be read")
    if (
        isinstance(part, NumericPart)
        and not mark.is_credited
        and _is_within_recorded_precision(part, record, mark)
    ):
        return replace(mark, verdict="right", mistake=None)
    return mark


def _reconstruct_response(part: NumericPart, record: PartRecord, variant: Variant) -> str:
    """Return text that parses to the recorded value without the learner's scratchpad variables.

    The original response is preferred if it uses none, since `2,648` and `50%` are ambiguous. An
    older log has no value, but `display_text` is that value to eight significant figures.
    """
    texts = ["; ".join(map(repr, record.parsed_values)), record.display_text]
    # The learner may have shadowed a constant such as `pi` in the scratchpad.
    if record.response and not CONSTANTS.keys() & re.findall(r"[^\W\d]+", record.response):
        texts.insert(0, record.response)
    for text in texts:
        with suppress(AnswerParseError):
            parse_answer(part.quantity, text, variant.data)
            return text
    raise _RegradeError("the value that was read is not recorded")


def _is_within_recorded_precision(part: NumericPart, record: PartRecord, mark: PartMark) -> bool:
    """Return whether `mark` matches the new key at the old key's coarser precision."""
    decimals = record.details.get("decimals")
    if not isinstance(decimals, int) or not 0 <= decimals <= MAX_KEY_DECIMALS:
        return False
    if mark.value is None or _has_same_key(part, record):
        return False
    value = np.asarray(mark.value)
    tolerance = 0.5 * 10.0**-decimals
    is_coarser = part.key.decimals is None or part.key.decimals > decimals
    is_near = any(np.all(np.abs(value - key.value) <= tolerance) for key in part.accepted_keys)
    return is_coarser and is_near and bool(value.any())
