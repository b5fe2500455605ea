import re
from pathlib import Path

import numpy as np
import pytest

from drill.library.library import Library
from tests.formats.published import (
    PublishedPackage,
    build_paired_question,
    get_correct_responses,
    get_item_text,
    is_accepted_by_canvas,
    write_assignment,
)
from tests.support import EXAMPLE, get_verdict, write_bank


def publish_qti_package(drill, source, *options):
    result = drill("publish", source, "--seed", 3, "-o", "quiz.zip", *options)
    assert result.status == 0, result.err
    return PublishedPackage("quiz.zip")


def test_canvas_accepts_the_numbers_that_drill_does(drill):
    library = Library([EXAMPLE])
    checked_count = 0
    for item in publish_qti_package(drill, EXAMPLE, "--count", 3).items:
        name, seed, position, end = re.fullmatch(
            r"(\S+) seed (\d+)(?:, part (\d))?(?:, (\w+) end)?", item.get("title")
        ).groups()
        part = library.build_variant(name, int(seed)).parts[int(position or 1) - 1]
        if part.type != "numeric":
            continue
        side = 1 if end == "upper" else 0
        bands = [key.band_limits.reshape(-1, 2)[side] for key in part.accepted_keys]
        for low, high in bands:
            for number in low + (high - low) * np.array([-0.01, 0.001, 0.5, 0.999, 1.01]):
                is_right = any(band[0] <= number <= band[1] for band in bands)
                assert is_accepted_by_canvas(item, number) == is_right, (item.get("title"), number)
                checked_count += 1
    assert checked_count >= 75


def test_a_named_mistake_is_not_accepted(drill):
    bank = write_bank(
        "- {id: q, type: numeric, prompt: P, answer: 4, mistakes: [{answer: 16, why: Squared.}]}"
    )
    [item] = publish_qti_package(drill, bank).items
    assert (is_accepted_by_canvas(item, 4), is_accepted_by_canvas(item, 16)) == (True, False)


@pytest.mark.parametrize(
    ("fields", "accepted", "rejected"),
    [
        ("answer: 0.000237", [0.000237], [0, 0.0002, 0.0003]),
        ("answer: 0.000023", [0.000023], [0, 0.00004]),
        ("answer: -4.56e-9", [-4.56e-9], [0, 4.56e-9, -4.9e-9]),
        ("answer: 0, tolerance: 0.00001", [0, -0.000009], [0.00002]),
        ("answer: 0, tolerance: 0", [0], [0.00002, 0.1]),
        ("answer: 0.00002, accept: '[0.00001, 0.00002]'", [0.00001, 0.00002], [0, 0.0000201]),
        ("answer: 1 / 3, tolerance: 0", [1 / 3], [0.3333]),
        ("answer: 12, kind: count", [12], [12.4]),
    ],
)
def test_canvas_does_not_round_an_answer_before_marking(drill, fields, accepted, rejected):
    [item] = publish_qti_package(
        drill, write_bank(f"- {{id: q, type: numeric, prompt: P, {fields}}}")
    ).items
    assert [
        number for number in accepted + rejected if is_accepted_by_canvas(item, number)
    ] == accepted


@pytest.mark.parametrize(
    ("many", "kind"), [("true", "multiple_answers_question"), ("false", "multiple_choice_question")]
)
def test_the_right_choices_are_marked(drill, many, kind):
    choices = "[{text: A, correct: true}, {text: B, why: Not B.}, {text: C, correct: true}]"
    bank = write_bank(f"- {{id: q, type: choice, prompt: P, many: {many}, choices: {choices}}}")
    [item] = publish_qti_package(drill, bank).items
    labels = {
        element.get("ident"): element.findtext(".//mattext")
        for element in item.iter("response_label")
    }
    assert sorted(labels[ident] for ident in get_correct_responses(item)) == ["A", "C"]
    assert item.findtext(".//fieldentry") == kind
    [feedback] = item.iter("itemfeedback")
    assert labels[feedback.get("ident").removesuffix("_fb")] == "B"


def test_a_text_can_be_typed_on_a_plain_keyboard(drill):
    bank = write_bank("- {id: q, type: text, prompt: P, accept: ['α level', 'false-alarm rate']}")
    [item] = publish_qti_package(drill, bank).items
    accepted = get_correct_responses(item)
    assert accepted == ["α level", "false-alarm rate", "alpha level", "false alarm rate"]
    assert {
        get_verdict(Library([bank]).build_variant("b/q", 0), response) for response in accepted
    } == {"right"}


def get_points(item):
    return float(item.findtext(".//*[fieldlabel='points_possible']/fieldentry"))


def write_single_answer_assignment():
    file = Path(write_assignment())
    file.write_text(file.read_text().replace("  - {question: b/steps, points: 3}\n", ""))
    return file


def test_single_answer_questions_are_drawn_within_one_quiz(drill):
    package = publish_qti_package(drill, write_single_answer_assignment(), "--count", 4)
    assert (len(package.quizzes), package.settings["title"]) == (1, "Midterm")
    assert [float(group.findtext(".//points_per_item")) for group in package.groups] == [1, 2, 2, 1]
    assert {group.findtext(".//selection_number") for group in package.groups} == {"1"}
    assert len(package.groups[0].findall("item")) == 4
    idents = [element.get("ident") for element in package.groups + package.items]
    assert len(set(idents)) == len(idents)


def test_each_version_keeps_its_points_and_settings_and_hides_its_keys(drill):
    package = publish_qti_package(drill, write_assignment(), "--count", 4)
    assert len({item.get("ident") for item in package.items}) == 4 * 7
    for version, quiz in enumerate(package.quizzes, 1):
        assert [*map(get_points, quiz.iter("item"))] == [1, 1.5, 0.75, 0.75, 2, 2, 1]
        settings = package.get_settings(quiz)
        assert settings["title"] == f"Midterm (version {version})"
        assert (settings["time_limit"], settings["points_possible"]) == ("50", "9")
        assert (settings["show_correct_answers"], settings["hide_results"]) == ("false", "always")
        assert "<strong>every</strong>" in settings["description"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_no_student_can_draw_a_question_twice_or_both_of_a_group(drill, seed):
    groups = publish_qti_package(
        drill, write_single_answer_assignment(), "--seed", seed, "--count", 2
    ).groups
    pools = [{item.get("title").split()[0] for item in group.iter("item")} for group in groups[1:]]
    assert sorted(name for pool in pools for name in pool) == [f"b/p{n}" for n in range(1, 6)]
    assert any(pool >= {"b/p3", "b/p4"} for pool in pools)


@pytest.mark.parametrize("count", [1, 12])
def test_a_pick_gives_each_student_every_part_of_one_variant(drill, count):
    part = "{{id: {0}, type: text, prompt: {0}, accept: [x]}}".format
    write_bank(f"""
        - {{id: one, type: numeric, prompt: P, answer: 1}}
        - {{id: span, type: numeric, prompt: P, let: {{m: "uniform(0, 9)"}}, answer: "[m, m + 1]"}}
        - {{id: three, type: parts, prompt: P, parts: [{part("a")}, {part("b")}, {part("c")}]}}
    """)
    Path("a.yaml").write_text("assignment: a\ntitle: A\nquestions: [{pick: 1, from: b, points: 6}]")
    expected_points = {"b/one": [6], "b/span": [3, 3], "b/three": [2, 2, 2]}
    quizzes = publish_qti_package(drill, "a.yaml", "--count", count).quizzes
    assert len(quizzes) == count
    for quiz in quizzes:
        assert quiz.find(".//selection") is None
        [variant] = {item.get("title").split(",")[0] for item in quiz.iter("item")}
        assert [*map(get_points, quiz.iter("item"))] == expected_points[variant.split()[0]]


def test_fixed_quizzes_are_the_papers_of_the_same_seed(drill):
    package = publish_qti_package(drill, write_assignment(), "--count", 3)
    drill("publish", "mid.yaml", "--seed", 3, "--count", 3, "-o", "p.html")
    paper_variants = re.findall(r"(b/\w+), (seed \d+)", Path("p-key.html").read_text("utf-8"))
    canvas_variants = dict.fromkeys(item.get("title").split(",")[0] for item in package.items)
    assert [*canvas_variants] == [*map(" ".join, paper_variants)]


def test_a_later_part_includes_its_context(drill):
    text = get_item_text(publish_qti_package(drill, write_assignment()).items[3])
    assert re.search(r"There are \d+ values.*Its root.*A span.*upper end", text, re.DOTALL)


def test_cases_with_different_parts_keep_the_questions_points(drill):
    part = "{{id: {0}, type: text, prompt: {0}, accept: [x]}}".format
    cases = f"[{{parts: [{part('a')}, {part('b')}]}}, {{parts: [{part('c')}, {part('d')}, {part('e')}]}}]"
    bank = write_bank(f"- {{id: q, type: parts, prompt: P, cases: {cases}}}")
    quizzes = publish_qti_package(drill, bank, "--count", 2).quizzes
    points = sorted([*map(get_points, quiz.iter("item"))] for quiz in quizzes)
    assert points == [pytest.approx([1 / 3] * 3), [0.5, 0.5]]


@pytest.mark.parametrize(
    ("prompt", "suffix", "expected_warning"),
    [
        ("The mean fall?", ".csv", "its data only as a CSV file"),
        ("{{ table(Before=before, After=after) }}", ".html", "a link to its text"),
    ],
)
def test_text_that_canvas_would_discard_moves_to_a_file(drill, prompt, suffix, expected_warning):
    bank = write_bank(build_paired_question("q", prompt).replace(", 8)", ", 500)"))
    assert expected_warning in drill("publish", bank, "--seed", 3, "-o", "quiz.zip").err
    package = PublishedPackage("quiz.zip")
    [text] = map(get_item_text, package.items)
    assert len(text) < 1000
    [path] = re.findall(rf'FILEBASE%24/([^"]+{suffix})"', text)
    numbers = {*map(float, re.findall(r"\d+(?:\.\d)?", package.files[path].decode()))}
    data = Library([bank]).build_variant("b/q", 3).data
    assert numbers >= {*data["before"], *data["after"]}


def test_every_linked_file_is_in_the_package_and_its_manifest(drill):
    package = publish_qti_package(drill, EXAMPLE)
    texts = "".join(element.text for element in package.quiz.iter("mattext"))
    linked_files = set(re.findall(r'(?:src|href)="%24IMS-CC-FILEBASE%24/([^"]+)"', texts))
    assert sorted(Path(name).suffix for name in linked_files) == [".csv", ".png", ".png"]
    manifest_files = {element.get("href") for element in package.manifest.iter("file")}
    assert linked_files < manifest_files == package.files.keys() - {"imsmanifest.xml"}
    assert r"\(\alpha = 0.05\)" in texts


def test_the_same_seed_makes_the_same_file(drill):
    outputs = []
    for seed in (1, 1, 2):
        publish_qti_package(drill, write_assignment(), "--seed", seed)
        outputs.append(Path("quiz.zip").read_bytes())
    assert outputs[0] == outputs[1] != outputs[2]


def test_untrusted_text_is_escaped(drill):
    bank = write_bank(r'- {id: q, type: open, prompt: "<script>\e ]]>", answer: "<img src=x>"}')
    texts = "".join(
        element.text for element in publish_qti_package(drill, bank).quiz.iter("mattext")
    )
    assert "&lt;script&gt;" in texts
    assert not re.search("<script|<img", texts)
