"""Arguments from multipart/form-data. Each file becomes one of `documents`, with its file name as the path."""

import base64
from collections.abc import Iterator
from typing import Any

from multipart import MultipartError, MultipartSegment, PushMultipartParser, parse_options_header

from service.doors.query_string import typed_arguments
from service.doors.schemas import Schema
from tenants.errors import Invalid

FORM_DATA = "multipart/form-data"
_FILES = "documents"
_MOST_PARTS = 2000


def is_form(content_type: str) -> bool:
    return content_type.partition(";")[0].strip().lower() == FORM_DATA


def form_arguments(body: bytes, content_type: str, kind: type) -> dict[str, Any]:
    fields, files = fields_and_files(body, content_type)
    if _FILES in fields or not files:
        raise Invalid(
            f"Send each file as a part named `{_FILES}` with a `filename`, as `curl -F {_FILES}=@a.pdf` does."
        )
    return typed_arguments(fields, kind) | {_FILES: files}


def fields_and_files(body: bytes, content_type: str) -> tuple[dict[str, list[str]], list[dict[str, str]]]:
    fields: dict[str, list[str]] = {}
    files = []
    try:
        for part, content in _parts(body, parse_options_header(content_type)[1].get("boundary", "")):
            if part.filename is None:
                fields.setdefault(part.name or "", []).append(content.decode())
            # A browser sends a part with no name and no content for a file input that was left empty.
            elif part.filename or content:
                files.append({"path": part.filename, "data": base64.b64encode(content).decode()})
    except MultipartError as error:
        raise Invalid(f"The body is not valid {FORM_DATA}: {error}.") from None
    except UnicodeDecodeError:
        raise Invalid("A form field is not UTF-8. If it is a file, give its part a `filename`.") from None
    return fields, files


def form_schema(json_body: Schema) -> Schema:
    files = {
        "type": "array",
        "description": "The files. Each part's `filename` is its path.",
        "items": {"type": "string", "contentMediaType": "application/octet-stream"},
    }
    return json_body | {"properties": json_body["properties"] | {_FILES: files}}


def _parts(body: bytes, boundary: str) -> Iterator[tuple[MultipartSegment, bytes]]:
    pieces: list[bytes] = []
    with PushMultipartParser(boundary, max_segment_count=_MOST_PARTS) as parser:
        for event in parser.parse(body):
            if isinstance(event, MultipartSegment):
                part, pieces = event, []
            elif event is None:
                yield part, b"".join(pieces)
            else:
                pieces.append(event)
