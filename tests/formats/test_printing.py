"""Papers as Chromium prints them."""

import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from tests.support import write_bank

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not all(map(shutil.which, ["chromium", "pdftotext", "pdfimages"])),
        reason="needs Chromium and poppler-utils",
    ),
]


def run_command(*arguments):
    return subprocess.run(arguments, check=True, capture_output=True, text=True, timeout=120).stdout


def print_pages(drill, bank, *options):
    """Publish `bank`, print it to p.pdf, and return the text of each page."""
    assert drill("publish", bank, "-o", "p.html", *options).status == 0
    run_command(
        "chromium",
        "--headless",
        "--no-sandbox",
        "--disable-background-networking",
        "--no-pdf-header-footer",
        f"--user-data-dir={Path('profile').absolute()}",
        "--print-to-pdf=p.pdf",
        Path("p.html").absolute().as_uri(),
    )
    return run_command("pdftotext", "p.pdf", "-").split("\f")[:-1]


def test_long_questions_fill_the_pages(drill):
    parts = ", ".join(f"{{id: p{n}, type: numeric, prompt: Part, answer: 1}}" for n in range(6))
    questions = (f"- {{id: q{n}, type: parts, prompt: Stem, parts: [{parts}]}}" for n in range(5))
    pages = print_pages(drill, write_bank("\n".join(questions)))
    answer_counts = [page.count("Answer:") for page in pages]
    assert sum(answer_counts) == 30
    assert answer_counts[0] >= 4
    assert min(answer_counts[1:-1]) >= 5
    assert [page.count("Stem") for page in pages] == [page.count("Part 1 of") for page in pages]


def test_a_shared_image_prints_on_each_papers_first_page(drill):
    Image.new("RGB", (700, 1400), "red").save("tall.png")
    bank = write_bank('- {id: q, type: numeric, answer: 1, prompt: "Stem\\n\\n![red](tall.png)"}')
    pages = print_pages(drill, bank, "--count", 2)
    assert [("Student ID" in page, "Stem" in page) for page in pages] == [(True, True)] * 2
    rows = [line.split() for line in run_command("pdfimages", "-list", "p.pdf").splitlines()[2:]]
    assert [(row[0], row[3], row[4]) for row in rows] == [(page, "700", "1400") for page in "12"]
