"""From a bearer secret to a live credential and its tenant."""

import hmac
from datetime import timedelta

from sqlalchemy import bindparam, select

from auth.caller import Credential, Unauthorized
from auth.keys import api_keys, credential_from, key_digest
from tenants.caching import BriefCache
from tenants.clock import Clock
from tenants.database.transaction import NO_TENANT, Database, Transaction
from tenants.registry import get_tenant, tenant_from, tenants
from tenants.tenant import Tenant

# How long another process may go on honouring a key after it is revoked.
_CACHE_LIFETIME = timedelta(seconds=2)
_OPERATOR = Credential("operator", "operator", frozenset())
_LIVE_KEY = select(api_keys).where(api_keys.c.digest == bindparam("digest"), api_keys.c.revoked_at.is_(None))
_TENANT = select(tenants).where(tenants.c.id == bindparam("id"))


class SignIn:
    def __init__(self, database: Database, clock: Clock, operator_key: str | None) -> None:
        self._database = database
        self._clock = clock
        self._operator_digest = key_digest(operator_key) if operator_key else ""
        self._keys: BriefCache[str, tuple[Credential, Tenant]] = BriefCache(clock, _CACHE_LIFETIME)

    async def identify(self, secret: str | None, tenant_id: str | None) -> tuple[Credential, Tenant | None]:
        """With no `tenant_id`, the tenant is the credential's own."""
        if not secret:
            raise Unauthorized
        digest = key_digest(secret)
        if hmac.compare_digest(digest, self._operator_digest):
            if tenant_id is None:
                return _OPERATOR, None
            return _OPERATOR, await self._database.read(tenant_id, get_tenant, quick=True)
        credential, tenant = await self._key(digest)
        if tenant_id not in (None, tenant.id):
            raise Unauthorized
        if credential.expires_at is not None and credential.expires_at <= self._clock():
            raise Unauthorized
        return credential, tenant

    def refresh(self) -> None:
        """Call after changing a key or a tenant, so that this process obeys at once."""
        self._keys.clear()

    async def _key(self, digest: str) -> tuple[Credential, Tenant]:
        def look_up(tx: Transaction) -> tuple[Credential, Tenant]:
            key = tx.run(_LIVE_KEY, {"digest": digest}).first()
            if key is None:
                raise Unauthorized
            return credential_from(key), tenant_from(tx.run(_TENANT, {"id": key.tenant_id}).one())

        found = self._keys.get(digest)
        if found is None:
            ticket = self._keys.ticket()
            found = await self._database.read(NO_TENANT, look_up, quick=True)
            self._keys.put(digest, found, ticket)
        return found
