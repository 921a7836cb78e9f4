"""Choosing a reader by what a file holds. Its name only settles what the content leaves open."""

import codecs
import re

import msgspec

from service.language.parsing.archives import read_archive
from service.language.parsing.decoding import clean, decode
from service.language.parsing.delimited import read_table
from service.language.parsing.encoded import without_encoded_data
from service.language.parsing.mail import is_mail, read_mail
from service.language.parsing.model import Parsed, UnreadableFile, unsupported
from service.language.parsing.notebook import read_notebook
from service.language.parsing.office import encrypted, read_office
from service.language.parsing.office_marks import rtf_with_marks
from service.language.parsing.pdf import read_pdf
from service.language.parsing.prose import MARKDOWN, PLAIN, RST, prose_type, read_prose
from service.language.parsing.records import read_json
from service.language.parsing.signatures import name_of_binary
from service.language.parsing.source_code import CODE_TYPES, code_type, read_code
from service.language.parsing.webpage import read_html

_PROSE_TYPES = {"md": MARKDOWN, "markdown": MARKDOWN, "mdx": MARKDOWN, "rst": RST}
_TABLE_SUFFIXES = {"csv", "tsv", "tab"}
_JSON_SUFFIXES = {"json", "jsonl", "ndjson", "ipynb"}
_FENCED = re.compile(r"\s*+```\w*\n(.*\n)```\s*", re.DOTALL)
_PDF = re.compile(rb"%PDF-\d\.\d\s+(?:%|\d+ \d+ obj)")
_OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_HTML_PAGE = re.compile(
    r"\s*+(?:<\?xml[^>]*>\s*+)?(?:<!--.*?-->\s*+)*+<(?:!doctype\s+html|html|head|body)[\s>]", re.I | re.S
)
_HTML_TAG = re.compile(r"</[a-z]\w*>|<(?:p|br|li|div|img|meta)\b", re.IGNORECASE)
_JSON_START = re.compile(r"\s*[\[{]")


def parse_file(path: str, data: bytes | str) -> Parsed:
    """Read one file in this process, with no caps. `path` is only a name, and is never opened."""
    suffix = re.split(r"[./\\]", path)[-1].strip().lower()
    parsed = _read_text(suffix, data) if isinstance(data, str) else _read_bytes(suffix, data)
    if not parsed.sections:
        raise _empty()
    return without_encoded_data(parsed)


def _empty() -> UnreadableFile:
    return UnreadableFile("empty_file", "The file has no readable text. Check that it was saved in full.")


def _read_bytes(suffix: str, data: bytes) -> Parsed:
    if data.startswith(b"%PDF-"):
        return read_pdf(data)
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return read_archive(data)
    if data.startswith(_OLE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise encrypted()
        if "__substg1.0_".encode("utf-16-le") in data:
            raise unsupported("an Outlook message that was not saved as .eml")
        return read_office(data)
    if (rtf := data.removeprefix(codecs.BOM_UTF8).lstrip()).startswith(b"{\\rtf"):
        return read_office(rtf_with_marks(rtf))
    if is_mail(suffix, data):
        return read_mail(data)
    # Some downloads put a few lines before the PDF's header; a text about PDFs has no trailer.
    if _PDF.search(data[:1024]) and b"%%EOF" in data[-32:]:
        return read_pdf(data)
    if data and not data.strip(b"\0"):
        raise _empty()
    decoded = decode(data)
    if kind := (decoded is None or not data[:4].isascii()) and name_of_binary(data[:16]):
        raise unsupported(kind)
    if decoded is None and suffix in ("pdf", "docx", "xlsx", "pptx", "odt", "epub"):
        raise UnreadableFile("corrupt_file", f"The file is not a valid {suffix.upper()}. Save or download it again.")
    if decoded is None:
        raise unsupported("binary data of an unknown kind")
    text, guessed = decoded
    parsed = _read_text(suffix, text)
    if guessed:
        return _warn(parsed, f"The encoding was taken to be {guessed}. If that is wrong, save it as UTF-8.")
    return parsed


def _read_text(suffix: str, text: str) -> Parsed:
    text = clean(text)
    if not text.strip():
        raise _empty()
    if text.lstrip().startswith("{\\rtf"):
        # RTF has no UTF-8, but takes any character by its number.
        units = memoryview(text.lstrip().encode("utf-16")[2:]).cast("h")
        return read_office(rtf_with_marks(b"".join(b"%c" % n if 0 <= n < 128 else b"{\\uc0\\u%d}" % n for n in units)))
    if is_mail(suffix, text[:65_536].encode()):
        return read_mail(text.encode())
    # Data copied from a chat keeps the code fence around it.
    if suffix in _TABLE_SUFFIXES | _JSON_SUFFIXES and (fenced := _FENCED.fullmatch(text)):
        text = fenced[1]
    if _HTML_PAGE.match(text[:8192]) and suffix != "php":
        return read_html(text)
    if _JSON_START.match(text) and (records := read_notebook(text) or read_json(text)):
        return records
    if suffix in CODE_TYPES:
        return read_code(text, CODE_TYPES[suffix])
    if suffix in _PROSE_TYPES:
        return read_prose(text, _PROSE_TYPES[suffix])
    if (
        suffix in ("html", "htm", "xhtml")
        and _HTML_TAG.search(text)
        and (text.lstrip().startswith("<") or prose_type(text) == PLAIN)
    ):
        return read_html(text)
    if table := read_table(text, named_as_table=suffix in _TABLE_SUFFIXES):
        return table
    if language := code_type(text):
        return read_code(text, language)
    parsed = read_prose(text, prose_type(text))
    if suffix in _JSON_SUFFIXES:
        return _warn(parsed, "The file is not valid JSON, so it was read as plain text. Check its syntax.")
    return parsed


def _warn(parsed: Parsed, warning: str) -> Parsed:
    return msgspec.structs.replace(parsed, warnings=[*parsed.warnings, warning])
