"""Resolution of topics. A topic is a bank, a tag, a lesson, a question or all of Foundations.

An ambiguous name selects the union of its matches, unless it has the prefix `bank:` or `tag:`.
"""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field

from drill.core.errors import DrillError, suggest_spelling
from drill.core.ids import get_bank_id
from drill.library.catalogue import FOUNDATIONS_TOPIC, BankEntry
from drill.library.shared_ids import BUILT_IN_SUFFIX, get_declared_id


@dataclass
class TopicSelection:
    """The result of resolving topics.

    `types` maps every selected question to its type, in teaching order. `banks`, `lessons` and
    `questions` hold only the ids that the topics name explicitly.
    """

    types: dict[str, str] = field(default_factory=dict)
    banks: list[str] = field(default_factory=list)
    lessons: set[str] = field(default_factory=set)
    questions: set[str] = field(default_factory=set)


def find_topics(
    banks: list[BankEntry],
    excluded_banks: list[BankEntry],
    iter_tags: Callable[[BankEntry], Iterable[tuple[str, list[str]]]],
    topics: Collection[str],
    *,
    strict: bool,
) -> TopicSelection:
    """Resolve `topics` in `banks`. If `strict`, an unknown topic raises an error."""
    requested = {topic.casefold(): topic for topic in topics}
    qualified_bank_ids = {get_bank_id(name) for name in requested if "/" in name}
    selection = TopicSelection()
    matched = set()

    def is_named(*names: str) -> bool:
        hits = [name.casefold() for name in names if name.casefold() in requested]
        matched.update(hits)
        return bool(hits)

    every_tag = {tag for bank in banks for tag in bank.tags}
    named_tags = {tag for tag in every_tag if is_named(tag, f"tag:{tag}")}
    for bank in banks:
        questions: set[str] = set()
        tags = named_tags.intersection(bank.tags)
        if get_declared_id(bank).casefold() in qualified_bank_ids:
            for lesson in bank.lessons:
                if is_named(lesson.id):
                    selection.lessons.add(lesson.id)
                    questions.update(bank.ids[position] for position in lesson.positions)
            named_questions = {question for question in bank.ids if is_named(question)}
            selection.questions |= named_questions
            questions |= named_questions
        if is_named(*_list_topic_names(bank)):
            selection.banks.append(bank.id)
            selection.lessons.update(lesson.id for lesson in bank.lessons)
            selection.types.update(zip(bank.ids, bank.types, strict=True))
            continue
        if tags:
            questions.update(
                question
                for question, question_tags in iter_tags(bank)
                if not tags.isdisjoint(question_tags)
            )
        if questions:
            pairs = zip(bank.ids, bank.types, strict=True)
            selection.types.update(pair for pair in pairs if pair[0] in questions)
    if strict and (missing := sorted(requested.keys() - matched)):
        reject_excluded_bank(requested[missing[0]], banks, excluded_banks)
        raise _create_unknown_topic_error(requested[missing[0]], banks)
    return selection


def _list_topic_names(bank: BankEntry) -> list[str]:
    names = [bank.id, f"bank:{bank.id}"]
    if bank.is_built_in:
        # A stored goal may name the bank by its id with `BUILT_IN_SUFFIX`.
        names += [f"{name}{BUILT_IN_SUFFIX}" for name in names]
    return [*names, FOUNDATIONS_TOPIC] if bank.is_in_foundations else names


def reject_excluded_bank(
    name: str, banks: Iterable[BankEntry], excluded_banks: Iterable[BankEntry]
) -> None:
    """Raise an error that says how to add the bank, if `name` is or belongs to an excluded bank."""
    bank_id = get_bank_id(name).casefold()
    in_use = {bank.id for bank in banks}
    for bank in excluded_banks:
        if bank_id not in _list_topic_names(bank) or bank.id in in_use:
            continue
        if bank_id == FOUNDATIONS_TOPIC:
            raise DrillError(f"Foundations is off. `drill add {FOUNDATIONS_TOPIC}` turns it on.")
        advice = f"`{bank.id}` is not in use. `drill add {bank.id}` adds it"
        if bank.is_in_foundations:
            advice += f", and `drill add {FOUNDATIONS_TOPIC}` adds all of Foundations"
        raise DrillError(f"{advice}.")


def _create_unknown_topic_error(topic: str, banks: list[BankEntry]) -> DrillError:
    lessons = [lesson.id for bank in banks for lesson in bank.lessons]
    full_ids = [lesson for lesson in lessons if lesson.partition("/")[2] == topic.casefold()]
    if full_ids:
        hint = f" Did you mean `{full_ids[0]}`?"
    else:
        candidates = [
            *(bank.id for bank in banks),
            *(tag for b in banks for tag in b.tags),
            *lessons,
        ]
        hint = suggest_spelling(topic, candidates, "`drill mastery` lists the banks' lessons.")
    return DrillError(f"There is no bank, tag or lesson called `{topic}`.{hint}")
