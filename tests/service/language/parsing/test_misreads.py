"""Kinds of misreading, each in every format that can have it."""

import base64
import random
import zlib
from pathlib import Path

import pytest
from fpdf import FPDF
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from service.language.parsing.formats import parse_file
from tests.harness.backends import unavailable
from tests.service.language.parsing.test_documents import WORD_NAMESPACE, archive, pdf, word_file
from tests.service.language.parsing.test_office_formats import deck, epub, mail, odt, saved, workbook

FONT = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")
RAISED_STYLE = '<style:style style:name="T" style:family="text"><style:text-properties style:text-position="33% 58%"/>'


def read(data, name="a.html"):
    return parse_file(name, data).text.strip()


def run(text, looks=""):
    return f'<w:r><w:rPr>{looks}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def pdf_of_html(html):
    document = FPDF()
    document.add_page()
    document.write_html(html)
    return bytes(document.output())


def pdf_form(*annotations):
    fields = " ".join(f"{5 + at} 0 R" for at in range(len(annotations)))
    objects = [
        f"<</Type/Catalog/Pages 2 0 R/AcroForm<</Fields[{fields}]>>>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 200 200]/Annots[{fields}]>>",
        "<<>>",
        *(f"<</Type/Annot/Rect[0 0 50 20]{one}>>" for one in annotations),
    ]
    body = "".join(f"{number} 0 obj\n{one}\nendobj\n" for number, one in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode()


@pytest.mark.parametrize(
    "make",
    [
        lambda: "<p>10<sup>6</sup></p>",
        lambda: '<p>10<span style="vertical-align: super">6</span></p>',
        lambda: epub("10<sup>6</sup>"),
        lambda: mail(html="10<sup>6</sup>").as_bytes(),
        lambda: word_file(f"<w:p>{run(10)}{run(6, '<w:vertAlign w:val=' + repr('superscript') + '/>')}</w:p>"),
        lambda: saved(workbook([CellRichText("10", TextBlock(InlineFont(vertAlign="superscript"), "6"))])),
        lambda: deck("Plan", ("10", 0), ("6", 30_000)),
        lambda: odt('<text:p>10<text:span text:style-name="T">6</text:span></text:p>', RAISED_STYLE + "</style:style>"),
        lambda: rb"{\rtf1 10{\super 6}}",
        lambda: "{\\rtf1 é 10\\super 6\\plain }",
        lambda: pdf_of_html("10<sup>6</sup>"),
    ],
    ids=range(11),
)
def test_an_exponent_is_kept_apart(make):
    assert "10^6" in read(make()).split()


@pytest.mark.parametrize(
    ("data", "text"),
    [
        ("<p><del>30</del><ins>60</ins> days", "60 days"),
        (rb"{\rtf1 {\deleted 30}{\revised 60} days{\v  hidden}}", "60 days"),
        (word_file(f"<w:p>{run(30, '<w:vanish/>')}{run('60 days')}</w:p>"), "60 days"),
        (word_file(f"<w:p>{run(3, '<w:strike/>')}{run(0, '<w:strike/>')}{run(60)}</w:p>"), "~~30~~60"),
        ("<p><s>$50</s> $40", "~~$50~~ $40"),
        (rb"{\rtf1 {\strike 30} 60}", "~~30~~ 60"),
        ("<p>H<sub>2</sub>O, 101<sub>2</sub>, 1<sup>st</sup>, a<sup>[1]</sup>", "H2O, 101_2, 1st, a[1]"),
        ("<p>2<sup>n + 1</sup> 10<sup>-3</sup> <sup>1</sup>2020", "2^(n + 1) 10^-3 ^(1)2020"),
        ("<p>hand&shy;book <ruby>漢<rt>kan</rt></ruby>字", "handbook 漢字"),
        ("<p><label>Yes</label><label>No</label>", "Yes No"),
        ('<ol start="3"><li>Wait<li>Go</ol>', "3. Wait\n4. Go"),
    ],
    ids=range(11),
)
def test_formatting_keeps_its_meaning(data, text):
    assert read(data) == text


@pytest.mark.parametrize(
    ("lines", "text"),
    [
        ("anna-\nberg@example.com", "anna-berg@example.com"),
        ("example.com/my-\npage", "example.com/my-page"),
        ("555-\n0143", "555-0143"),
        ("state-of-the-\nart", "state-of-the-art"),
        ("self-\nservice", "self-service"),
        ("pre-\nand post-war", "pre- and post-war"),
        ("long-term or long-\nterm", "long-term or long-term"),
    ],
)
def test_a_hyphen_that_belongs_to_its_word_stays(lines, text):
    assert read(pdf(f"See {lines} now")) == f"See {text} now"


def test_what_a_reader_sees_is_read():
    form = pdf_form(
        "/Subtype/Widget/FT/Tx/T(f1)/TU(Surname:)/V(Berg)",
        "/Subtype/Widget/FT/Tx/T(empty)",
        "/Subtype/Widget/FT/Btn/T(Smoker)/V/Off/AS/Off",
        "/Subtype/FreeText/Contents(Paid in cash)",
    )
    assert read(form) == "Surname: Berg\nPaid in cash"
    page = """<body><button aria-controls="a">Open late?</button><p>.</p><div id="a" hidden>Until nine.</div>
        <h3><button>Dogs?</button></h3><div style="display: none">Welcome.</div>
        <p>Name <input value="Berg"><input type="password" value="x"> <input type="checkbox" checked>
        <select><option>Red<option selected>Blue</select></p><p hidden>"""
    parsed = parse_file("a.html", page + "unseen " * 40)
    assert parsed.text.split("\n\n") == ["Open late?", ".", "Until nine.", "Dogs?", "Welcome.", "Name Berg [x] Blue\n"]
    assert "hides were left out" in parsed.warnings[0]
    parts = {"document": "Body", "header1": "Draft", "header2": "Draft", "footer1": 3, "comments": "Why?"}
    word = archive(
        {f"word/{name}.xml": f"<w:a {WORD_NAMESPACE}><w:p>{run(text)}</w:p></w:a>" for name, text in parts.items()}
    )
    assert read(word) == "Body\n\nComment: Why?\n\nDraft"


@pytest.mark.parametrize(
    ("label", "encoding", "text"),
    [
        ("Shift_JIS", "cp932", "㈱山田商事の髙橋です。よろしくお願いします。"),
        ("windows-31j", "cp932", "①会議は火曜日に延期されました。"),
        ("gb2312", "gbk", "朱镕基说，会议推迟到星期二，因为经理正在休假。"),
        ("euc-kr", "cp949", "똠방각하 회의는 화요일로 연기되었습니다."),
        ("big5", "cp950", "會議延到星期二，因為經理正在休假，費用€5。"),
        ("iso-8859-9", "cp1254", "Toplantı “salı” gününe ertelendi çünkü müdür şimdi izinli değil."),
        ("iso-2022-jp", "iso2022_jp", "会議は火曜日に延期されました。"),
    ],
)
def test_an_encoding_means_its_windows_superset(label, encoding, text):
    data = text.encode(encoding)
    assert read(data, "a.csv") == read(f'<meta charset="{label}"><p>'.encode() + data) == text
    assert read(f"MIME-Version: 1.0\nContent-Type: text/plain; charset={label}\n\n".encode() + data) == text


@pytest.mark.parametrize(
    ("drawn", "text"),
    [(None, "سلام عليكم في الإسلام"), (None, "The word سلام means peace"), (None, "שלום עולם"), ("ﻡﻼﺳ", "سلام")],
)
def test_text_that_runs_from_the_right_is_intact(drawn, text):
    if not FONT.exists():
        unavailable("DejaVu Sans is not installed.")
    document = FPDF()
    document.add_font("sans", fname=FONT)
    document.set_font("sans")
    document.add_page()
    document.set_text_shaping(drawn is None)
    document.cell(text=drawn or text)
    assert read(bytes(document.output())) == text


@pytest.mark.parametrize(
    ("name", "around"),
    [
        ("a.md", "Before ![logo](data:image/png;base64,{}) after"),
        ("a.css", "Before url(data:font/woff2;base64,{}) after"),
        ("a.json", '{{"Before": "{}", "next": "after"}}'),
        ("a.csv", "Before,picture\nafter,{}\n"),
        ("a.txt", "Before\n{wrapped}after"),
    ],
)
def test_encoded_data_is_left_out_with_a_warning(name, around):
    picture = random.Random(0).randbytes(33_000)
    text = around.format(base64.b64encode(picture).decode(), wrapped=base64.encodebytes(picture).decode() + "\n")
    parsed = parse_file(name, text)
    assert (len(parsed.text) < 100, "Before" in parsed.text, "after" in parsed.text) == (True, True, True)
    assert "Encoded data" in parsed.warnings[0]


def test_a_list_of_hashes_is_text():
    text = "".join(f"{zlib.crc32(bytes([number])):08x}" * 8 + "\n" for number in range(50))
    assert parse_file("a.txt", text).text == text


@pytest.mark.parametrize(
    ("rows", "first"),
    [
        ([["Ines", "Porto"], ["Omar", "Oslo"]], "Ines | Porto"),
        ([["Ines", "ines@example.com"], ["Omar", "omar@example.com"]], "Ines | ines@example.com"),
        ([["Ines", "2019"], ["Omar", "2021"]], "Ines | 2019"),
        ([["Ines", "Team A"], ["Omar", "Team B"]], "Ines | Team A"),
        ([["First Name", "City"], ["Omar", "Oslo"]], "First Name: Omar\nCity: Oslo"),
        ([["Wer", "Seit"], ["Omar", "2021"]], "Wer: Omar\nSeit: 2021"),
        ([["Land", "2025"], ["Peru", "5"]], "Land: Peru\n2025: 5"),
    ],
)
def test_a_first_row_is_a_header_only_if_something_sets_it_apart(rows, first):
    assert read("\n".join(map(",".join, rows)), "a.csv").split("\n\n")[0] == first
    assert read(saved(workbook(*rows))).split("\n\n")[0] == first
