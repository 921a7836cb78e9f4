from datetime import datetime
from typing import Annotated

import msgspec
from msgspec import Struct

from auth.users import UserId
from service.features.admin.operations.tenants import Page
from service.operations.arguments import TIME_FORMS, Name, Time, about
from service.operations.call import Call
from service.operations.declaration import operation
from service.operations.times import read_time
from service.store.audit import audit_log
from service.store.paging import page_by_time


class GetAudit(Page, kw_only=True):
    action: Annotated[Name | None, about("An operation's name.")] = None
    outcome: Annotated[Name | None, about("`ok`, or the code of a refusal.")] = None
    credential_id: Name | None = None
    user_id: UserId | None = None
    after: Annotated[Time | None, about(f"At or after this time. {TIME_FORMS}")] = None
    before: Time | None = None


class AuditEvent(Struct):
    """`count` is how many ids a change touched (`ids` holds up to 1,000), or how many like refusals that minute saw."""

    at: datetime
    action: str
    outcome: str
    credential_id: str | None
    user_id: str | None
    door: str
    request_id: str | None
    ids: list[str]
    count: int


class AuditPage(Struct):
    events: list[AuditEvent]
    next_cursor: str | None


@operation("GET /audit", "operator_or_admin", tool=False)
async def get_audit_log(call: Call, arguments: GetAudit) -> AuditPage:
    """List changes, administrative acts and refusals, newest first."""
    names = ("action", "outcome", "credential_id", "user_id")
    conditions = [audit_log.c[name] == getattr(arguments, name) for name in names if getattr(arguments, name)]
    if after := read_time(arguments.after, call.tenant.zone, "after"):
        conditions.append(audit_log.c.at >= after)
    if before := read_time(arguments.before, call.tenant.zone, "before"):
        conditions.append(audit_log.c.at < before)
    await call.runtime.refusals.flush(call.tenant.id)
    order = audit_log.c.at, audit_log.c.number
    rows, following = await call.read(
        lambda tx: page_by_time(tx, tx.select(audit_log).where(*conditions), order, arguments.cursor, arguments.limit)
    )
    return AuditPage(msgspec.convert(rows, list[AuditEvent], from_attributes=True), following)


OPERATIONS = [get_audit_log]
