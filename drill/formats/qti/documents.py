"""Discovery of the QTI 1.2 documents in a package, and of the files that they link to."""

import posixpath
import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from drill.bank.images import MAX_IMAGE_BYTES
from drill.core.errors import DrillError
from drill.formats import archives
from drill.formats.importing.drafts import DraftCollector

_MANIFEST_NAME = "imsmanifest.xml"
_QTI_RESOURCE = re.compile(r"ims_?qti(asi)?_(\w+_)?xmlv1p|assessment/x-bb-qti-")
_FILE_BASE_PREFIX = re.compile(
    r"\$[A-Z][A-Z_-]+\$/?|%%[A-Z]+%%|@X@EmbeddedFile\.\w+@X@|^/content/enforced/[^/]*/"
)
# Blackboard links to a file by an id, which is also in the file's name.
_BLACKBOARD_FILE_ID = re.compile(r"xid-\d+_\d+")
_ITEM_TAG = re.compile(rb"<(?:\w+:)?item[\s>/]")
_COMMENT_OR_CDATA = re.compile(rb"<!--.*?(?:-->|\Z)|<!\[CDATA\[.*?(?:\]\]>|\Z)", re.DOTALL)
_ROOT_SEARCH_BYTES = 10_000


class QtiDocument(NamedTuple):
    """A parsed QTI file. `find_file` is None if its linked files are beside it on disk."""

    path: str
    root: Element
    should_shuffle: bool = False
    find_file: Callable[[str], bytes | None] | None = None


def count_items(content: bytes) -> int:
    """Count the `item` elements in `content` without parsing it."""
    return len(_ITEM_TAG.findall(_COMMENT_OR_CDATA.sub(b"", content.replace(b"\0", b""))))


def load_documents(
    archive: ZipFile, package_name: str, collector: DraftCollector
) -> list[QtiDocument]:
    """Parse every QTI 1.2 file in `archive`, whether or not its manifest lists it as a quiz."""
    archives.check_unpacked_size(archive, package_name)
    manifests = [name for name in archive.namelist() if posixpath.basename(name) == _MANIFEST_NAME]
    # A package for OLAT has no manifest.
    manifest = min(manifests, key=len, default="")
    base = posixpath.dirname(manifest)
    resources = (
        archives.parse_xml_member(archive, manifest).findall(".//{*}resource") if manifest else []
    )
    listed_paths = [
        posixpath.normpath(posixpath.join(base, path))
        for resource in resources
        if _QTI_RESOURCE.match(resource.get("type", "")) and (path := _get_resource_path(resource))
    ]
    root_tags = _read_root_tags(archive)
    detected_paths = [path for path, tag in root_tags.items() if tag == "questestinterop"]
    paths = [
        path for path in dict.fromkeys(listed_paths + detected_paths) if path in archive.NameToInfo
    ]
    inline_roots = [
        root for resource in resources for root in resource.findall("{*}questestinterop")
    ]
    # Canvas lists some quizzes under one path, and stores them under another with the same stem.
    stems = set(map(get_stem, paths))
    for path in listed_paths:
        if path not in archive.NameToInfo and get_stem(path) not in stems:
            if not paths and not inline_roots:
                raise DrillError(f"{package_name} lacks `{path}`, which it lists. Export it again.")
            collector.record_omission(path, "The manifest lists it, but the package lacks it.")
    if not paths and not inline_roots:
        if any(re.match(r"imsqti_\w*xmlv[23]", resource.get("type", "")) for resource in resources):
            raise DrillError(
                f"{package_name} is QTI 2 or 3, which drill does not import. Export it as QTI 1.2."
            )
        raise DrillError(f"{package_name} is a course package with no QTI 1.2 quiz in it.")
    for path, tag in root_tags.items():
        if tag in ("assessmentItem", "qti-assessment-item"):
            collector.record_omission(path, "It is QTI 2 or 3, which drill does not import.")
    for path in paths:
        collector.expect_items(
            count_items(archives.read_member(archive, path, archives.MAX_XML_BYTES))
        )
    files_by_id = {
        file_id[0]: name
        for name in archive.namelist()
        if (file_id := _BLACKBOARD_FILE_ID.search(name)) and not name.endswith((".xml", "/"))
    }
    roots = {path: archives.parse_xml_member(archive, path) for path in paths}
    if inline_roots:
        roots[manifest] = Element("questestinterop")
        roots[manifest].extend(inline_roots)
        collector.expect_items(len(roots[manifest].findall(".//{*}item")))
    return [_build_document(archive, base, path, root, files_by_id) for path, root in roots.items()]


def get_stem(path: str) -> str:
    """Return the file name in `path` up to its first dot, which is the id of its quiz or bank."""
    return posixpath.basename(path).partition(".")[0].replace(" ", "_")


def _get_resource_path(resource: Element) -> str:
    urls = [element.get("href") for element in (resource, *resource.iterfind("{*}file"))]
    blackboard_paths = [value for name, value in resource.items() if name.endswith("}file")]
    return unquote(next(filter(None, [*blackboard_paths, *urls]), ""))


def _read_root_tags(archive: ZipFile) -> dict[str, str]:
    """Return the name of the root element of each XML file in `archive`, by path."""
    return {
        path: archives.find_root_tag(archives.read_member(archive, path, _ROOT_SEARCH_BYTES))
        for path in archive.namelist()
        if path.lower().endswith((".xml", ".qti", ".dat")) and not path.startswith("__MACOSX/")
    }


def _build_document(
    archive: ZipFile, base: str, path: str, root: Element, files_by_id: dict[str, str]
) -> QtiDocument:
    # Canvas keeps a quiz's settings, and Blackboard its files, in a directory named after it.
    quiz_directory = posixpath.join(base, get_stem(path))
    directories = (
        posixpath.dirname(path),
        quiz_directory,
        base,
        posixpath.join(base, "web_resources"),
    )
    settings_paths = (posixpath.join(name, "assessment_meta.xml") for name in directories[:2])
    should_shuffle = any(
        archives.parse_xml_member(archive, settings_path).findtext("{*}shuffle_answers") == "true"
        for settings_path in settings_paths
        if settings_path in archive.NameToInfo
    )
    find_file = partial(_read_linked_file, archive, directories, files_by_id)
    return QtiDocument(path, root, should_shuffle, find_file)


def _read_linked_file(
    archive: ZipFile, directories: tuple[str, ...], files_by_id: dict[str, str], url: str
) -> bytes | None:
    relative_path = _FILE_BASE_PREFIX.sub("", url).replace("\\", "/")
    paths = [posixpath.normpath(posixpath.join(name, relative_path)) for name in directories]
    if file_id := _BLACKBOARD_FILE_ID.search(url):
        paths.append(files_by_id.get(file_id[0], ""))
    path = next((path for path in paths if path in archive.NameToInfo), None)
    return archives.read_member(archive, path, MAX_IMAGE_BYTES) if path else None
