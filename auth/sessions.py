"""Console sessions that were signed out of. A session is a sealed cookie, so only its end needs a record.

The operator's session has no tenant, and so the table has none. A row holds a hash of a random token, and a time.
"""

from datetime import datetime

from sqlalchemy import Column, Index, Table, Text, select

from auth.keys import key_digest
from tenants.database.schema import Moment, metadata
from tenants.database.transaction import Transaction

ended_sessions = Table(
    "ended_sessions",
    metadata,
    Column("digest", Text, primary_key=True),
    # By then its cookie has expired.
    Column("keep_until", Moment, nullable=False),
    Index("ended_sessions_by_time", "keep_until"),
)


def end_session(tx: Transaction, token: str, now: datetime, keep_until: datetime) -> None:
    tx.run(ended_sessions.delete().where(ended_sessions.c.keep_until < now))
    row = {"digest": key_digest(token), "keep_until": keep_until}
    tx.run(tx.upsert(ended_sessions).on_conflict_do_nothing(), row)


def has_ended(tx: Transaction, token: str) -> bool:
    return tx.first(select(ended_sessions).where(ended_sessions.c.digest == key_digest(token))) is not None
