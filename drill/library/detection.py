"""Detection of the YAML files of other programs, such as `_quarto.yml`, without parsing them."""

import re
from pathlib import Path

from drill.core.limits import MAX_BANK_BYTES

_HEAD_BYTES = 4096
_ROOT_KEY = re.compile(rb"""^["']?(?:bank|assignment|questions)["']? *:""", re.M | re.I)
_KEY_AT_ANY_DEPTH = re.compile(
    rb"""\b(bank|assignment|questions|prompt|answer|accept)["']? *:""", re.I
)
_YAML_LINE = re.compile(rb"""^ *(?:[#{\[]|- |[\w"'. -]+:(?:\s|$))""", re.M)


def is_unrelated_yaml(file: Path) -> bool:
    """Return whether `file` is YAML that has none of the keys of a bank or an assignment.

    One such key at the root, or two at any depth, identify a bank even if its syntax is invalid.
    The result is also False for an empty, binary or unreadable file, which the loader reports.
    """
    try:
        if not file.is_file():
            return False
        with file.open("rb") as stream:
            content = stream.read(_HEAD_BYTES)
            if _ROOT_KEY.search(content):
                return False
            content += stream.read(MAX_BANK_BYTES)
    except OSError:
        return False
    # Without its byte-order mark and NUL bytes, UTF-16 matches the ASCII patterns too.
    content = content.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    has_keys = _ROOT_KEY.search(content) or len(set(_KEY_AT_ANY_DEPTH.findall(content))) > 1
    return not has_keys and bool(_YAML_LINE.search(content))
