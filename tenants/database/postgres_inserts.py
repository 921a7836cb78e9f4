"""Rows for several tables, sent to Postgres as one statement. Foreign keys are checked once all are in."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import Executable, Table, bindparam, func, select
from sqlalchemy.dialects import postgresql

from tenants.database.transaction import OnConflict, Row


class _Shape(NamedTuple):
    table: Table
    columns: tuple[str, ...]
    on_conflict: OnConflict | None


class Inserts:
    def __init__(self, tenant_id: str) -> None:
        self._shapes: dict[Table, _Shape] = {}
        self._values: dict[str, Any] = {"tenant": tenant_id}

    def __bool__(self) -> bool:
        return bool(self._shapes)

    def __contains__(self, table: Table) -> bool:
        return table in self._shapes

    def add(self, table: Table, rows: Sequence[Row], on_conflict: OnConflict | None) -> None:
        """Once for each table: the parts of a statement do not see each other's rows."""
        defaults = {column.name: column.default.arg for column in table.c if column.default is not None}  # type: ignore[attr-defined]
        names = tuple(name for name in table.c.keys() if name in rows[0] or name in defaults)  # noqa: SIM118
        self._shapes[table] = _Shape(table, names, on_conflict)
        for name in names:
            self._values[f"{table.name}__{name}"] = [row[name] if name in row else defaults[name] for row in rows]

    def statement(self) -> tuple[Executable, Mapping[str, Any]]:
        return _statement(tuple(self._shapes.values())), self._values


@lru_cache(256)
def _statement(shapes: tuple[_Shape, ...]) -> Executable:
    """A column's values go as one array, so the text is the same for any number of rows."""
    parts = []
    for table, names, on_conflict in shapes:
        tenant = bindparam("tenant", type_=table.c.tenant_id.type)
        arrays = (
            bindparam(f"{table.name}__{name}", type_=postgresql.ARRAY(table.c[name].type, dimensions=1))
            for name in names
        )
        insert = postgresql.insert(table).from_select(
            ["tenant_id", *names], select(tenant, *map(func.unnest, arrays)), include_defaults=False
        )
        parts.append((on_conflict(insert) if on_conflict else insert).cte(f"new_{table.name}"))
    return select(func.count()).add_cte(*parts)
