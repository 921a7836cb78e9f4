"""Ids for tasks and knowledge bases. Nothing records them: each carries proof of whom it was made for."""

import hmac
import secrets

from service.doors.compatible.door import Exchange
from service.operations.validation import mend
from service.store.values import SHARED, Visibility
from tenants.hashing import keyed_hash

_PROOF_BYTES = 6


def new_id(exchange: Exchange, purpose: str, label: str) -> str:
    """It is the user's if the key is bound, and else the tenant's."""
    start = f"{label}-{secrets.token_hex(5)}"
    return start + _proof(exchange, purpose, exchange.caller.user.id if exchange.caller.user else SHARED, start)


def made_for(exchange: Exchange, purpose: str, given: str, user_id: str | None = None) -> Visibility | None:
    """None if the id was made neither for this user nor for the tenant."""
    given = mend(given)
    start, proof = given[: -2 * _PROOF_BYTES], given[-2 * _PROOF_BYTES :].encode()
    user_id = exchange.caller.user.id if exchange.caller.user else user_id
    if user_id and hmac.compare_digest(proof, _proof(exchange, purpose, mend(user_id), start).encode()):
        return "user"
    return "tenant" if hmac.compare_digest(proof, _proof(exchange, purpose, SHARED, start).encode()) else None


def _proof(exchange: Exchange, purpose: str, owner: str, start: str) -> str:
    return keyed_hash(exchange.tenant.identity_salt, purpose, owner, start, size=_PROOF_BYTES)
