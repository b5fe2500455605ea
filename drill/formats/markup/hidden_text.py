"""Removal from HTML of the content that a browser would not display."""

import re
from functools import lru_cache

from bs4 import BeautifulSoup, Tag
from soupsieve import SelectorSyntaxError

# The values of each CSS property that hide text.
_HIDING_VALUES = {
    "display": "none",
    "visibility": "hidden|collapse",
    "opacity": r"0(\.0*)?%?",
    "font-size": r"0[a-z%]*",
    "color": "transparent",
}
_INHERITED_PROPERTIES = ("visibility", "font-size", "color")
# Maths pasted from a web page is duplicated: once as MathML or TeX, and once as rendered HTML.
_RENDERED_MATHS_SELECTOR = (
    ".katex-html, .MathJax_Preview, [class*=mwe-math-fallback], nobr[aria-hidden]"
)
_INVISIBLE_TAGS = ("style", "title", "template", "noscript", "rp")
# A fast prefilter, since most texts contain no markup that can hide content.
HIDDEN_CONTENT_HINT = re.compile("|".join(["class", "hidden", *_INVISIBLE_TAGS]), re.IGNORECASE)
_AT_RULE = re.compile(r"@[^{};@]*(?:;|\{(?:[^{}]|\{[^{}]*\})*\})")


def _parse_hiding_flags(declarations: str) -> dict[str, bool]:
    """Map each property in `declarations` that can hide text to whether its value does."""
    hiding_flags = {}
    for declaration in declarations.lower().replace("!important", "").split(";"):
        name, _, value = map(str.strip, declaration.partition(":"))
        if name in _HIDING_VALUES:
            hiding_flags[name] = bool(re.fullmatch(_HIDING_VALUES[name], value))
    return hiding_flags


def _compute_specificity(selector: str) -> tuple[int, int, int]:
    tags = re.findall(r"(?:^|[\s>+~])[a-zA-Z]", selector)
    return selector.count("#"), len(re.findall(r"[.\[:]", selector)), len(tags)


@lru_cache(maxsize=32)
def _parse_hiding_rules(css: str) -> list[tuple[str, dict[str, bool]]]:
    """Return the rules in `css` that affect visibility, least specific first.

    Skip `@media` rules.
    """
    css = _AT_RULE.sub("", re.sub(r"/\*.*?(?:\*/|\Z)", "", css, flags=re.DOTALL))
    rules = []
    for rule in css.split("}"):
        selectors, _, declarations = rule.partition("{")
        if hiding_flags := _parse_hiding_flags(declarations):
            rules += [(selector.strip(), hiding_flags) for selector in selectors.split(",")]
    if not any(any(hiding_flags.values()) for _, hiding_flags in rules):
        return []
    return sorted(rules, key=lambda rule: _compute_specificity(rule[0]))


def _select_elements(page: BeautifulSoup, selector: str) -> list[Tag]:
    try:
        return list(page.select(selector))
    except SelectorSyntaxError, NotImplementedError:
        # A browser ignores an invalid selector, and a pseudo-element such as `::after` matches no
        # text.
        return []


def remove_hidden_elements(page: BeautifulSoup) -> list[str]:
    """Remove the invisible elements from `page`, and return the text of each that CSS hid."""
    css = "".join(style.get_text() for style in page.find_all("style"))
    rendered_maths = page.select(_RENDERED_MATHS_SELECTOR)
    for element in [*page.find_all(_INVISIBLE_TAGS), *rendered_maths]:
        element.extract()
    styles: dict[int, dict[str, bool]] = {}
    for selector, hiding_flags in _parse_hiding_rules(css):
        for element in _select_elements(page, selector):
            styles.setdefault(id(element), {}).update(hiding_flags)

    def compute_style(element: Tag) -> dict[str, bool]:
        attribute_flags = {"display": True} if element.has_attr("hidden") else {}
        return (
            attribute_flags
            | styles.get(id(element), {})
            | _parse_hiding_flags(str(element.get("style", "")))
        )

    def is_hidden(element: Tag, name: str) -> bool:
        """Return whether property `name` hides all of `element`.

        A descendant may override an inherited one.
        """
        descendants = element.find_all(True) if name in _INHERITED_PROPERTIES else []
        return all(compute_style(descendant).get(name, True) for descendant in descendants)

    hidden_texts = []
    for element in page.find_all(True):
        hiding_properties = [
            name for name, is_hiding in compute_style(element).items() if is_hiding
        ]
        # Wikipedia hides its MathML and displays an image instead, so that MathML is kept.
        is_mathml = "mwe-math-mathml" in str(element.get("class"))
        if not is_mathml and any(is_hidden(element, name) for name in hiding_properties):
            hidden_texts.append(element.extract().get_text())
    return hidden_texts
