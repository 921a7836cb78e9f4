"""E-mail, mailboxes and web pages that were saved as MIME."""

import email
import email.policy
import re
from collections.abc import Iterator
from email.message import EmailMessage
from typing import Any

from service.language.parsing.decoding import clean, decode_labelled
from service.language.parsing.model import Parsed
from service.language.parsing.outline import Outline, label
from service.language.parsing.webpage import add_html

_HEADERS = re.compile(rb"(?:From \S+ .*\n)?(?:[\w.-]+:.*\n(?:[ \t].*\n)*+)++")
_SENT_BY_A_PROGRAM = re.compile(rb"^(?:mime-version|message-id|received):", re.IGNORECASE | re.MULTILINE)
_ADDRESSED = re.compile(rb"^(?:from|to|subject|content-type):", re.IGNORECASE | re.MULTILINE)
_NEXT_IN_MAILBOX = re.compile(rb"\n(?=From \S+ +\w{3} \w{3} .*\n[\w.-]+:)")
_SHOWN = ("From", "To", "Cc", "Date")
_MOST_NAMED = 10


def is_mail(suffix: str, data: bytes) -> bool:
    """A memo or a note with front matter may start like one too."""
    headers = _HEADERS.match(data[:65_536].removeprefix(b"\xef\xbb\xbf").lstrip())
    named = suffix in ("eml", "mht", "mhtml", "mbox")
    return bool(headers and _ADDRESSED.search(headers[0]) and (named or _SENT_BY_A_PROGRAM.search(headers[0])))


def read_mail(data: bytes) -> Parsed:
    data = data.removeprefix(b"\xef\xbb\xbf").lstrip()
    outline, attached = Outline(), list[str]()
    for raw in _NEXT_IN_MAILBOX.split(data) if data.startswith(b"From ") else [data]:
        _add_message(outline, email.message_from_bytes(raw, policy=email.policy.default), attached)
    names = ", ".join(attached[:_MOST_NAMED])
    warnings = [f"{len(attached)} attachments were not read: {names}. Send each as a file."] if attached else []
    return Parsed("message/rfc822", outline.first_heading, outline.finish(), warnings)


def _add_message(outline: Outline, message: EmailMessage, attached: list[str]) -> None:
    outline.heading(0, _header(message, "Subject"))
    if "Saved by" not in _header(message, "From"):
        outline.add("\n".join(f"{name}: {value}" for name in _SHOWN if (value := _header(message, name))))
    for part in _shown_parts(message):
        payload: Any = part.get_payload() if part.is_multipart() else part.get_payload(decode=True)
        if part.get_content_type() == "message/rfc822":
            _add_message(outline, payload[0], attached)
        elif part.is_attachment() or part.get_content_type() not in ("text/plain", "text/html"):
            attached.append(label(part.get_filename() or part.get_content_type()))
            outline.add(f"Attachment: {attached[-1]}")
        else:
            text = clean(decode_labelled(payload, part.get_content_charset()))
            if part.get_content_subtype() == "html":
                add_html(outline, text)
            else:
                outline.add(text.strip())


def _shown_parts(part: Any) -> Iterator[EmailMessage]:
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        yield part
        return
    inner = list(part.iter_parts())
    if part.get_content_subtype() == "alternative":
        # The last is the richest, and the plain one is often only a stub.
        inner = [one for one in inner if one.get_body(("html", "plain")) is not None][-1:] or inner
    elif part.get_content_subtype() in ("related", "signed"):
        inner = inner[:1]
    for one in inner:
        yield from _shown_parts(one)


def _header(message: EmailMessage, name: str) -> str:
    return " ".join(clean(str(message.get(name, ""))).split())
