"""A scored test. The same seed and the same banks give the same test on any machine."""

import hashlib
import json
from collections.abc import Collection
from itertools import islice

from drill.core.errors import DrillError
from drill.core.limits import SEED_COUNT
from drill.core.question_types import TYPE_FACTS
from drill.planning.budget import interleave_by_bank
from drill.planning.preferences import list_goal_topics
from drill.progress import queries
from drill.questions.description import serialize_variant
from drill.questions.variant import Variant
from drill.study.persistence import create_session_key
from drill.study.scored import ScoredSession
from drill.study.session_queue import QueueEntry
from drill.workspace.workspace import Workspace

FINGERPRINT_LENGTH = 6
# A fresh seed is short enough to read out to a class.
QUIZ_SEED_COUNT = 10_000


def _hash_values(*values: object) -> str:
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()


def get_default_quiz_topics(workspace: Workspace) -> list[str]:
    """Return the goal's topics, or else the banks that have been begun. Empty means all."""
    started_banks = set(queries.iter_banks_with_history(workspace.log.db))
    banks = [f"bank:{bank}" for bank in workspace.library.banks if bank in started_banks]
    return list_goal_topics(workspace) or banks


class Quiz(ScoredSession):
    """A scored session of `question_count` questions from `topics`.

    Open questions are omitted unless `with_open`, since only the learner can mark them. With no
    `seed`, it uses that of an interrupted quiz with the same options, or a new one.
    """

    name = "quiz"

    def __init__(
        self,
        workspace: Workspace,
        topics: Collection[str],
        question_count: int,
        seed: int | None,
        minutes: float | None,
        *,
        with_open: bool = False,
    ) -> None:
        key = create_session_key(
            "quiz", [list(topics), question_count, minutes and float(minutes), with_open]
        )
        super().__init__(workspace, minutes, key)
        state = self._store.load_state()
        if seed is None and state and self._is_resumable(state):
            seed = state.seed
        if seed is None:
            seed = workspace.rng.randrange(QUIZ_SEED_COUNT)
        self._has_open_questions = with_open
        markable_questions = (
            question
            for question, question_type in workspace.library.select_questions(topics).items()
            if with_open or not TYPE_FACTS[question_type].is_self_marked
        )
        ordered_questions = interleave_by_bank(
            sorted(markable_questions, key=lambda question: _hash_values(seed, question))
        )
        groups = workspace.library.groups
        question_by_group = {
            groups.get(question, question): question for question in reversed(ordered_questions)
        }
        selected_questions = set(question_by_group.values())
        variants = (
            self._build_variant(question, seed)
            for question in ordered_questions
            if question in selected_questions
        )
        self.variants = list(islice(filter(None, variants), question_count))
        if not self.variants:
            raise DrillError("There is no question here that can be marked automatically.")
        self.queue.extend(QueueEntry(variant.id, variant.seed) for variant in self.variants)
        self.seed = seed
        self.fingerprint = _hash_values(*map(_get_displayed_content, self.variants))[
            :FINGERPRINT_LENGTH
        ].upper()
        if state:
            self._restore_state(state)

    def _build_variant(self, question: str, seed: int) -> Variant | None:
        try:
            variant = self.workspace.library.build_variant(
                question, int(_hash_values(question, seed), 16) % SEED_COUNT
            )
        except DrillError as error:
            self._report_omitted_question(question, error)
            return None
        is_markable = not any(part.is_self_marked for part in variant.parts)
        return variant if is_markable or self._has_open_questions else None

    @property
    def title(self) -> str:
        return f"Quiz {self.fingerprint} (seed {self.seed})"

    @property
    def headline(self) -> str:
        correct_count = len(self.variants) - len(self.missed_questions)
        return f"{self.title}: {correct_count} of {len(self.variants)} right."


def _get_displayed_content(variant: Variant) -> object:
    """Return the displayed text of `variant`, without keys, whose last bits vary by machine."""
    fields = serialize_variant(variant)
    return (
        fields["id"],
        fields["prompt"],
        [(part["prompt"], part.get("choices")) for part in fields["parts"]],
    )
