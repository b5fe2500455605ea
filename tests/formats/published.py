"""A sample assignment to publish, and a QTI package reader that follows Canvas's rules."""

import re
from decimal import Decimal
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

from tests.support import write_bank

PAIRED_QUESTION_TEMPLATE = """
- id: {name}
  type: numeric
  let:
    before: round(normal(120, 10, 8), 1)
    after: round(normal(115, 10, 8), 1)
  data: [before, after]
  prompt: '{prompt}'
  answer: mean(before - after)
"""
OTHER_QUESTIONS = """
- id: steps
  type: parts
  let: {n: "pick([16, 25, 36])"}
  prompt: There are {{ n }} values.
  parts:
    - {id: root, type: numeric, prompt: Its root, answer: sqrt(n)}
    - {id: span, type: numeric, prompt: A span, answer: "[n - 1.5, n + 1.5]"}
  solution: Use sqrt(n).
- {id: p1, type: text, tags: [pool], prompt: First word, accept: [one]}
- {id: p2, type: text, tags: [pool], prompt: Second word, accept: [two]}
- {id: p3, type: text, tags: [pool], prompt: Third word, accept: [three], group: twins}
- {id: p4, type: text, tags: [pool], prompt: Fourth word, accept: [four], group: twins}
- {id: p5, type: text, tags: [pool], prompt: Fifth word, accept: [five]}
"""
ASSIGNMENT = """
assignment: mid
title: Midterm
instructions: Answer **every** question (n).
minutes: 50
due: 2027-02-08
questions:
  - b/fall
  - {question: b/steps, points: 3}
  - {pick: 2, from: [pool], points: 2}
  - b/p1
"""


def build_paired_question(name, prompt="The mean fall?"):
    return PAIRED_QUESTION_TEMPLATE.format(name=name, prompt=prompt)


def write_assignment():
    write_bank(build_paired_question("fall") + OTHER_QUESTIONS)
    Path("mid.yaml").write_text(ASSIGNMENT)
    return "mid.yaml"


class PublishedPackage:
    """A parsed QTI package: its files, quizzes and items."""

    def __init__(self, file):
        with ZipFile(file) as archive:
            self.files = {name: archive.read(name) for name in archive.namelist()}
        self.manifest = self._parse_member("imsmanifest.xml")
        files = self.manifest.iterfind(".//resource[@type='imsqti_xmlv1p2']/file")
        self.quizzes = [self._parse_member(file.get("href")) for file in files]
        self.quiz = self.quizzes[0]
        self.settings = self.get_settings(self.quiz)
        self.groups = self.quiz.findall("assessment/section/section")
        self.items = [item for quiz in self.quizzes for item in quiz.iter("item")]

    def get_settings(self, quiz):
        """Find `quiz`'s settings as Canvas does, by its identifier."""
        ident = quiz.find("assessment").get("ident")
        return {
            field.tag: field.text for field in self._parse_member(f"{ident}/assessment_meta.xml")
        }

    def _parse_member(self, name):
        return ElementTree.fromstring(re.sub(rb' xmlns="[^"]+"', b"", self.files[name], count=1))


def get_item_text(item):
    return item.findtext("presentation/material/mattext")


def get_precision(condition):
    """Return the significant digits of a precision answer, or None if Canvas sees none."""
    bounds = [condition.findtext(f"or/and/{tag}") for tag in ("vargt", "varlte")]
    if not all(bound and re.sub("[0.]", "", bound).endswith("5") for bound in bounds):
        return None
    low, high = map(Decimal, bounds)
    key = Decimal(condition.findtext("or/varequal"))
    if key - low != high - key or (high - low).normalize().as_tuple().digits != (1,):
        return None
    return (key.adjusted() if key else -1) - (high - low).adjusted() + 1


def truncate_digits(number, precision):
    return number < 0, number.normalize().as_tuple().digits[:precision], number.adjusted()


def is_accepted_by_canvas(item, number):
    """Return whether Canvas accepts `number`. It treats every numeric condition as correct."""
    conditions = item.findall("resprocessing/respcondition/conditionvar")
    response = Decimal(f"{number:.15g}" if any(map(get_precision, conditions)) else f"{number:.4f}")
    for condition in conditions:
        low, high = (condition.findtext(f".//{tag}") for tag in ("vargte", "varlte"))
        exact = condition.findtext("or/varequal")
        if precision := get_precision(condition):
            if truncate_digits(response, precision) == truncate_digits(Decimal(exact), precision):
                return True
        elif exact:
            if abs(response - Decimal(exact)) <= Decimal(high) - Decimal(exact):
                return True
        elif low and Decimal(low) <= response <= Decimal(high):
            return True
    return False


def get_correct_responses(item):
    rules = item.iterfind("resprocessing/respcondition[setvar]/conditionvar")
    return [
        element.text
        for rule in rules
        for element in rule.findall("varequal") + rule.findall("and/varequal")
    ]
