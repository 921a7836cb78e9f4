"""The only way to a handler. Every front door comes through here, and so through `check_access`."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import msgspec

from auth.access import Gate, Presented
from auth.caller import Caller
from auth.standing import Standing
from auth.users import Claim
from service.language.text.redaction import Redactor
from service.operations.access import Access
from service.operations.arguments import Arguments, Name, UserArguments, WriteArguments
from service.operations.call import Call
from service.operations.declaration import Download, Operation
from service.operations.idempotency import Idempotency
from service.operations.observing import Ended
from service.operations.offloading import offload, rough_size
from service.operations.redacting import redacted
from service.operations.replies import build_reply
from service.operations.services import Services
from service.operations.validation import parse_arguments
from service.store.audit import Act, Actor
from tenants.charging import Account, charging
from tenants.errors import Invalid, Problem
from tenants.turns import Party, working_for

log = logging.getLogger(__name__)

ReadArguments = Callable[[], Awaitable[Mapping[str, Any]]]
# What an admin needs in order to stop a key that has used up the rate limit.
_URGENT = ("list_keys", "revoke_key")


@dataclass
class Visit:
    """One request, as a front door read it."""

    door: str
    request_id: str
    presented: Presented
    scope_header: str | None = None
    idempotency_header: str | None = None
    body: AsyncIterator[bytes] | None = None
    # What the door took out of a large upload: see `Call.texts`.
    texts: Mapping[str, bytes] = field(default_factory=dict, init=False)
    # Known once the credential has passed, even if the call is then refused.
    caller: Caller | None = field(default=None, init=False)

    @property
    def actor(self) -> Actor:
        return Actor.of(self.caller, self.door, self.request_id)


@dataclass(frozen=True)
class Dispatcher:
    gate: Gate
    services: Services

    async def invoke(
        self, operation: Operation, visit: Visit, read_arguments: ReadArguments
    ) -> dict[str, Any] | Download:
        """Raises only `Problem`."""
        sent: dict[str, Any] = {}

        async def checked_arguments() -> Arguments:
            sent.update(await read_arguments())
            settings = self.services.settings
            if visit.texts and operation.body != "files":
                detail = f"The body is over the limit of {settings.max_body_bytes} bytes. Send less in one call."
                raise Problem(413, "body_too_large", detail)
            return await offload(lambda: parse_arguments(sent, operation.input, settings), rough_size(sent))

        def identified(caller: Caller) -> None:
            visit.caller = caller

        streams = operation.body == "lines" or operation.output is Download
        standing = Standing(self.gate, self.services.sign_in, self.services.clock, visit.presented, streams=streams)
        with self._watch(operation, visit, sent):
            caller, arguments = await self.gate.check_access(
                visit.presented,
                operation.need,
                checked_arguments,
                partial(_claim_of, operation),
                identified,
                urgent=operation.name in _URGENT,
            )
            identified(caller)
            # The body may have been long in coming.
            await standing.confirm(caller)
            redactor = Redactor(caller.tenant.settings.redact if caller.tenant and operation.for_user else ())
            if redactor:
                to_store = isinstance(arguments, WriteArguments)
                redact = partial(redacted, arguments, redactor, self.services.settings, to_store=to_store)
                arguments = await offload(redact, 20 * rough_size(sent))
            call = self._call(operation, visit, caller, arguments, standing, redactor)
            if caller.tenant is not None and not operation.hot_path:
                await self.services.uses.flush_for_read(caller.tenant.id)
            party = Party(caller.tenant.id if caller.tenant else "", caller.user and caller.user.id)
            account = Account(self.services.observer.meter, party.tenant_id, visit.actor.payer)
            with working_for(party), charging(account):
                result = await operation.handler(call, arguments)
            if isinstance(result, Download):
                return Download(result.file_name, _while_allowed(call, party, result.lines))
            return build_reply(operation, call, result, sent)

    async def identify(self, visit: Visit) -> Caller:
        """For a door that must know who is calling before it knows what for. This permits nothing."""
        try:
            visit.caller = await self.gate.identify(visit.presented)
        except Problem:
            with self._watch(None, visit, {}):
                raise
        return visit.caller

    def _call(
        self,
        operation: Operation,
        visit: Visit,
        caller: Caller,
        arguments: Arguments,
        standing: Standing,
        redactor: Redactor,
    ) -> Call:
        need = operation.need if operation.need in ("write", "delete") else "read"
        access = Access(caller, _checked_header("X-Memhold-Scope", visit.scope_header), need)
        key = _idempotency_key(visit, arguments)
        idempotency = None if key is None else Idempotency(key, access, operation.name, arguments)
        act = Act(visit.actor, operation.name, self.services.clock())
        return Call(self.services, access, act, standing, idempotency, visit.body, visit.texts, redactor)

    @contextmanager
    def _watch(self, operation: Operation | None, visit: Visit, sent: Mapping[str, Any]) -> Iterator[None]:
        started, problem = time.perf_counter(), None
        try:
            yield
        except Problem as refusal:
            problem = refusal
            raise
        except Exception as error:
            log.exception("An operation failed", extra={"fields": {"request_id": visit.request_id}})
            problem = internal_error(visit.request_id)
            raise problem from error
        except asyncio.CancelledError:
            problem = Problem(503, "cancelled", "The request was given up.")
            raise
        finally:
            ended = Ended(
                act=Act(visit.actor, operation.name if operation else "sign_in", self.services.clock()),
                need=operation.need if operation else None,
                caller=visit.caller,
                named_tenant=visit.presented.tenant_id,
                sent=sent,
                problem=problem,
                seconds=time.perf_counter() - started,
            )
            # Once the reply is on its way.
            asyncio.get_running_loop().call_soon(self.services.observer.observe, ended)


async def _while_allowed(call: Call, party: Party, parts: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    while True:
        with working_for(party):
            part = await anext(parts, None)
        if part is None:
            return
        await call.standing.confirm(call.caller)
        yield part


def internal_error(request_id: str) -> Problem:
    return Problem(500, "internal_error", f"The server failed. The operator can find request {request_id} in its log.")


def _checked_header(name: str, value: str | None) -> str | None:
    try:
        return None if value is None else str(msgspec.convert(value, Name))
    except msgspec.ValidationError:
        raise Invalid(f"The header `{name}` must be 1 to 256 characters, with no control characters.") from None


def _idempotency_key(visit: Visit, arguments: Arguments) -> str | None:
    header = _checked_header("Idempotency-Key", visit.idempotency_header)
    argument: str | None = getattr(arguments, "idempotency_key", None)
    if header and argument and header != argument:
        raise Invalid("The `Idempotency-Key` header and `idempotency_key` differ. Send one of them.")
    return header or argument


def _claim_of(operation: Operation, arguments: Arguments) -> Claim | None:
    if not isinstance(arguments, UserArguments):
        return None
    space, visibility = getattr(arguments, "space", None), getattr(arguments, "visibility", None)
    # `user` is what a write has by default.
    narrowed = visibility == "tenant" or (visibility == "user" and operation.need != "write")
    if space is not None and (narrowed or getattr(arguments, "all_users", False)):
        raise Invalid("`space` cannot be combined with `visibility` or `all_users`. Drop one.")
    only_adds = operation.name == "add_message"
    return Claim(arguments.user_id, arguments.conversation_first_message, space, covers_spaces=not only_adds)
