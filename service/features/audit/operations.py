from datetime import datetime
from typing import Annotated

import msgspec
from msgspec import Struct

from auth.keys import names_of_keys
from auth.users import UserId
from service.operations.arguments import TIME_FORMS, Name, Page, Time, about
from service.operations.call import Call
from service.operations.declaration import operation
from service.operations.times import read_time
from service.store.audit import AuditFilter, FieldChange, page_of_audit_log


class GetAudit(Page, kw_only=True):
    action: Annotated[Name | None, about("An operation's name.")] = None
    outcome: Annotated[Name | None, about("`ok`, or the code of a refusal.")] = None
    credential_id: Name | None = None
    user_id: UserId | None = None
    involving: Annotated[Name | None, about("The id of a key or a memory: what was done to it, or with it.")] = None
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
    changed: Annotated[list[FieldChange] | None, about("For an update of a memory or of the tenant.")]


class AuditPage(Struct):
    events: list[AuditEvent]
    next_cursor: str | None
    key_names: Annotated[dict[str, str], about("By id, for the keys that these events name.")]


@operation("GET /audit", "operator_or_admin", tool=False)
async def get_audit_log(call: Call, arguments: GetAudit) -> AuditPage:
    """List changes, administrative acts and refusals, newest first."""
    wanted = AuditFilter(
        action=arguments.action,
        outcome=arguments.outcome,
        credential_id=arguments.credential_id,
        user_id=arguments.user_id,
        involving=arguments.involving,
        after=read_time(arguments.after, call.tenant.zone, "after"),
        before=read_time(arguments.before, call.tenant.zone, "before"),
    )
    await call.services.observer.refusals.flush_for_read(call.tenant.id)
    rows, following = await call.read(lambda tx: page_of_audit_log(tx, wanted, arguments.cursor, arguments.limit))
    named = {name for row in rows for name in (row.credential_id, *row.ids[:2]) if name}
    key_names = await call.read(lambda tx: names_of_keys(tx, named))
    return AuditPage(msgspec.convert(rows, list[AuditEvent], from_attributes=True), following, key_names)


OPERATIONS = [get_audit_log]
