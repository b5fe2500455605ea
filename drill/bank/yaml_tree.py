"""A parser from YAML events to dicts, lists and verbatim strings."""

import re
from typing import Any, NamedTuple

import yaml

from drill.bank import yaml_lint
from drill.bank.assignment import ASSIGNMENT_FIELDS
from drill.bank.fields import FlowList
from drill.bank.models import FIELD_NAMES
from drill.bank.yaml_lint import YamlDiagnostic

MAX_DEPTH = 40
MAX_DEPTH_MESSAGE = (
    f"The YAML is nested more than {MAX_DEPTH} levels deep. Check its brackets and indentation."
)
# The keys under these fields are user-defined names, which are case-sensitive.
_USER_KEYED_FIELDS = ("let", "knobs", "tables", "terms", "formulas")
_NO_FIELD: Any = object()


class YamlStructureError(Exception):
    """An error for valid YAML that a bank cannot use, at a 0-based `line`."""

    def __init__(self, line: int, cause: str, *, is_fixable_by_quoting: bool = False) -> None:
        self.line = line
        self.cause = cause
        self.is_fixable_by_quoting = is_fixable_by_quoting


class YamlTree(NamedTuple):
    """The root value of a YAML document, with its lint diagnostics."""

    root: Any
    diagnostics: list[YamlDiagnostic]


def parse_yaml_tree(text: str) -> YamlTree:
    """Parse `text` into a tree. The loop is flat for speed, since it runs for every scalar.

    `container` is the dict or list being filled, and `field` is the key whose value comes next.
    """
    next_event: Any = yaml.CBaseLoader(text).get_event
    scalar = yaml.ScalarEvent
    mapping = yaml.MappingStartEvent
    sequence = yaml.SequenceStartEvent
    end_events = (yaml.MappingEndEvent, yaml.SequenceEndEvent)
    comment_offsets = {match.start() for match in re.finditer(" #", text)}
    has_escapes = "\\" in text
    aliases = _AnchorTable(len(text))
    diagnostics: list[YamlDiagnostic] = []
    documents: list[Any] = []
    container: Any = documents
    stack: list[tuple[Any, Any, bool, Any]] = []
    field = _NO_FIELD
    has_user_keys = False
    is_in_mapping = False
    while (event := next_event()) is not None:
        event_type = type(event)
        if event_type is scalar:
            value = event.value
            if event.tag or event.anchor:
                aliases.register_anchor(event, event, value)
            if is_in_mapping and field is _NO_FIELD:
                is_field = value.lower() in FIELD_NAMES or value.lower() in ASSIGNMENT_FIELDS
                field = value.lower() if is_field and not has_user_keys else value
                if field in container:
                    diagnostics.append(yaml_lint.report_duplicate_key(value, event))
                continue
            if (
                comment_offsets
                and stack
                and event.end_mark.index in comment_offsets
                and not event.style
            ):
                diagnostics += yaml_lint.check_inline_comment(
                    text, field if is_in_mapping else stack[-1][1], event
                )
            if has_escapes and event.style == '"':
                diagnostics += yaml_lint.check_backslash_escapes(text, event)
            if field == "type" and not has_user_keys:
                value = value.lower()
        elif event_type is mapping or event_type is sequence:
            if is_in_mapping and field is _NO_FIELD:
                raise YamlStructureError(event.start_mark.line, "", is_fixable_by_quoting=True)
            if len(stack) >= MAX_DEPTH:
                raise YamlStructureError(event.start_mark.line, MAX_DEPTH_MESSAGE)
            stack.append((container, field, has_user_keys, event))
            has_user_keys = field in _USER_KEYED_FIELDS and not has_user_keys
            field = _NO_FIELD
            is_in_mapping = event_type is mapping
            if is_in_mapping:
                container = {}
            elif event.flow_style:
                container = FlowList()
            else:
                container = []
            continue
        elif event_type in end_events:
            value = container
            container, field, has_user_keys, start_event = stack.pop()
            if type(value) is FlowList:
                value.source = text[start_event.start_mark.index : event.end_mark.index]
                diagnostics += yaml_lint.check_thousands_separators(value.source, start_event)
            elif is_in_mapping and type(value.get("<<")) is dict:
                value = value.pop("<<") | value
            if start_event.tag or start_event.anchor:
                aliases.register_anchor(start_event, event, value)
            is_in_mapping = type(container) is dict
        elif event_type is yaml.AliasEvent:
            value = aliases.resolve_alias(event, as_field_name=is_in_mapping and field is _NO_FIELD)
        else:
            if event_type is yaml.DocumentStartEvent and documents:
                cause = "A file holds one bank. Move what follows `---` to a file of its own."
                raise YamlStructureError(event.start_mark.line, cause)
            continue
        if is_in_mapping:
            container[field] = value
            field = _NO_FIELD
        else:
            container.append(value)
    return YamlTree(
        documents[0] if documents else "", diagnostics + aliases.report_unused_anchors()
    )


class _AnchorTable:
    """The anchors of a document, with a limit on the size to which aliases may expand."""

    def __init__(self, length: int) -> None:
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._unused_anchors: dict[str, Any] = {}
        self._expansions: list[tuple[int, int]] = []
        self._remaining_size = 1_000_000 + 5 * length

    def register_anchor(self, start: Any, end: Any, value: Any) -> None:
        if start.tag:
            cause = "A bank is data only, and takes no `!` tags."
            raise YamlStructureError(start.start_mark.line, cause, is_fixable_by_quoting=True)
        size = end.end_mark.index - start.start_mark.index
        for index, expansion in reversed(self._expansions):
            if index < start.start_mark.index:
                break
            size += expansion
        self._anchors[start.anchor] = value, size
        if start is end:
            self._unused_anchors[start.anchor] = start

    def resolve_alias(self, event: Any, *, as_field_name: bool) -> Any:
        if as_field_name or event.anchor not in self._anchors:
            raise YamlStructureError(event.start_mark.line, "", is_fixable_by_quoting=True)
        value, size = self._anchors[event.anchor]
        self._unused_anchors.pop(event.anchor, None)
        self._expansions.append((event.start_mark.index, size))
        self._remaining_size -= size
        if self._remaining_size < 0:
            cause = (
                "The YAML aliases expand to over five times the size of the file. "
                "Use fewer aliases."
            )
            raise YamlStructureError(event.start_mark.line, cause)
        return value

    def report_unused_anchors(self) -> list[YamlDiagnostic]:
        return [yaml_lint.report_unused_anchor(event) for event in self._unused_anchors.values()]
