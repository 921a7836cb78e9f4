from datetime import datetime, timedelta
from typing import Annotated, Literal

from msgspec import Meta, Struct

from auth.caller import Scope
from auth.users import UserId, mismatch
from service.features.admin.operations.keys import Scopes
from service.operations.arguments import Arguments, about
from service.operations.call import Call
from service.operations.declaration import operation
from tenants.errors import Invalid


class CreateToken(Arguments, kw_only=True):
    scopes: Scopes
    user_id: Annotated[UserId | None, about("Binds the token. That of a bound key is always bound to its user.")] = None
    ttl_seconds: Annotated[int, Meta(ge=1, le=86_400, description="Cut short if the key expires sooner.")] = 900


class Token(Struct, kw_only=True):
    access_token: str
    token_type: Literal["Bearer"]
    expires_in: int
    expires_at: datetime
    scopes: list[Scope]
    user_id: str | None


@operation("POST /tokens", "any", tool=False, idempotent=False)
async def create_token(call: Call, arguments: CreateToken) -> Token:
    """Mint a short-lived JWT from the calling key. It is never wider than the key, and dies with it."""
    caller, scopes = call.caller, list(dict.fromkeys(arguments.scopes))
    caller.refuse_token("mint a token")
    for scope in scopes:
        caller.require_scope(scope)
    if caller.user is not None and arguments.user_id not in (None, caller.user.id):
        raise mismatch("`user_id`")
    user_id = arguments.user_id if caller.user is None else caller.user.id
    if user_id is not None and "admin" in scopes:
        raise Invalid("`admin` does nothing on a token that is bound to a user. Drop it from `scopes`, or `user_id`.")
    # A JWT's times are whole seconds.
    now = call.now.replace(microsecond=0)
    until = now + timedelta(seconds=arguments.ttl_seconds)
    until = min(until, caller.credential.expires_at or until).replace(microsecond=0)
    await call.leave_trace()
    return Token(
        access_token=call.services.sign_in.signer.mint(call.tenant, caller.credential.id, scopes, user_id, now, until),
        token_type="Bearer",
        expires_in=int((until - now).total_seconds()),
        expires_at=until,
        scopes=scopes,
        user_id=user_id,
    )


OPERATIONS = [create_token]
