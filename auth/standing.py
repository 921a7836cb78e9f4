"""Whether a caller who passed the gate may still go on. A call that has only just passed is not asked again."""

from datetime import timedelta

from auth.access import Gate, Presented, within_spaces
from auth.caller import Caller, Unauthorized
from auth.keys import is_revoked
from auth.oauth.grants import is_withdrawn
from auth.sign_in import SignIn
from tenants.clock import Clock
from tenants.database.transaction import Transaction

_A_WHILE = timedelta(seconds=2)


class Standing:
    """Make it before the gate is passed. A stream is always asked again."""

    def __init__(self, gate: Gate, sign_in: SignIn, clock: Clock, presented: Presented, *, streams: bool) -> None:
        self._gate, self._sign_in, self._clock, self._presented = gate, sign_in, clock, presented
        self._streams, self._opened, self._changes = streams, clock(), sign_in.changes

    async def confirm(self, caller: Caller) -> None:
        """Revocation, expiry, the tenant's state and the membership, as a new call would find them."""
        if self._is_old() or self._sign_in.changes != self._changes:
            now = await self._gate.identify(self._presented)
            if not now.scopes >= caller.scopes or (now.tenant and now.tenant.secret) != (
                caller.tenant and caller.tenant.secret
            ):
                raise Unauthorized
            if caller.space is not None:
                _keeps_scopes(caller, await self._gate.admit_to_spaces(caller))

    def confirm_within(self, tx: Transaction, caller: Caller) -> None:
        """For a write. Past every cache, so that nothing lands after a revocation and the erasure that followed it."""
        credential = caller.credential
        if caller.space is not None:
            _keeps_scopes(caller, within_spaces(tx, caller))
        if not (self._is_old() and credential.kind in ("key", "token")):
            return
        if is_revoked(tx, credential.id) or (credential.grant_id and is_withdrawn(tx, credential.grant_id)):
            raise Unauthorized

    def _is_old(self) -> bool:
        return self._streams or self._clock() - self._opened >= _A_WHILE


def _keeps_scopes(before: Caller, now: Caller) -> None:
    for scope in sorted(before.scopes):
        now.require_scope(scope)
