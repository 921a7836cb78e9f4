"""Cursors: the sort key of a page's last row, in a form that callers pass back unread."""

import base64
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Annotated, Any, TypeVar

import msgspec
from sqlalchemy import literal, tuple_
from sqlalchemy.sql.elements import KeyedColumnElement

from tenants.clock import from_micros, to_micros
from tenants.database.transaction import Query, Transaction
from tenants.errors import Invalid

T = TypeVar("T")
R = TypeVar("R", bound=msgspec.Struct)

_Micros = Annotated[int, msgspec.Meta(ge=-(2**55), le=2**57)]
_Number = Annotated[int, msgspec.Meta(ge=0, le=2**63 - 1)]
_Word = Annotated[str, msgspec.Meta(pattern=r"^[^\x00]*$")]


def cut_page(rows: Sequence[T], limit: int, key: Callable[[T], object]) -> tuple[list[T], str | None]:
    """`rows` were fetched with `limit + 1`: the extra one shows that there is a next page."""
    if len(rows) <= limit:
        return list(rows), None
    return list(rows[:limit]), _write(key(rows[limit - 1]))


def word_cursor(cursor: str | None) -> str:
    """For a list that is sorted by one text. Before the first page it is empty."""
    return "" if cursor is None else str(_read(cursor, _Word))


def page_by_time(
    tx: Transaction,
    kind: type[R],
    query: Query,
    order: tuple[KeyedColumnElement[Any], KeyedColumnElement[Any]],
    cursor: str | None,
    limit: int,
    *,
    newest_first: bool = True,
) -> tuple[list[R], str | None]:
    """`order` is a time column and a unique number that breaks ties. Both are fields of `kind`."""
    time, number = order
    if cursor is not None:
        micros, last = _read(cursor, tuple[_Micros, _Number])
        seen = tuple_(literal(from_micros(micros), time.type), literal(last, number.type))
        query = query.where(tuple_(*order) < seen if newest_first else tuple_(*order) > seen)
    in_order = query.order_by(time.desc(), number.desc()) if newest_first else query.order_by(time, number)
    rows = tx.rows(kind, in_order.limit(limit + 1))
    return cut_page(rows, limit, lambda row: (to_micros(getattr(row, time.name)), getattr(row, number.name)))


def cursor_at(time: datetime, number: int) -> str:
    """As `page_by_time` gives it for a page that ends with this row."""
    return _write((to_micros(time), number))


def _write(key: object) -> str:
    return base64.urlsafe_b64encode(msgspec.json.encode(key)).decode()


def _read(cursor: str, kind: Any) -> Any:
    try:
        return msgspec.json.decode(base64.urlsafe_b64decode(cursor), type=kind)
    except ValueError:
        raise Invalid("`cursor` is not one that this list gave out. Pass `next_cursor` unchanged.") from None
