"""The shared metadata, and the column types and conditions that behave alike on both databases."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

import msgspec
from sqlalchemy import (
    BigInteger,
    BindParameter,
    Column,
    ColumnElement,
    Dialect,
    ForeignKey,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    bindparam,
)
from sqlalchemy.dialects.postgresql import ARRAY
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.schema import SchemaItem
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement
from sqlalchemy.types import TypeEngine

from tenants.clock import from_micros, to_micros

metadata = MetaData(
    naming_convention={
        "pk": "%(table_name)s_pk",
        "fk": "%(table_name)s_%(column_0_N_name)s_fk",
        "uq": "%(table_name)s_%(column_0_N_name)s_uq",
    }
)


def tenant_table(name: str, *items: SchemaItem) -> Table:
    """A table whose rows belong to a tenant.

    The tenant leads the primary key, since Postgres checks uniqueness without row-level security.
    """
    tenant = Column("tenant_id", Text, ForeignKey("tenants.id", ondelete="CASCADE"), primary_key=True)
    return Table(name, metadata, tenant, *items)


def columns_of(kind: type[msgspec.Struct], *tables: Table, **computed: ColumnElement[Any]) -> list[ColumnElement[Any]]:
    """What to select for a typed row. A field is computed, or else the column of the first table that has it."""
    stored = {column.name: column for table in reversed(tables) for column in table.c}
    return [computed[name].label(name) if name in computed else stored[name] for name in kind.__struct_fields__]


class Moment(TypeDecorator[datetime]):
    """A time, stored as microseconds since 1970 in UTC."""

    impl = BigInteger
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> int | None:
        return None if value is None else to_micros(value)

    def process_result_value(self, value: int | None, dialect: Dialect) -> datetime | None:
        return None if value is None else from_micros(value)


class Json(TypeDecorator[Any]):
    """JSON kept as text: jsonb would reorder keys and rewrite numbers."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: Dialect) -> str | None:
        return None if value is None else msgspec.json.encode(value).decode()

    def process_result_value(self, value: str | None, dialect: Dialect) -> Any:
        return None if value is None else msgspec.json.decode(value)


class _ValueList(TypeDecorator[Iterable[Any]]):
    impl = Text
    cache_ok = True

    def __init__(self, numeric: bool) -> None:
        super().__init__()
        self.numeric = numeric

    def load_dialect_impl(self, dialect: Dialect) -> TypeEngine[Any]:
        if dialect.name == "sqlite":
            return dialect.type_descriptor(Text())
        return dialect.type_descriptor(ARRAY(BigInteger() if self.numeric else Text()))

    def process_bind_param(self, value: Iterable[Any] | None, dialect: Dialect) -> Any:
        values = list(value or ())
        return msgspec.json.encode(values).decode() if dialect.name == "sqlite" else values


class _AnyOf(FunctionElement[Any]):
    inherit_cache = True


@compiles(_AnyOf, "sqlite")
def _sqlite_any_of(element: _AnyOf, compiler: SQLCompiler, **options: Any) -> str:
    column, values = (compiler.process(clause, **options) for clause in element.clauses)
    return f"{column} IN (SELECT value FROM json_each({values}))"


@compiles(_AnyOf)
def _postgres_any_of(element: _AnyOf, compiler: SQLCompiler, **options: Any) -> str:
    column, values = (compiler.process(clause, **options) for clause in element.clauses)
    return f"{column} = ANY({values})"


def one_of(column: ColumnElement[Any], values: Iterable[Any] | BindParameter[Any]) -> ColumnElement[bool]:
    """`column IN values` with one bound parameter, so the list has no size limit and one plan serves."""
    kind = _ValueList(numeric=not isinstance(column.type, Text))
    if isinstance(values, BindParameter):
        return _AnyOf(column, bindparam(values.key, type_=kind))
    return _AnyOf(column, bindparam(None, list(values), type_=kind))
