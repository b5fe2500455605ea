import html
import re
from pathlib import Path
from unittest.mock import patch

import pytest

from drill.document.svg import render_svg
from drill.formats.classroom.roster import read_roster
from drill.library.library import Library
from tests.formats.published import build_paired_question, write_assignment
from tests.support import EXAMPLE, write_bank

ROSTER = "Name,Student ID\nAda Byron,007\nDavid Blackwell,008\nGertrude Cox,009\n"


def read_articles(file):
    return re.findall("<article>(.*?)</article>", Path(file).read_text("utf-8"), re.DOTALL)


def extract_text(markup):
    return " ".join(
        html.unescape(re.sub("<style>.*?</style>|<[^>]*>", " ", markup, flags=re.S)).split()
    )


def publish_papers(drill, source, *options):
    result = drill("publish", source, "--seed", 1, "-o", "p.html", *options)
    assert result.status == 0, result.err
    return read_articles("p.html")


def test_a_paper_has_its_instructions_and_points(drill):
    [paper] = publish_papers(drill, write_assignment())
    assert extract_text(paper).startswith(
        "Midterm Version 1 · 9 points · 50 minutes · Due 8 February 2027 Name: Student ID: Answer every question"
    )
    assert re.findall(r'class="points">(\d)', paper) == ["1", "3", "2", "2", "1"]
    assert not re.search("seed|sqrt", extract_text(paper))


def test_the_key_is_that_of_the_paper_beside_it(drill):
    paper_versions = publish_papers(drill, write_assignment(), "--count", 3)
    for paper, key in zip(paper_versions, read_articles("p-key.html"), strict=True):
        before, after = (
            [*map(float, re.search(rf"{name} ([\d. ]+)", extract_text(paper))[1].split()[:8])]
            for name in ("before", "after")
        )
        printed_key, seed = re.search(
            r"From 1 1 (\S+) .*? b/fall, seed (\d+)", extract_text(key)
        ).groups()
        assert float(printed_key) == pytest.approx((sum(before) - sum(after)) / 8, rel=1e-3)
        assert (
            Library([Path("b.yaml")]).build_variant("b/fall", int(seed)).data["after"].tolist()
            == after
        )


def test_a_solution_that_versions_share_is_printed_once(drill):
    publish_papers(drill, write_assignment(), "--count", 3)
    key = extract_text(Path("p-key.html").read_text("utf-8"))
    assert key.endswith("Solutions Question 2 every version Use sqrt(n).")


def test_questions_with_the_same_let_get_different_data(drill):
    paper_versions = publish_papers(
        drill, write_bank(build_paired_question("one") + build_paired_question("two")), "--count", 2
    )
    tables = re.findall("<table.*?</table>", "".join(paper_versions))
    assert len(set(tables)) == len(tables) == 4


@pytest.mark.parametrize(
    ("prompt", "expected_count"),
    [
        ("Well?", 1),
        ("{{ table(Before=before, After=after) }}", 1),
        ("First {{ before }}, and then {{ after }}.", 1),
        ("{{ table(Before=before, After=after, decimals=0) }}", 1),
        ("{{ table(Before=before) }}", 2),
    ],
)
def test_paired_data_is_printed_in_full_and_not_again(drill, prompt, expected_count):
    bank = write_bank(build_paired_question("q", prompt))
    [paper] = publish_papers(drill, bank)
    data = Library([bank]).build_variant("b/q", 1).data
    printed_numbers = [*map(float, re.findall(r"\d+(?:\.\d+)?", extract_text(paper)))]
    counts = [
        sum(
            printed_numbers[index : index + 8] == data[name].tolist()
            for index in range(len(printed_numbers))
        )
        for name in ("before", "after")
    ]
    assert counts == [expected_count, 1]


def test_a_single_value_is_printed_unless_the_prompt_gives_it(drill):
    fields = "let: {a: 5, b: 5, c: 7}, data: [a, b, c], answer: a"
    [paper] = publish_papers(
        drill, write_bank(f"- {{id: q, type: numeric, prompt: '5 and `b`', {fields}}}")
    )
    assert re.findall(r"\w = \d", extract_text(paper)) == ["b = 5", "c = 7"]


def test_a_simulation_is_named(drill):
    assert "median-interval asks for a simulation" in drill("publish", EXAMPLE, "-o", "p.html").err


@pytest.mark.parametrize(("options", "versions"), [((), "123"), (("--count", 2), "121")])
def test_each_student_gets_a_named_copy(drill, options, versions):
    Path("r.csv").write_text(ROSTER)
    paper_versions = publish_papers(drill, write_assignment(), "--roster", "r.csv", *options)
    keys = read_articles("p-key.html")
    assert len(keys) == len(set(versions))
    for paper, student, version in zip(
        paper_versions, read_roster(Path("r.csv")), versions, strict=True
    ):
        assert f"Name: {student.label}" in extract_text(paper)
        assert f'content: "Midterm · Version {version} · {student.name}' in paper
        assert student.label in extract_text(keys[int(version) - 1])


def test_a_name_stays_text(drill):
    Path("r.csv").write_text('Name\n</style><script>"\\\n')
    [paper] = publish_papers(drill, write_assignment(), "--roster", "r.csv")
    assert (paper.count("</style>"), paper.count("<script")) == (1, 0)


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("name\nAda Byron\nCox, Gertrude\n", ["Ada Byron", "Cox, Gertrude"]),
        ("Stats 101\n\nSurname;First name;ID number\nByron;Ada;007\n", ["Ada Byron (007)"]),
        ("Name\tSurname\nAda\tByron\n", ["Ada Byron"]),
        (
            'Student,ID,SIS User ID\n    Points Possible,,\n"Byron, Ada",5,007\n"Student, Test",6,\n',
            ["Byron, Ada (007)"],
        ),
    ],
)
def test_rosters_as_people_save_them(tmp_path, text, labels):
    (file := tmp_path / "r.csv").write_text(text)
    assert [student.label for student in read_roster(file)] == labels


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "output", "cause"),
    [
        ("Ada Byron\nDavid Blackwell\n", "p.html", "needs a header row"),
        ("Name,ID\n", "p.html", "no student"),
        ("Name,ID\nAda,1\n,2\n", "p.html", "line 3, has an id but no name"),
        ("Name,ID\nAda,1\nCox, Gertrude,2\n", "p.html", "line 3, has more cells"),
        (None, "p.html", "There is no file r.csv"),
        (ROSTER, "p.zip", "only for papers"),
        (ROSTER, "r.csv", "is the roster"),
    ],
)
def test_a_bad_roster_is_explained(drill, text, output, cause):
    if text:
        Path("r.csv").write_text(text)
    result = drill("publish", write_assignment(), "--roster", "r.csv", "-o", output, "--force")
    assert (result.status, cause in result.err) == (1, True), result.err


def test_an_assignment_in_use_is_found_by_its_id(drill):
    write_assignment()
    assert drill("publish", "mid", "--bank", ".", "-o", "p.html").status == 0
    assert extract_text(read_articles("p.html")[0]).startswith("Midterm")


@pytest.mark.parametrize("target", ["mid.yaml", "b.yaml"])
def test_an_assignments_own_files_are_never_replaced(drill, target):
    result = drill("publish", write_assignment(), "-o", target, "--force")
    assert (result.status, "Name another file." in result.err) == (1, True)


def test_a_plot_that_versions_share_is_drawn_once(drill):
    fixed_question = "- {id: a, type: text, prompt: '{{ line([0, 1], [2, 3]) }}', accept: [x]}\n"
    with patch("drill.document.html.render_svg", side_effect=render_svg) as draw:
        paper_versions = publish_papers(
            drill,
            write_bank(fixed_question + build_paired_question("b", "{{ dotplot(before) }}")),
            "--count",
            3,
        )
    images = re.findall('<img (?:src|class)="(.*?)"', "".join(paper_versions))
    assert (len(images), len(set(images)), draw.call_count) == (6, 4, 4)
    assert Path("p.html").read_text("utf-8").count("data:image/svg") == 4


WORKING_SPACE = """
- {id: a, type: numeric, prompt: P, answer: 1}
- {id: b, type: open, prompt: P, answer: A}
- {id: c, type: open, prompt: P, answer: A, working_lines: 12}
- id: d
  type: parts
  prompt: P
  parts:
    - {id: e, type: numeric, prompt: P, answer: 1, working_lines: 0}
    - {id: f, type: choice, prompt: P, choices: [{text: A, correct: true}, B], working_lines: 3}
    - {id: g, type: choice, prompt: P, choices: [{text: A, correct: true}, B]}
"""


@pytest.mark.parametrize(
    ("options", "expected"),
    [((), [2, 4, 12, 0, 3, 0]), (("--working-lines", 7), [7, 7, 12, 0, 3, 0])],
)
def test_the_author_sets_the_working_space(drill, options, expected):
    [paper] = publish_papers(drill, write_bank(WORKING_SPACE), *options)
    parts = paper.split('<div class="part')[1:]
    assert [len(re.findall('class="(?:working|answer)"', part)) for part in parts] == expected


def test_only_a_short_part_is_kept_on_one_page(drill):
    bank = write_bank(WORKING_SPACE.replace("working_lines: 12", "working_lines: 40"))
    [paper] = publish_papers(drill, bank)
    classes = re.findall('class="(part.*?)"', paper)
    assert classes[:3] == ["part unbroken", "part unbroken", "part"]
