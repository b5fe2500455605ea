"""Bounded reading of untrusted zip files, in memory and without extraction to disk."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from drill.core.errors import DrillError

MAX_UNPACKED_BYTES = 200 * 2**20
MAX_XML_BYTES = 50 * 2**20
_ALLOWED_COMPRESSION_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
ZIP_CORRUPTION_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
    KeyError,
)


@contextmanager
def open_zip(file: Path) -> Iterator[zipfile.ZipFile]:
    """Open the zip `file`, and translate corruption errors in the block to `DrillError`."""
    try:
        with zipfile.ZipFile(file) as archive:
            # zipfile unpacks other methods with no bound on the memory that it uses.
            if any(
                member.compress_type not in _ALLOWED_COMPRESSION_METHODS
                for member in archive.infolist()
            ):
                raise DrillError(f"{file.name} has an unusual compression. Zip it again.")
            yield archive
    except ZIP_CORRUPTION_ERRORS as error:
        raise DrillError(
            f"{file.name} is damaged or locked with a password ({error}). Save or export it again."
        ) from None


def check_unpacked_size(
    archive: zipfile.ZipFile, name: str, max_bytes: int = MAX_UNPACKED_BYTES
) -> None:
    """Raise if the members of `archive` total more than `max_bytes` uncompressed.

    The declared sizes are reliable, since zipfile never reads past a member's declared size.
    """
    if sum(member.file_size for member in archive.infolist()) > max_bytes:
        raise DrillError(
            f"{name} is over the limit of {max_bytes >> 20} MB once unpacked. Split it."
        )


def read_member(archive: zipfile.ZipFile, name: str, max_bytes: int) -> bytes:
    """Read up to `max_bytes` + 1 bytes of member `name`, so that the caller can detect an
    excess.
    """
    with archive.open(name) as stream:
        return stream.read(max_bytes + 1)


def find_root_tag(content: bytes) -> str:
    """Return the name of the first element in `content`, or "" if there is none."""
    # Removing NUL bytes lets the ASCII pattern match UTF-16 too.
    uncommented = re.sub(rb"(?s)<!--.*?(-->|\Z)", b"", content.replace(b"\0", b""))
    root = re.search(rb"<(?:[\w.-]+:)?([A-Za-z][\w.-]*)", uncommented)
    return root[1].decode() if root else ""


def parse_xml(content: bytes, name: str) -> Element:
    """Parse untrusted XML `content`. `name` identifies the file in error messages."""
    if len(content) > MAX_XML_BYTES:
        raise DrillError(f"{name} is over the limit of {MAX_XML_BYTES >> 20} MB. Split it.")
    try:
        return fromstring(content.removeprefix(b"\xef\xbb\xbf").lstrip())
    except DefusedXmlException:
        raise DrillError(f"{name} declares XML entities, which drill does not expand.") from None
    except (ParseError, LookupError, ValueError) as error:
        raise DrillError(f"{name} is not valid XML: {error}.") from None


def parse_xml_member(archive: zipfile.ZipFile, name: str) -> Element:
    """Parse the member `name` of `archive` as XML."""
    return parse_xml(read_member(archive, name, MAX_XML_BYTES), name)
