"""mem0's memories, as `get_all` returns them or as OpenMemory backs them up."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from typing import Any

import click

from service.doors.compatible.conditions import app_tags

Json = dict[str, Any]

_MOST_NAMED = 10


def choose_user(records: Iterable[Any], named: str | None, target: str | None) -> str | None:
    """Whose memories to take, where the file has several users'. They must not all become one user's."""
    users = Counter(str(record["user_id"]) for record in records if isinstance(record, dict) and record.get("user_id"))
    if named is None and len(users) <= 1:
        return None
    if (chosen := named or target) in users:
        return chosen
    listed = ", ".join(ascii(user) for user, _ in users.most_common(_MOST_NAMED)) or "none"
    raise click.UsageError(f"The file has {len(users)} users: {listed}. Say whose memories to take with --only-user.")


def mem0_note(record: Json, user: str | None, now: datetime, left_out: Counter[str]) -> Json | None:
    """As `remember_batch` takes it."""
    text = record[next((name for name in ("memory", "content", "text") if name in record), "memory")] or ""
    last_day = record.get("expiration_date") and date.fromisoformat(record["expiration_date"][:10])
    expires_at = last_day and datetime.combine(last_day, time(), now.tzinfo) + timedelta(1)
    reasons = {
        "memories of other users": user is not None and str(record.get("user_id")) != user,
        "deleted, archived or paused memories": record.get("state") not in (None, "active") or record.get("deleted_at"),
        "expired memories": expires_at and expires_at <= now,
        "empty memories": not text.strip(),
    }
    if reason := next((reason for reason, holds in reasons.items() if holds), None):
        left_out[reason] += 1
        return None
    run = {"run_id": record["run_id"]} if record.get("run_id") else {}
    return {
        "external_id": f"mem0:{record.get('id') or hashlib.sha256(ascii(text).encode()).hexdigest()}",
        "content": text,
        "created_at": record.get("created_at"),
        "expires_at": expires_at.isoformat() if expires_at else None,
        "agent_id": record.get("agent_id") or None,
        "tags": [*(record.get("categories") or ()), *app_tags(record.get("app_id") or None)],
        "metadata": run | (record.get("metadata") or {}),
    }
