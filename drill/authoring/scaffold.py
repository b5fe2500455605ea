"""The files that `drill new` and `drill schema` write: a bank, a course file and the schema."""

import json
import re
import secrets
from pathlib import Path

import tomlkit
from tzlocal import get_localzone_name

from drill.bank.schema import build_json_schema
from drill.bank.yaml_lint import quote_yaml
from drill.core.course import COURSE_FILE_NAME
from drill.core.files import write_atomically
from drill.formats.importing.ids import slugify

SCHEMA_NAME = "drill.schema.json"
_TEMPLATE = Path(__file__).with_name("new-bank.yaml")


def format_schema() -> str:
    """Return the JSON Schema of banks and assignments as indented JSON."""
    return json.dumps(build_json_schema(), indent=2, ensure_ascii=False)


def derive_title(file: Path) -> str:
    """Derive a capitalized title from the name of `file`."""
    title = " ".join(re.findall(r"[^\W_]+", file.name.partition(".")[0])) or "Questions"
    return title[0].upper() + title[1:]


def write_new_bank(file: Path) -> None:
    """Write the template bank to `file`, and the JSON Schema to the same directory."""
    text = _TEMPLATE.read_text(encoding="utf-8").replace("my-bank", slugify(derive_title(file)), 1)
    with write_atomically(file) as stream:
        stream.write(text.replace("My bank", quote_yaml(derive_title(file)), 1))
    with write_atomically(file.with_name(SCHEMA_NAME)) as stream:
        stream.write(f"{format_schema()}\n")


def write_course_file(directory: Path) -> Path:
    """Write a course file with a unique id and this machine's time zone, and return its path."""
    title = derive_title(directory.resolve())
    fields = {"id": f"{slugify(title)}-{secrets.token_hex(3)}", "title": title}
    if timezone := get_localzone_name():
        fields["timezone"] = timezone
    file = directory / COURSE_FILE_NAME
    with write_atomically(file) as stream:
        stream.write("# Attempts are recorded under this id, so change it only for a new class.\n")
        stream.write(tomlkit.dumps(fields))
    return file
