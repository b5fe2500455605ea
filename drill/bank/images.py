"""Reading and validation of a bank's images, in formats that cannot contain a script."""

import io
import re
import warnings
from functools import lru_cache
from pathlib import Path

lazy from PIL import Image

from drill.bank.directory import resolve_bank_file
from drill.core.errors import DrillError
from drill.document.html import ImageFile

MAX_IMAGE_BYTES = 2 * 2**20
MAX_PIXELS = 25_000_000
# SVG is excluded, since it can run a script when a site serves it as a file.
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
_URL_PREFIX = re.compile(r"[a-z][a-z0-9+.-]+:|//", re.IGNORECASE)


def read_image(directory: Path, name: str) -> ImageFile:
    """Read and validate the image file `name` in the bank's `directory`."""
    if _URL_PREFIX.match(name):
        raise DrillError(
            f"`{name[:60]}` is an address, but a bank can use only images in its own folder. "
            "Save the image in the bank's folder, and give its file's name."
        )
    try:
        file = resolve_bank_file(directory, name)
        with file.open("rb") as stream:
            content = stream.read(MAX_IMAGE_BYTES + 1)
    except (OSError, ValueError, RuntimeError) as error:
        raise DrillError(f"`{name}` cannot be read: {error}.") from None
    return validate_image(name, content)


@lru_cache(maxsize=16)
def validate_image(name: str, content: bytes) -> ImageFile:
    """Validate the size and format of an image.

    The format is detected from `content`, not `name`.
    """
    if len(content) > MAX_IMAGE_BYTES:
        raise DrillError(f"`{name}` is over the limit of {MAX_IMAGE_BYTES >> 20} MB. Shrink it.")
    size_error = DrillError(f"`{name}` has over {MAX_PIXELS:,} pixels. Shrink it.")
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(content), formats=_FORMATS) as image,
        ):
            if image.width * image.height > MAX_PIXELS:
                raise size_error
            image.load()
            # A camera's JPEG may hold further frames, and is then reported as MPO.
            return ImageFile(
                content, "jpeg" if image.format == "MPO" else str(image.format).lower()
            )
    except Image.DecompressionBombError:
        raise size_error from None
    except OSError, ValueError, SyntaxError:
        raise DrillError(
            f"`{name}` is damaged, or is not a PNG, JPEG, GIF or WebP image. "
            "Save it in one of those formats."
        ) from None
