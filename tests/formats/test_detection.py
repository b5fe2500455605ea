"""Tests that an unrecognised file gives one error that names its format, and no bank."""

import zipfile
from pathlib import Path

import pytest

from tests.formats.samples import extract_cards, import_sample, write_zip

EXAMS = "Question\n========\nWhat is the mean of 1, 3?\n\nMeta-information\n====\nextype: num\n"
WIKI = "== Spread ==\nThe range, or span, is simple.\n\n== Centre ==\nThe mean, too.\n"
PROSE = "The mean, median and mode differ.\nRead chapter 2.\nBring a ruler, a pen, and paper.\n"


@pytest.mark.parametrize(
    ("name", "content", "expected_description"),
    [
        ("a.Rmd", EXAMS, "an R/exams exercise"),
        ("a.txt", EXAMS, "an R/exams exercise"),
        ("a.md", EXAMS, "an R/exams exercise"),
        ("a.Rmd", "x, y\nz, w\n", "an R Markdown"),
        ("a.txt", WIKI, "a wiki page"),
        ("a.csv", WIKI, "a wiki page"),
        ("a.wiki", "x, y\nz, w\n", "a wiki page"),
        ("a.txt", '<quiz display=simple>\n{Best?\n|type="()"}\n+ a\n- b\n</quiz>', "a wiki page"),
        ("a.md", "# Notes\n\nThe mean, then the median.\n", "Markdown with no `Q:`"),
        ("a.txt", PROSE, "text in no known layout"),
        ("a.log", "x,y\nz,w\n", "text in no known layout"),
        ("a.csv", "<!DOCTYPE html>\n<html><p>Sign in, please</p>", "a web page"),
        ("a.csv", '[\n{"q": "a", "r": "b"},\n{"q": "c", "r": "d"}]', "JSON"),
        ("a.txt", "\\documentclass{exam}\n\\question a, b", "a LaTeX document"),
        ("a.yaml", "bank: b\ntitle: One, two\nquestions: []\n", "a bank already"),
        ("a.csv", b"%PDF-1.7\na,b\n", "a PDF"),
        ("a.xls", b"\xd0\xcf\x11\xe0\xa1\xb1", "an old or locked Office file"),
        ("a.xml", '<?xml version="1.0"?><!-- <quiz> --><rss/>', "XML of `<rss>`"),
        ("a.xml", "<assessmentItem/>", "QTI 2 or 3"),
        ("a.csv", {"notes.txt": "a,b"}, "a zip of other files"),
        ("a.docx", {"word/document.xml": ""}, "a Word document"),
        ("a.numbers", {"Index/Document.iwa": ""}, "a Numbers"),
        ("a.xlsx", "a,b\n", "damaged"),
    ],
)
def test_an_unknown_file_is_named(drill, name, content, expected_description):
    if isinstance(content, dict):
        write_zip(name, content)
    else:
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    result = drill("import", name, "-o", "out.yaml")
    assert result.status != 0
    assert result.err.startswith(f"{name} is {expected_description}")
    assert len(result.err.splitlines()) == 1
    assert not Path("out.yaml").exists()


@pytest.mark.parametrize("name", ["a.txt", "a"])
@pytest.mark.parametrize("separator", ["\t", ",", ";", ", "])
def test_a_table_needs_no_file_extension(name, separator):
    text = f"Mean?{separator}centre\nSD?{separator}spread\n"
    assert extract_cards(import_sample(name, text)) == [("Mean?", "centre"), ("SD?", "spread")]


def test_cloze_notes_need_no_second_column():
    assert (
        len(import_sample("a.txt", "The {{c1::mean}} is it.\nA {{c1::mode}} too.\n").variant_dicts)
        == 2
    )


def test_a_card_may_quote_another_format():
    text = "\\documentclass{article},starts LaTeX\nextype: num,is R/exams\n"
    assert len(import_sample("a.csv", text).variant_dicts) == 2


@pytest.mark.parametrize("name", ["a.md", "a.xlsx", "a.xml"])
def test_an_empty_file_is_called_empty(drill, name):
    Path(name).touch()
    assert drill("import", name, "-o", "out.yaml").err.startswith(f"{name} is empty")


def test_the_format_can_be_stated(drill):
    Path("a.log").write_text("x,y\nz,w\n")
    assert drill("import", "a.log", "--format", "csv", "-o", "out.yaml").status == 0


def test_a_compression_with_no_bound_on_memory_is_refused(drill):
    with zipfile.ZipFile("a.zip", "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("imsmanifest.xml", "<manifest/>")
    assert "unusual compression" in drill("import", "a.zip", "-o", "out.yaml").err
