"""Tests of the validation and embedding of a bank's images."""

import base64
import io
import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

from drill.authoring.check import check_files
from drill.bank.images import MAX_IMAGE_BYTES, read_image
from tests.support import export_events, record_answer, write_bank

QUESTION_WITH_IMAGES = """
- id: q
  type: choice
  prompt: See ![a "tree" <b>](tree.png)
  hints: '![hint](tree.png)'
  solution: '![solved](tree.png)'
  choices:
    - {text: '![one](tree.png)', correct: true}
    - Two
"""


def create_image(image_format="png", size=(4, 3), mode="RGB"):
    Image.new(mode, size).save(stream := io.BytesIO(), image_format)
    return stream.getvalue()


@pytest.fixture
def tree():
    Path("tree.png").write_bytes(create_image())
    return base64.b64encode(create_image()).decode()


def check_markdown(markdown, directory=Path(), extra_fields=""):
    question = f"- id: q\n  type: open\n  answer: A\n  prompt: |\n    Look.\n\n    {markdown}\n{extra_fields}"
    return [
        (diagnostic.line, diagnostic.message)
        for diagnostic in check_files([write_bank(question, directory=directory)])
    ]


@pytest.mark.parametrize("image_format", ["png", "jpeg", "gif", "webp"])
def test_the_format_is_detected_from_the_content(image_format):
    Path("figure.png").write_bytes(create_image(image_format))
    assert read_image(Path(), "figure.png") == (create_image(image_format), image_format)


def test_valid_images_pass_the_check():
    Path("my figures").mkdir()
    Path("my figures/é.png").write_bytes(create_image())
    assert check_markdown("![A](<my figures/é.png>) and `![](code.png)`") == []


@pytest.mark.parametrize(
    ("markdown", "cause"),
    [
        ("![A](missing.png)", "There is no file `missing.png`"),
        ("![](good.png)", "has no description"),
        ("![A](my good.png)", "holds a space"),
        ("![A](../outside.png)", "leads outside"),
        ("![A](link.png)", "leads outside"),
        ("![A](https://example.org/a.png)", "is an address"),
        ("![A](data:image/png;base64,AAAA)", "is an address"),
        ("![A](script.png)", "is damaged, or is not a PNG"),
        ("![A](cut.png)", "is damaged, or is not a PNG"),
        ("![A](heavy.png)", "limit of 2 MB"),
        ("![A](vast.png)", "25,000,000 pixels"),
    ],
)
def test_a_bad_image_is_reported_on_its_line(markdown, cause):
    (directory := Path("bank")).mkdir()
    Path("outside.png").write_bytes(create_image())
    (directory / "link.png").symlink_to(Path("outside.png").absolute())
    files = {
        "good.png": create_image(),
        "script.png": b'<svg xmlns="http://www.w3.org/2000/svg"><script>1</script></svg>',
        "cut.png": create_image(size=(400, 400))[:100],
        "heavy.png": create_image() + bytes(MAX_IMAGE_BYTES),
        "vast.png": create_image(size=(5001, 5000), mode="1"),
    }
    for name, content in files.items():
        (directory / name).write_bytes(content)
    [(line, message)] = check_markdown(markdown, directory)
    assert line == 10
    assert cause in message


def test_a_drawn_name_and_a_lesson_are_checked(tree):
    [(_, message)] = check_markdown(
        "![A]({{ name }}.png)", extra_fields='  let: {name: \'pick(["tree", "no"])\'}'
    )
    assert "`no.png`" in message
    bank = write_bank("[]", extra_fields="lessons: [{id: l, title: T, text: '![A](no.png)'}]")
    assert ["`no.png`" in diagnostic.message for diagnostic in check_files([bank])] == [True]


def test_a_worksheet_embeds_them(drill, tree):
    assert drill("publish", write_bank(QUESTION_WITH_IMAGES), "-o", "s.html").status == 0

    def read_alt_texts(file):
        page = Path(file).read_text("utf-8")
        assert page.count(tree) == 1
        assert f'.image-1 {{ content: url("data:image/png;base64,{tree}") }}' in page
        return re.findall(r'<img class="image-1" alt="(.*?)">', page)

    assert read_alt_texts("s.html") == ["a &quot;tree&quot; &lt;b&gt;", "one"]
    assert read_alt_texts("s-key.html") == ["one", "solved"]


def test_moodle_attaches_each_to_the_field_that_shows_it(drill, tree):
    assert drill("publish", write_bank(QUESTION_WITH_IMAGES), "-o", "m.xml").status == 0
    fields = ElementTree.parse("m.xml").findall(".//*[file]")
    assert [field.tag for field in fields] == ["questiontext", "generalfeedback", "answer", "hint"]
    for field in fields:
        assert f'src="@@PLUGINFILE@@/{field.find("file").get("name")}"' in field.findtext("text")
        assert field.findtext("file") == tree


def test_a_cloze_says_that_it_loses_a_choices_image(drill, tree):
    choice = "type: choice, prompt: P, choices: [{text: '![one](tree.png)', correct: true}, Two]"
    parts = f"[{{id: a, {choice}}}, {{id: b, {choice}}}]"
    bank = write_bank(f"- {{id: q, type: parts, prompt: P, parts: {parts}}}")
    assert "only the description" in drill("publish", bank, "-o", "m.xml").err


@pytest.mark.parametrize("name", ["s.html", "m.xml"])
def test_publishing_says_which_image_is_missing(drill, name):
    result = drill("publish", write_bank(QUESTION_WITH_IMAGES), "-o", name)
    assert result.err.count("replaced by its description. There is no file `tree.png`") == 1
    assert "[image: one]" in Path(name).read_text("utf-8")


def test_the_terminal_and_the_log_hold_only_the_description(drill, tree):
    bank = write_bank(QUESTION_WITH_IMAGES)
    assert 'See [image: a "tree" <b>]' in drill("show", "q", "--bank", bank).out
    record_answer(drill, "q", bank)
    log = json.dumps(export_events(drill))
    assert ("tree.png" in log, tree[:20] in log) == (True, False)


def test_import_keeps_a_question_with_a_missing_markdown_image(drill):
    Path("in.gift").write_text("[markdown]Is ![a tree](tree.png) green? {T}")
    assert drill("import", "in.gift", "-o", "out.yaml").status == 0
    assert "needs-media" in Path("out.yaml").read_text("utf-8")
