"""The kinds of file that hold no text that can be read here, by how they start."""

_NAMES = {
    (b"\x89PNG",): "a PNG image",
    (b"\xff\xd8\xff",): "a JPEG image",
    (b"GIF87a", b"GIF89a"): "a GIF image",
    (b"II*\x00", b"MM\x00*"): "a TIFF image",
    (b"\x00\x00\x01\x00",): "an icon",
    (b"OggS\x00", b"ID3\x03", b"ID3\x04", b"fLaC\x00", b"\x1aE\xdf\xa3"): "sound or video",
    (b"wOFF", b"wOF2", b"\x00\x01\x00\x00\x00", b"OTTO\x00"): "a font",
    (b"\x1f\x8b",): "a gzip archive",
    (b"\xfd7zXZ",): "an XZ archive",
    (b"7z\xbc\xaf",): "a 7z archive",
    (b"Rar!\x1a",): "a RAR archive",
    (b"SQLite format 3\x00",): "a SQLite database",
    (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"MZ\x90\x00"): "a program",
}


def name_of_binary(start: bytes) -> str | None:
    """From its first 16 bytes."""
    if start.startswith(b"\x00") and start[4:8] == b"ftyp":
        return "an MP4 video, or a HEIC image"
    if start.startswith(b"RIFF") and start[8:12] in (b"WEBP", b"WAVE", b"AVI "):
        return "a WebP image" if start[8:12] == b"WEBP" else "sound or video"
    return next((name for starts, name in _NAMES.items() if start.startswith(starts)), None)
