"""The one gate in front of every operation."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from auth.caller import Caller, Scope, Unauthorized, User
from auth.sign_in import SignIn
from auth.spaces import has_space, memberships_of, no_such_space
from auth.users import Claim, find_user, is_user_id, mismatch
from tenants.database.transaction import Database, Transaction
from tenants.errors import Forbidden, Invalid, Problem
from tenants.rate_limits import RateLimiter, Verdict
from tenants.tenant import Tenant

A = TypeVar("A")

# A scope, or one of: the operator alone; the operator or a tenant's admin; any of a tenant's credentials.
Need = Scope | Literal["operator", "operator_or_admin", "any"]
_RESERVE_PER_MINUTE = 60


@dataclass(frozen=True, slots=True)
class Presented:
    """What a request shows of its sender."""

    secret: str | None
    # The tenant that the route names, if it names one.
    tenant_id: str | None
    user_header: str | None = None

    def __repr__(self) -> str:
        return f"Presented(tenant_id={self.tenant_id!r})"


class Gate:
    def __init__(self, database: Database, sign_in: SignIn, limiter: RateLimiter, default_per_minute: int) -> None:
        self._database = database
        self._sign_in = sign_in
        self._limiter = limiter
        self._default_per_minute = default_per_minute

    async def identify(self, presented: Presented) -> Caller:
        """The credential, its revocation and expiry, and the tenant's state. It permits nothing yet."""
        credential, tenant = await self._sign_in.identify(presented.secret, presented.tenant_id)
        if tenant is not None and credential.kind != "operator":
            try:
                check_state(tenant)
            except Problem as problem:
                raise problem.of_key(tenant.id, credential.id) from None
        user = None
        if credential.user_id is not None:
            user = User(credential.user_id, "credential")
        elif presented.user_header is not None:
            user = User(presented.user_header, "explicit")
        scopes = credential.scopes - {"admin"} if user else credential.scopes
        return Caller(credential, tenant, scopes, bound=user is not None, user=user)

    async def check_access(
        self,
        presented: Presented,
        need: Need,
        read_arguments: Callable[[], Awaitable[A]],
        claim_of: Callable[[A], Claim | None],
        identified: Callable[[Caller], None],
        *,
        urgent: bool = False,
    ) -> tuple[Caller, A]:
        """In order: credential, revocation and expiry, tenant state, rate limit, scope, user, space.

        The arguments are read only once the scope has passed, so a stranger's body costs nothing.
        `identified` hears who is calling, whether or not they are then refused. An admin's `urgent` call passes
        even when others have used up the rate limit.
        """
        caller = await self.identify(presented)
        identified(caller)
        caller = replace(caller, rate=await self._count(caller, urgent))
        identified(caller)
        _check_need(caller, need)
        _check_user_header(caller, presented.user_header)
        arguments = await read_arguments()
        if (claim := claim_of(arguments)) is not None:
            caller = replace(caller, user=find_user(caller, claim), space=claim.space)
            identified(caller)
            if claim.space or (claim.covers_spaces and caller.user and caller.tenant and caller.tenant.has_spaces):
                caller = await self.admit_to_spaces(caller)
                _check_need(caller, need)
        return caller, arguments

    async def admit_to_spaces(self, caller: Caller) -> Caller:
        assert caller.tenant is not None
        return await self._database.read(caller.tenant.id, lambda tx: within_spaces(tx, caller), quick=True)

    async def _count(self, caller: Caller, urgent: bool) -> Verdict | None:
        if caller.tenant is None or caller.is_operator:
            return None
        buckets = {"tenant": caller.tenant.limits.requests_per_minute or self._default_per_minute}
        if caller.credential.requests_per_minute is not None:
            buckets[caller.credential.id] = caller.credential.requests_per_minute
        verdict = await self._limiter.take(caller.tenant.id, buckets)
        if verdict.wait_seconds and urgent and "admin" in caller.scopes:
            # Each admin has its own, since the key that must be stopped may be an admin's too.
            reserve = {f"reserve of {caller.credential.id}": _RESERVE_PER_MINUTE}
            verdict = await self._limiter.take(caller.tenant.id, reserve)
        if verdict.wait_seconds:
            whose = "tenant" if verdict.bucket == "tenant" else "key"
            raise Problem(
                429,
                "rate_limited",
                f"This {whose} may make {verdict.limit} requests a minute. Retry in {verdict.wait_seconds} s.",
                {"Retry-After": str(verdict.wait_seconds), **verdict.headers()},
            )
        return verdict


def within_spaces(tx: Transaction, caller: Caller) -> Caller:
    """With the user's memberships. A call that has no user may enter any space, as it may act on any id."""
    if caller.user is None:
        if caller.space is not None and not has_space(tx, caller.space):
            raise no_such_space(caller.space)
        return caller
    memberships = memberships_of(tx, caller.user.id)
    if caller.space is None:
        return replace(caller, memberships=memberships)
    if caller.space not in memberships:
        raise no_such_space(caller.space)
    return replace(caller, memberships=memberships, scopes=caller.scopes.intersection(memberships[caller.space]))


def check_state(tenant: Tenant | None) -> None:
    if tenant is not None and tenant.state == "suspended":
        raise Forbidden("tenant_suspended", "This tenant is suspended. Ask the operator to resume it.")
    if tenant is None or tenant.state != "active":
        raise Unauthorized


def _check_need(caller: Caller, need: Need) -> None:
    if need == "operator":
        if not caller.is_operator:
            raise Forbidden("insufficient_scope", "This needs the `operator` key.")
    elif need == "operator_or_admin":
        if not caller.is_operator:
            caller.require_scope("admin")
    elif need == "any":
        if caller.is_operator:
            raise Forbidden("insufficient_scope", "This needs one of the tenant's keys, not the operator's.")
    else:
        caller.require_scope(need)


def _check_user_header(caller: Caller, header: str | None) -> None:
    if header is None:
        return
    if not is_user_id(header):
        raise Invalid("`X-Memhold-User` must be 1 to 256 characters, without `/` or control characters.")
    if caller.user is None or caller.user.id != header:
        raise mismatch("`X-Memhold-User`")
