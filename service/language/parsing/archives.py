"""Files that are ZIP archives: which kind each is, and whether it is safe to unpack."""

import io
import re
import zipfile
import zlib

from lxml import etree

from service.language.parsing.epub import read_epub
from service.language.parsing.model import MIB, Parsed, UnreadableFile, unsupported
from service.language.parsing.office import read_office
from service.language.parsing.office_marks import with_marks
from service.language.parsing.word import MAIN_PART, read_docx

MAX_UNPACKED_BYTES = 256 * MIB
# XML packs to between a fifth and a fiftieth. Far past that, a tiny file would keep a parser busy for a minute.
_TIGHTEST_PACKING = 100
_ALWAYS_UNPACKED = 8 * MIB
_DAMAGED = "The document or ZIP file is damaged or incomplete. Save or download it again."
_OFFICE_PART = re.compile(r"(?:xl/workbook|ppt/presentation)\.(?:xml|bin)|content\.xml")
_UNCOMPUTED = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")
_OTHERS = {
    "Index/Document.iwa": "a Pages, Numbers or Keynote document",
    "visio/document.xml": "a Visio drawing",
    "FixedDocumentSequence.fdseq": "an XPS document",
}


def read_archive(data: bytes) -> Parsed:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_unpacking(archive, len(data))
            return _read(archive)
    except etree.XMLSyntaxError as error:
        if "memory" in str(error).lower():
            raise MemoryError from None
        raise UnreadableFile("corrupt_file", _DAMAGED) from None
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, KeyError):
        raise UnreadableFile("corrupt_file", _DAMAGED) from None


def _read(archive: zipfile.ZipFile) -> Parsed:
    names = archive.namelist()
    if main := next(filter(MAIN_PART.fullmatch, names), None):
        return read_docx(archive, main)
    if "META-INF/container.xml" in names:
        return read_epub(archive)
    if "encrypted-package" not in names and not any(map(_OFFICE_PART.fullmatch, names)):
        raise unsupported(next((kind for name, kind in _OTHERS.items() if name in names), "a ZIP archive"))
    sheets = (archive.read(name) for name in names if name.startswith("xl/worksheets/"))
    uncomputed = sum(len(_UNCOMPUTED.findall(sheet)) for sheet in sheets)
    warning = f"{uncomputed} formulas have no stored result, and were left out. Open the file and save it again."
    return read_office(with_marks(archive), [warning] if uncomputed else [])


def _check_unpacking(archive: zipfile.ZipFile, size: int) -> None:
    members = archive.infolist()
    if any(member.flag_bits & 1 for member in members):
        raise UnreadableFile("encrypted_file", "The archive is encrypted. Send its files without a password.")
    # zipfile never returns more than a member's stated size, so the stated sizes can be trusted.
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        raise UnreadableFile(
            "unpacks_too_large",
            f"The file unpacks to more than {MAX_UNPACKED_BYTES // MIB} MiB. Split it into smaller files.",
        )
    xml = [member for member in members if member.filename.endswith(("xml", "html", ".htm"))]
    packed = min(sum(member.compress_size for member in xml), size)
    if sum(member.file_size for member in xml) > max(_ALWAYS_UNPACKED, _TIGHTEST_PACKING * packed):
        raise UnreadableFile(
            "unpacks_too_large",
            f"The file unpacks to more than {_TIGHTEST_PACKING} times its size. Save it as plain text or PDF.",
        )
