"""PDF, through PDFium: a section for each page."""

import ctypes
import re
from collections.abc import Callable
from contextlib import closing

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from service.language.parsing.model import Parsed, UnreadableFile
from service.language.parsing.outline import Outline, label
from service.language.parsing.pdf_layout import page_text

# A scanner's stamp or a page number is not the text of the page.
_STAMP_CHARACTERS = 40
_NO_LETTER = re.compile("[\x00-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
_WRITTEN_ON = {raw.FPDF_ANNOT_FREETEXT: "", raw.FPDF_ANNOT_TEXT: "Comment: ", raw.FPDF_ANNOT_HIGHLIGHT: "Comment: "}
_DAMAGED = "The PDF is damaged or incomplete. Export or download it again."


def read_pdf(data: bytes) -> Parsed:
    outline = Outline()
    scanned, damaged, garbled = [], [], []
    has_text = False
    with closing(_open(data)) as document:
        has_form = document.get_formtype()
        if has_form in (raw.FORMTYPE_ACRO_FORM, raw.FORMTYPE_XFA_FOREGROUND):
            document.init_forms()
        title = label(document.get_metadata_value("Title"))
        for number in range(1, len(document) + 1):
            try:
                with closing(document[number - 1]) as page, closing(page.get_textpage()) as layer:
                    text = "\n\n".join(filter(None, (page_text(layer), "\n".join(_filled_in(document, page)))))
                    if len(text) < _STAMP_CHARACTERS and _is_scan(page, stamped=bool(text)):
                        scanned.append(number)
                    elif text:
                        has_text = True
            except pdfium.PdfiumError:
                damaged.append(number)
                continue
            if len(_NO_LETTER.findall(text)) > len(text) // 5:
                garbled.append(number)
            outline.page(number)
            outline.add(text)

    if scanned and not has_text:
        raise UnreadableFile(
            "scanned_pdf", "The PDF is scanned: its pages are images with no text. Run OCR on it first."
        )
    if damaged and not has_text:
        raise UnreadableFile("corrupt_file", _DAMAGED)
    warnings = []
    if has_form == raw.FORMTYPE_XFA_FULL:
        warnings.append("The form is XFA, whose content was not read. Print it to a PDF and send that.")
    if garbled:
        warnings.append(f"Some fonts do not say what their letters are, on pages {_listed(garbled)}. Run OCR.")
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


def _filled_in(document: pdfium.PdfDocument, page: pdfium.PdfPage) -> list[str]:
    """A form's values, and what was typed onto the page. Neither is in its text."""
    lines = []
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        shown = not raw.FPDFAnnot_GetFlags(annotation) & raw.FPDF_ANNOT_FLAG_HIDDEN
        if shown and kind in _WRITTEN_ON and (text := _string(raw.FPDFAnnot_GetStringValue, annotation, b"Contents")):
            lines.append(_WRITTEN_ON[kind] + text)
        elif shown and kind == raw.FPDF_ANNOT_WIDGET and document.formenv:
            field = document.formenv, annotation
            if (value := _string(raw.FPDFAnnot_GetFormFieldValue, *field)) not in ("", "Off"):
                name = _string(raw.FPDFAnnot_GetFormFieldAlternateName, *field)
                lines.append(f"{(name or _string(raw.FPDFAnnot_GetFormFieldName, *field)).rstrip(':')}: {value}")
        raw.FPDFPage_CloseAnnot(annotation)
    # Each button of a group has the group's value.
    return list(dict.fromkeys(lines))


def _string(read: Callable[..., int], *arguments: object) -> str:
    buffer = ctypes.create_string_buffer(max(2, read(*arguments, None, 0)))
    read(*arguments, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), len(buffer))
    return buffer.raw[:-2].decode("utf-16-le", "replace").strip()


def _is_scan(page: pdfium.PdfPage, *, stamped: bool) -> bool:
    covered = 0.0
    for image in page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE]):
        left, bottom, right, top = image.get_bounds()
        covered += (right - left) * (top - bottom)
    return bool(covered > (page.get_width() * page.get_height() / 2 if stamped else 0))


def _listed(pages: list[int]) -> str:
    more = f" and {len(pages) - 10} more" if len(pages) > 10 else ""
    return ", ".join(map(str, pages[:10])) + more
