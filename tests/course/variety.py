"""Rules that stop a question from being answered by recognition. Each yields error messages."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from drill.bank.models import list_parts
from drill.document.plain import render_plain_line, render_plain_text
from drill.formula.display import to_json
from drill.questions.formulas import find_draw_names, find_placeholder_names, find_random_names
from tests.course.catalogue import Catalogue
from tests.course.proof import SOLVERS

# The target is at most 2/3. This exclusive limit adds a margin for sampling error.
MAX_ANSWER_PROPORTION = 3 / 4


def iter_case_count_errors(catalogue: Catalogue, question_id):
    cases = catalogue.list_cases(question_id)
    if cases[0].type == "choice" and len(cases) < 3 and not all(map(find_draw_names, cases)):
        yield f"{question_id} must draw its situation, or have at least three cases."
    if cases[0].type == "open" and len(cases) < 2:
        yield f"{question_id} must have at least two cases."


def _extract_visible_content(variant):
    """Return everything that `variant` presents to the learner, ignoring the order of choices."""
    parts = [
        (part.prompt, sorted(part.serialize_details().get("choices", ()))) for part in variant.parts
    ]
    return (
        variant.prompt,
        parts,
        {question_id: to_json(value) for question_id, value in variant.data.items()},
    )


def iter_repetition_errors(catalogue: Catalogue, question_id):
    for seed, (first, second) in enumerate(
        pairwise(map(_extract_visible_content, catalogue.build_variants_by_seed(question_id)))
    ):
        if first == second:
            yield f"{question_id} reads the same on seeds {seed} and {seed + 1}."
            return


def _list_correct_options(part):
    return [part.options[letter] for letter in part.correct_letters]


def _format_correct_choices(variant, part):
    """Format the correct choices of `part`, masking random numbers if there is no solver.

    Without a solver, such numbers only vary the scenario, and do not make a different answer.
    """
    texts = []
    for option in _list_correct_options(part):
        text = render_plain_line(option.text)
        template = part.spec.choices[option.authored_index].text
        if variant.id not in SOLVERS and find_placeholder_names(template) & find_random_names(
            variant.question
        ):
            text = re.sub(r"\d[\d,.]*", "#", text)
        texts.append(text)
    return "; ".join(sorted(texts))


def _format_correct_answer(variant, part):
    if part.type == "choice":
        return _format_correct_choices(variant, part)
    if part.type == "open":
        return render_plain_text(part.model_answer)
    return str(part.key_as_json)


def iter_constant_answer_errors(catalogue: Catalogue, question_id):
    variants = catalogue.build_variants_by_seed(question_id)
    answer_counts = defaultdict(Counter)
    for variant in variants:
        for part in variant.parts:
            # An open part may ask for the same reasoning about each new draw.
            if part.type != "open" or variant.question.type == "open":
                answer_counts[part.id][_format_correct_answer(variant, part)] += 1
    for part, counts in answer_counts.items():
        [(answer, count)] = counts.most_common(1)
        if (proportion := count / len(variants)) >= MAX_ANSWER_PROPORTION:
            yield f"{question_id}, part `{part}`, has one answer on {proportion:.0%} of seeds: {answer}"


def iter_missing_why_errors(catalogue: Catalogue, question_id):
    for case_number, case in enumerate(catalogue.list_cases(question_id), 1):
        for _, part in list_parts(case):
            for choice in getattr(part, "choices", ()):
                if not choice.why:
                    yield f"{question_id}, case {case_number}: `{choice.text}` has no `why`."


def iter_why_wording_errors(catalogue: Catalogue, question_id):
    """Yield an error if the `why` of a correct choice contains "would".

    Text such as "That would need…" implies that a correct response is wrong.
    """
    for variant in catalogue.build_distinct_variants(question_id):
        parts = (part for part in variant.parts if part.type == "choice")
        for explanation in (
            render_plain_text(option.explanation)
            for part in parts
            for option in _list_correct_options(part)
        ):
            if re.search(r"\bwould", explanation, re.IGNORECASE):
                yield f'{question_id}, {variant.label}: a right choice\'s `why` says "would": {explanation}'
                return
