"""Helpers that build XML from users' text."""

from collections.abc import Iterable, Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from drill.core.sanitize import strip_control_characters

_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>'


def add_child(parent: Element, tag: str, text: str = "", **attributes: str) -> Element:
    """Append a `tag` element to `parent`, without control characters, which XML cannot
    represent.
    """
    element = SubElement(
        parent, tag, {name: strip_control_characters(value) for name, value in attributes.items()}
    )
    element.text = strip_control_characters(text)
    return element


def serialize_xml(root: Element) -> str:
    """Indent `root` in place, and return it as an XML document with a declaration."""
    ElementTree.indent(root)
    return f"{_DECLARATION}\n{ElementTree.tostring(root, 'unicode')}\n"


def render_xml(root_tag: str, children: Iterable[Element]) -> Iterator[str]:
    """Yield a document in chunks, one for each of the root's `children`."""
    yield f"{_DECLARATION}\n<{root_tag}>\n"
    for element in children:
        ElementTree.indent(element, level=1)
        yield f"  {ElementTree.tostring(element, 'unicode')}\n"
    yield f"</{root_tag}>\n"
