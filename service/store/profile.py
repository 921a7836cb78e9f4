"""The chunks that a profile is built from: notes, pins and the user's own words."""

from datetime import datetime

from msgspec import Struct
from sqlalchemy import exists

from service.language.text.chunking import Tier
from service.store.selection import Selection
from service.store.tables import chunks, events, memories
from service.store.values import Form
from tenants.database.schema import columns_of
from tenants.database.transaction import Transaction


class ProfileRow(Struct, frozen=True):
    id: str
    form: Form
    name: str | None
    kind: str | None
    importance: float
    created_at: datetime
    text: str
    tier: Tier


def load_profile_rows(tx: Transaction, selection: Selection) -> list[ProfileRow]:
    """Oldest first."""
    # A turn whose facts were extracted is spoken for by them, also once they are superseded or forgotten.
    extracted = exists(tx.select(events).where(events.c.memory_id == memories.c.id, events.c.event_type == "extracted"))
    own_words = (memories.c.role == "user") & ~extracted
    pinned = (chunks.c.tier == "hot") & (memories.c.role.is_(None) | (memories.c.role == "user"))
    note = (memories.c.form == "note") & (chunks.c.ordinal == 0)
    query = (
        tx.select(memories, *columns_of(ProfileRow, memories, chunks))
        .join(chunks)
        .where(*selection.conditions(), own_words | pinned | note)
        .order_by(memories.c.created_at, memories.c.number, chunks.c.ordinal)
    )
    return tx.rows(ProfileRow, query)
