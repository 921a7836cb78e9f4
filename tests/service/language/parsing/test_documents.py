import io
import zipfile

import docx
import pytest
from fpdf import FPDF
from PIL import Image

from service.language.parsing import archives
from service.language.parsing.formats import parse_file
from service.language.parsing.model import UnreadableFile
from service.language.text.chunking import Section

SCAN = object()
WORD_NAMESPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def pdf(*pages, **passwords):
    document = FPDF()
    document.set_title("Handbook")
    document.set_font("helvetica", size=11)
    if passwords:
        document.set_encryption(**passwords)
    for page in pages:
        document.add_page()
        if page is SCAN:
            document.image(Image.new("L", (8, 8)), x=0, y=0, w=210, h=297)
        else:
            document.multi_cell(0, 5, page)
    return bytes(document.output())


def archive(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as opened:
        for name, content in members.items():
            opened.writestr(name, content)
    return buffer.getvalue()


def word_file(body, prolog=""):
    xml = f"{prolog}<w:document {WORD_NAMESPACE}><w:body>{body}</w:body></w:document>"
    return archive({"word/document.xml": xml})


def refusal(data):
    with pytest.raises(UnreadableFile) as raised:
        parse_file("file", data)
    assert "private" not in raised.value.message
    return raised.value.code


def test_pdf_has_pages_and_paragraphs():
    parsed = parse_file("wrong.txt", pdf("Café one\ntwo\n\nthree", "", "Last"))
    assert (parsed.media_type, parsed.title, parsed.warnings) == ("application/pdf", "Handbook", [])
    assert parsed.sections == [Section("Café one\ntwo\n\nthree\n\n", page=1), Section("Last\n", page=3)]


def test_pdf_joins_words_broken_across_lines():
    text = "a gener-\nalised one in February-\nMarch\nand\nso\non"
    assert parse_file("a.pdf", pdf(text)).text == "a generalised one in February-March\nand\nso\non\n"


def test_pdf_with_only_an_owner_password_opens():
    assert parse_file("a.pdf", pdf("Open", owner_password="owner")).text == "Open\n"


def test_partly_scanned_pdf_warns():
    parsed = parse_file("a.pdf", pdf("Typed", SCAN))
    assert parsed.text == "Typed\n"
    assert parsed.warnings == ["Scanned pages were not read: 2. Run OCR to include them."]


def test_unreadable_pdfs():
    assert refusal(pdf("private", owner_password="owner", user_password="user")) == "encrypted_file"
    assert refusal(pdf(SCAN, SCAN)) == "scanned_pdf"
    assert refusal(pdf("private")[:200]) == "corrupt_file"
    assert refusal(pdf("")) == "empty_file"


def test_docx_keeps_headings_lists_and_tables_in_order():
    document = docx.Document()
    document.add_heading("Guide", 1)
    document.add_paragraph("Before")
    table = document.add_table(2, 2)
    for index, text in enumerate(["Key", "Value", "x", "1"]):
        table.cell(*divmod(index, 2)).text = text
    document.add_heading("Install", 2)
    for item in ("one", "two"):
        document.add_paragraph(item, style="List Bullet")
    buffer = io.BytesIO()
    document.save(buffer)

    parsed = parse_file("wrong.pdf", buffer.getvalue())
    assert parsed.title == "Guide"
    assert parsed.sections == [
        Section("Guide\n\nBefore\n\nKey | Value\nx | 1\n\n", "Guide"),
        Section("Install\n\n- one\n- two\n", "Guide > Install"),
    ]


def test_docx_reads_as_if_tracked_changes_were_accepted():
    body = "<w:p><w:del><w:delText>old</w:delText></w:del><w:ins><w:t>new</w:t></w:ins></w:p>"
    assert parse_file("a.docx", word_file(body)).text == "new\n"


def test_docx_entities_open_no_file(tmp_path):
    named = tmp_path / "named.txt"
    named.write_text("private")
    prolog = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{named.as_uri()}">]>'
    assert parse_file("a.docx", word_file("<w:p><w:r><w:t>a&e;</w:t></w:r></w:p>", prolog)).text == "a\n"


def test_unreadable_office_files(monkeypatch):
    compound = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504)
    assert refusal(compound + "EncryptedPackage".encode("utf-16-le")) == "encrypted_file"
    assert refusal(compound) == "unsupported_format"
    assert refusal(archive({"notes.txt": "private"})) == "unsupported_format"
    assert refusal(word_file("<private>")) == "corrupt_file"
    assert refusal(word_file("")[:-30]) == "corrupt_file"
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", 10_000)
    assert refusal(word_file("<w:p/>" * 10_000)) == "unpacks_too_large"
