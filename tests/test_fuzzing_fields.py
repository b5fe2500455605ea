"""Random assignments, cases, needs, images and dates, each against what the manual promises."""

import io
from collections import Counter
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path

import pytest
import yaml
from hypothesis import example, given
from hypothesis import strategies as st
from PIL import Image

from drill.bank.images import read_image, validate_image
from drill.bank.loader import load_text
from drill.bank.origin import Origin
from drill.core.dates import parse_date
from drill.core.errors import DiagnosticsError, DrillError
from drill.document.plain import render_plain_text
from drill.library.assignments import read_assignment
from drill.library.library import Library
from drill.questions.build import build_variant_unlocated
from drill.questions.cases import choose_seed_for_next_case
from tests.test_fuzzing import STRUCTURE, corrupt_text, generate_token_text

pytestmark = pytest.mark.slow

seeds = st.integers(0, 10**6)


def create_bank(name="b", questions=(), **fields):
    return {"bank": name, "title": "A bank", "questions": [*questions], **fields}


def dump_yaml(fields):
    return yaml.dump(fields, Dumper=yaml.CSafeDumper, sort_keys=False)


def write_yaml(name, fields):
    Path(name).write_text(dump_yaml(fields), "utf-8")
    return Path(name)


# Assignments.

TAGS = {
    "low": ["q0", "q1", "q2", "q3", "why"],
    "high": ["q3", "q4", "q5", "q6", "q7"],
    "even": ["q0", "q2", "q4", "q6"],
    "last": ["q7", "why"],
}
GROUPS = {"q0": "twins", "q7": "twins", "q4": "pair", "q5": "pair"}
NAMES = sorted({name for names in TAGS.values() for name in names})
points = st.sampled_from([0, 0.5, 1, 3])
assigned_items = st.one_of(
    st.fixed_dictionaries(
        {"question": st.sampled_from(NAMES).map("b/{}".format), "points": points}
    ),
    st.fixed_dictionaries(
        {
            "pick": st.integers(1, 3),
            "from": st.lists(st.sampled_from([*TAGS]), min_size=1, max_size=2),
            "points": points,
        }
    ),
)


@pytest.fixture
def library():
    questions = []
    for name in NAMES:
        question = {"id": name, "prompt": "Say", "tags": [t for t in TAGS if name in TAGS[t]]}
        if name in GROUPS:
            question["group"] = GROUPS[name]
        if name == "why":
            questions.append(question | {"type": "open", "answer": "a"})
        else:
            questions.append(question | {"type": "text", "accept": "a"})
    opened = Library([write_yaml("b.yaml", create_bank(questions=questions))])
    yield opened
    opened.close()


def get_pool(item):
    if "question" in item:
        return {item["question"].removeprefix("b/")}
    return {name for tag in item["from"] for name in TAGS[tag]} - {"why"}


def get_groups(names):
    return [GROUPS.get(name, name) for name in names]


@given(items=st.lists(assigned_items, min_size=1, max_size=4), seed=seeds)
def test_an_accepted_assignment_gives_everyone_a_whole_paper(library, items, seed):
    file = write_yaml("week.yaml", {"assignment": "week", "title": "Week", "questions": items})
    try:
        assignment = read_assignment(file, library)
    except DiagnosticsError:
        # Items that have enough groups and share none must not be refused.
        pools = [set(get_groups(get_pool(item))) for item in items]
        is_short = any(len(p) < item.get("pick", 1) for p, item in zip(pools, items, strict=True))
        assert is_short or len(set().union(*pools)) < sum(map(len, pools))
        return
    tasks = assignment.draw_tasks(seed)
    assert tasks == assignment.draw_tasks(seed)
    expected = [index for index, item in enumerate(items) for _ in range(item.get("pick", 1))]
    assert [task.item for task in tasks] == expected
    assert assignment.out_of == sum(items[index]["points"] for index in expected)
    names = [task.question.removeprefix("b/") for task in tasks]
    assert len(set(names)) == len(names)
    times_drawn = Counter(get_groups(names))
    for task, name in zip(tasks, names, strict=True):
        item = items[task.item]
        assert name in get_pool(item)
        assert task.points == item["points"]
        if len(get_pool(item)) > 1:
            assert times_drawn[GROUPS.get(name, name)] == 1


ASSIGNMENT = """assignment: week
title: Week
opens: 2027-02-01
due: 8 Feb 2027
minutes: 45
questions:
  - b/q1
  - {question: b/q2, points: 3}
  - {pick: 2, from: [high], points: 2}
"""
ASSIGNMENT_PIECES = f"{STRUCTURE}¦from¦pick¦bank: b¦b/¦tag:¦1e999¦nan¦-¦0¦9999¦low¦[]"


def remove_unprintable(text):
    return "".join(element for element in text if element.isprintable() or element in "\n\t")


@given(text=corrupt_text(ASSIGNMENT, ASSIGNMENT_PIECES), seed=seeds)
def test_a_damaged_assignment_is_refused_or_can_be_drawn(library, text, seed):
    Path("week.yaml").write_text(remove_unprintable(text), "utf-8")
    with suppress(DrillError):
        assignment = read_assignment(Path("week.yaml"), library)
        tasks = assignment.draw_tasks(seed)
        assert len({task.question for task in tasks}) == assignment.question_count
        assert sum(task.points for task in tasks) == pytest.approx(assignment.out_of)


# Cases.

LET_NAMES = "abcde"


@st.composite
def draw_let_sums(draw, names):
    """Draw `let` sums, in which each name uses only earlier names, so that there is no cycle."""
    sums = {}
    for name in draw(names):
        earlier_names = [other for other in LET_NAMES if other < name and draw(st.booleans())]
        sums[name] = (draw(st.integers(1, 99)), earlier_names)
    return sums


def format_let_field(sums):
    return {name: " + ".join([str(number), *operands]) for name, (number, operands) in sums.items()}


def evaluate_sum(name, sums):
    number, operands = sums[name]
    return number + sum(evaluate_sum(other, sums) for other in operands)


own_lets = draw_let_sums(st.lists(st.sampled_from(LET_NAMES), min_size=1, unique=True))


@given(
    shared=draw_let_sums(st.permutations(LET_NAMES)),
    cases=st.lists(st.tuples(own_lets, st.booleans()), min_size=1, max_size=4),
    seed=seeds,
)
def test_a_case_replaces_the_fields_and_names_that_it_has(shared, cases, seed):
    question = {"id": "q", "type": "numeric", "prompt": "Shared", "answer": "e"}
    question |= {"let": format_let_field(shared), "cases": []}
    for number, (case_sums, has_prompt) in enumerate(cases, 1):
        question["cases"].append({"let": format_let_field(case_sums)})
        if has_prompt:
            question["cases"][-1]["prompt"] = f"Case {number}"
    [entry] = load_text(dump_yaml(create_bank(questions=[question])), "b.yaml").bank.questions
    variant = build_variant_unlocated(entry, Origin(Path("b.yaml"), "b", {}, ()), seed)
    number = seed % len(cases) + 1
    case_sums, has_prompt = cases[number - 1]
    assert variant.case.number == number
    assert variant.parts[0].key.value == evaluate_sum("e", shared | case_sums)
    assert render_plain_text(variant.prompt) == (f"Case {number}" if has_prompt else "Shared")
    next_number = choose_seed_for_next_case(entry, seed, [number]) % len(cases) + 1
    assert next_number != number or len(cases) == 1


NEW_FIELDS = """bank: b
title: A bank
opens: 2027-02-01
lessons:
  - {id: one, title: One, text: '![a](a.png)'}
  - {id: two, title: Two, text: T, needs: [one, other/three]}
questions:
  - id: q
    type: choice
    group: g
    lesson: two
    show: 2
    let: {n: m + 1}
    choices: [{text: A, correct: true}, B, C]
    cases:
      - {prompt: P, let: {m: 1}, require: n > 1}
      - prompt: Q
        let: {m: 2}
"""
FIELD_PIECES = f"{STRUCTURE}¦cases¦needs¦let¦parts¦type¦id¦one¦two¦b/¦[]¦{{}}¦0¦n"


@given(corrupt_text(NEW_FIELDS, FIELD_PIECES), seeds)
def test_a_damaged_bank_is_refused_with_a_line_or_can_be_indexed(text, seed):
    Path("b.yaml").write_text(text := remove_unprintable(text), "utf-8")
    library = Library([Path("b.yaml")])
    assert bool(library.banks) != bool(library.diagnostics)
    assert all(problem.line <= text.count("\n") + 1 for problem in library.diagnostics)
    for question in library.types:
        with suppress(DrillError):
            assert library.build_variant(question, seed).id == question
    library.close()


# Needs.

LESSONS = ["a/one", "a/two", "a/three", "b/one", "b/two"]


def has_cycle(needs):
    """Return whether `needs` has a cycle: only then is a walk as long as the number of lessons."""
    reached = set(needs)
    for _ in needs:
        reached = {need for lesson in reached for need in needs[lesson]}
    return bool(reached)


@given(st.lists(st.tuples(*[st.sampled_from(LESSONS)] * 2), max_size=6, unique=True), st.booleans())
def test_needs_are_kept_unless_they_form_a_cycle(pairs, in_full):
    needs = {lesson: [need for owner, need in pairs if owner == lesson] for lesson in LESSONS}
    files = []
    for name in "ab":
        prefix = f"{name}/"
        lessons = [
            {
                "id": lesson.removeprefix(prefix),
                "title": "A lesson",
                "text": "Text",
                "needs": [
                    element if in_full else element.removeprefix(prefix)
                    for element in needs[lesson]
                ],
            }
            for lesson in LESSONS
            if lesson.startswith(prefix)
        ]
        files.append(write_yaml(f"{name}.yaml", create_bank(name, lessons=lessons)))
    library = Library(files)
    in_use = library.syllabus.lessons
    remaining = {
        name: [element for element in in_use[name].needs if element in in_use] for name in in_use
    }
    assert bool(library.diagnostics) == has_cycle(needs)
    assert not has_cycle(remaining)
    assert library.diagnostics or remaining == needs
    library.close()


# Images.


def create_image(image_format):
    Image.linear_gradient("L").resize((12, 9)).save(stream := io.BytesIO(), image_format)
    return stream.getvalue()


@given(st.sampled_from(["png", "jpeg", "gif", "webp"]), st.data())
def test_a_damaged_image_is_refused_or_keeps_its_format(image_format, data):
    content = bytearray(create_image(image_format))
    for _ in range(data.draw(st.integers(1, 3))):
        start = data.draw(st.integers(0, len(content)))
        content[start : start + data.draw(st.integers(0, 4))] = data.draw(st.binary(max_size=4))
    with suppress(DrillError):
        assert validate_image("a", bytes(content)) == (content, image_format)


@given(
    generate_token_text("..¦../¦/¦./¦\\¦inner/¦bank/¦link/¦a.png¦a.png¦\0¦~¦%2e¦file:").map(
        str.strip
    )
)
def test_an_image_is_read_only_from_the_banks_folder(name):
    if not Path("bank").exists():
        Path("bank/inner").mkdir(parents=True)
        Path("bank/link").symlink_to(Path.cwd())
        Path("a.png").write_bytes(create_image("gif"))
        for inner_directory in ("bank/a.png", "bank/inner/a.png"):
            Path(inner_directory).write_bytes(create_image("png"))
    with suppress(DrillError):
        assert read_image(Path("bank"), name) == (create_image("png"), "png")


# Dates.

days = st.dates(date(2000, 1, 1), date(2060, 12, 31))


@given(days, st.sampled_from(["%Y-%m-%d", "%Y/%m/%d", "%d %B %Y", "%b %d, %Y", "%A %d %b %Y"]))
def test_a_date_written_in_full_is_read_as_that_date(day, date_format):
    text = dump_yaml(create_bank(opens=day.strftime(date_format)))
    assert load_text(text, "b.yaml").bank.opens == day


@given(days, st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y"]))
def test_a_date_that_could_be_read_two_ways_is_refused(day, date_format):
    if day.day <= 12 and day.day != day.month:
        with pytest.raises(DrillError, match=f"could be.*{day}"):
            parse_date(day.strftime(date_format))
    else:
        assert parse_date(day.strftime(date_format)) == day


@example(date(2027, 12, 1), 90, "%d %B")  # 29 February.
@given(days, st.integers(0, 364), st.sampled_from(["%d %B", "%b %d"]))
def test_a_date_without_its_year_is_the_next_such_date(today, days_ahead, date_format):
    day = today + timedelta(days_ahead)
    assert parse_date(day.strftime(date_format), today) == day
    assert parse_date(f"in {days_ahead} days", today) == day


@given(
    generate_token_text(
        "2027¦03¦14¦29¦9999¦0¦-¦/¦.¦ ¦:¦T¦W¦Feb¦Friday¦in ¦days¦+¦w¦1e9¦nan¦inf¦²¦h¦am"
    ),
    days,
)
def test_any_other_text_is_a_date_or_is_refused(text, today):
    with suppress(DrillError):
        assert type(parse_date(text, today)) is date
