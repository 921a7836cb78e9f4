from datetime import date, timedelta
from typing import Annotated

from msgspec import Struct

from service.operations.arguments import Arguments, about
from service.operations.call import Call
from service.operations.declaration import operation
from tenants.errors import Invalid
from tenants.quotas import Stored, stored
from tenants.usage import DayOfUsage, read_usage

_USUAL_SPAN = timedelta(days=30)


class GetUsage(Arguments, kw_only=True):
    first_day: Annotated[date | None, about("YYYY-MM-DD in UTC. By default, 30 days before `last_day`.")] = None
    last_day: Annotated[date | None, about("Included. By default, today.")] = None


class Usage(Struct):
    days: list[DayOfUsage]
    stored: Stored


@operation("GET /usage", "operator_or_admin", tool=False)
async def get_usage(call: Call, arguments: GetUsage) -> Usage:
    """Report the tenant's requests and storage for each day in UTC, oldest first, and what it stores now."""
    last = arguments.last_day or call.now.date()
    first = arguments.first_day or max(last, date.min + _USUAL_SPAN) - _USUAL_SPAN
    if first > last:
        raise Invalid("`first_day` is after `last_day`.")
    await call.services.observer.meter.flush_for_read(call.tenant.id)
    first, last = max(first, call.tenant.created_at.date()), min(last, call.now.date())
    return await call.read(lambda tx: Usage(read_usage(tx, first, last), stored(tx)))


OPERATIONS = [get_usage]
