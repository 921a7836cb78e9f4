"""What a tenant has been doing: its usage, its audit log and its background jobs."""

from datetime import timedelta

from service.catalog import OPERATIONS
from service.doors.console.drawing.usage import draw_usage
from service.doors.console.outcomes import GoTo, Outcome, Show
from service.doors.console.routing import action, page
from service.doors.console.viewer import Viewer
from tenants.errors import Invalid

_SPANS = (7, 30, 90)
_AUDIT_FILTERS = ("action", "outcome", "user_id", "involving")


async def usage(viewer: Viewer) -> Outcome:
    chosen = viewer.query.number("days")
    if chosen is not None and chosen not in _SPANS:
        raise Invalid("`days` must be 7, 30 or 90.")
    span = chosen or viewer.now.day
    days = [viewer.now.date() - timedelta(days=back) for back in reversed(range(int(span)))]
    used = await viewer.call("get_usage", first_day=days[0].isoformat(), last_day=days[-1].isoformat())
    limits = (await viewer.call("get_tenant"))["limits"]
    names = {None: "This month"} | {days: f"{days} days" for days in _SPANS}
    periods = [(name, viewer.url("/usage", days=days), days == chosen) for days, name in names.items()]
    period = f"in {chosen} days" if chosen else "this month"
    return Show("usage", **used, limits=limits, period=period, periods=periods, chart=draw_usage(days, used["days"]))


async def audit(viewer: Viewer) -> Outcome:
    filters = {name: viewer.query.trimmed(name) for name in _AUDIT_FILTERS}
    events = await viewer.call("get_audit_log", **filters, **viewer.paging)
    return Show("audit", **events, filters=filters, actions=sorted([*OPERATIONS, "sign_in"]))


async def jobs(viewer: Viewer) -> Outcome:
    # Counting jobs needs `read`, and retrying them `admin`. A key may hold either alone.
    if viewer.may("admin") and not viewer.may("read"):
        await viewer.call("get_tenant")
        return Show("jobs", status=None)
    return Show("jobs", status=await viewer.call("get_status"))


async def retry(viewer: Viewer) -> Outcome:
    retried = (await viewer.call("retry_jobs"))["retried"]
    return GoTo(viewer.url("/jobs"), f"Jobs queued again: {retried:,}." if retried else "No job had failed.")


ROUTES = [page("/usage", usage), page("/audit", audit), page("/jobs", jobs), action("/jobs/retry", retry)]
