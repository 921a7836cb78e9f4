"""Which source, and which document, a call means by a name."""

from collections.abc import Iterable
from typing import Annotated

from service.operations.arguments import about
from service.operations.call import Call
from service.store.documents import HeldDocument, Source, document_at
from service.store.rows import MemoryRow
from service.store.values import GLOBAL_SCOPE, Visibility, visibility_of
from tenants.database.transaction import Transaction
from tenants.errors import Conflict, NotFound
from tenants.hashing import keyed_hash
from tenants.tenant import Tenant

WhichSource = Annotated[
    Visibility | None, about("The user's own source, or the tenant's shared one. With no user, the shared one.")
]


def file_digest(tenant: Tenant, sha256: str) -> str:
    """Keyed, since a plain hash would confirm a guess at a deleted file; by the salt that moves with an export."""
    return keyed_hash(tenant.identity_salt, "file", sha256.lower())


def visibility_meant(call: Call, visibility: Visibility | None) -> Visibility | None:
    return visibility or ("tenant" if call.caller.user is None else None)


def sources_meant(call: Call, name: str, visibility: Visibility | None) -> list[Source]:
    """The user's own comes first. A call that changes a source takes only the first."""
    return [Source(owner, name) for owner in call.access.owners_to_read(visibility_meant(call, visibility)) or ()]


def find_document(tx: Transaction, sources: list[Source], path: str) -> MemoryRow:
    for source in sources:
        if (row := document_at(tx, source, path)) is not None:
            return row
    raise NotFound(f"There is no document at {path!r} in the source {sources[0].name!r}. Search hits give both.")


def no_such_source(source: Source) -> NotFound:
    whose = {"tenant": "The tenant shares", "space": "This space has", "user": "This user has"}[
        visibility_of(source.owner)
    ]
    return NotFound(f"{whose} no source named {source.name!r}. list_sources shows each source and its `visibility`.")


def check_within_scope(call: Call, documents: Iterable[MemoryRow | HeldDocument], doing: str) -> None:
    """A connection for one project must not destroy another's documents, which it does not even see."""
    scope = call.access.scope_to_read(None)
    if scope is not None and any(row.scope not in (scope, GLOBAL_SCOPE) for row in documents):
        raise Conflict(
            "other_scope",
            f"This would {doing} documents of another project than {scope!r}, so nothing was changed. Give each "
            "project a `source` of its own, or use a connection with no scope.",
        )
