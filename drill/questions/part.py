"""The interface that every part type implements, and the context in which parts are marked."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple

from drill.bank.origin import Diagnostic
from drill.core.question_types import TYPE_FACTS
from drill.document.figures import Document
from drill.document.markdown import escape_markdown
from drill.formula.methods import Method
from drill.formula.scope import Scope
from drill.formula.values import Value
from drill.questions.marks import PartMark, RetryPolicy
from drill.stats.inputs import Floats

CARRIED_MESSAGE = "That follows from your earlier answer."
FOLLOW_MISMATCH_MESSAGE = (
    "When the earlier answers are right, `follow` should give the key, but it does not. "
    "Correct its formula."
)


class MarkingContext(NamedTuple):
    """The state needed to mark a response.

    `follow_scope` is `scope` plus the learner's earlier answers. `names` are the values that a
    response may reference. `methods` are the alternative methods that the earlier answers matched.
    """

    scope: Scope
    follow_scope: Scope
    names: Mapping[str, Value]
    methods: tuple[Method, ...]
    retry_policy: RetryPolicy

    def iter_method_contexts(self) -> Iterator[MarkingContext]:
        """Yield the context for the default method, then one for each of `methods`."""
        for method in (None, *self.methods):
            scope, follow_scope = (
                replace(base_scope, method=method) for base_scope in (self.scope, self.follow_scope)
            )
            yield self._replace(scope=scope, follow_scope=follow_scope)


@dataclass(frozen=True)
class BasePart(ABC):
    """The base class of built parts.

    The only part of a simple question has no authored `prompt`.
    """

    id: str
    prompt: Document

    type: ClassVar[str]
    is_arithmetic: ClassVar[bool] = False

    @property
    def is_self_marked(self) -> bool:
        return TYPE_FACTS[self.type].is_self_marked

    @property
    def instruction(self) -> str:
        """The plain text that drill appends to the prompt."""
        return ""

    @property
    def full_prompt(self) -> Document:
        if self.instruction:
            return (*self.prompt, escape_markdown(self.instruction))
        return self.prompt

    @property
    def options_document(self) -> Document:
        """The options as a document, for a front end that accepts only text input."""
        return ()

    @abstractmethod
    def mark(self, response: str, context: MarkingContext) -> PartMark: ...

    @property
    @abstractmethod
    def model_answer(self) -> Document:
        """The key, as shown to the learner."""

    @property
    def brief_answer(self) -> Document:
        """The model answer without its `tolerance`."""
        return self.model_answer

    @property
    def tolerance(self) -> str:
        """The accepted range around the key, as plain text."""
        return ""

    def iter_wrong_answers(self, scope: Scope) -> Iterator[tuple[str, Document]]:
        """Yield the label and explanation of each explained wrong answer, for authors."""
        return iter(())

    @property
    def alternative_answers(self) -> list[str]:
        """The accepted answers other than the key, in Markdown."""
        return []

    @property
    @abstractmethod
    def key_as_json(self) -> object: ...

    @abstractmethod
    def serialize_details(self) -> dict[str, object]:
        """Return the type-specific fields for the JSON of `drill show`."""

    def serialize_log_details(self, mark: PartMark) -> dict[str, object]:
        """Return the type-specific fields to store in the log with `mark`."""
        return self.serialize_details()

    # The remaining members are used by `drill check`.

    @property
    @abstractmethod
    def correct_value(self) -> Value:
        """The value that a later part's `follow` reads if this part is answered correctly."""

    @property
    @abstractmethod
    def guess_target(self) -> str | Floats | None:
        """The text or [min, max] range that a guess must match, or None if any guess passes."""

    def should_key_vary(self, random_names: Collection[str]) -> bool:
        """Return whether the key should vary with `random_names`, which depend on the draw."""
        return False

    def check_draw(self, follow_scope: Scope) -> Iterator[Diagnostic]:
        """Yield this draw's diagnostics. `follow_scope` has the earlier parts' correct answers."""
        return iter(())

    def check_spec(self) -> Iterator[Diagnostic]:
        """Yield the diagnostics that do not depend on the draw."""
        return iter(())
