"""Which user a call is for."""

import re
from typing import Annotated, NamedTuple

from msgspec import Meta

from auth.caller import Caller, User
from tenants.errors import Forbidden
from tenants.hashing import keyed_hash
from tenants.tenant import Tenant
from tenants.unicode import composed

# `$` alone would let a final newline through.
PATH_SEGMENT_PATTERN = r"^[^/\x00-\x1f\x7f-\x9f]+$(?!\n)"
_LONGEST_ID = 256
UserId = Annotated[str, Meta(pattern=PATH_SEGMENT_PATTERN, max_length=_LONGEST_ID)]


class Claim(NamedTuple):
    """What a call's arguments say about whose memory it is for."""

    user_id: str | None
    conversation_first_message: str | None
    space: str | None
    # False for a call that can reach a space only by naming it.
    covers_spaces: bool


def is_user_id(text: str) -> bool:
    return len(text) <= _LONGEST_ID and re.match(PATH_SEGMENT_PATTERN, text) is not None


def mismatch(where: str) -> Forbidden:
    return Forbidden("user_mismatch", f"{where} names another user than the one this call is bound to. Omit it.")


def find_user(caller: Caller, claim: Claim) -> User | None:
    if caller.user is not None:
        if claim.user_id not in (None, caller.user.id):
            raise mismatch("`user_id`")
        return caller.user
    if claim.user_id is not None:
        return User(claim.user_id, "explicit")
    opening = claim.conversation_first_message
    if opening is None or caller.tenant is None:
        return None
    if not caller.tenant.settings.derive_users:
        # The caller meant one user, so the call must not go on unconfined.
        return caller.require_user()
    return User("derived-" + _identity_hash(caller.tenant, "user", opening), "derived")


def derive_conversation(tenant: Tenant, user_id: str, first_message: str) -> str:
    return "conversation-" + _identity_hash(tenant, f"conversation of {user_id}", first_message)


def _identity_hash(tenant: Tenant, purpose: str, first_message: str) -> str:
    return keyed_hash(tenant.identity_salt, purpose, composed(first_message).strip())
