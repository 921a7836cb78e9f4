"""What the pool and a worker say to each other, in length-prefixed MessagePack frames.

The pool sends a `Request` and then the file's bytes. The worker answers with any number of `Batch`
frames and then `Done` or `Failed`. Batches keep each decoding step on the event loop short.
"""

import struct

import msgspec

from service.language.parsing.model import ROOM, ErrorCode
from service.language.text.chunking import Section

LENGTH = struct.Struct("!I")
OUT_OF_MEMORY_STATUS = 77


class Request(msgspec.Struct):
    path: str
    size: int
    is_text: bool
    room: int | None = msgspec.field(default_factory=ROOM.get)


class Batch(msgspec.Struct, tag=True):
    sections: list[Section]


class Done(msgspec.Struct, tag=True):
    media_type: str
    title: str | None
    warnings: list[str]


class Failed(msgspec.Struct, tag=True):
    code: ErrorCode
    message: str


Reply = Batch | Done | Failed


def frame(message: Request | Reply) -> bytes:
    body = msgspec.msgpack.encode(message)
    return LENGTH.pack(len(body)) + body
