import base64
import datetime
import io
import json
from email.message import EmailMessage

import openpyxl
import pptx
import pytest

from service.language.parsing.formats import parse_file
from service.language.parsing.model import UnreadableFile
from tests.service.features.documents.samples import get
from tests.service.language.parsing.test_documents import archive, refusal

ODF = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "text", "style")
)


def saved(document):
    document.save(buffer := io.BytesIO())
    return buffer.getvalue()


def workbook(*rows):
    book = openpyxl.Workbook()
    book.active.title = "Sales"
    for row in rows:
        book.active.append(row)
    return book


def deck(title, *runs):
    slides = pptx.Presentation()
    slide = slides.slides.add_slide(slides.slide_layouts[1])
    slide.shapes.title.text, slide.notes_slide.notes_text_frame.text = title, "Smile."
    for text, baseline in runs:
        run = slide.placeholders[1].text_frame.paragraphs[0].add_run()
        run.text = text
        run.font._element.set("baseline", str(baseline))
    return saved(slides)


def odt(body, styles=""):
    content = f"<office:automatic-styles>{styles}</office:automatic-styles><office:body><office:text>{body}"
    xml = f"<office:document-content {ODF}>{content}</office:text></office:body></office:document-content>"
    return archive({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": xml})


def epub(*chapters, **more):
    """Its files are in the reverse of its reading order."""
    items = "".join(f'<item id="c{at}" href="text/part%20{at}.xhtml"/>' for at in range(len(chapters)))
    spine = "".join(f'<itemref idref="c{at}"/>' for at in range(len(chapters)))
    package = f"<package><metadata><title>Tides</title></metadata><manifest>{items}</manifest><spine>{spine}</spine>"
    pages = {
        f"book/text/part {at}.xhtml": f"<html><head><title/></head><body>{text}</body></html>"
        for at, text in reversed(list(enumerate(chapters)))
        if text
    }
    container = '<container><rootfile full-path="book/package.opf"/></container>'
    described = {f"META-INF/{name}.xml": xml for name, xml in (more | {"container": container}).items()}
    return archive(pages | described | {"book/package.opf": package + "</package>"})


def mail(text="Tuesday, at the café.", html=None, charset="utf-8"):
    message = EmailMessage()
    message["Subject"], message["From"] = "Réunion", "Zoë <zoe@example.com>"
    message.set_content(text, charset=charset, cte="base64")
    if html:
        message.add_alternative(html, subtype="html", cte="quoted-printable")
    return message


def test_a_sheet_reads_as_it_is_shown():
    book = workbook(["name", "rate", "day", "zip"], ["Ana", 0.15, datetime.date(2026, 3, 5), 123, "=B2*2"])
    book.active["B2"].number_format, book.active["D2"].number_format = "0%", "00000"
    book.create_sheet("Where").append(["Ines", "Porto"])
    parsed = parse_file("wrong.txt", saved(book))
    assert [(section.heading, section.text) for section in parsed.sections] == [
        ("Sales", "Sales\n\nname: Ana\nrate: 15%\nday: 2026-03-05\nzip: 00123\n\n"),
        ("Where", "Where\n\nInes | Porto\n"),
    ]
    assert "1 formulas have no stored result" in parsed.warnings[0]


def test_each_format_is_read_in_the_parser_process_whatever_its_name(ana):
    notebook = {"nbformat": 4, "cells": [{"cell_type": "markdown", "source": ["# Plan\n", "Ship it."]}]}
    table = "<text:list><text:list-item><text:p>Ship it.</text:p></text:list-item></text:list>"
    files = {
        "spreadsheetml.sheet": (saved(workbook(["Ship it."])), "Ship it."),
        "presentationml.presentation": (deck("Plan", ("Ship it.", 0)), "Plan\n\n- Ship it.\n\nSmile.\n"),
        "opendocument.text": (odt(f'<text:h text:outline-level="1">Plan</text:h>{table}'), "Plan\n\n- Ship it.\n"),
        "epub+zip": (epub("<h1>Plan</h1>", "<p>Ship it.</p>"), "Plan\n\nShip it.\n"),
        "rtf": (rb"{\rtf1\ansi Caf\'e9\par\trowd\cellx1\cellx2\intbl a\cell b\cell\row}", "Café\n\na | b\n"),
        "rfc822": (mail().as_bytes(), "Réunion\n\nFrom: Zoë <zoe@example.com>\n\nTuesday, at the café.\n"),
        "ipynb+json": (json.dumps(notebook).encode(), "# Plan\nShip it.\n"),
    }
    documents = [{"path": name, "data": base64.b64encode(data).decode()} for name, (data, _) in files.items()]
    assert ana.index_now(source="hr", documents=documents)["failed"] == 0
    for name, (_, text) in files.items():
        document = get(ana, name)
        assert (document["media_type"].endswith(name), text in document["content"]) == (True, True), document


def test_mail_is_decoded_and_its_attachments_are_named():
    message = mail("See the other part.", "<p>Tuesday, at the caf\xe9.</p>")
    message.add_attachment(bytes(range(256)) * 50, maintype="image", subtype="png", filename="map.png")
    message.add_attachment(mail("㈱山田商事です。", charset="cp932"))
    raw = message.as_bytes().replace(b"cp932", b"Shift_JIS")
    for data in (raw, raw.replace(b"\n", b"\r\n"), raw.decode(), b"From zoe Thu Mar 5 12:00:00 2026\n" + raw):
        parsed = parse_file("a.eml", data)
        assert parsed.text.split("\n\n")[2:5] == ["Tuesday, at the café.", "Attachment: map.png", "Réunion"]
        assert (parsed.title, parsed.text.endswith("㈱山田商事です。\n")) == ("Réunion", True)
        assert parsed.warnings == ["1 attachments were not read: map.png. Send each as a file."]
    memo = "From: Ana\nTo: Ben\n\nLunch?\n"
    assert parse_file("memo.txt", memo).text == memo


def test_a_saved_page_is_its_first_part():
    page = EmailMessage()
    page["From"] = "<Saved by Blink>"
    page.set_content("<h1>Menu</h1><p>Crème</p>", subtype="html", cte="quoted-printable")
    page.add_related("p {}", subtype="css")
    assert parse_file("a.mhtml", page.as_bytes()).text == "Menu\n\nCrème\n"


def test_a_notebook_keeps_code_and_results_and_no_pictures():
    picture = {"data": {"image/png": "AAAA" * 999, "text/plain": ["<Figure size 640x480>"]}}
    outputs = [{"text": ["42\n"]}, picture, {"ename": "KeyError", "evalue": "'a'"}]
    cells = [{"cell_type": "code", "source": "# no heading\nprint(42)", "outputs": outputs}]
    (section,) = parse_file("a.ipynb", json.dumps({"cells": cells, "nbformat": 4})).sections
    assert (section.heading, [line for line in section.text.split("\n") if line and "``" not in line]) == (
        None,
        ["# no heading", "print(42)", "42", "KeyError: 'a'"],
    )


def test_a_book_that_cannot_be_read_whole_says_so():
    assert "1 of the book's chapters" in parse_file("a.epub", epub("<p>One</p>", "")).warnings[0]
    locked = '<encryption><CipherReference URI="{}"/></encryption>'
    assert refusal(epub("private", encryption=locked.format("book/text/part%200.xhtml"))) == "encrypted_file"
    assert parse_file("a.epub", epub("One", encryption=locked.format("font.otf"))).title == "Tides"
    assert refusal(archive({"META-INF/container.xml": "<private/>"})) == "corrupt_file"
    assert (
        refusal(archive({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": ""})) == "corrupt_file"
    )


@pytest.mark.parametrize(
    ("data", "name"),
    [
        (b"\xff\xd8\xff\xe0" + bytes(range(64)), "a JPEG image"),
        (b"RIFF\0\0\0\0WEBP" + bytes(range(64)), "a WebP image"),
        (archive({"Index/Document.iwa": ""}), "a Pages, Numbers or Keynote document"),
        (archive({"a.txt": ""}), "a ZIP archive"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + "__substg1.0_".encode("utf-16-le"), "an Outlook message"),
    ],
    ids=range(5),
)
def test_what_is_unsupported_is_refused_by_its_name(data, name):
    with pytest.raises(UnreadableFile, match=f"The file is {name}"):
        parse_file("a.docx", data)
