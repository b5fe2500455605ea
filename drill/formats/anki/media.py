"""The media files of an Anki package, which are numbered and listed in its member `media`."""

import json
from compression import zstd
from zipfile import ZipFile

from drill.bank.images import MAX_IMAGE_BYTES
from drill.formats import archives
from drill.formats.anki.protobuf import iter_leading_bytes_fields

_MAX_INDEX_BYTES = 32 * 2**20
_ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"


class MediaArchive:
    """The media files of a package. A corrupt member is treated as missing."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        media_index = self._read_member("media", _MAX_INDEX_BYTES) or b"{}"
        try:
            if media_index.startswith(b"{"):
                self._members_by_name = {
                    name: member for member, name in json.loads(media_index).items()
                }
            else:
                self._members_by_name = {
                    next(iter_leading_bytes_fields(entry), b"").decode(): str(index)
                    for index, entry in enumerate(iter_leading_bytes_fields(media_index))
                }
        except ValueError, LookupError, TypeError, RecursionError:
            self._members_by_name = {}

    def find_file(self, name: str) -> bytes | None:
        """Return the content of the media file `name`, or None if it is missing or corrupt."""
        return (
            self._read_member(self._members_by_name[name], MAX_IMAGE_BYTES)
            if name in self._members_by_name
            else None
        )

    def _read_member(self, member: str, max_bytes: int) -> bytes | None:
        try:
            content = archives.read_member(self._archive, member, max_bytes)
            if content.startswith(_ZSTD_MAGIC):
                return zstd.ZstdDecompressor().decompress(content, max_bytes + 1)
        except (*archives.ZIP_CORRUPTION_ERRORS, zstd.ZstdError):
            return None
        return content
