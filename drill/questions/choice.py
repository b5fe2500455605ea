"""The `choice` part: selection of one option or, with `many`, of exactly the correct ones."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from string import ascii_lowercase
from typing import Self

import numpy as np

from drill.bank import parts
from drill.bank.origin import Diagnostic
from drill.core.errors import DrillError
from drill.core.text_format import format_count
from drill.document.figures import Document
from drill.document.plain import render_plain_line
from drill.formula.scope import Scope, create_rng
from drill.formula.syntax import parse_formula
from drill.formula.values import require_boolean
from drill.questions.choice_order import find_order_dependent_choices
from drill.questions.marks import PartMark, Verdict
from drill.questions.part import CARRIED_MESSAGE, FOLLOW_MISMATCH_MESSAGE, BasePart, MarkingContext
from drill.questions.sampling import locate_errors, render_inline_template, render_template


def normalize_choice_text(choice: str) -> str:
    """Normalize `choice` so that choices which a learner cannot distinguish compare equal."""
    text = " ".join(render_plain_line(choice).split())
    # Case is significant in short symbols: X differs from x.
    return text.casefold().rstrip(".") if re.search(r"[^\W\d]{3}", text) else text


@dataclass(frozen=True)
class ChoiceOption:
    """A rendered choice.

    `authored_index` is its 0-based index in the bank, and `condition` is the formula of
    `is_correct`.
    """

    authored_index: int
    text: str
    is_correct: bool
    explanation: Document
    follow: str | None
    condition: str

    def is_correct_in_context(self, context: MarkingContext) -> bool:
        """Return whether this is correct for the learner's earlier answers, or else method."""
        try:
            if self.follow:
                return require_boolean(context.follow_scope.evaluate(self.follow), "`follow`")
            if context.scope.method:
                return require_boolean(context.scope.evaluate(self.condition), "`correct`")
        except DrillError:
            pass
        return self.is_correct


def _sample_options(
    options: list[ChoiceOption], count: int, *, many: bool, rng: np.random.Generator
) -> list[ChoiceOption]:
    """Sample `count` options in authored order, with one correct or, with `many`, at least one."""
    correct_options = [option for option in options if option.is_correct]
    correct_option = correct_options[rng.integers(len(correct_options))]
    candidates = [
        option
        for option in options
        if option is not correct_option and (many or not option.is_correct)
    ]
    if len(candidates) < count - 1:
        raise DrillError(
            f"`show: {count}` takes {format_count(count - 1, 'wrong choice')}, and the list has "
            f"{len(candidates)}. Add wrong choices, or lower `show`."
        )
    sampled_options = [candidates[index] for index in rng.permutation(len(candidates))[: count - 1]]
    return sorted([correct_option, *sampled_options], key=lambda option: option.authored_index)


@dataclass(frozen=True)
class ChoicePart(BasePart):
    """A built `choice` part. `options` are keyed by letter, in display order."""

    type = "choice"

    options: dict[str, ChoiceOption]
    spec: parts.ChoicePartSpec

    @classmethod
    def build(
        cls,
        part_id: str,
        prompt: Document,
        spec: parts.ChoicePartSpec,
        scope: Scope,
        question_id: str,
    ) -> Self:
        """Render the choices of `spec` in `scope`, then sample and shuffle them."""
        options = []
        for index, choice in enumerate(spec.choices):
            with locate_errors("choices", index):
                text = render_inline_template(choice.text, scope, "text")
                explanation = render_template(choice.why, scope, "why")
                with locate_errors("correct"):
                    is_correct = require_boolean(scope.evaluate(choice.correct), "`correct`")
            options.append(
                ChoiceOption(index, text, is_correct, explanation, choice.follow, choice.correct)
            )
        if not any(option.is_correct for option in options):
            with locate_errors("choices"):
                raise DrillError("No choice is right. Mark one with `correct: true`.")
        if spec.show:
            with locate_errors("show"):
                rng = create_rng(scope.seed, f"choices of {question_id}/{part_id}")
                options = _sample_options(options, spec.show, many=spec.many, rng=rng)
        if spec.shuffle:
            order = create_rng(scope.seed, f"order of {question_id}/{part_id}").permutation(
                len(options)
            )
            options = [options[index] for index in order]
        return cls(part_id, prompt, dict(zip(ascii_lowercase, options, strict=False)), spec)

    @property
    def is_multi_select(self) -> bool:
        return self.spec.many

    @property
    def correct_letters(self) -> list[str]:
        return [letter for letter, option in self.options.items() if option.is_correct]

    @property
    def instruction(self) -> str:
        return "Pick all that apply." if self.is_multi_select else ""

    @property
    def options_document(self) -> Document:
        lines = (f"**{letter})** {option.text}" for letter, option in self.options.items())
        return ("  \n".join(lines),)

    def mark(self, response: str, context: MarkingContext) -> PartMark:
        letter_text = re.sub(r"\band\b|[\s,;.()+&]", "", response.lower())
        letters = sorted(set(letter_text))
        if (
            not letters
            or len(letters) < len(letter_text)
            or not self.options.keys() >= set(letters)
        ):
            reason = f"Answer with a letter from a to {max(self.options)}."
            return PartMark("unreadable", (reason,), response)
        if len(letters) > 1 and not self.is_multi_select:
            return PartMark("unreadable", ("Pick only one choice.",), response)
        selected_options = [self.options[letter] for letter in letters]
        options = self.options.values()

        verdict: Verdict
        if self._is_matching_selection(
            selected_options, [option for option in options if option.is_correct]
        ):
            verdict = "right"
            feedback = self.model_answer
        elif any(
            self._is_matching_selection(
                selected_options,
                [option for option in options if option.is_correct_in_context(method_context)],
            )
            for method_context in context.iter_method_contexts()
        ):
            verdict = "carried"
            feedback = (CARRIED_MESSAGE, *self.model_answer)
        else:
            verdict = "wrong"
            feedback = (*self._explain_wrong_choices(letters), *self.model_answer)
        texts = [render_plain_line(option.text) for option in selected_options]
        display_text = "; ".join(
            f"{letter}) {text}" for letter, text in zip(letters, texts, strict=True)
        )
        selected_indices = sorted(option.authored_index for option in selected_options)
        return PartMark(
            verdict, feedback, response, display_text, "; ".join(texts), selected_indices
        )

    def _is_matching_selection(
        self, selected_options: list[ChoiceOption], correct_options: list[ChoiceOption]
    ) -> bool:
        # Compare texts, since two choices may render identically on one draw.
        correct_texts = {option.text for option in correct_options}
        selected_texts = {option.text for option in selected_options}
        return (
            selected_texts == correct_texts
            if self.is_multi_select
            else selected_texts <= correct_texts
        )

    def _explain_wrong_choices(self, letters: list[str]) -> Document:
        feedback: Document = ()
        for letter in letters:
            option = self.options[letter]
            if option.explanation and not option.is_correct:
                if self.is_multi_select:
                    feedback += (f"Not **{letter})** {option.text}",)
                feedback += option.explanation
        return feedback

    @property
    def model_answer(self) -> Document:
        answer: Document = ()
        for letter in self.correct_letters:
            answer += (
                f"Key: **{letter})** {self.options[letter].text}",
                *self.options[letter].explanation,
            )
        return answer

    def iter_wrong_answers(self, scope: Scope) -> Iterator[tuple[str, Document]]:
        for letter, option in self.options.items():
            if option.explanation and not option.is_correct:
                yield f"**{letter})**", option.explanation

    @property
    def key_as_json(self) -> list[str]:
        return self.correct_letters

    def serialize_details(self) -> dict[str, object]:
        choices = [render_plain_line(option.text) for option in self.options.values()]
        return {"choices": choices, "many": self.is_multi_select}

    def serialize_log_details(self, mark: PartMark) -> dict[str, object]:
        order = [option.authored_index for option in self.options.values()]
        return self.serialize_details() | {"order": order, "chosen": mark.selected_indices}

    @property
    def correct_value(self) -> str:
        return "; ".join(
            render_plain_line(self.options[letter].text) for letter in self.correct_letters
        )

    @property
    def guess_target(self) -> str:
        return str(sorted(self.options[letter].text for letter in self.correct_letters))

    def should_key_vary(self, random_names: Collection[str]) -> bool:
        return any(
            parse_formula(choice.correct).names.intersection(random_names)
            for choice in self.spec.choices
        )

    def check_draw(self, follow_scope: Scope) -> Iterator[Diagnostic]:
        if len(self.correct_letters) > 1 and not self.is_multi_select:
            advice = "Mark only one as `correct`, or add `many: true`."
            yield Diagnostic(
                ("choices",), f"{len(self.correct_letters)} choices are right. {advice}"
            )
        seen_texts = set()
        for option in sorted(self.options.values(), key=lambda option: option.authored_index):
            field_path = ("choices", option.authored_index)
            if normalize_choice_text(option.text) in seen_texts:
                message = (
                    f"Two choices read the same: `{render_plain_line(option.text)}`. Change "
                    f"one of them. "
                    "If they match only on some draws, add a `require` that rules those out."
                )
                yield Diagnostic(field_path, message)
            seen_texts.add(normalize_choice_text(option.text))
            if option.follow:
                with locate_errors(*field_path, "follow"):
                    follow_result = require_boolean(
                        follow_scope.evaluate(option.follow), "`follow`"
                    )
                if follow_result != option.is_correct:
                    yield Diagnostic((*field_path, "follow"), FOLLOW_MISMATCH_MESSAGE, "warning")

    def check_spec(self) -> Iterator[Diagnostic]:
        if self.spec.shuffle or self.spec.show:
            texts = [choice.text for choice in self.spec.choices]
            advice = "Remove `show`." if self.spec.show else "Add `shuffle: false`."
            for index in find_order_dependent_choices(texts):
                message = f"`{texts[index]}` relies on the choices' order. {advice}"
                yield Diagnostic(("choices", index), message, "warning")
