"""Large images and data are stored once, or refused by a stated limit."""

import base64
import re
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest
from PIL import Image

from drill.bank.images import read_image
from drill.questions.data_file import write_data
from tests.support import write_bank

pytestmark = pytest.mark.slow

OUTPUTS = ["out.html", "out.xml", "out.zip"]


def write_image_bank():
    pixels = np.random.default_rng(0).integers(256, size=(800, 800, 3), dtype=np.uint8)
    Image.fromarray(pixels).save("noise.png")
    return write_bank("- {id: q, type: numeric, answer: 1, prompt: '![noise](noise.png)'}")


def write_data_bank(formula, data="[x]"):
    return write_bank(
        f"- {{id: q, type: numeric, prompt: P, let: {{x: '{formula}'}}, data: {data}, answer: 1}}"
    )


@pytest.mark.parametrize("output", ["out.html", "out.zip"])
def test_an_image_is_stored_once_for_450_variants(drill, output):
    with patch("drill.questions.embedding.read_image", side_effect=read_image) as read_mock:
        assert drill("publish", write_image_bank(), "--count", 450, "-o", output).status == 0
    assert 1 < Path(output).stat().st_size / Path("noise.png").stat().st_size < 2
    assert read_mock.call_count == 2


def test_a_moodle_file_over_the_limit_is_refused_and_the_old_one_kept(drill):
    bank = write_image_bank()
    drill("publish", bank, "-o", "out.xml")
    before = {file: file.read_bytes() for file in Path().glob("*out.xml*")}
    result = drill("publish", bank, "--count", 450, "-o", "out.xml", "--force")
    assert (result.status, "limit of 200 MB" in result.err) == (1, True)
    assert {file: file.read_bytes() for file in Path().glob("*out.xml*")} == before


def test_papers_are_not_replaced_if_their_key_is_refused(drill):
    write_image_bank()
    bank = write_bank("- {id: q, type: open, prompt: P, answer: '![noise](noise.png)'}")
    with patch("drill.formats.publishing.publication.MAX_OUTPUT_BYTES", 2**20):
        assert drill("publish", bank, "-o", "out.html").status == 1
    assert not list(Path().glob("*out*"))


@pytest.mark.parametrize("output", OUTPUTS)
def test_data_that_variants_share_is_converted_once(drill, output):
    bank = write_data_bank("repeat(7, 5000)")
    with patch(
        "drill.formats.publishing.variant_data.write_data", side_effect=write_data
    ) as write_mock:
        assert drill("publish", bank, "--count", 20, "-o", output).status == 0
    assert write_mock.call_count == 1


@pytest.mark.parametrize(
    ("formula", "expected_names"),
    [("repeat(7, 5000)", ["data-1.csv"] * 2), ("normal(0, 1, 5000)", ["data-1.csv", "data-2.csv"])],
)
def test_each_paper_names_its_own_data_file(drill, formula, expected_names):
    drill("publish", write_data_bank(formula), "--count", 2, "-o", "out.html")
    page = Path("out.html").read_text("utf-8")
    assert re.findall('href="#(.*?)"', page) == expected_names
    files = re.findall('<a id="(.*?)" href="data:text/csv;base64,(.*?)"', page)
    assert [name for name, _ in files] == sorted(set(expected_names))
    assert {base64.b64decode(content).count(b"\n") for _, content in files} == {5001}


@pytest.mark.parametrize("output", OUTPUTS)
@pytest.mark.parametrize(
    ("formula", "data", "message"),
    [
        ("normal(0, 1, 3e6)", "[x]", "b/q: The data has 3,000,000 values, over the limit of 2,000"),
        ("normal(0, 1, 1e6)", "[x]", "limit of 5,000,000 values in `data`"),
        ("normal(0, 1, 1e5)", "[]", "limit of 1,000,000 values in `let`"),
    ],
)
def test_too_many_values_are_refused_before_writing(drill, output, formula, data, message):
    limit = 100_000_000 if data == "[x]" else 1_000_000
    with patch("drill.formats.publishing.versions.MAX_COMPUTED_VALUES", limit):
        result = drill("publish", write_data_bank(formula, data), "--count", 50, "-o", output)
    assert (result.status, message in result.err) == (1, True), result.err
    assert not Path(output).exists()
