from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from tenants.errors import Forbidden, Invalid, Problem
from tenants.rate_limits import Verdict
from tenants.tenant import Tenant

Scope = Literal["read", "write", "delete", "admin"]
Identity = Literal["credential", "explicit", "derived"]


class Unauthorized(Problem):
    """Says the same whatever was wrong, so that it tells nobody which tenants or keys exist."""

    def __init__(self) -> None:
        super().__init__(
            401,
            "unauthorized",
            "Send a valid key or token for this tenant in the header `Authorization: Bearer <key>`.",
            {"WWW-Authenticate": "Bearer"},
        )


def membership_lacks(scope: Scope, space: str) -> Forbidden:
    detail = f"This needs the `{scope}` scope in the space {space!r}. The tenant's admin can add it to the membership."
    return Forbidden("insufficient_scope", detail)


@dataclass(frozen=True, slots=True)
class Credential:
    # For a token minted from a key, that key's id.
    id: str
    kind: Literal["key", "token", "oidc", "operator"]
    scopes: frozenset[Scope]
    user_id: str | None = None
    default_scope: str | None = None
    expires_at: datetime | None = None
    requests_per_minute: int | None = None
    # For an app's access token, the grant that it came by.
    grant_id: str | None = None


@dataclass(frozen=True, slots=True)
class User:
    id: str
    identity: Identity


@dataclass(frozen=True, slots=True)
class Caller:
    credential: Credential
    # None only for the operator, on a route that names no tenant.
    tenant: Tenant | None
    scopes: frozenset[Scope]
    # True when the credential or a header fixes the user, so that arguments cannot choose another.
    bound: bool
    user: User | None
    rate: Verdict | None = None
    # The space that the call names. `scopes` are then only those that the membership has too.
    space: str | None = None
    # What the user may do in each of their spaces.
    memberships: Mapping[str, Collection[Scope]] = field(default_factory=dict)

    @property
    def is_operator(self) -> bool:
        return self.credential.kind == "operator"

    def require_scope(self, scope: Scope) -> None:
        if scope in self.scopes:
            return
        if self.space is not None and scope in self.credential.scopes - {"admin"}:
            raise membership_lacks(scope, self.space)
        if self.is_operator:
            reason = "The operator key manages tenants and keys only: use one of the tenant's keys."
        elif scope in self.credential.scopes:
            reason = "It does nothing for a caller bound to a user: use an unbound key."
        else:
            reason = f"Use a {'key' if self.credential.kind == 'key' else 'token'} that has it."
        raise Forbidden("insufficient_scope", f"This needs the `{scope}` scope. {reason}")

    def refuse_token(self, act: str) -> None:
        """A token that could make another credential would outlive its own expiry."""
        if self.credential.kind in ("token", "oidc"):
            raise Forbidden("key_required", f"A token cannot {act}. Use an API key.")

    def require_user(self) -> User:
        if self.user is None:
            derives = self.tenant is not None and self.tenant.settings.derive_users
            raise Invalid(
                "Say whose memory this is: use a key bound to a user, the `X-Memhold-User` header or `user_id`"
                + (", or pass `conversation_first_message`." if derives else "."),
                "user_required",
            )
        return self.user
