from datetime import datetime
from functools import cache
from typing import Annotated, Literal
from zoneinfo import ZoneInfo, available_timezones

from msgspec import Meta, Struct

from tenants.errors import Invalid

# `$` alone would let a final newline through.
TENANT_ID_PATTERN = r"^[a-z0-9](?:[a-z0-9_-]{0,61}[a-z0-9])?$(?!\n)"
TenantId = Annotated[
    str,
    Meta(pattern=TENANT_ID_PATTERN, description="A slug of up to 63 lower-case letters, digits, `-` and `_`."),
]
DEFAULT_CLUSTER = "default"
TenantState = Literal["active", "suspended", "deleting"]
Sensitive = Literal["secrets", "cards", "emails", "phones"]
Allowance = Annotated[int, Meta(ge=1, le=2**53)]


class TenantLimits(Struct, frozen=True):
    """Set by the operator. Null means the server's default rate, and no quota."""

    requests_per_minute: Allowance | None = None
    max_memories: Allowance | None = None
    max_bytes: Allowance | None = None
    max_memories_per_user: Allowance | None = None


class Retention(Struct, frozen=True):
    """For how many days each form of memory is kept. Null is for ever."""

    turn: int | None = None
    note: int | None = None
    document: int | None = None


class TenantSettings(Struct, frozen=True):
    """Set by the tenant's admin."""

    derive_users: bool = True
    timezone: str = "UTC"
    language_model: bool = False
    audit_retention_days: int = 90
    oauth: bool = True
    retention_days: Retention = Retention()
    redact: tuple[Sensitive, ...] = ()


class Tenant(Struct, frozen=True):
    id: str
    name: str
    state: TenantState
    limits: TenantLimits
    settings: TenantSettings
    created_at: datetime
    # Keys the hashes in the index and in SQL. It never leaves the server.
    secret: bytes
    # Keys derived user and conversation ids. It is apart from `secret` so that it can move with an export.
    identity_salt: bytes
    # Where its next collection goes. During a move, the one that serves is still elsewhere.
    cluster: str = DEFAULT_CLUSTER
    # Until it has made one, no call looks for memberships.
    has_spaces: bool = False

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.settings.timezone)

    def __repr__(self) -> str:
        return f"Tenant({self.id!r})"


def zone_name(written: str) -> str:
    """The IANA name, however it is spaced or capitalised."""
    if (name := _zones().get("_".join(written.split()).lower())) is None:
        raise Invalid(f"`timezone` {written!r} is unknown. Use an IANA name such as Europe/Paris.")
    return name


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones()}
