"""Selection of the questions and seeds to publish, from an assignment or a whole bank."""

import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Self

from drill.bank.models import get_cases
from drill.core.errors import DrillError
from drill.core.limits import SEED_COUNT
from drill.document.figures import collect_markdown_texts
from drill.formats.publishing.answer_boxes import list_answer_boxes
from drill.formats.publishing.publication import (
    Paper,
    PaperQuestion,
    PlatformQuiz,
    QuizSlot,
    check_output_size,
)
from drill.formats.publishing.variant_data import hash_data
from drill.formula.values import count_elements
from drill.library.assignments import Assignment, AssignmentItem
from drill.library.library import Library
from drill.questions.data_file import check_data_size
from drill.questions.formulas import find_draw_names
from drill.questions.variant import Variant

MAX_VARIANT_COUNT = 20_000
MAX_COMPUTED_VALUES = 100_000_000
MAX_DATA_VALUES = 5_000_000
PublishProgressCallback = Callable[[int, int], None]


class _VariantBuilder:
    """A builder of one run's variants, which raises once their values exceed a limit."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._text_length = 0
        self._computed_count = 0
        self._data_digests: set[bytes] = set()
        self._data_count = 0

    def build_variant(self, question: str, seed: int) -> Variant:
        variant = self._library.build_variant(question, seed % SEED_COUNT)
        try:
            digest = hash_data(variant)
            if digest not in self._data_digests:
                check_data_size(variant.data)
                self._data_digests.add(digest)
                self._data_count += sum(map(count_elements, variant.data.values()))
        except DrillError as error:
            raise DrillError(f"{variant.id}: {error} Reduce its `data`.") from None
        # Each variant keeps its values in memory until the output is written.
        names = {*variant.question.let, *variant.data}
        self._computed_count += sum(count_elements(variant.scope.names[name]) for name in names)
        document = sum((part.prompt for part in variant.parts), variant.prompt + variant.solution)
        self._text_length += sum(map(len, collect_markdown_texts(document)))
        check_output_size(self._text_length)
        for count, limit, field in (
            (self._data_count, MAX_DATA_VALUES, "data"),
            (self._computed_count, MAX_COMPUTED_VALUES, "let"),
        ):
            if count > limit:
                raise DrillError(
                    f"At {variant.id}, the variants are over the limit of {limit:,} values in "
                    f"`{field}` for one run. Lower --count, or use shorter lists."
                )
        return variant


@dataclass(frozen=True)
class PublicationSource:
    """An assignment to publish, with the library that contains its questions."""

    assignment: Assignment
    library: Library
    is_whole_bank: bool = False

    @classmethod
    def from_bank(cls, library: Library) -> Self:
        """Create a source with every question of the only bank in `library`, at one point each."""
        [(name, bank)] = library.banks.items()
        items = [AssignmentItem([question], 1, 1) for question in library.types]
        assignment = Assignment(name, bank.title, "", None, None, None, items, library.groups)
        return cls(assignment, library, is_whole_bank=True)

    def build_papers(
        self, count: int, seed: int, report_progress: PublishProgressCallback
    ) -> list[Paper]:
        """Build `count` papers from consecutive seeds, starting at `seed`."""
        _check_variant_count(count * sum(item.pick for item in self.assignment.items))
        papers = []
        builder = _VariantBuilder(self.library)
        bank_seeds = self._assign_independent_seeds(seed) if self.is_whole_bank else {}
        for paper_index in range(count):
            report_progress(paper_index, count)
            if self.is_whole_bank:
                selections = [
                    (name, first_seed + paper_index, 1.0) for name, first_seed in bank_seeds.items()
                ]
            else:
                tasks = self.assignment.draw_tasks(seed + paper_index)
                selections = [(task.question, task.seed, task.points) for task in tasks]
            questions = [
                PaperQuestion(builder.build_variant(name, variant_seed), points)
                for name, variant_seed, points in selections
            ]
            papers.append(Paper(paper_index + 1, questions))
        return papers

    def build_quiz(
        self, count: int, seed: int, report_progress: PublishProgressCallback
    ) -> PlatformQuiz:
        """Build a quiz with `count` variants of each question.

        Consecutive seeds cycle through its cases.
        """
        slots = list(self._build_slots(count, seed, report_progress))
        return PlatformQuiz(self.assignment, slots, self.is_whole_bank)

    def build_canvas_quizzes(
        self, count: int, seed: int, report_progress: PublishProgressCallback
    ) -> list[PlatformQuiz]:
        """Build one quiz that draws from `count` variants, or else `count` fixed quizzes.

        Canvas draws each answer box independently, so it can draw only if no variant has several.
        """
        slots = []
        for slot in self._build_slots(count, seed, report_progress):
            if any(len(list_answer_boxes(variant)) > 1 for variant in slot.variants):
                break
            slots.append(slot)
        else:
            return [PlatformQuiz(self.assignment, slots, self.is_whole_bank)]
        return [
            PlatformQuiz(
                self.assignment,
                [
                    QuizSlot(variant.question.id, [variant], points)
                    for variant, points in paper.questions
                ],
                self.is_whole_bank,
                paper.version if count > 1 else None,
            )
            for paper in self.build_papers(count, seed, report_progress)
        ]

    def _build_slots(
        self, count: int, seed: int, report_progress: PublishProgressCallback
    ) -> Iterator[QuizSlot]:
        pools = self._build_pools(seed)
        builder = _VariantBuilder(self.library)
        _check_variant_count(count * sum(len(pool.questions) for pool in pools))
        for pool_index, pool in enumerate(pools):
            report_progress(pool_index, len(pools))
            variants = []
            for question in pool.questions:
                first_seed = seed if self.is_whole_bank else _derive_question_seed(question, seed)
                variants += [
                    builder.build_variant(question, first_seed + seed_offset)
                    for seed_offset in range(count)
                ]
            name = variants[0].question.id
            if len(pool.questions) > 1:
                name = f"one of {len(pool.questions)} questions"
            yield QuizSlot(name, variants, pool.points)

    def _assign_independent_seeds(self, seed: int) -> dict[str, int]:
        """Assign a seed to each question, distinct where questions sample the same variable name.

        The same seed and name produce the same values, so one question could reveal another's
        answer.
        """
        seeds = {}
        used_names = set[str]()
        for question in self.library.types:
            cases = get_cases(self.library.get_question(question)[0])
            names = {name for case in cases for name in find_draw_names(case)}
            seeds[question] = _derive_question_seed(question, seed) if names & used_names else seed
            used_names |= names
        return seeds

    def _build_pools(self, seed: int) -> list[AssignmentItem]:
        """Build a disjoint pool for each pick, since platforms draw from each pool independently.

        Each pool starts with a question of one paper, and the rest are distributed among them.
        Questions of one group share a pool, so that no student gets two of them.
        """
        items = self.assignment.items
        groups = self.assignment.groups
        tasks = self.assignment.draw_tasks(seed)
        pools = [AssignmentItem([task.question], 1, task.points) for task in tasks]
        pools_by_group = {
            groups.get(task.question, task.question): index for index, task in enumerate(tasks)
        }
        assigned_questions = {task.question for task in tasks}
        eligible_questions = [set(items[task.item].questions) for task in tasks]
        for question in (
            item_question
            for item in items
            for item_question in item.questions
            if item_question not in assigned_questions
        ):
            eligible_pools = [
                index
                for index, candidates in enumerate(eligible_questions)
                if question in candidates
            ]
            smallest_pool = min(eligible_pools, key=lambda index: len(pools[index].questions))
            pool_index = pools_by_group.setdefault(groups.get(question, question), smallest_pool)
            if pool_index in eligible_pools:
                pools[pool_index].questions.append(question)
            assigned_questions.add(question)
        return pools


def _derive_question_seed(question: str, seed: int) -> int:
    return seed + zlib.crc32(question.encode())


def _check_variant_count(variant_count: int) -> None:
    if variant_count > MAX_VARIANT_COUNT:
        raise DrillError(
            f"The output needs {variant_count:,} variants, which is over the limit of "
            f"{MAX_VARIANT_COUNT:,} variants. Lower --count."
        )
