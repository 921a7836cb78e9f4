"""Times the two review reports and the profile, for one user with many old memories and links."""

import random
from datetime import UTC, datetime, timedelta
from functools import partial
from statistics import median

import click

from benchmarks.client import Client, Tenant, create_tenant
from benchmarks.options import operator_key_option, url_option
from benchmarks.timing import milliseconds

USER = "reports"
ROUNDS = 7
_HABITS = ("prefers", "avoids", "often orders", "is saving for", "asked about", "recommends", "repaired", "borrowed")
_THINGS = ("green tea", "night trains", "old maps", "a cello", "rye bread", "chess clocks", "tide tables", "wool socks")
_WHEN = ("on weekdays", "in winter", "when travelling", "at the office", "after a run", "with the family")


def load(tenant: Tenant, memories: int) -> None:
    """Half turns and half notes, up to 200 days old, many of the notes alike; and as many links as memories."""
    chance, now = random.Random(1), datetime.now(UTC)

    def some_time(most_days: int) -> str:
        return (now - timedelta(days=chance.uniform(0, most_days))).isoformat()

    def saying(number: int) -> str:
        return f"{chance.choice(_HABITS)} {chance.choice(_THINGS)} {chance.choice(_WHEN)}, as of entry {number}."

    for conversation in range(memories // 100):
        said = some_time(200)
        turns = [{"role": "user", "content": f"I like that one {saying(n)}", "chat_time": said} for n in range(50)]
        tenant.add(USER, str(conversation), turns)
    notes = [
        tenant.call(
            "POST", "/memories", {"user_id": USER, "content": f"The user {saying(n)}", "created_at": some_time(200)}
        )["id"]
        for n in range(memories // 2)
    ]
    for _ in range(memories):
        start, end = chance.sample(notes, 2)
        link = {"from_memory_id": start, "to_memory_id": end, "relationship_type": "RELATED_TO"}
        tenant.call("POST", "/relationships", link | {"user_id": USER, "created_at": some_time(1200)})
    tenant.wait_until_searchable()


@click.command(help=__doc__)
@url_option
@operator_key_option
@click.option("--memories", default=10_000, show_default=True, type=click.IntRange(100, 100_000))
def main(url: str, operator_key: str, memories: int) -> None:
    tenant = create_tenant(Client(url, operator_key))
    load(tenant, memories)
    for path, counted in (
        ("/consolidation/candidates", "meta"),
        ("/relationships/low-confidence", "total"),
        ("/profile", "truncated"),
    ):
        ask = partial(tenant.call, "GET", f"{path}?user_id={USER}")
        times = [milliseconds(ask) for _ in range(ROUNDS)]
        click.echo(f"{path}: median {median(times):.0f} ms, slowest {max(times):.0f} ms ({counted}: {ask()[counted]})")


if __name__ == "__main__":
    main()
