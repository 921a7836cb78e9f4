"""From either protocol's filters to ours, which can only say "all of these"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from service.doors.compatible.door import NO_USER, Exchange, Json
from service.doors.compatible.fields import typed, unsupported
from service.operations.times import read_time
from tenants.errors import Conflict, Invalid

EVERY_USER = "*"
_APP_TAG = "app:"
_DEEPEST = 8
_BARE_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_ONE_AT_A_TIME = "Conditions can only be joined by AND, each on one value. Make a call for each alternative."


def app_tags(app_id: str | None) -> list[str]:
    if app_id == "":
        raise Invalid("`app_id` must not be empty.")
    return [] if app_id is None else [_APP_TAG + app_id]


def split_tags(tags: list[str]) -> tuple[str | None, list[str]]:
    """The app's id, and the other tags."""
    apps = [tag.removeprefix(_APP_TAG) for tag in tags if tag.startswith(_APP_TAG)]
    return next(iter(apps), None), [tag for tag in tags if not tag.startswith(_APP_TAG)]


def each_condition(tree: Any, name: str, depth: int = 0) -> Iterator[tuple[str, Any]]:
    """The fields and values of a filter that joins them all by AND."""
    if not isinstance(tree, dict) or not tree or depth > _DEEPEST:
        raise Invalid(f"`{name}` and each of its parts must be an object with a condition in it. None may be empty.")
    for key, value in tree.items():
        joint = typed(key, str, name).upper()
        if joint not in ("AND", "OR", "NOT"):
            yield key, value
        elif not isinstance(value, list) or not value:
            raise Invalid(f"`{key}` in `{name}` must be a list of conditions, and not an empty one.")
        elif joint == "NOT" or (joint == "OR" and len(value) > 1):
            raise unsupported(f"`{key}` in `{name}`", _ONE_AT_A_TIME)
        else:
            for part in value:
                yield from each_condition(part, name, depth + 1)


def only_value(name: str, value: Any) -> Any:
    """What a field must equal, however that is spelled."""
    match value:
        case {"eq": one} | {"in": [one]} if len(value) == 1:
            value = one
        case [one]:
            value = one
    if isinstance(value, dict | list):
        raise unsupported(f"this operator or list on `{name[:100]}`", _ONE_AT_A_TIME)
    return value


@dataclass
class Conditions:
    exchange: Exchange
    # Any of user_id, agent_id, app_id and conversation_id.
    ids: dict[str, str] = field(default_factory=dict)
    tags: list[str] = field(default_factory=list)
    metadata: Json = field(default_factory=dict)
    after: datetime | None = None
    before: datetime | None = None

    def unless_empty(self, tree: Any, name: str) -> Any:
        """For a read, where an empty filter can do no harm. Models send one for "no filter"."""
        if tree != {}:
            return tree
        self.exchange.warnings.append(f"`{name}` was empty, and was ignored.")
        return None

    def add_id(self, name: str, value: Any, spelled: str | None = None) -> None:
        if value is None:
            return
        spelled = spelled or name
        value = only_value(spelled, value)
        value = str(value) if type(value) is int else typed(value, str, spelled)
        if not value:
            raise Invalid(f"`{spelled}` must not be empty.")
        if value == "*" and name != "user_id":
            raise unsupported(f"the wildcard for `{spelled}`", "Name one, or leave it out to match any.")
        _set_once(self.ids, name, value, spelled)

    def add_metadata(self, key: str, value: Any) -> None:
        if value == "*":
            raise unsupported(f"the wildcard for `{key[:100]}`", "Name one value.")
        if isinstance(value, list):
            # Taking ["a"] for "a" would match, and could erase, other memories than those meant.
            raise unsupported(f"a list as the value of `{key[:100]}`", "Compare with a string, a number or a boolean.")
        _set_once(self.metadata, key, only_value(key, value), key)

    def add_times(self, name: str, bounds: Any) -> None:
        if not isinstance(bounds, dict) or not bounds or bounds.keys() - {"gt", "gte", "lt", "lte"}:
            raise unsupported(f"this condition on `{name}`", "Use gt, gte, lt or lte.")
        zone = self.exchange.tenant.zone
        for operator, bound in bounds.items():
            moment = read_time(typed(bound, str | float, name), zone, name)
            if operator in ("gt", "lte"):
                # Our range includes its start and not its end. A bare date stands for its whole day.
                whole_day = isinstance(bound, str) and _BARE_DATE.fullmatch(bound)
                moment = moment.astimezone(zone) + timedelta(days=1) if whole_day else moment + timedelta.resolution
            if operator.startswith("g"):
                self.after = max(moment, self.after or moment)
            else:
                self.before = min(moment, self.before or moment)

    def narrowing(self) -> Json:
        """Our filters, less the user."""
        found = {
            "agent_id": self.ids.get("agent_id"),
            "conversation_id": self.ids.get("conversation_id"),
            "tags": self.tags + app_tags(self.ids.get("app_id")) or None,
            "metadata": self.metadata or None,
            "after": self.after and self.after.isoformat(),
            "before": self.before and self.before.isoformat(),
        }
        return {name: value for name, value in found.items() if value is not None}

    def user(self) -> str:
        if self.ids.get("user_id") == EVERY_USER:
            raise unsupported("the wildcard for `user_id` here", "Name one user.")
        if not self.ids and not self.exchange.caller.bound:
            raise Invalid("Say whose memory this is: name a `user_id` or an `agent_id`.", "user_required")
        return self.exchange.user(self.ids.get("user_id"))

    async def erase(self, **more: Any) -> int:
        """All that matches. It reaches several users only when `user_id` is the wildcard."""
        call, named, filters = self.exchange.call, self.ids.get("user_id"), self.narrowing()
        if not filters and named in (None, EVERY_USER):
            raise Invalid("Say what to erase: name a user, or an agent, an app or a run. Nothing was erased.")
        filters |= more
        if named == EVERY_USER:
            return int((await call("delete_matching", all_users=True, **filters))["deleted"])
        if named is None and not self.exchange.caller.bound:
            ownerless = await call("delete_matching", user_id=NO_USER, dry_run=True, **filters)
            everyones = await call("delete_matching", all_users=True, dry_run=True, **filters)
            # Erasing those would cross users, and sparing them would let the caller believe that they are gone.
            if (theirs := everyones["matched"] - ownerless["matched"]) > 0:
                raise Conflict(
                    "user_required",
                    f"{theirs} of the matching memories belong to users, so nothing was erased. Add `user_id`: a "
                    f"user's id, {EVERY_USER!r} for every user, or {NO_USER!r} for the memories that have none.",
                )
        return int((await call("delete_matching", user_id=self.exchange.user(named), **filters))["deleted"])


def _set_once(values: Json, key: str, value: Any, spelled: str) -> None:
    if values.setdefault(key, value) != value:
        raise Invalid(f"`{spelled[:100]}` was given twice, with different values. Give it once.")
