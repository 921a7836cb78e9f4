"""What a memory can be filtered by, as keyed hashes: the same in SQL and in the index, and never text."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from tenants.hashing import keyed_hash
from tenants.tenant import Tenant

Scalar = str | int | float | bool | None

_FIELDS = ("form", "type", "scope", "kind", "agent_id", "conversation_id", "source")


def label(tenant: Tenant, *parts: str) -> str:
    return keyed_hash(tenant.secret, *parts, size=8)


def metadata_label(tenant: Tenant, key: str, value: Scalar) -> str:
    # JSON has one kind of number, so 1 and 1.0 are the same value.
    same = int(value) if isinstance(value, float) and value.is_integer() else value
    return label(tenant, "metadata", key, msgspec.json.encode(same).decode())


def labels_of(tenant: Tenant, memory: Mapping[str, Any]) -> str:
    return " ".join(_labels(tenant, memory))


def _labels(tenant: Tenant, memory: Mapping[str, Any]) -> Iterator[str]:
    for name in _FIELDS:
        if memory[name] is not None:
            yield label(tenant, name, memory[name])
    for tag in memory["tags"]:
        yield label(tenant, "tag", tag)
    for key, value in memory["metadata"].items():
        if not isinstance(value, dict | list):
            yield metadata_label(tenant, key, value)
