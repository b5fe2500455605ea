"""The images that an import copies, to be written beside its bank."""

import base64
import hashlib
import re
from collections.abc import Callable
from pathlib import Path
from urllib.parse import unquote

from drill.bank.directory import resolve_bank_file
from drill.bank.images import MAX_IMAGE_BYTES, validate_image
from drill.core.errors import DrillError

IMAGE_DIRECTORY = "images"
IMAGE_PATH = re.compile(rf"{IMAGE_DIRECTORY}/[0-9a-f]{{16}}\.[a-z]+")
MAX_TOTAL_BYTES = 200 * 2**20


class ImageStore:
    """The imported images by path. If `source_directory` is None, no image is imported."""

    def __init__(self, source_directory: Path | None = None) -> None:
        self._source_directory = source_directory
        # A reader whose format embeds its files replaces this lookup function.
        self.find_file: Callable[[str], bytes | None] = self._read_local_file
        self.files: dict[str, bytes] = {}
        self._total_bytes = 0

    def add_image(self, source: str) -> str:
        """Store the image at `source`, and return its content-addressed path in the bank."""
        if self._source_directory is None:
            raise DrillError("Write the bank to a file to keep its images.")
        if source.startswith(("http:", "https:", "//")):
            raise DrillError("It is on the web, and drill fetches nothing.")
        if source.startswith("data:"):
            content = decode_base64(source.partition(",")[2])
        else:
            content = self.find_file(source) or self.find_file(unquote(source.partition("?")[0]))
        if not content:
            raise DrillError("Its file is not in the source, or in the source's folder.")
        image_format = validate_image(get_image_name(source), content).media_subtype
        path = f"{IMAGE_DIRECTORY}/{hashlib.sha256(content).hexdigest()[:16]}.{image_format}"
        if path not in self.files:
            if self._total_bytes + len(content) > MAX_TOTAL_BYTES:
                raise DrillError(f"The import already has {MAX_TOTAL_BYTES >> 20} MB of images.")
            self._total_bytes += len(content)
            self.files[path] = content
        return path

    def _read_local_file(self, name: str) -> bytes | None:
        assert self._source_directory is not None
        try:
            with resolve_bank_file(self._source_directory, name).open("rb") as stream:
                return stream.read(MAX_IMAGE_BYTES + 1)
        except DrillError, OSError, ValueError, RuntimeError:
            return None


def get_image_name(source: str) -> str:
    """Return the file name in the URL `source`, or "embedded" if it has none."""
    name = "" if source.startswith("data:") else source.rpartition("/")[2][:80]
    return name or "embedded"


def decode_base64(text: str) -> bytes | None:
    """Decode the possibly percent-encoded base64 `text`. Return None if it is invalid."""
    try:
        return base64.b64decode(unquote(text))
    except ValueError:
        return None


def write_images(files: dict[str, bytes], output_directory: Path) -> None:
    """Write `files`, which maps relative paths to content, under `output_directory`."""
    for name, content in files.items():
        file = output_directory / name
        try:
            file.parent.mkdir(exist_ok=True)
            file.write_bytes(content)
        except OSError as error:
            raise DrillError(f"Cannot write {file}: {error.strerror}.") from None
