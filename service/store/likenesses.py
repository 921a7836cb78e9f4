"""How alike pairs of semantic memories are, by the keys of their first chunks."""

from collections.abc import Collection, Iterable, Sequence

from msgspec import Struct, structs

from service.store.tables import chunks, likenesses
from tenants.database.schema import one_of
from tenants.database.transaction import Transaction


class Likeness(Struct, frozen=True):
    lower_key: int
    higher_key: int
    cosine: float


def replace_likenesses(tx: Transaction, measured_keys: Collection[int], pairs: Sequence[Likeness]) -> None:
    """A pair is dropped if either chunk has gone since it was measured, or is not its memory's first."""
    for end in (likenesses.c.lower_key, likenesses.c.higher_key):
        tx.delete(likenesses, one_of(end, measured_keys))
    named = one_of(chunks.c.key, {key for pair in pairs for key in (pair.lower_key, pair.higher_key)})
    firsts = set(tx.column(tx.select(chunks, chunks.c.key).where(named, chunks.c.ordinal == 0)))
    tx.insert(likenesses, [structs.asdict(pair) for pair in pairs if {pair.lower_key, pair.higher_key} <= firsts])


def likenesses_from(tx: Transaction, lower_keys: Iterable[int]) -> list[Likeness]:
    return tx.rows(Likeness, tx.select(likenesses).where(one_of(likenesses.c.lower_key, lower_keys)))
