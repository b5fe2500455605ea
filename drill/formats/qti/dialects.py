"""In-place normalisation of Blackboard and Brightspace items to Canvas's dialect of QTI 1.2."""

import re
from copy import deepcopy
from xml.etree.ElementTree import Element, SubElement

from drill.formats.markup.conversion import contains_html

RESPONSE_TAGS = ("response_lid", "response_str", "response_num")
# Canvas's name for each type that is not evident from the item's responses.
_CANVAS_TYPES = {
    "Arithmetic": "calculated_question",
    "Calculated": "calculated_question",
    "Significant Figures": "calculated_question",
    "WCT_Calculated": "calculated_question",
    "File Upload": "file_upload_question",
    "Fill in the Blank": "short_answer_question",
    "Fill in the Blanks": "short_answer_question",
    "Short Answer": "short_answer_question",
    "Fill in the Blank Plus": "fill_in_multiple_blanks_question",
    "Jumbled Sentence": "multiple_dropdowns_question",
    "Matching": "matching_question",
    "Numeric": "numerical_question",
    "Presentation Only": "text_only_question",
}
_BINARY_CHOICE_CODE = re.compile(r"(yes|agree|right|true)_(no|disagree|wrong|false)\.(true|false)")
_IMAGE_NAME = re.compile(r"\.(png|jpe?g|gif|svg|webp|bmp)$", re.IGNORECASE)
# Brightspace and Respondus count right and wrong responses in variables, and then test those.
_COUNTER_VARIABLE = re.compile(r"(D2L|Respondus)_(Correct|Incorrect|All)")


def read_metadata(item: Element) -> dict[str, str]:
    """Return the labelled metadata fields of `item`."""
    return {
        field.findtext("fieldlabel", "").strip(): field.findtext("fieldentry", "").strip()
        for field in item.iterfind("itemmetadata//*[fieldlabel]")
    }


def get_question_type(item: Element) -> str:
    """Return the type that `item` declares, by Canvas's name for it where there is one."""
    metadata = read_metadata(item)
    name = (
        metadata.get("question_type")
        or metadata.get("cc_profile")
        or metadata.get("qmd_questiontype")
        or metadata.get("wct_questiontype")
        or item.findtext("itemmetadata/bbmd_questiontype", "").strip()
    )
    return _CANVAS_TYPES.get(name, name)


def normalize_document(root: Element) -> None:
    """Strip the namespaces under `root`, and replace Blackboard's material with standard tags."""
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        if element.tag == "mat_formattedtext":
            text_type = element.get("type", "HTML")
            is_html = text_type == "HTML" or (
                text_type == "SMART_TEXT" and contains_html(element.text or "")
            )
            element.tag = "mattext"
            element.set("texttype", "text/html" if is_html else "text/plain")
        elif element.tag == "localizable_mattext":
            element.tag = "mattext"
        elif element.tag == "matapplication" and _IMAGE_NAME.search(element.get("uri", "")):
            element.tag = "matimage"


def normalize_item(item: Element) -> None:
    """Rewrite the responses and rules of `item` so that each rule names the response it tests."""
    for parent in item.iterfind(".//response_extension/.."):
        parent[:] = [child for child in parent if child.tag != "response_extension"]
    for group in item.iterfind(".//response_grp[@respident]"):
        group.tag = "response_lid"
        group.set("ident", group.get("respident", ""))
    _link_brightspace_feedback(item)
    for processing in item.iterfind("resprocessing"):
        processing[:] = [rule for rule in processing if not _is_counter_rule(rule)]
    for change in item.iter("setvar"):
        if change.get("varname", "").endswith("_Incorrect"):
            change.set("action", "Subtract")
        if (change.text or "").strip() == "SCORE.max":
            change.text = "100"
    responses = [element for element in item.iter() if element.tag in RESPONSE_TAGS]
    if item.find("itemmetadata/bbmd_questiontype") is not None:
        _normalize_blackboard_item(item, responses)
    _retarget_comparisons(item, responses)


def _link_brightspace_feedback(item: Element) -> None:
    """Add a rule to `item` for each feedback that is linked to its choice only by ident."""
    unlinked_idents = {feedback.get("ident") for feedback in item.iterfind("itemfeedback")} - {
        link.get("linkrefid") for link in item.iter("displayfeedback")
    }
    for label in item.findall(".//response_lid//response_label"):
        ident = label.get("ident", "")
        feedback_ident = re.sub(r"_A(\d+)$", r"_IF\1", ident)
        if feedback_ident != ident and feedback_ident in unlinked_idents:
            rule = SubElement(SubElement(item, "resprocessing"), "respcondition")
            SubElement(SubElement(rule, "conditionvar"), "varequal", respident=ident)
            SubElement(rule, "displayfeedback", linkrefid=feedback_ident)


def _is_counter_rule(rule: Element) -> bool:
    return any(_COUNTER_VARIABLE.fullmatch(test.get("respident", "")) for test in rule.iter())


def _retarget_comparisons(item: Element, responses: list[Element]) -> None:
    """Make each comparison that names a `response_label` name that label's response instead."""
    idents = {response.get("ident") for response in responses}
    responses_by_label = {
        label.get("ident"): response
        for response in responses
        for label in response.iter("response_label")
    }
    for rule in item.iterfind("resprocessing/respcondition"):
        for test in rule.iterfind("conditionvar//*[@respident]"):
            target = test.get("respident")
            if target in idents or (parent_response := responses_by_label.get(target)) is None:
                continue
            test.set("respident", parent_response.get("ident", ""))
            if parent_response.tag == "response_lid" and not (test.text or "").strip():
                # This is a rule for one choice's feedback and partial credit.
                test.text = target
                if parent_response.get("rcardinality") == "Multiple":
                    rule[:] = [child for child in rule if child.tag != "setvar"]


def _normalize_blackboard_item(item: Element, responses: list[Element]) -> None:
    question_type = get_question_type(item)
    if question_type == "matching_question":
        _inline_matching_text(item)
    if question_type == "Multiple Answer" and responses:
        _normalize_multiple_answer(item, responses[0])
    for text in item.iterfind(".//response_label//mattext"):
        if option := _BINARY_CHOICE_CODE.fullmatch((text.text or "").strip()):
            text.text = option[1 if option[3] == "true" else 2].capitalize()
    for rule in item.iterfind("resprocessing/respcondition"):
        # The rule for a correct answer often sets no score, and only displays the feedback
        # `correct`.
        if rule.get("title") == "correct" or rule.findall("displayfeedback[@linkrefid='correct']"):
            change = Element("setvar", action="Set")
            change.text = "100"
            rule.insert(0, change)


def _inline_matching_text(item: Element) -> None:
    """Move each prompt, and copy each option's text, into the response that it belongs to."""
    for parent in item.findall(".//flow[@class='RIGHT_MATCH_BLOCK']/.."):
        block = parent.findall("flow[@class='RIGHT_MATCH_BLOCK']")[0]
        parent.remove(block)
        for response in item.iter("response_lid"):
            labels = response.findall(".//response_label")
            if len(labels) == len(block):
                for label, option in zip(labels, block, strict=True):
                    label.append(deepcopy(option))
    for row in item.findall(".//flow[response_lid]"):
        response, *other_responses = row.findall("response_lid")
        if not other_responses:
            SubElement(response, "material").extend(child for child in row if child is not response)
            row[:] = [response]


def _normalize_multiple_answer(item: Element, response: Element) -> None:
    """Set the cardinality of `response`, and give its choices the idents in the key.

    The key of `item` lists every choice in order, often under different idents.
    """
    is_single = item.findtext(".//setvar[@variablename='single_correct_answer']") == "true"
    response.set("rcardinality", "Single" if is_single else "Multiple")
    tests = item.findall("resprocessing/respcondition[@title='correct']/conditionvar/and//varequal")
    key_idents = [(test.text or "").strip() for test in tests]
    labels = response.findall(".//response_label")
    if len(labels) == len(tests) and {label.get("ident") for label in labels} != set(key_idents):
        for label, ident in zip(labels, key_idents, strict=True):
            label.set("ident", ident)
