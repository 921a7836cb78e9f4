"""Signatures as Standard Webhooks has them."""

import hmac
from base64 import b64encode
from datetime import datetime

from tenants.hashing import keyed_hash
from tenants.tenant import Tenant


def secret_of(tenant: Tenant, webhook_id: str) -> str:
    return "whsec_" + b64encode(_key(tenant, webhook_id)).decode()


def signed_headers(tenant: Tenant, webhook_id: str, message_id: str, now: datetime, body: bytes) -> dict[str, str]:
    timestamp = str(int(now.timestamp()))
    signature = hmac.digest(_key(tenant, webhook_id), f"{message_id}.{timestamp}.".encode() + body, "sha256")
    return {
        "Content-Type": "application/json",
        "webhook-id": message_id,
        "webhook-timestamp": timestamp,
        "webhook-signature": "v1," + b64encode(signature).decode(),
    }


def _key(tenant: Tenant, webhook_id: str) -> bytes:
    return bytes.fromhex(keyed_hash(tenant.secret, "webhook", webhook_id, size=32))
