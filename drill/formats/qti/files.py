"""The members of a package's zip file, including the images and data beside its quizzes."""

import hashlib
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from drill.document.html import HtmlRenderer, ImageFile
from drill.formats.publishing.publication import check_output_size
from drill.formats.publishing.variant_data import CsvCache, format_csv_link
from drill.questions.embedding import UrlCache, create_platform_renderer
from drill.questions.variant import Variant


def compute_content_hash(content: bytes) -> str:
    """Return the first 20 hexadecimal digits of the SHA-256 of `content`."""
    return hashlib.sha256(content).hexdigest()[:20]


class PackageWriter:
    """A writer that stores each member in `archive` as soon as it is added.

    Attachments are named by their content, so each is stored once and no name reveals an answer.
    """

    def __init__(self, archive: ZipFile) -> None:
        self.attachment_paths: set[str] = set()
        self._archive = archive
        self._byte_count = 0
        self._urls = UrlCache()
        self._csv_files = CsvCache()

    def write_member(self, path: str, content: bytes) -> None:
        self._byte_count += len(content)
        check_output_size(self._byte_count)
        # An entry created from a name alone would store the current time, so the zip would not be
        # reproducible.
        self._archive.writestr(ZipInfo(path), content, ZIP_DEFLATED)

    def attach_file(self, file: ImageFile) -> str:
        """Store `file` if it is new, and return the URL by which an item links to it."""
        path = f"files/{compute_content_hash(file.content)}.{file.media_subtype}"
        if path not in self.attachment_paths:
            self.attachment_paths.add(path)
            self.write_member(path, file.content)
        return f"%24IMS-CC-FILEBASE%24/{path}"

    def attach_csv(self, variant: Variant) -> str:
        """Store `variant.data` as a CSV file, and return the HTML of a link to it."""
        return format_csv_link(
            self.attach_file(ImageFile(self._csv_files.get_content(variant), "csv"))
        )

    def create_html_renderer(self, variant: Variant) -> HtmlRenderer:
        """Return an HTML renderer for `variant` that stores its images in the package."""
        return self._urls.wrap_html(
            create_platform_renderer(variant, self.attach_file), variant.directory
        )
