"""The types that operations' arguments are built from."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from auth.spaces import SpaceId
from auth.users import PATH_SEGMENT_PATTERN, UserId
from service.operations.limits import (
    ANY_LENGTH,
    AS_SENT,
    MESSAGE_LENGTH,
    OWN_JSON,
    PROSE,
    QUERY_LENGTH,
    RESULT_COUNT,
    up_to,
)
from service.store.values import MOST_TAGS
from tenants.tenant import TENANT_ID_PATTERN

_ONE_LINE_PATTERN = r"^[^\x00-\x1f\x7f-\x9f]+$(?!\n)"
_NOT_BLANK_PATTERN = r"\S"
# What to tell a caller in place of each pattern.
PATTERN_MEANINGS = {
    _ONE_LINE_PATTERN: "must not be empty or hold control characters",
    _NOT_BLANK_PATTERN: "must not be empty or blank",
    PATH_SEGMENT_PATTERN: "must not be empty or hold `/` or control characters",
    TENANT_ID_PATTERN: "must be up to 63 lower-case letters, digits, `-` and `_`, with a letter or digit at each end",
}


def about(description: str) -> Meta:
    return Meta(description=description)


Text = Annotated[str, Meta(pattern=_NOT_BLANK_PATTERN), PROSE, up_to(MESSAGE_LENGTH)]
QueryText = Annotated[Text, up_to(QUERY_LENGTH)]
DocumentText = Annotated[str, PROSE, ANY_LENGTH]
Name = Annotated[str, Meta(pattern=_ONE_LINE_PATTERN, max_length=256)]
SourceName = Annotated[str, Meta(pattern=PATH_SEGMENT_PATTERN, max_length=128)]
Title = Annotated[str, Meta(max_length=500), PROSE]
Summary = Annotated[str, Meta(max_length=2000), PROSE]
Reason = Annotated[str, Meta(max_length=2000, description="Why; kept in the history."), PROSE]
LinkContext = Annotated[str, Meta(max_length=10_000), PROSE]
Tags = Annotated[list[Name], Meta(max_length=MOST_TAGS)]
OwnJson = Annotated[dict[str, Any], OWN_JSON]
Metadata = Annotated[OwnJson, about("Your own JSON. It is returned and can be filtered by, but never ranked.")]
Fraction = Annotated[float, Meta(ge=0, le=1)]
Limit = Annotated[
    int,
    Meta(ge=1, description="The most results to return; up to 100 unless the server allows more."),
    up_to(RESULT_COUNT),
]
Cursor = Annotated[str, Meta(max_length=2000, description="The `next_cursor` of the page before.")]
Offset = Annotated[int, Meta(ge=0, le=2**31 - 1, description="How many to skip.")]
MemoryId = Annotated[Name, about("A memory's id.")]
MemoryIds = Annotated[list[Name], Meta(min_length=1, max_length=1000)]
Time = Annotated[str, Meta(max_length=100)] | float
TIME_FORMS = "ISO 8601, a written-out date or Unix time; with no zone, the tenant's."
ProjectScope = Annotated[Name, about("A project. Defaults to the connection's scope, else `global`.")]
OnlySpace = Annotated[SpaceId | None, about("Only this space's memory.")]
IntoSpace = Annotated[SpaceId | None, about("Store it in this space, for its members to read.")]
ExpiresAt = Annotated[Time | None, about(f"When it goes for good. {TIME_FORMS}")]


class Arguments(Struct, kw_only=True, forbid_unknown_fields=True):
    pass


class Page(Arguments, kw_only=True):
    limit: Limit = 100
    cursor: Cursor | None = None


class UserArguments(Arguments, kw_only=True):
    user_id: Annotated[UserId | None, about("Whose memory. Omit it when the key is bound to a user.")] = None
    conversation_first_message: Annotated[
        Text | None,
        about("The conversation's first user message, verbatim. With no other user, it derives one."),
        AS_SENT,
    ] = None


class WriteArguments(UserArguments, kw_only=True):
    idempotency_key: Annotated[Name | None, about("Send the same value on a retry, and the write happens once.")] = None


AllUsers = Annotated[bool, about("Cover every user. For an unbound credential that names none; REST only.")]
