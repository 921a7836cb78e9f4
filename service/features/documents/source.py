"""One owner's source, and which one a call means by a name."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Annotated, Any

from sqlalchemy import ColumnElement, exists

from service.features.documents.tables import files
from service.operations.arguments import about
from service.operations.call import Call
from service.store.editing import lineage
from service.store.tables import GLOBAL_SCOPE, SHARED, Visibility, memories, suppressions
from tenants.database.schema import one_of
from tenants.database.transaction import Query, Record, Transaction
from tenants.errors import Conflict, NotFound
from tenants.hashing import keyed_hash
from tenants.tenant import Tenant

WhichSource = Annotated[
    Visibility | None, about("The user's own source, or the tenant's shared one. With no user, the shared one.")
]


@dataclass(frozen=True, slots=True)
class Source:
    owner: str
    name: str

    @property
    def digest(self) -> str:
        return self.lineage("")

    def lineage(self, path: str) -> str:
        return lineage("", self.name, path)

    def documents(self, tx: Transaction, *columns: Any) -> Query:
        return tx.select(memories, *columns).where(memories.c.owner == self.owner, memories.c.source == self.name)

    def document(self, tx: Transaction, path: str) -> Record | None:
        return tx.first(self.documents(tx).where(memories.c.path == path))

    def its_files(self) -> tuple[ColumnElement[bool], ...]:
        return files.c.owner == self.owner, files.c.source_digest == self.digest

    def release_files(self, tx: Transaction, lineages: Collection[str] | None = None) -> None:
        """These files, or all, have left the source: one that comes back is new. Its suppressions still hold."""
        leaving = (*self.its_files(), *([] if lineages is None else [one_of(files.c.lineage, lineages)]))
        tx.delete(files, *leaving, ~exists().where(*suppressed_from_file()))
        tx.update(files, *leaving, digest=None, memory_id=None)


def suppressed_from_file() -> list[ColumnElement[bool]]:
    return [suppressions.c[name] == files.c[name] for name in ("tenant_id", "owner", "lineage")]


def file_digest(tenant: Tenant, sha256: str) -> str:
    """Keyed, since a plain hash would confirm a guess at a deleted file; by the salt that moves with an export."""
    return keyed_hash(tenant.identity_salt, "file", sha256.lower())


def visibility_meant(call: Call, visibility: Visibility | None) -> Visibility | None:
    return visibility or ("tenant" if call.caller.user is None else None)


def sources_meant(call: Call, name: str, visibility: Visibility | None) -> list[Source]:
    """The user's own comes first. A call that changes a source takes only the first."""
    return [Source(owner, name) for owner in call.owners_to_read(visibility_meant(call, visibility)) or ()]


def find_document(tx: Transaction, sources: list[Source], path: str) -> Record:
    for source in sources:
        if (row := source.document(tx, path)) is not None:
            return row
    raise NotFound(f"There is no document at {path!r} in the source {sources[0].name!r}. Search hits give both.")


def no_such_source(source: Source) -> NotFound:
    whose = "The tenant shares" if source.owner == SHARED else "This user has"
    return NotFound(f"{whose} no source named {source.name!r}. list_sources shows each source and its `visibility`.")


def check_within_scope(call: Call, documents: Iterable[Record], doing: str) -> None:
    """A connection for one project must not destroy another's documents, which it does not even see."""
    scope = call.scope_to_read(None)
    if scope is not None and any(row.scope not in (scope, GLOBAL_SCOPE) for row in documents):
        raise Conflict(
            "other_scope",
            f"This would {doing} documents of another project than {scope!r}, so nothing was changed. Give each "
            "project a `source` of its own, or use a connection with no scope.",
        )
