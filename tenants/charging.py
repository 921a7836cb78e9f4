"""Whose usage the models' tokens are. The work that spends them lies far below the call or the job that began it."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal, NamedTuple

from tenants.usage import UsageMeter
from tenants.usage_shares import Payer


class Account(NamedTuple):
    meter: UsageMeter
    tenant_id: str
    payer: Payer


_account = ContextVar[Account | None]("account", default=None)


@contextmanager
def charging(account: Account | None) -> Iterator[None]:
    token = _account.set(account)
    try:
        yield
    finally:
        _account.reset(token)


@contextmanager
def charging_user(user_id: str | None) -> Iterator[None]:
    """For a job, once it knows whose memory it works on."""
    account = _account.get()
    with charging(account and account._replace(payer=account.payer._replace(user_id=user_id or ""))):
        yield


def charge(name: Literal["embedding_tokens", "language_model_tokens"], tokens: int) -> None:
    if (account := _account.get()) is not None:
        account.meter.count(account.tenant_id, account.payer, {name: tokens})
