"""A signed-in browser's request: who is looking, at whose memory, and the way to the operations."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any
from urllib.parse import quote, urlencode
from zoneinfo import ZoneInfo

from auth.access import Presented
from auth.caller import Caller
from service.catalog import OPERATIONS
from service.doors.console.cookies import ROOT
from service.doors.console.forms import Fields
from service.doors.requests import HttpRequest, begin_visit, runtime_of
from service.operations.declaration import Download
from service.operations.dispatch import Visit
from service.settings import Settings
from service.store.audit import CONSOLE
from tenants.errors import NotFound
from tenants.tenant import TENANT_ID_PATTERN

# These parameters say where the viewer is, and every link carries them on.
_PLACE = ("tenant", "user", "shared", "space")
_PAGE_SIZE = 50
_OUR_ADDRESS = re.compile(rf"{ROOT}(?:/[a-z-]+)+(?:\?[\w.~%+&=-]*)?", re.ASCII)


def address_of(request: HttpRequest) -> str:
    query: str = request.scope["query_string"].decode("latin-1")
    return request.scope["path"] + (f"?{quote(query, '%+&=')}" if query else "")


def ours(address: str) -> str | None:
    """Only an address within the console is ever followed."""
    return address if _OUR_ADDRESS.fullmatch(address) else None


def visit_with(request: HttpRequest, key: str, tenant_id: str | None = None) -> Visit:
    return begin_visit(request, CONSOLE, Presented(key, tenant_id))


@dataclass(repr=False)
class Viewer:
    request: HttpRequest
    caller: Caller
    key: str
    query: Fields = field(default_factory=Fields)
    form: Fields = field(default_factory=Fields)
    warnings: list[str] = field(default_factory=list)

    async def call(self, name: str, /, **arguments: Any) -> dict[str, Any]:
        reply = await self.invoke(name, **arguments)
        assert isinstance(reply, dict)
        self.warnings += reply.get("warnings", [])
        return reply

    async def invoke(self, name: str, /, **arguments: Any) -> dict[str, Any] | Download:
        """An operation on a user's memory is confined to the user who is being looked at."""
        operation = OPERATIONS[name]
        if operation.for_user:
            arguments.setdefault("user_id", self.query.optional("user"))

        async def read_arguments() -> dict[str, Any]:
            return arguments

        visit = visit_with(self.request, self.key, self.named_tenant() if "{tenant}" in operation.path else None)
        return await runtime_of(self.request).dispatcher.invoke(operation, visit, read_arguments)

    def may(self, need: str) -> bool:
        """For leaving out controls that would be refused. It permits nothing."""
        return need in ("operator", "admin") if self.caller.is_operator else need in self.caller.scopes

    def may_change(self, memory: dict[str, Any], need: str) -> bool:
        return self.may(need) and not (self.caller.bound and memory["visibility"] == "tenant")

    def url(self, path: str, **parameters: object) -> str:
        given = {name: value for name, value in (self.place | parameters).items() if value is not None}
        return ROOT + path + (f"?{urlencode(given)}" if given else "")

    def at_most(self, wanted: int) -> int:
        return min(wanted, self.settings.max_limit)

    @property
    def paging(self) -> dict[str, Any]:
        return {"limit": self.at_most(_PAGE_SIZE), "cursor": self.query.optional("cursor")}

    @property
    def place(self) -> dict[str, object]:
        return {name: self.query.text(name) for name in _PLACE if self.query.text(name)}

    @property
    def tenant_id(self) -> str | None:
        return self.caller.tenant.id if self.caller.tenant else self.query.optional("tenant")

    @property
    def user_id(self) -> str | None:
        return self.caller.user.id if self.caller.user else self.query.optional("user")

    @property
    def visibility(self) -> str | None:
        """`tenant` while looking at what is shared, apart from any user."""
        return "tenant" if self.user_id is None and self.query.flag("shared") else None

    @property
    def space(self) -> str | None:
        return self.query.optional("space")

    @property
    def looking_at(self) -> dict[str, str]:
        """The arguments that confine a read, or send a write, to a space or to what is shared. None for a user."""
        return {"space": self.space} if self.space else {"visibility": "tenant"} if self.visibility else {}

    @property
    def here(self) -> str:
        return address_of(self.request)

    @property
    def back(self) -> str | None:
        """The page from which an action was begun."""
        return ours(self.query.text("back"))

    @property
    def settings(self) -> Settings:
        return runtime_of(self.request).settings

    @property
    def now(self) -> datetime:
        return runtime_of(self.request).clock()

    @property
    def zone(self) -> ZoneInfo:
        return self.caller.tenant.zone if self.caller.tenant else ZoneInfo("UTC")

    def named_tenant(self) -> str:
        """Only the operator chooses one. Any other key is refused at another tenant's address."""
        tenant_id = self.tenant_id or ""
        if not re.match(TENANT_ID_PATTERN, tenant_id) or self.query.text("tenant") not in ("", tenant_id):
            raise NotFound("This address names no tenant that your key can reach.")
        return tenant_id
