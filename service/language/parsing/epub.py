"""EPUB: its chapters, in reading order, each read as HTML."""

import posixpath
import re
import zipfile
from urllib.parse import unquote

from lxml import etree
from lxml.etree import _Element as Element

from service.language.parsing.decoding import decode
from service.language.parsing.model import Parsed, UnreadableFile
from service.language.parsing.outline import Outline, label
from service.language.parsing.webpage import add_html

# HTML takes these as left open, and would hide the rest of the chapter in them.
_SELF_CLOSED = re.compile(r"<(?:title|script|style|textarea|iframe)\b[^<>]*/>")


def read_epub(archive: zipfile.ZipFile) -> Parsed:
    package_name = _values(_xml(archive, "META-INF/container.xml"), "rootfile", "full-path")[:1]
    package = _xml(archive, "".join(package_name))
    folder = posixpath.dirname(package_name[0])
    paths = {item.get("id"): unquote(item.get("href", "")) for item in package.iter("{*}item")}
    spine = dict.fromkeys(_values(package, "itemref", "idref"))
    chapters = [posixpath.normpath(posixpath.join(folder, paths.get(name, ""))) for name in spine]
    names = set(archive.namelist())
    # Fonts are often encrypted where the text is not.
    if "META-INF/encryption.xml" in names:
        locked = _values(_xml(archive, "META-INF/encryption.xml"), "CipherReference", "URI")
        if not set(map(unquote, locked)).isdisjoint(chapters):
            raise UnreadableFile("encrypted_file", "The book is protected by DRM. Send a copy without it.")
    outline, missing = Outline(), 0
    for chapter in dict.fromkeys(chapters):
        if decoded := chapter in names and decode(archive.read(chapter)):
            add_html(outline, _SELF_CLOSED.sub("", decoded[0]))
        else:
            missing += 1
    title = label(package.findtext(".//{*}title") or "") or outline.first_heading
    warnings = [f"{missing} of the book's chapters are missing or damaged. Download it again."] if missing else []
    return Parsed("application/epub+zip", title, outline.finish(), warnings)


def _xml(archive: zipfile.ZipFile, name: str) -> Element:
    return etree.fromstring(archive.read(name), etree.XMLParser(resolve_entities=False, no_network=True))


def _values(root: Element, tag: str, attribute: str) -> list[str]:
    return [element.get(attribute, "") for element in root.iter("{*}" + tag)]
