"""Cards with custom templates, and what each shows in Anki."""

import json
import sqlite3
from contextlib import closing
from typing import NamedTuple

from tests.formats.samples import import_sample, write_zip

NOTE_FIELD_NAMES = ("Q", "A", "X")
BACK_TEMPLATE_PREFIX = "{{FrontSide}}<hr id=answer>"


class TemplateCase(NamedTuple):
    """An Anki template and note fields, with the expected prompt and answer."""

    front: str
    back: str
    fields: tuple
    prompt: str
    answer: str
    css: str = ""
    is_cloze: bool = False


PLAIN_FIELDS = ("ask", "key", "more")
TEMPLATE_CASES = {
    "answer above the rule": TemplateCase(
        "{{Q}}", "{{A}}<hr id=answer>{{X}}", PLAIN_FIELDS, "ask", "key\n\nmore"
    ),
    "answer between": TemplateCase(
        "{{Q}}", "{{FrontSide}}<br>{{A}}<hr id='answer'>{{X}}", PLAIN_FIELDS, "ask", "key\n\nmore"
    ),
    "front by name": TemplateCase(
        "{{Q}}", '{{Q}}<hr class="a" id="answer">{{A}}', PLAIN_FIELDS, "ask", "key"
    ),
    "plain rule": TemplateCase("{{Q}}", "{{FrontSide}}<hr>{{A}}", PLAIN_FIELDS, "ask", "key"),
    "same line": TemplateCase("{{Q}}", "{{FrontSide}} = {{A}}", PLAIN_FIELDS, "ask", "ask = key"),
    "hidden inline": TemplateCase(
        '{{Q}}<p style="display:none">{{A}}</p>',
        BACK_TEMPLATE_PREFIX + "{{A}}",
        PLAIN_FIELDS,
        "ask",
        "key",
    ),
    "hidden until the back": TemplateCase(
        '{{Q}}<div class="a">{{A}}</div>',
        '<div id="back">{{FrontSide}}</div>',
        PLAIN_FIELDS,
        "ask",
        "key",
        css="#back .a { display: block } .card .a { display: none }",
    ),
    "hint": TemplateCase(
        "{{Q}}{{hint:X}}", BACK_TEMPLATE_PREFIX + "{{A}}", PLAIN_FIELDS, "ask", "key"
    ),
    "readings": TemplateCase(
        "{{kanji:Q}}",
        BACK_TEMPLATE_PREFIX + "{{kana:Q}} {{furigana:Q}}",
        ("平均[へいきん] 値[ち]", "", ""),
        "平均値",
        "へいきんち 平均(へいきん)値(ち)",
    ),
    "text": TemplateCase(
        "{{text:Q}}",
        BACK_TEMPLATE_PREFIX + "{{A}}",
        ("x<sup>2</sup> &lt; y", "key", ""),
        "x2 < y",
        "key",
    ),
    "only a break": TemplateCase(
        "{{Q}}{{#X}} with{{/X}}{{^X}} without{{/X}}",
        BACK_TEMPLATE_PREFIX + "{{A}}",
        ("ask", "key", "<div><br></div> "),
        "ask without",
        "key",
    ),
    "nested sections": TemplateCase(
        "{{#Q}}{{# X }}{{#Q}}{{Q}}{{/Q}} {{X}}{{/X}}!{{/Q}}",
        BACK_TEMPLATE_PREFIX + "{{A}}",
        PLAIN_FIELDS,
        "ask more!",
        "key",
    ),
    "special fields": TemplateCase(
        "{{Deck}} {{Subdeck}} {{Tags}} {{Type}} {{Card}} {{Q}}",
        BACK_TEMPLATE_PREFIX + "{{A}}",
        PLAIN_FIELDS,
        "Stats::Basics Basics week1 Custom Recall ask",
        "key",
    ),
    "comment": TemplateCase(
        "{{Q}}<!-- {{Gone}} {{A}} -->", BACK_TEMPLATE_PREFIX + "{{A}}", PLAIN_FIELDS, "ask", "key"
    ),
    "typed": TemplateCase("{{Q}}{{type:A}}", "{{FrontSide}}", PLAIN_FIELDS, "ask", "key"),
    "spoken": TemplateCase(
        "{{Q}}{{tts en_US:A}}", BACK_TEMPLATE_PREFIX + "{{A}}", PLAIN_FIELDS, "ask", "key"
    ),
    "add-on filter": TemplateCase(
        "{{edit:Q}}", BACK_TEMPLATE_PREFIX + "{{A}}", PLAIN_FIELDS, "ask", "key"
    ),
    "cloze only": TemplateCase(
        "{{cloze:Q}}",
        "{{cloze:Q}}<br>{{cloze-only:Q}}",
        ("{{c1::a::hint}} b {{c1::c}}", "", ""),
        "[hint] b […]",
        "a b c\na, c",
        is_cloze=True,
    ),
    "cloze above the rule": TemplateCase(
        "{{cloze:Q}}",
        "{{cloze:Q}}<hr id=answer>{{X}}",
        ("a {{c1::b}}", "", "more"),
        "a […]",
        "a b\n\nmore",
        is_cloze=True,
    ),
    "cloze in one of two fields": TemplateCase(
        "{{cloze:Q}}{{cloze:A}}",
        "{{cloze:Q}}{{cloze:A}}",
        ("a {{c1::b}}", "c", ""),
        "a […]",
        "a b",
        is_cloze=True,
    ),
}


def import_template_case(case, preamble=""):
    """Build an Anki package for `case`, and import it."""
    model = {
        "name": "Custom",
        "type": int(case.is_cloze),
        "css": case.css,
        "latexPre": preamble,
        "flds": [{"name": name} for name in NOTE_FIELD_NAMES],
        "tmpls": [{"name": "Recall", "qfmt": case.front, "afmt": case.back}],
    }
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute(
            "create table col as select ? as models, ? as decks",
            [json.dumps({1: model}), json.dumps({1: {"name": "Stats::Basics"}})],
        )
        db.execute(
            "create table notes as select 1 id, 'g' guid, 1 mid, ' week1 ' tags, ? flds",
            ["\x1f".join(case.fields)],
        )
        db.execute("create table cards as select 1 nid, 0 ord, 1 did, 0 odid")
        return import_sample(write_zip("a.apkg", {"collection.anki2": db.serialize()}))
