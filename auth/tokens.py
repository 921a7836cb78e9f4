"""Short-lived JWTs minted from a key. None is stored: each use is checked against the key as it is by then."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, datetime

import jwt

from auth.caller import Credential, Scope, Unauthorized
from auth.jwts import Unverified, is_plain_text, verified_claims
from tenants.hashing import keyed_hash
from tenants.tenant import Tenant

# A provider's issuer is always a URL, so neither kind of token can pass for the other.
ISSUER = "memhold"
_ALGORITHM = "HS256"


class TokenSigner:
    def __init__(self, secret_key: str) -> None:
        self._secret_key = secret_key

    def mint(
        self, tenant: Tenant, key_id: str, scopes: Iterable[Scope], user_id: str | None, now: datetime, until: datetime
    ) -> str:
        claims = {
            "iss": ISSUER,
            "aud": tenant.id,
            "key_id": key_id,
            "scope": " ".join(scopes),
            "iat": int(now.timestamp()),
            "exp": int(until.timestamp()),
        }
        return jwt.encode(claims | ({} if user_id is None else {"sub": user_id}), self._key_of(tenant), _ALGORITHM)

    def verify(self, token: Unverified, key: Credential, tenant: Tenant) -> Credential:
        """The key, narrowed to what the token allows."""
        try:
            claims = verified_claims(token.text, self._key_of(tenant), _ALGORITHM, ISSUER, tenant.id)
        except jwt.PyJWTError:
            raise Unauthorized from None
        until = datetime.fromtimestamp(claims["exp"], UTC)
        return replace(
            key,
            kind="token",
            scopes=key.scopes.intersection(claims["scope"].split()),
            user_id=key.user_id or claims.get("sub"),
            expires_at=min(until, key.expires_at or until),
        )

    def _key_of(self, tenant: Tenant) -> str:
        # Forging needs both the database and the setting, and a new tenant under an old id has another key.
        return keyed_hash(tenant.secret, "signing tokens", self._secret_key, size=32)


def claimed_key(token: Unverified) -> tuple[str, str]:
    """The ids of the tenant and of the key that the token says it came from."""
    tenant_id, key_id = token.claims.get("aud"), token.claims.get("key_id")
    if not (is_plain_text(tenant_id) and is_plain_text(key_id)):
        raise Unauthorized
    return tenant_id, key_id
