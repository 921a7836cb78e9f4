"""A document's path is only a name. It is never opened."""

import re
from typing import Annotated

from msgspec import Meta

from tenants.errors import Invalid
from tenants.unicode import composed

# With the longest user id and source name, this still fits an entry of a Postgres index.
_LONGEST_BYTES = 1000
_UNFIT = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_LEADING_DOTS = re.compile(r"^(?:\./+)+")


DocumentPath = Annotated[str, Meta(max_length=4096, description="Its name within the source, such as hr/leave.md.")]


def stored_path(path: str) -> str:
    """One spelling for what Windows (backslashes), macOS (decomposed accents) and `find .` write."""
    path = _LEADING_DOTS.sub("", composed(path).replace("\\", "/"))
    if not path.strip() or _UNFIT.search(path) or len(path.encode()) > _LONGEST_BYTES:
        raise Invalid(
            f"The `path` {path[:100]!r} must be 1 to {_LONGEST_BYTES} bytes of UTF-8, with no control characters.",
            "invalid_path",
        )
    return path


def check_source_name(name: str) -> None:
    """A source is named in URLs, where HTTP clients would resolve these to another route."""
    if name in ("", ".", "..") or "/" in name:
        raise Invalid(f"`source` cannot be {name!r}. Give it a name without `/`, such as handbook.")
