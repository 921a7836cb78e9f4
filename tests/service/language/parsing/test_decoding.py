import unicodedata

import pytest

from service.language.parsing.formats import parse_file
from service.language.parsing.model import UnreadableFile

WESTERN = "Café notes\n\nJosé paid for the crème brûlée in Zürich.\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding",
    [
        "utf-8",
        "utf-8-sig",
        "utf-16",
        "utf-16-le",
        "utf-16-be",
        "utf-32",
        "utf-32-be",
        "cp1252",
        "mac-roman",
        "cp850",
    ],
)
def test_saved_forms_read_like_the_clean_one(encoding, newline):
    assert parse_file("a.txt", WESTERN.replace("\n", newline).encode(encoding)).text == WESTERN


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1251", "Встреча перенесена на вторник, потому что директор в отпуске.\n"),
        ("koi8-r", "Встреча перенесена на вторник, потому что директор в отпуске.\n"),
        ("cp1250", "Spotkanie zostało przełożone na środę, ponieważ szef wyjechał.\n"),
        ("cp874", "การประชุมถูกเลื่อนไปเป็นวันอังคาร เพราะผู้จัดการลาพักร้อน\n"),
        ("shift_jis", "会議は火曜日に延期されました。よろしくお願いします。\n"),
        ("gbk", "会议推迟到星期二，因为经理正在休假。\n"),
    ],
)
def test_other_legacy_encodings_are_read_and_the_guess_reported(encoding, text):
    parsed = parse_file("a.txt", text.encode(encoding))
    assert parsed.text == text
    assert "UTF-8" in parsed.warnings[0]


@pytest.mark.parametrize("text", ["It’s “done” – €5\n", "naïve\n", "£20\n", "25 °C\n", "Søren and Ñandú\n"])
def test_short_windows_1252(text):
    assert parse_file("a.txt", text.encode("cp1252")).text == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["会议推迟到星期二。\n经理正在休假。\n", "Встреча во вторник\n", "hi"])
def test_utf16_without_a_mark(text, encoding):
    assert parse_file("a.txt", text.encode(encoding)).text == text


def test_a_declared_encoding_is_used():
    page = '<html><meta charset="iso-8859-15"><p>5 €</p>'
    assert parse_file("a.html", page.encode("iso-8859-15")).text == "5 €\n"


def test_a_stray_windows_byte_does_not_spoil_utf8():
    assert parse_file("a.txt", "Zoë and José".encode() + b" caf\xe9").text == "Zoë and José café"


def test_long_runs_of_combining_marks_are_broken_up():
    assert parse_file("a.txt", "x" + "\u0301\u0316" * 30).text.count("\u034f") == 2


def test_text_is_normalised():
    raw = "\ufeff" + unicodedata.normalize("NFD", "café") + "\0\ud800\r\n"
    assert parse_file("a.txt", raw).text == "café\ufffd\ufffd\n"
    assert parse_file("a.txt", b"one\0two").text == "one\ufffdtwo"


@pytest.mark.parametrize(
    ("name", "data", "code"),
    [
        ("a.txt", b"", "empty_file"),
        ("a.txt", b"\xef\xbb\xbf \r\n", "empty_file"),
        ("a.html", b"<html><script>run()</script></html>", "empty_file"),
        ("a.txt", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "unsupported_format"),
        ("a.pdf", bytes(range(256)), "corrupt_file"),
    ],
)
def test_unreadable_files(name, data, code):
    with pytest.raises(UnreadableFile) as raised:
        parse_file(name, data)
    assert raised.value.code == code
