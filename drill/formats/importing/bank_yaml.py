"""Serialisation of drafts as a bank's YAML."""

from textwrap import indent
from typing import Any

import yaml

from drill.formats.importing.drafts import Draft, Fields
from drill.formats.importing.ids import slugify

_LEADING_FIELDS = ("id", "type", "tags", "let", "prompt")
_TRAILING_FIELDS = ("hints", "solution")


class _FlowList(list[str]):
    """A list to serialise in YAML's flow style."""


class _Dumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:  # noqa: FBT001, FBT002
        super().increase_indent(flow, False)

    def ignore_aliases(self, data: Any) -> bool:
        return True


def _represent_string(dumper: _Dumper, text: str) -> yaml.Node:
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)


_Dumper.add_representer(str, _represent_string)
_Dumper.add_representer(
    _FlowList, lambda dumper, items: dumper.represent_sequence("tag:yaml.org,2002:seq", items, True)
)


def _dump_yaml(value: object) -> str:
    return yaml.dump(value, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=96)


def format_question_yaml(question_id: str, draft: Draft) -> str:
    """Serialise `draft` as an indented item of a bank's `questions` list."""
    tags = _FlowList(dict.fromkeys(filter(None, map(slugify, draft.tags))))
    fields: Fields = {"id": question_id, **draft.fields}
    if tags:
        fields["tags"] = tags
    names = [name for name in _LEADING_FIELDS if name in fields]
    names += [name for name in fields if name not in _LEADING_FIELDS + _TRAILING_FIELDS]
    names += [name for name in fields if name in _TRAILING_FIELDS]
    return indent(_dump_yaml([{name: fields[name] for name in names}]), "  ")


def format_bank_yaml(bank: str, title: str, questions: list[str]) -> str:
    """Return the YAML of a bank with the already serialised `questions`."""
    return f"{_dump_yaml({'bank': bank, 'title': title})}\nquestions:\n" + "\n".join(questions)
