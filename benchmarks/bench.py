"""What every row of the speed table works with."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import NamedTuple

import click

from benchmarks.bare_embedder import BareEmbedder
from benchmarks.client import Client, Json, Tenant, create_tenant, hits_of
from benchmarks.evidence import message_of
from benchmarks.workload import Workload

USER = "user"


class Row(NamedTuple):
    measure: str
    measured: str
    target: str
    # None for a figure that is only reported.
    met: bool | None


@dataclass
class Bench:
    operator: Client
    workload: Workload
    embedder: BareEmbedder
    scale: float
    pid: int | None
    # The operator of an earlier release's server, and the address of a second replica of this one.
    release: Client | None = None
    replica_url: str | None = None
    on_postgres: bool = False

    def sized(self, full: int) -> int:
        return max(2, round(full * self.scale))

    @property
    def rounds(self) -> int:
        return max(20, self.sized(500))

    @cached_property
    def usual(self) -> Tenant:
        return self.tenant_with(600)

    def tenant_with(self, memories: int) -> Tenant:
        tenant = create_tenant(self.operator)
        self.workload.fill(tenant, USER, self.sized(memories))
        return tenant

    def searching(self, tenant: Tenant) -> Callable[[], object]:
        def search() -> None:
            if not tenant.search(USER, self.workload.query()):
                raise click.ClickException("A search found nothing, so its time says nothing.")

        return search

    def recalling(self, tenant: Tenant) -> Callable[[], object]:
        return lambda: hits_of(tenant.call("POST", "/recall", {"user_id": USER, "query": self.workload.query()}))

    def adding(self, tenant: Tenant, user: str = USER) -> Callable[[], object]:
        """Two messages a call, until they are searchable."""
        messages, added = [message_of(turn) for turn in self.workload.turns(2 * self.rounds)], count()

        def add_pair() -> None:
            number = next(added)
            start = 2 * (number % self.rounds)
            add_until_searchable(tenant, f"chat-{number // 10}", messages[start : start + 2], user)

        return add_pair

    def megabytes(self) -> float:
        try:
            status = Path(f"/proc/{self.pid}/status").read_text()
        except OSError as error:
            raise click.ClickException(f"--pid must be the server's process, on Linux: {error}") from error
        return int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) * 1024 / 1e6


def add_until_searchable(tenant: Tenant, conversation: str, messages: list[Json], user: str = USER) -> None:
    if not tenant.add(user, conversation, messages):
        tenant.wait_until_searchable()


def at_most(times: float, measure: str, value: float, baseline: float) -> Row:
    return Row(measure, ratio(value, baseline), f"at most {times}×", value <= times * baseline)


def ratio(value: float, baseline: float) -> str:
    return f"{value / baseline:.2f}× ({value:.2f} / {baseline:.2f} ms)"
