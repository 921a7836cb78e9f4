"""From a template to a response. Every value is escaped, and no template marks one as safe."""

import hashlib
import json
import re
from datetime import datetime
from functools import cache
from http import HTTPStatus
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, pass_context
from jinja2.runtime import Context
from litestar import Response

from service.doors.console.cookies import ROOT
from service.doors.console.forms import Fields
from tenants.errors import Problem

_FOLDER = Path(__file__).parent
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_MEMORY_ID = re.compile(r"([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})")
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


def render(template: str, /, **values: Any) -> Response[str]:
    """A `problem` among the values is shown, and gives the status."""
    defaults = {"viewer": None, "csrf": None, "problem": None, "notice": None, "address": None, "entered": Fields()}
    problem: Problem | None = values.get("problem")
    named = re.match(r"`(?:\w+\.)*(\w+)[^`]*`(.*)", problem.detail, re.DOTALL) if problem else None
    # The field that the problem is about, and what there is to say of it.
    fault = {named[1]: named[2]} if named else {}
    page = _environment().get_template(f"{template}.html").render(defaults | values, fault=fault)
    status, headers = (problem.status, problem.headers) if problem else (200, {})
    return Response(page, status_code=status, media_type="text/html", headers=headers | HEADERS)


def redirect(url: str) -> Response[str]:
    return Response("", status_code=303, media_type="text/plain", headers=HEADERS | {"Location": url})


@cache
def static_files() -> dict[str, tuple[bytes, str]]:
    """Each file's content and media type, by its name."""
    paths = [path for path in (_FOLDER / "static").iterdir() if path.suffix in _MEDIA_TYPES]
    return {path.name: (path.read_bytes(), _MEDIA_TYPES[path.suffix]) for path in paths}


@cache
def version_of(name: str) -> str:
    return hashlib.sha256(static_files()[name][0]).hexdigest()[:12]


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_FOLDER / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals["static"] = lambda name: f"{ROOT}/static/{name}?v={version_of(name)}"
    environment.filters |= {
        "moment": _moment,
        "when": _when,
        "figure": "{:,}".format,
        "counted": _counted,
        "size": _size,
        "around_ids": _MEMORY_ID.split,
        "words": lambda name: name.replace("_", " ").lower(),
        "json": lambda value: json.dumps(value, indent=2, ensure_ascii=False),
        "phrase": lambda status: HTTPStatus(status).phrase.capitalize(),
    }
    return environment


def _moment(written: str) -> datetime:
    return datetime.fromisoformat(written)


@pass_context
def _when(context: Context, written: str, with_time: bool = True) -> str:
    local = _moment(written).astimezone(context["viewer"].zone)
    return f"{local.day} {local:%b %Y}" + (f", {local:%H:%M}" if with_time else "")


def _counted(count: int, singular: str, plural: str | None = None) -> str:
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"


def _size(count: int) -> str:
    power = min(max(count.bit_length() - 1, 0) // 10, 4)
    return f"{count / 1024**power:,.1f} {' KMGT'[power]}iB" if power else f"{count} B"
