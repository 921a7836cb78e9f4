import signal
import sys
from urllib.parse import urlsplit

import click

from tests.drill.cluster import open_cluster
from tests.drill.drill import Drill


def _on_loopback(context, parameter, url):
    if url is not None and urlsplit(url).hostname not in ("127.0.0.1", "localhost", "::1"):
        raise click.BadParameter("the drill sends load to loopback only. Use a URL such as http://127.0.0.1:6333.")
    return url


@click.command()
@click.option("--operations", default=20_000, show_default=True, type=click.IntRange(1))
@click.option("--qdrant-url", callback=_on_loopback, help="A real Qdrant on loopback. It is used, but not killed.")
@click.option("--minutes", default=60, show_default=True, type=click.IntRange(1), help="Fail if traffic takes longer.")
def drill_command(operations, qdrant_url, minutes):
    """Drive two API processes and a worker with marked traffic, kill each part in turn, and check the outcome."""
    # So that the servers are stopped on the way out.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
    with open_cluster(qdrant_url) as cluster:
        drill = Drill(cluster, lambda line: click.echo(line, err=True))
        drill.run(operations, minutes * 60)
        click.echo(drill.report())
        if qdrant_url:
            for tenant in drill.tenants:
                tenant.operator.delete_tenant()
    sys.exit(1 if drill.ledger.violations else 0)
