"""Dynamic registration. A client's id is its signed registration, and nothing is stored.

So no number of strangers can fill a table or push another's client out, and a made-up tenant answers like any other.
"""

import hashlib
import hmac
import secrets
from base64 import urlsafe_b64decode, urlsafe_b64encode
from datetime import datetime, timedelta

import msgspec
from msgspec import Struct

from auth.oauth.clients import ClientMetadata
from tenants.hashing import keyed_hash

# For how long it can ask for consent. A grant that it has by then goes on.
LIFETIME = timedelta(days=90)
_PREFIX = "mhc_"


class Registration(Struct, array_like=True, frozen=True):
    name: str | None
    redirect_uris: list[str]
    has_secret: bool
    issued_at: int
    # Two apps that register alike must not share a secret.
    nonce: str

    def has_expired(self, now: datetime) -> bool:
        return self.issued_at <= (now - LIFETIME).timestamp()


class Registrar:
    def __init__(self, secret_key: str, tenant_id: str) -> None:
        self._key = hashlib.sha256(secret_key.encode()).digest()
        self._tenant_id = tenant_id

    def register(self, metadata: ClientMetadata, has_secret: bool, now: datetime) -> str:
        """Returns the client's id."""
        registration = Registration(
            metadata.client_name, metadata.redirect_uris, has_secret, int(now.timestamp()), secrets.token_urlsafe(12)
        )
        return self._signed(urlsafe_b64encode(msgspec.json.encode(registration)).decode().rstrip("="))

    def find(self, client_id: str) -> Registration | None:
        content = client_id.removeprefix(_PREFIX).partition(".")[0]
        if not hmac.compare_digest(client_id.encode(), self._signed(content).encode()):
            return None
        return msgspec.json.decode(urlsafe_b64decode(content + "=="), type=Registration)

    def secret_of(self, client_id: str) -> str:
        return keyed_hash(self._key, "a client's secret", self._tenant_id, client_id, size=32)

    def _signed(self, content: str) -> str:
        return f"{_PREFIX}{content}.{keyed_hash(self._key, 'a registration', self._tenant_id, content)}"
