"""What code sees of a database: plain functions, each run whole inside one tenant's transaction."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from functools import cache
from itertools import starmap
from typing import Any, Protocol, TypeVar

from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, CursorResult, Executable, Select, Table, bindparam, literal, select
from sqlalchemy import Row as DriverRow
from sqlalchemy.dialects import postgresql, sqlite

from tenants.database.lanes import Contended, lane_of
from tenants.database.schema import Moment
from tenants.pacing import give_way

T = TypeVar("T")
R = TypeVar("R", bound=Struct)
# A row as the driver gives it. It stays in the module that ran the query: others get a typed one, from `rows`.
Record = DriverRow[*tuple[Any, ...]]
Query = Select[*tuple[Any, ...]]
Row = Mapping[str, Any]
Insert = sqlite.Insert | postgresql.Insert
# Adds an ON CONFLICT clause. It is a module's function, since statements are cached by it.
OnConflict = Callable[[Insert], Insert]


# In a query, the time at which its transaction began.
NOW = bindparam("now", type_=Moment())


class LastStep(Protocol):
    def finish(self) -> None: ...


class Transaction:
    """Builds statements that are confined to the tenant. On Postgres, row-level security backs that up."""

    def __init__(self, connection: Connection, tenant_id: str, now: datetime, lane: int | None = None) -> None:
        self.connection = connection
        self.tenant_id = tenant_id
        self.now = now
        self.lane = lane
        self.last_step: LastStep | None = None

    def complete(self, work: Callable[["Transaction"], T]) -> T:
        """All that comes before the commit."""
        result = work(self)
        if self.last_step is not None:
            self.last_step.finish()
        return result

    def hold(self, owner: str) -> None:
        """Call before changing an owner's rows. An insert does so by itself."""
        if self.lane is not None and self.lane != lane_of(owner):
            raise Contended

    def of_tenant(self, tenant_id: str) -> "Transaction":
        """The same transaction, for reading another tenant's entry in the registry. It opens no tenant's content."""
        return Transaction(self.connection, tenant_id, self.now)

    def select(self, table: Table, *columns: Any) -> Query:
        return select(*(columns or table.c)).select_from(table).where(table.c.tenant_id == self.tenant_id)

    def run(
        self, statement: Executable, values: Mapping[str, Any] | Sequence[Mapping[str, Any]] | None = None
    ) -> CursorResult[*tuple[Any, ...]]:
        give_way()
        if statement.is_select and not isinstance(values, Sequence):
            values = {NOW.key: self.now, **(values or {})}
        return self.connection.execute(statement, values)

    def rows(self, kind: type[R], statement: Executable, values: Mapping[str, Any] | None = None) -> list[R]:
        """Each field of `kind` is filled from the column of the same name."""
        result, fields = self.run(statement, values), kind.__struct_fields__
        found = (result if tuple(result.keys()) == fields else result.columns(*fields)).all()
        give_way()
        return list(starmap(kind, found))

    def row(self, kind: type[R], statement: Executable) -> R | None:
        return next(iter(self.rows(kind, statement)), None)

    def all(self, statement: Executable, values: Mapping[str, Any] | None = None) -> Sequence[Record]:
        return self.run(statement, values).all()

    def first(self, statement: Executable) -> Record | None:
        return self.run(statement).first()

    def column(self, statement: Executable) -> list[Any]:
        return list(self.run(statement).scalars())

    def value(self, statement: Executable) -> Any:
        return self.run(statement).scalar()

    def ping(self) -> None:
        self.run(select(literal(1)))

    def insert(self, table: Table, rows: Sequence[Row], on_conflict: OnConflict | None = None) -> None:
        """The rows have the same fields, and no two have the same key if a conflict updates."""
        if rows:
            for owner in {row["owner"] for row in rows} if "owner" in rows[0] else ():
                self.hold(owner)
            self._insert(table, rows, on_conflict)

    def flush(self) -> None:
        """An insert may wait for the next statement. After this, any conflict of its has been raised."""

    def upsert(self, table: Table) -> Insert:
        """An insert that takes an ON CONFLICT clause, for a table whose rows are no tenant's."""
        return sqlite.insert(table) if self.connection.dialect.name == "sqlite" else postgresql.insert(table)

    def update(self, table: Table, /, *conditions: ColumnElement[bool], **values: Any) -> int:
        confined = table.update().where(table.c.tenant_id == self.tenant_id, *conditions)
        return self.run(confined.values(values)).rowcount

    def delete(self, table: Table, *conditions: ColumnElement[bool]) -> int:
        return self.run(table.delete().where(table.c.tenant_id == self.tenant_id, *conditions)).rowcount

    def compute(self, work: Callable[[], T]) -> T:
        """Run CPU-heavy work in the middle of the transaction without holding up the event loop."""
        return work()

    def _insert(self, table: Table, rows: Sequence[Row], on_conflict: OnConflict | None) -> None:
        self.run(_sqlite_insert(table, on_conflict), [{**row, "tenant_id": self.tenant_id} for row in rows])


@cache
def _sqlite_insert(table: Table, on_conflict: OnConflict | None) -> Executable:
    return on_conflict(sqlite.insert(table)) if on_conflict else table.insert()


def keep_existing(insert: Insert) -> Insert:
    return insert.on_conflict_do_nothing()


def updating(insert: Insert, **values: Any) -> Insert:
    """On a conflict of the primary key."""
    return insert.on_conflict_do_update(index_elements=list(insert.table.primary_key), set_=values)


def replacing(*names: str) -> OnConflict:
    return lambda insert: updating(insert, **{name: insert.excluded[name] for name in names})


class Database(Protocol):
    """Every method raises `Unavailable` when the database cannot be reached."""

    async def read(self, tenant_id: str, work: Callable[[Transaction], T], *, quick: bool = False) -> T:
        """Run `work` on one snapshot. `quick` promises indexed look-ups, each cheaper than a thread hop."""

    async def write(
        self, tenant_id: str, work: Callable[[Transaction], T], *, lane: int | None = None, durable: bool = True
    ) -> T:
        """Run `work` and commit. With no lane it has the whole tenant, and in one it may raise `Contended`.

        Bookkeeping that is safe to lose in a power cut passes `durable=False` and skips the disk sync.
        """

    async def vacuum_log(self) -> bool:
        """Drop deleted rows' bytes from the write-ahead log, where the database lets a client do so.

        False if a reader was in the way, and it should be tried again.
        """

    async def aclose(self) -> None: ...


# Reading as this tenant reaches the registry, key hashes and outbox, and no tenant's content.
NO_TENANT = ""
