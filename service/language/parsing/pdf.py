"""PDF, through PDFium: a section for each page."""

import ctypes
import re
from contextlib import closing
from itertools import pairwise

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from service.language.parsing.model import Parsed, UnreadableFile
from service.language.parsing.outline import Outline, label

# A scanner's stamp or a page number is not the text of the page.
_STAMP_CHARACTERS = 40
# PDFium marks a hyphen that broke a word across lines, and leaves the line break out.
_HYPHENS = ("\x02", "\ufffe")
_LINE = re.compile(r"\S[^\r\n\x02\ufffe]*[\x02\ufffe]?")
_DAMAGED = "The PDF is damaged or incomplete. Export or download it again."


def read_pdf(data: bytes) -> Parsed:
    outline = Outline()
    scanned, damaged = [], []
    has_text = False
    with closing(_open(data)) as document:
        title = label(document.get_metadata_value("Title"))
        for number in range(1, len(document) + 1):
            try:
                with closing(document[number - 1]) as page, closing(page.get_textpage()) as layer:
                    text = _paragraphs(layer)
                    if len(text) < _STAMP_CHARACTERS and _is_scan(page, stamped=bool(text)):
                        scanned.append(number)
                    elif text:
                        has_text = True
            except pdfium.PdfiumError:
                damaged.append(number)
                continue
            outline.page(number)
            outline.add(text)

    if scanned and not has_text:
        raise UnreadableFile(
            "scanned_pdf", "The PDF is scanned: its pages are images with no text. Run OCR on it first."
        )
    if damaged and not has_text:
        raise UnreadableFile("corrupt_file", _DAMAGED)
    warnings = []
    if scanned:
        warnings.append(f"Scanned pages were not read: {_listed(scanned)}. Run OCR to include them.")
    if damaged:
        warnings.append(f"Damaged pages were not read: {_listed(damaged)}. Export the PDF again.")
    return Parsed("application/pdf", title or None, outline.finish(), warnings)


def _open(data: bytes) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise UnreadableFile(
                "encrypted_file", "The PDF is encrypted. Save a copy without the password and send that."
            ) from None
        raise UnreadableFile("corrupt_file", _DAMAGED) from None


def _paragraphs(layer: pdfium.PdfTextPage) -> str:
    """A PDF has only lines, so a paragraph ends where the gap to the next line is unusually wide."""
    lines: list[tuple[str, float, float]] = []
    content = layer.get_text_range(errors="surrogatepass")
    position = offset = 0
    x, y, box = ctypes.c_double(), ctypes.c_double(), raw.FS_RECTF()
    for line in _LINE.finditer(content):
        # PDFium counts in UTF-16 units.
        offset += len(content[position : line.start()].encode("utf-16-le", "surrogatepass")) // 2
        position = line.start()
        index = raw.FPDFText_GetCharIndexFromTextIndex(layer, offset)
        raw.FPDFText_GetCharOrigin(layer, index, x, y)
        raw.FPDFText_GetLooseCharBox(layer, index, box)
        lines.append((line[0].rstrip(), y.value, box.top - box.bottom))
    if not lines:
        return ""
    gaps = [above[1] - below[1] for above, below in pairwise(lines)]
    steps = sorted(gap for gap, line in zip(gaps, lines, strict=False) if gap > line[2] / 2)
    usual = steps[len(steps) // 4] if steps else 0
    parts = [lines[0][0]]
    for gap, (text, _, height) in zip(gaps, lines[1:], strict=True):
        if parts[-1].endswith(_HYPHENS):
            parts[-1] = parts[-1][:-1] + ("" if text[0].islower() else "-")
        else:
            parts.append("\n\n" if abs(gap) > min(1.3 * usual, 2.5 * height) else "\n")
        parts.append(text)
    return "".join(parts)


def _is_scan(page: pdfium.PdfPage, *, stamped: bool) -> bool:
    covered = 0.0
    for image in page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE]):
        left, bottom, right, top = image.get_bounds()
        covered += (right - left) * (top - bottom)
    return bool(covered > (page.get_width() * page.get_height() / 2 if stamped else 0))


def _listed(pages: list[int]) -> str:
    more = f" and {len(pages) - 10} more" if len(pages) > 10 else ""
    return ", ".join(map(str, pages[:10])) + more
