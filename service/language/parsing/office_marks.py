"""anydoc reads 10⁶ as 106, and keeps what RTF has deleted. So a file is given to it with that settled in its text."""

import io
import re
import zipfile
from collections.abc import Iterator

from lxml import etree
from lxml.etree import _Element as Element

from service.language.parsing.formatting import END, LOWERED, RAISED, marked

_HAS_SCRIPT = re.compile(rb'vertAlign|baseline="-?[1-9]|text-position="(?!0)')
_WITH_TEXT = re.compile(
    r"xl/(?:sharedStrings|worksheets/[^/]+)\.xml|ppt/(?:slides|notesSlides)/[^/]+\.xml|content\.xml"
)
_RTF_TOKEN = re.compile(rb"\\([a-z]+)(-?\d+)? ?|\\'..|\\.|[{}]|[^\\{}]+", re.DOTALL)
_RTF_LOOKS = re.compile(rb"\\(?:super|sub|deleted|v)(?![a-z])")
_RTF_SCRIPTS = {b"super": RAISED, b"sub": LOWERED, b"nosupersub": ""}


def with_marks(archive: zipfile.ZipFile) -> bytes:
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as out:
        for name in dict.fromkeys(archive.namelist()):
            # Pictures are not read, and are most of a file.
            data = b"" if re.match(r"(?:xl/|ppt/)media/|Pictures/", name) else archive.read(name)
            if _WITH_TEXT.fullmatch(name) and _HAS_SCRIPT.search(data):
                root = etree.fromstring(data, etree.XMLParser(resolve_entities=False, no_network=True))
                for element, mark in _scripts_of_odf(root) if name == "content.xml" else _scripts_of_ooxml(root):
                    element.text = marked(element.text or "", mark)
                data = etree.tostring(root)
            out.writestr(name, data)
    return copy.getvalue()


def rtf_with_marks(data: bytes) -> bytes:
    if not _RTF_LOOKS.search(data):
        return data
    # For each open group: its script, and the control words that hide its text.
    groups, parts = [("", frozenset[bytes]())], []
    for token in _RTF_TOKEN.finditer(data):
        word, (script, hiding) = token[1], groups[-1]
        if token[0] == b"{":
            groups.append(groups[-1])
        elif token[0] == b"}":
            del groups[max(1, len(groups) - 1) :]
        elif word == b"plain":
            groups[-1] = "", frozenset()
        elif word in _RTF_SCRIPTS:
            groups[-1] = "" if token[2] == b"0" else _RTF_SCRIPTS[word], hiding
        elif word in (b"deleted", b"v"):
            groups[-1] = script, hiding - {word} if token[2] == b"0" else hiding | {word}
        elif hiding and word in (None, b"u") and token[0] != b"\\*":
            continue
        changes = [END] * bool(script) + [groups[-1][0]] * bool(groups[-1][0]) if groups[-1][0] != script else []
        parts.append(token[0] + b"".join(b"{\\uc0\\u%d }" % (ord(mark) - 2**16) for mark in changes))
    return b"".join(parts)


def _scripts_of_ooxml(root: Element) -> Iterator[tuple[Element, str]]:
    for run in root.iter("{*}r"):
        looks, text = run.find("{*}rPr"), run.find("{*}t")
        if looks is not None and text is not None:
            align = looks.find("{*}vertAlign")
            yield text, _mark_for(looks.get("baseline", "") if align is None else align.get("val", ""))


def _scripts_of_odf(root: Element) -> Iterator[tuple[Element, str]]:
    marks = {
        _attribute(style, "name"): _mark_for(_attribute(looks, "text-position"))
        for style in root.iter("{*}style")
        for looks in style.iter("{*}text-properties")
    }
    for span in root.iter("{*}span"):
        yield span, marks.get(_attribute(span, "style-name"), "")


def _mark_for(position: str) -> str:
    """A word, or a distance from the baseline."""
    return RAISED if re.match(r"super|[1-9]", position) else LOWERED if re.match(r"sub|-[1-9]", position) else ""


def _attribute(element: Element, name: str) -> str:
    return next((str(value) for key, value in element.items() if str(key).endswith("}" + name)), "")
