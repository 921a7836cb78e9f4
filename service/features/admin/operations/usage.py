import calendar
import re
from datetime import date, timedelta
from typing import Annotated, Literal

from msgspec import UNSET, Struct, UnsetType

from service.operations.arguments import Name, Page, about
from service.operations.call import Call
from service.operations.declaration import operation
from service.store.paging import cut_page, word_cursor
from tenants.database.transaction import Transaction
from tenants.errors import Invalid
from tenants.quotas import Stored, stored
from tenants.usage import DayOfUsage, read_usage
from tenants.usage_shares import Totals, totals_by

_USUAL_SPAN = timedelta(days=30)


class GetUsage(Page, kw_only=True):
    first_day: Annotated[date | None, about("YYYY-MM-DD in UTC. By default, 30 days before `last_day`.")] = None
    last_day: Annotated[date | None, about("Included. By default, today.")] = None
    month: Annotated[Name | None, about("YYYY-MM in UTC, in place of the two days.")] = None
    by: Annotated[Literal["user", "key"] | None, about("Also add up those days for each, a page at a time.")] = None


class UserUsage(Totals, kw_only=True):
    user_id: Annotated[str | None, about("Null for calls that had no user.")]


class KeyUsage(Totals, kw_only=True):
    key_id: Annotated[str | None, about("Null for background work.")]


class Usage(Struct):
    days: list[DayOfUsage]
    stored: Stored
    users: list[UserUsage] | UnsetType = UNSET
    keys: list[KeyUsage] | UnsetType = UNSET
    next_cursor: str | UnsetType | None = UNSET


@operation("GET /usage", "operator_or_admin", tool=False)
async def get_usage(call: Call, arguments: GetUsage) -> Usage:
    """Report the tenant's requests, tokens and storage for each day in UTC, oldest first, and what it stores now.
    `by` adds each user's or each key's totals.
    """
    first, last = _span(arguments, call.now.date())
    if arguments.by is None and arguments.cursor is not None:
        raise Invalid("`cursor` pages through users or keys. Pass `by` too.")
    after = None if arguments.cursor is None else word_cursor(arguments.cursor)
    await call.services.observer.meter.flush_for_read(call.tenant.id)
    first, last = max(first, call.tenant.created_at.date()), min(last, call.now.date())

    def read(tx: Transaction) -> Usage:
        report = Usage(read_usage(tx, first, last), stored(tx))
        if arguments.by is not None:
            found = totals_by(
                tx, "user_id" if arguments.by == "user" else "key_id", first, last, after, arguments.limit + 1
            )
            page, report.next_cursor = cut_page(found, arguments.limit, lambda share: share[0])
            if arguments.by == "user":
                report.users = [UserUsage(user_id=name or None, **counts) for name, counts in page]
            else:
                report.keys = [KeyUsage(key_id=name or None, **counts) for name, counts in page]
        return report

    return await call.read(read)


def _span(arguments: GetUsage, today: date) -> tuple[date, date]:
    if arguments.month is not None:
        if arguments.first_day or arguments.last_day:
            raise Invalid("`month` cannot be combined with `first_day` or `last_day`. Drop one.")
        if not (named := re.fullmatch(r"([1-9]\d{3})-(0?[1-9]|1[0-2])", arguments.month.strip(), re.ASCII)):
            raise Invalid("`month` must be a year and a month, such as 2026-03.")
        year, month = map(int, named.groups())
        return date(year, month, 1), date(year, month, calendar.monthrange(year, month)[1])
    last = arguments.last_day or today
    first = arguments.first_day or max(last, date.min + _USUAL_SPAN) - _USUAL_SPAN
    if first > last:
        raise Invalid("`first_day` is after `last_day`.")
    return first, last


OPERATIONS = [get_usage]
