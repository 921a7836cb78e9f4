"""A grant's code, refresh tokens and access tokens. All are signed, and none is stored.

A code or a refresh token names its step. So one that was used can be told from a forgery however old it is.
"""

import hmac
import re
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

import jwt

from auth.caller import Credential, Unauthorized
from auth.jwts import Unverified, is_plain_text, verified_claims
from auth.oauth.grants import Held, find_held
from tenants.caching import BriefCache
from tenants.clock import Clock
from tenants.database.transaction import Database
from tenants.hashing import keyed_hash
from tenants.tenant import Tenant

# Not that of a key's tokens: a release that knows no grants would honour these after their grant was revoked.
ISSUER = "memhold-oauth"
ACCESS_LIFETIME = timedelta(hours=1)
_ALGORITHM = "HS256"
_ONE_TIME = re.compile(r"mhg_([0-9a-f]{24})_([0-9]{1,12})_[0-9a-f]{64}")


class Redeemable(NamedTuple):
    """A genuine code or refresh token. It may have been used, and its grant may have ended."""

    held: Held
    step: int


class GrantTokens:
    def __init__(self, database: Database, clock: Clock, secret_key: str, cache_lifetime: timedelta) -> None:
        self._database = database
        self._clock = clock
        self._secret_key = secret_key
        self._grants: BriefCache[tuple[str, str], Held | None] = BriefCache(clock, cache_lifetime)

    def one_time_secret(self, tenant: Tenant, grant_id: str, step: int) -> str:
        signature = keyed_hash(tenant.secret, "a grant's step", self._secret_key, grant_id, str(step), size=32)
        return f"mhg_{grant_id.removeprefix('grant_')}_{step}_{signature}"

    async def find_redeemable(self, tenant_id: str, secret: str) -> Redeemable | None:
        if (parts := _ONE_TIME.fullmatch(secret)) is None:
            return None
        grant_id, step = f"grant_{parts[1]}", int(parts[2])
        held = await self._read(tenant_id, grant_id)
        if held is None or not hmac.compare_digest(secret, self.one_time_secret(held.tenant, grant_id, step)):
            return None
        return Redeemable(held, step)

    def mint(self, held: Held, scopes: list[str], now: datetime) -> tuple[str, int]:
        """An access token, and for how many seconds it lasts."""
        until = now + ACCESS_LIFETIME
        issued, ends = int(now.timestamp()), int(min(until, held.key.expires_at or until).timestamp())
        claims = {
            "iss": ISSUER,
            "aud": held.grant.resource,
            "tenant": held.tenant.id,
            "grant_id": held.grant.id,
            "scope": " ".join(scopes),
            "iat": issued,
            "exp": ends,
        }
        return jwt.encode(claims, self._key_of(held.tenant), _ALGORITHM), ends - issued

    async def verify(self, token: Unverified) -> tuple[Credential, Held]:
        """That an access token is genuine. Whether it or its grant has ended is for the caller to ask."""
        tenant_id, grant_id = token.claims.get("tenant"), token.claims.get("grant_id")
        if not (is_plain_text(tenant_id) and is_plain_text(grant_id)):
            raise Unauthorized
        held = await self._grants.get((tenant_id, grant_id), lambda: self._read(tenant_id, grant_id))
        if held is None:
            raise Unauthorized
        try:
            claims = verified_claims(token.text, self._key_of(held.tenant), _ALGORITHM, ISSUER, held.grant.resource)
        except jwt.PyJWTError:
            raise Unauthorized from None
        return held.credential(claims["scope"].split(), datetime.fromtimestamp(claims["exp"], UTC)), held

    def refresh(self) -> None:
        self._grants.clear()

    async def _read(self, tenant_id: str, grant_id: str) -> Held | None:
        return await self._database.read(tenant_id, lambda tx: find_held(tx, grant_id), quick=True)

    def _key_of(self, tenant: Tenant) -> str:
        return keyed_hash(tenant.secret, "signing access tokens", self._secret_key, size=32)
