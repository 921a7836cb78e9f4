"""What a memory can be filtered by, as keyed hashes: the same in SQL and in the index, and never text."""

import msgspec

from tenants.hashing import keyed_hash
from tenants.tenant import Tenant

Scalar = str | int | float | bool | None


def label(tenant: Tenant, *parts: str) -> str:
    return keyed_hash(tenant.secret, *parts, size=8)


def metadata_label(tenant: Tenant, key: str, value: Scalar) -> str:
    # JSON has one kind of number, so 1 and 1.0 are the same value.
    same = int(value) if isinstance(value, float) and value.is_integer() else value
    return label(tenant, "metadata", key, msgspec.json.encode(same).decode())
