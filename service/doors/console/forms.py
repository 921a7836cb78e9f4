"""What a browser sends: a query string, or a form that must prove that it came from a console page."""

import hmac
from dataclasses import dataclass, field
from urllib.parse import parse_qs

from service.doors.multipart import fields_and_files, is_form
from service.doors.requests import HttpRequest, read_body
from service.operations.offloading import offload
from tenants.errors import Forbidden, Invalid


@dataclass(frozen=True, repr=False)
class Fields:
    values: dict[str, list[str]] = field(default_factory=dict)
    # As `index_now` takes them.
    files: list[dict[str, str]] = field(default_factory=list)

    def text(self, name: str, default: str = "") -> str:
        # A browser sends a line break as CRLF, whatever the page held.
        return self.values.get(name, [default])[0].replace("\r\n", "\n")

    def optional(self, name: str) -> str | None:
        return self.text(name) or None

    def trimmed(self, name: str) -> str | None:
        """For a name or an id, which is often pasted with a space at its end."""
        return self.text(name).strip() or None

    def several(self, name: str) -> list[str]:
        return self.values.get(name, [])

    def flag(self, name: str) -> bool:
        return name in self.values

    def number(self, name: str) -> int | float | None:
        """None if it was left empty. Its range is the operation's to check."""
        text = self.text(name).strip()
        try:
            return None if not text else int(text) if text.isdecimal() else float(text)
        except ValueError:
            raise Invalid(f"`{name}` must be a number, with no commas or units.") from None


async def read_form(request: HttpRequest, token: str | None, limit: int) -> Fields:
    # SameSite does not tell us from another port or subdomain of the same site. This header does.
    if token is None or request.headers.get("sec-fetch-site", "same-origin") != "same-origin":
        raise _forged()
    try:
        body, content_type = await read_body(request, limit), request.headers.get("content-type", "")
        if is_form(content_type):
            form = Fields(*await offload(lambda: fields_and_files(body, content_type), len(body)))
        else:
            form = Fields(parse_qs(body.decode(), keep_blank_values=True, errors="strict", max_num_fields=500))
    except ValueError:
        raise Invalid("The form is not percent-encoded UTF-8, or has too many fields.") from None
    if not hmac.compare_digest(form.text("csrf").encode(), token.encode()):
        raise _forged()
    return form


def _forged() -> Forbidden:
    return Forbidden(
        "csrf_failed",
        "That form had expired or came from another site, so nothing was done. Allow cookies, and try again.",
    )
