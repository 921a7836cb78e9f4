"""Which of a tenant's users and keys used what, on each day in UTC."""

import secrets
from collections.abc import Mapping
from datetime import date, datetime, timedelta
from typing import Literal, NamedTuple

from msgspec import Struct
from sqlalchemy import BigInteger, Column, Index, Text, cast, func

from tenants.database.schema import tenant_table
from tenants.database.transaction import Insert, Transaction, updating

KEPT_FOR = timedelta(days=400)


class Payer(NamedTuple):
    """Either is empty where there is none, as for a background job's key."""

    key_id: str
    user_id: str


class Totals(Struct, kw_only=True):
    """`requests` are those that succeeded; `searches` and `writes` are parts of them."""

    requests: int
    searches: int
    writes: int
    refused: int
    memories_added: int
    bytes_added: int
    embedding_tokens: int
    language_model_tokens: int


_COUNTS = Totals.__struct_fields__

usage_shares = tenant_table(
    "usage_shares",
    *(Column(name, Text, primary_key=True) for name in ("day", *Payer._fields)),
    *(Column(name, BigInteger, nullable=False) for name in _COUNTS),
    Index("usage_shares_by_user", "tenant_id", "user_id"),
)
_SUMS = [func.coalesce(cast(func.sum(usage_shares.c[name]), BigInteger), 0).label(name) for name in _COUNTS]


def add_shares(tx: Transaction, day: date, shares: Mapping[Payer, Mapping[str, int]]) -> None:
    rows = [
        payer._asdict() | {"day": day.isoformat()} | {name: counts.get(name, 0) for name in _COUNTS}
        for payer, counts in shares.items()
    ]
    tx.insert(usage_shares, rows, _adding)


def tokens_by_day(tx: Transaction, first: date, last: date) -> dict[date, tuple[int, int]]:
    """Of the embedder and of the language model."""
    by_day = tx.select(usage_shares, usage_shares.c.day, *_SUMS[-2:]).group_by(usage_shares.c.day)
    rows = tx.all(by_day.where(usage_shares.c.day.between(first.isoformat(), last.isoformat())))
    return {date.fromisoformat(day): (embedded, asked) for day, embedded, asked in rows}


def totals_by(
    tx: Transaction, by: Literal["user_id", "key_id"], first: date, last: date, after: str | None, most: int
) -> list[tuple[str, dict[str, int]]]:
    name = usage_shares.c[by]
    query = tx.select(usage_shares, name, *_SUMS).where(usage_shares.c.day.between(first.isoformat(), last.isoformat()))
    rows = tx.all((query if after is None else query.where(name > after)).group_by(name).order_by(name).limit(most))
    return [(row[0], dict(zip(_COUNTS, row[1:], strict=True))) for row in rows]


def unname_user(tx: Transaction, user_id: str) -> None:
    """The counts stay, since a bill may rest on them."""
    tx.update(usage_shares, usage_shares.c.user_id == user_id, user_id=f"erased/{secrets.token_hex(6)}")


def drop_old_shares(tx: Transaction, now: datetime) -> None:
    tx.delete(usage_shares, usage_shares.c.day < (now - KEPT_FOR).date().isoformat())


def _adding(insert: Insert) -> Insert:
    return updating(insert, **{name: usage_shares.c[name] + insert.excluded[name] for name in _COUNTS})
