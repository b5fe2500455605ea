"""Builders for QTI 1.2 XML as other tools write it."""

from html import escape

from tests.formats.samples import write_zip


def build_material(text):
    return f'<material><mattext texttype="text/html">{escape(text)}</mattext></material>'


def build_choice_response(ident, texts, label="", cardinality="Single"):
    labels_xml = "".join(
        f'<response_label ident="{text}">{build_material(text)}</response_label>' for text in texts
    )
    return (
        f'<response_lid ident="{ident}" rcardinality="{cardinality}">{build_material(label)}'
        f"<render_choice>{labels_xml}</render_choice></response_lid>"
    )


def build_text_response(kind="String"):
    return f'<response_str ident="r"><render_fib fibtype="{kind}"/></response_str>'


def build_equal_condition(value, response="r"):
    return f'<varequal respident="{response}">{value}</varequal>'


def build_range_condition(low, high):
    return f'<vargte respident="r">{low}</vargte><varlte respident="r">{high}</varlte>'


def build_scoring_rule(condition, score=100, action="Set"):
    setvar_xml = f'<setvar action="{action}">{score}</setvar>'
    return f"<respcondition><conditionvar>{condition}</conditionvar>{setvar_xml}</respcondition>"


def build_item(text, responses, rules="", kind=""):
    field = f"<fieldlabel>question_type</fieldlabel><fieldentry>{kind}</fieldentry>"
    return (
        f'<item title="Question"><itemmetadata><qtimetadata><qtimetadatafield>{field}'
        "</qtimetadatafield></qtimetadata></itemmetadata>"
        f"<presentation><flow>{build_material(text)}{responses}</flow></presentation>"
        f"<resprocessing>{rules}</resprocessing></item>"
    )


def build_quiz(*items):
    return f'<questestinterop><assessment title="Week 1">{"".join(items)}</assessment></questestinterop>'


def write_qti_package(document, extra_members=None, kind="imsqti_xmlv1p2"):
    manifest = f'<manifest><resources><resource type="{kind}" href="q.xml"/></resources></manifest>'
    return write_zip(
        "a.zip", {"imsmanifest.xml": manifest, "q.xml": document} | (extra_members or {})
    )


CHOICE_ITEM = build_item(
    "Best?",
    build_choice_response("r", ["mean", "median"]),
    build_scoring_rule(build_equal_condition("median")),
)
QTI_QUIZ = build_quiz(
    CHOICE_ITEM,
    build_item(
        "Root?",
        build_text_response("Decimal"),
        build_scoring_rule(
            f"<or>{build_equal_condition(1.41)}<and>{build_range_condition(1.4, 1.42)}</and></or>"
        ),
    ),
    build_item("Word?", build_text_response(), build_scoring_rule(build_equal_condition("mode"))),
    build_item(
        "Both?",
        build_choice_response("r", "ab", cardinality="Multiple"),
        build_scoring_rule(build_equal_condition("a") + build_equal_condition("b")),
    ),
)
