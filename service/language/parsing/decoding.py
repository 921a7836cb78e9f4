"""Bytes in whatever encoding they were saved in, to clean text."""

import codecs
import re
from contextlib import suppress

import chardetng_py

from tenants.unicode import composed

_SAMPLE = 64 * 1024
# UTF-32 comes first because its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_DECLARED = re.compile(
    rb"""(?:<meta[^>]{0,200}charset|<\?xml[^>]{0,80}encoding|\A(?:.*\n)?#.*coding)\s*[:=]\s*["']?([\w-]+)""",
    re.IGNORECASE,
)
# Python also has codecs that are not character sets, and a file must not be able to pick those.
_LEGACY = re.compile(r"cp\d{3,4}|iso8859-\d+|koi8-.|mac-.+|euc_.+|shift_jis.*|gb.+|big5.*|tis-620|iso2022_.+")
# What is labelled with one of these, or detected as one, is nearly always written in its Windows superset.
_SUPERSETS = {
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "iso8859-11": "cp874",
    "tis-620": "cp874",
    "shift_jis": "cp932",
    "euc_jp": "euc_jis_2004",
    "iso2022_jp": "iso2022_jp_ext",
    "euc_kr": "cp949",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "cp950",
}
_LABELS_UNKNOWN_TO_PYTHON = {"windows-31j": "cp932", "windows-874": "cp874", "iso-8859-8-i": "iso8859-8"}
_CONTROL = re.compile(r"[\x01-\x06\x0e-\x19\x1c-\x1f]")
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_HIGH_BYTE = re.compile(rb"[\x80-\xff]")
# What the wrong Western code page makes of accented letters: symbols or capitals inside words.
_GARBLED = re.compile(r"[a-z][À-ÖØ-ÞŠŽŒŸ\ufffd]|[A-Za-z][‚„ƒ†‡ˆ‰‹›˜¢£¤¥¦§¨©ª¬¯±³¸¹¼½¾ŠŽŒŸ\ufffd][a-z]|[a-z][‚ƒˆ˜]")
_STRAY_BYTES = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)}


def clean(text: str) -> str:
    """LF newlines, NFC, and nothing that a database or UTF-8 would refuse."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "\ufffd")
    if text.isascii():
        return text
    return composed(_SURROGATE.sub("\ufffd", text.replace("\ufeff", "")))


def decode(data: bytes) -> tuple[str, str | None] | None:
    """The text and, if it was a guess worth reporting, the encoding. None for binary data."""
    if wide := _wide_encoding(data):
        text = data.decode(wide, "replace")
        return None if _is_binary(text[:_SAMPLE]) else (text, None)
    if _is_binary(data[:_SAMPLE].decode("latin-1")):
        return None
    # DOS programs end a file with Ctrl-Z.
    data = data.removesuffix(b"\x1a")
    if b"\x1b$B" in data and data.isascii():
        return data.decode("iso2022_jp_ext", "replace"), None
    try:
        return data.decode(), None
    except UnicodeDecodeError:
        return _decode_legacy(data)


def decode_labelled(data: bytes, label: str | None) -> str:
    """For text that comes with the name of its encoding. Valid UTF-8 is believed over any label."""
    if encoding := _encoding_named(label or ""):
        with suppress(UnicodeDecodeError):
            return data.decode(encoding if data.isascii() else "utf-8")
        return data.decode(encoding, "replace")
    return (decode(data) or (data.decode(errors="replace"),))[0]


def _is_binary(sample: str) -> bool:
    sample = sample.rstrip("\0")
    controls = len(_CONTROL.findall(sample))
    return controls > 2 + len(sample) // 50 or sample.count("\0") > 4 + len(sample) // 10


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    sample = data[:_SAMPLE]
    narrow = sample.decode("utf-8", "replace")
    reads_as_utf8 = "\ufffd" not in narrow[:-1] and not _CONTROL.search(narrow)
    if b"\0" not in sample or (reads_as_utf8 and sample.count(0) < max(2, len(sample) // 4)):
        return None
    best, best_score = None, 0
    for _, encoding in _MARKS:
        text = sample.decode(encoding, "replace")[:-1] if len(sample) > 8 else sample.decode(encoding, "replace")
        unprintable = sum(c == "\ufffd" or not (c.isprintable() or c.isspace()) for c in text)
        # Almost any bytes decode as UTF-16, so only real spaces and line ends, or much ASCII, are evidence.
        plain = len(text.encode("ascii", "ignore"))
        evidence = " " in text or "\n" in text or plain > len(text) // 2
        if evidence and unprintable <= 1 + len(text) // 50 and plain - unprintable > best_score:
            best, best_score = encoding, plain - unprintable
    return best


def _decode_legacy(data: bytes) -> tuple[str, str | None]:
    first = _HIGH_BYTE.search(data)
    start = max(0, first.start() - 1024) if first else 0
    sample = data[start : start + 4 * _SAMPLE]
    as_utf8 = sample.decode("utf-8", "ignore")
    valid = len(as_utf8) - len(as_utf8.encode("ascii", "ignore"))
    if data.startswith(codecs.BOM_UTF8) or valid >= len(sample) - len(as_utf8.encode()):
        # UTF-8 with a few bytes pasted in from a Windows program.
        return data.decode("utf-8", "surrogateescape").translate(_STRAY_BYTES), None
    if declared := _declared_encoding(data):
        return data.decode(declared, "replace"), None
    encoding = _guess(sample)
    return data.decode(encoding, "replace"), None if encoding == "cp1252" else encoding


def _declared_encoding(data: bytes) -> str | None:
    match = _DECLARED.search(data[:2048])
    return _encoding_named(match[1].decode()) if match else None


def _encoding_named(label: str) -> str | None:
    label = label.lower().removeprefix("x-")
    try:
        name = codecs.lookup(_LABELS_UNKNOWN_TO_PYTHON.get(label, label)).name
    except (LookupError, ValueError):
        return None
    return _SUPERSETS.get(name, name) if _LEGACY.fullmatch(name) else None


def _guess(sample: bytes) -> str:
    def garbled(encoding: str) -> int:
        return len(_GARBLED.findall(sample.decode(encoding, "replace")))

    detected = _encoding_named(chardetng_py.detect(sample)) or "cp1252"
    high = _HIGH_BYTE.findall(sample)
    disputed = {byte for byte in set(high) if byte.decode(detected, "replace") != byte.decode("cp1252", "replace")}
    # One or two odd characters are too little evidence against by far the commonest encoding.
    if len(disputed) <= 2 and len(high) < len(sample) / 3 and not garbled("cp1252"):
        return "cp1252"
    # The detector is a browser's, and does not know the code pages of Excel for Mac and of DOS.
    if len(high) < len(sample) // 5 and garbled("cp1252") and garbled(detected):
        return min((detected, "cp1252", "mac-roman", "cp850"), key=garbled)
    return detected
