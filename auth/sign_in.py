"""From a bearer secret to a live credential and its tenant."""

import hmac
from dataclasses import dataclass
from datetime import datetime, timedelta

import msgspec
from sqlalchemy import bindparam, select

from auth import tokens
from auth.caller import Credential, Unauthorized
from auth.jwts import is_jwt, peek
from auth.keys import Key, api_keys, credential_of, key_digest
from auth.last_use import LastUses
from auth.oauth import tokens as grant_tokens
from auth.oidc.sign_in import ProviderSignIn
from tenants.caching import BriefCache
from tenants.clock import Clock
from tenants.database.transaction import NO_TENANT, Database, Query, Transaction
from tenants.registry import get_tenant
from tenants.tenant import Tenant

# How long another process may go on honouring a key after it is revoked.
CACHE_LIFETIME = timedelta(seconds=2)
_OPERATOR = Credential("operator", "operator", frozenset())
_KEY_BY_DIGEST = select(api_keys).where(api_keys.c.digest == bindparam("digest"))
_KEY_BY_ID = select(api_keys).where(api_keys.c.tenant_id == bindparam("tenant"), api_keys.c.id == bindparam("id"))


@dataclass(frozen=True, slots=True)
class _StoredKey:
    credential: Credential
    tenant: Tenant
    last_used_at: datetime | None


class SignIn:
    def __init__(self, database: Database, clock: Clock, operator_key: str | None, secret_key: str | None) -> None:
        self._database = database
        self._clock = clock
        self._operator_digest = key_digest(operator_key) if operator_key else ""
        self._keys: BriefCache[tuple[str, ...], _StoredKey] = BriefCache(clock, CACHE_LIFETIME)
        # Only a process that serves no requests runs without a secret key.
        self.signer = tokens.TokenSigner(secret_key or "")
        self.providers = ProviderSignIn(database, clock, CACHE_LIFETIME)
        self.grants = grant_tokens.GrantTokens(database, clock, secret_key or "", CACHE_LIFETIME)
        self.last_uses = LastUses(database)
        # Rises with each change that this process makes to a key, a grant, a provider or a tenant.
        self.changes = 0

    async def identify(self, secret: str | None, tenant_id: str | None) -> tuple[Credential, Tenant | None]:
        """With no `tenant_id`, the tenant is the credential's own."""
        if not secret:
            raise Unauthorized
        digest = key_digest(secret)
        if hmac.compare_digest(digest, self._operator_digest):
            if tenant_id is None:
                return _OPERATOR, None
            return _OPERATOR, await self._database.read(tenant_id, get_tenant, quick=True)
        if not is_jwt(secret):
            key = await self._key(_KEY_BY_DIGEST, digest=digest)
            return self._admit(key.credential, key, tenant_id)
        token = peek(secret)
        if token.claims.get("iss") == grant_tokens.ISSUER:
            credential, held = await self.grants.verify(token)
            if not held.is_honoured:
                raise Unauthorized
            return self._admit(credential, _StoredKey(credential, held.tenant, held.key.last_used_at), tenant_id)
        if token.claims.get("iss") != tokens.ISSUER:
            return await self.providers.identify(token, tenant_id)
        claimed_tenant, key_id = tokens.claimed_key(token)
        key = await self._key(_KEY_BY_ID, tenant=claimed_tenant, id=key_id)
        return self._admit(self.signer.verify(token, key.credential, key.tenant), key, tenant_id)

    def refresh(self) -> None:
        """Call after changing a key, a grant, a provider or a tenant, so that this process obeys at once."""
        self.changes += 1
        self._keys.clear()
        self.grants.refresh()
        self.providers.refresh()

    def _admit(self, credential: Credential, key: _StoredKey, tenant_id: str | None) -> tuple[Credential, Tenant]:
        now = self._clock()
        if tenant_id not in (None, key.tenant.id):
            raise Unauthorized
        if credential.expires_at is not None and credential.expires_at <= now:
            raise Unauthorized().of_key(key.tenant.id, credential.id)
        self.last_uses.note(key.tenant.id, credential.id, key.last_used_at, now)
        return credential, key.tenant

    async def _key(self, query: Query, **values: str) -> _StoredKey:
        def look_up(tx: Transaction) -> _StoredKey:
            row = tx.run(query, values).first()
            if row is None:
                raise Unauthorized
            if row.revoked_at is not None:
                # An id alone proves nothing: anyone can write one into a token.
                raise Unauthorized().of_key(row.tenant_id, row.id) if "digest" in values else Unauthorized
            key = msgspec.convert(row, Key, from_attributes=True)
            return _StoredKey(credential_of(key), get_tenant(tx.of_tenant(row.tenant_id)), key.last_used_at)

        return await self._keys.get(tuple(values.values()), lambda: self._database.read(NO_TENANT, look_up, quick=True))
