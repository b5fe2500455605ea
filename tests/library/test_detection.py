"""Other programs' YAML files in a course directory are skipped, and invalid banks are not."""

from pathlib import Path

import pytest

from tests.support import create_bank_text, create_text_question, write_bank

BANK_TEXT = create_bank_text(create_text_question("q"), "other")
UNRELATED_FILES = {
    "_quarto.yml": "project:\n  type: website\nwebsite:\n  navbar:\n    - assignment: hw1.qmd\n",
    "environment.yml": "\ufeffname: stats\r\ndependencies:\r\n  - numpy\r\n",
    "mkdocs.yaml": "site_name: Stats\nemoji: !!python/name:material.emoji\n",
    "_data/staff.yml": "- name: Ann\n- name: Ben\n",
    "_metadata.yml": "# No options yet.\n",
    "template.yaml": "replicas: {{ .Values.count }}\n---\nkind: [\n",
}
INVALID_BANKS = {
    "syntax error": "bank: other\ntitle: [\n",
    "misspelled bank key": BANK_TEXT.replace("bank:", "bnak:"),
    "capitalised keys": "Bank: other\nTitle: [\n",
    "questions without a header": create_text_question("q"),
    "assignment without questions": "assignment: week-1\n",
    "empty": "",
    "zero-filled": "\0" * 100,
    "Git LFS pointer": "version https://git-lfs.github.com/spec/v1\noid sha256:ab\nsize 9\n",
}


@pytest.fixture
def course_directory():
    Path("course-files/_data").mkdir(parents=True)
    return write_bank(create_text_question("q"), directory=Path("course-files")).parent


@pytest.mark.slow
@pytest.mark.parametrize("name", UNRELATED_FILES)
def test_unrelated_yaml_is_an_error_only_when_named(drill, course_directory, name):
    (course_directory / name).write_text(UNRELATED_FILES[name], encoding="utf-8")
    assert drill("check", course_directory).status == 0
    assert drill("add", course_directory).err == "Added b: 1 question.\n"
    assert drill("add", course_directory / name).status == 1


@pytest.mark.slow
@pytest.mark.parametrize("cause", INVALID_BANKS)
def test_an_invalid_bank_is_still_reported(drill, course_directory, cause):
    (course_directory / "other.yaml").write_text(INVALID_BANKS[cause])
    result = drill("add", course_directory)
    assert (result.status, "other.yaml:" in result.err) == (1, True)


@pytest.mark.slow
@pytest.mark.parametrize(
    "content",
    [
        BANK_TEXT.encode("utf-16"),
        BANK_TEXT.encode("utf-8-sig"),
        ("# A comment.\n" * 1000 + BANK_TEXT).encode(),
        "".join(f"  {line}\n" for line in BANK_TEXT.splitlines()).encode(),
        b'{"bank": "other", "title": "T", "questions": [%s]}'
        % create_text_question("q")[2:].encode(),
    ],
    ids=["utf-16", "byte-order mark", "long comment", "indented", "flow style"],
)
def test_a_valid_bank_is_detected_in_any_layout(drill, course_directory, content):
    (course_directory / "other.yaml").write_bytes(content)
    assert "Added other: 1 question." in drill("add", course_directory).err
