import base64
import io
import json
from compression import zstd
from pathlib import Path

import pytest
from PIL import Image

from tests.formats.samples import (
    build_moodle_question,
    build_moodle_quiz,
    import_sample,
    read_zip_members,
    write_apkg,
    write_zip,
)


def create_png():
    stream = io.BytesIO()
    Image.new("RGB", (2, 2), "red").save(stream, "PNG")
    return stream.getvalue()


PNG = create_png()
PNG_BASE64 = base64.b64encode(PNG).decode()
ANSWER = '<answer fraction="100"><text>x</text></answer>'


def assert_image_imported(bank, description="A red square"):
    [file] = Path("images").iterdir()
    assert file.read_bytes() == PNG
    assert f"![{description}](images/{file.name})" in " ".join(bank.text.split())


@pytest.mark.parametrize(
    "source", ["@@PLUGINFILE@@/my%20plot.png?time=1", f"data:image/png;base64,{PNG_BASE64}"]
)
def test_from_moodle(source):
    file = f'<file name="my plot.png" path="/" encoding="base64">{PNG_BASE64}</file>'
    text = f'What? <img src="{source}" alt="A red square">'
    bank = import_sample(
        "a.xml", build_moodle_quiz(build_moodle_question("shortanswer", text, ANSWER + file))
    )
    assert_image_imported(bank)
    assert bank.notes == []


@pytest.mark.parametrize("collection", ["collection.anki21", "collection.anki21b"])
def test_from_anki(collection):
    write_apkg("a.apkg", [('<img src="p.png" alt="A red square">', "x")], collection)
    media = {"media": json.dumps({"0": "p.png"}), "0": PNG}
    if collection.endswith("b"):
        media_index = b"\x0a\x09\x0a\x05p.png\x10\x01"
        media = {"media": zstd.compress(media_index), "0": zstd.compress(PNG)}
    assert_image_imported(import_sample(write_zip("a.apkg", read_zip_members("a.apkg") | media)))


def test_an_embedded_image_does_not_count_as_text():
    content = PNG + bytes(2**20)
    text = f'What? <img src="data:image/png;base64,{base64.b64encode(content).decode()}" alt="Red">'
    assert (
        import_sample(
            "a.xml", build_moodle_quiz(build_moodle_question("shortanswer", text, ANSWER))
        ).notes
        == []
    )
    assert [file.read_bytes() for file in Path("images").iterdir()] == [content]


def test_from_beside_a_deck():
    Path("my plot.png").write_bytes(PNG)
    assert_image_imported(
        import_sample("a.md", 'Q: What? ![A red square](<my plot.png> "Title")\nA: x\n')
    )


def test_a_name_is_no_description():
    Path("skewed.png").write_bytes(PNG)
    bank = import_sample("a.csv", "front,back,image\nShape?,x,skewed.png\n")
    assert_image_imported(bank, "No description")
    assert "skewed" not in bank.text
    assert "needs-media" in bank.text


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("../outside.png", "not in the source"),
        ("missing.png", "not in the source"),
        ("https://example.invalid/p.png", "fetches nothing"),
        ("drawing.svg", "is not a PNG"),
        ("large.png", "limit of 2 MB"),
    ],
)
def test_an_image_that_is_not_imported_has_a_reason(source, reason):
    Path("deck").mkdir()
    Path("outside.png").write_bytes(PNG)
    Path("deck/drawing.svg").write_text("<svg/>")
    Path("deck/large.png").write_bytes(PNG + bytes(2**21))
    bank = import_sample("deck/a.md", f"Q: What? ![A plot]({source})\nA: x\n")
    assert reason in bank.notes[0]
    assert "needs-media" in bank.text
    assert not Path("images").exists()


def test_the_command_writes_them_beside_the_bank(drill):
    Path("p.png").write_bytes(PNG)
    Path("a.md").write_text("Q: What? ![A red square](p.png)\nA: x\n")
    assert "Write the bank to a file" in drill("import", "a.md", "-o", "-").err
    Path("out").mkdir()
    assert drill("import", "a.md", "-o", "out/a.yaml").status == 0
    assert drill("check", "out/a.yaml").status == 0
    assert [file.read_bytes() for file in Path("out/images").iterdir()] == [PNG]
    assert not Path("images").exists()
