"""`python -m benchmarks.speed`"""

from pathlib import Path
from urllib.parse import urlsplit

import click

from benchmarks import options, side_by_side, speed_rows
from benchmarks.bare_embedder import BareEmbedder
from benchmarks.bench import Bench
from benchmarks.client import Client
from benchmarks.mem0_baseline import check_mem0
from benchmarks.tables import row, table
from benchmarks.workload import Workload

_VERDICTS = {True: "met", False: "MISSED", None: "none"}
_LOOPBACK = ("127.0.0.1", "localhost", "::1")
# Memory comes first, while the server is as it started.
_MEASURES = (
    speed_rows.idle,
    speed_rows.tenants,
    speed_rows.search,
    speed_rows.mem0,
    side_by_side.release,
    side_by_side.writers,
    side_by_side.throughput,
    speed_rows.large_user,
    speed_rows.spaces,
    speed_rows.profile,
    speed_rows.add,
    speed_rows.bulk,
    speed_rows.neighbour,
    speed_rows.large_tenant,
)
ROWS = {measure.__name__.replace("_", "-"): measure for measure in _MEASURES}


@click.command()
@options.url_option
@options.operator_key_option
@options.locomo_option
@options.mem0_option
@click.option("--pid", type=click.IntRange(1), help="The server's process, for the rows `idle` and `tenants`.")
@click.option(
    "--release-url", help="An earlier release's server, with the same operator key and set-up, to compare with."
)
@click.option("--replica-url", help="A second replica of the server, for the row `throughput`.")
@click.option("--postgres", is_flag=True, help="The servers are on Postgres, which has targets of its own.")
@click.option("--row", "chosen", type=click.Choice(list(ROWS)), multiple=True, help="Only this; may be repeated.")
@click.option(
    "--scale", type=click.FloatRange(0.001, 1), default=1.0, help="Shrink every size by this factor, for a trial run."
)
def main(
    url: str,
    operator_key: str,
    locomo: Path | None,
    mem0: bool,
    pid: int | None,
    release_url: str | None,
    replica_url: str | None,
    postgres: bool,
    chosen: tuple[str, ...],
    scale: float,
) -> None:
    """Measure a server on this machine against the speed targets. Exits with 1 if it misses any.

    Use a newly started server with the default embedder and a data folder that you can throw away.
    """
    if any(urlsplit(one).hostname not in _LOOPBACK for one in (url, release_url, replica_url) if one):
        raise click.UsageError("Each server must be on 127.0.0.1: the baselines are measured on this machine.")
    lacking = {} if pid else {"idle": "--pid", "tenants": "--pid"}
    lacking |= {} if mem0 else {"mem0": "--mem0"}
    lacking |= {} if postgres else {"writers": "--postgres"}
    lacking |= {} if release_url else {"release": "--release-url", "writers": "--release-url"}
    for name, option in lacking.items():
        if name in chosen:
            raise click.UsageError(f"The row `{name}` needs {option}.")
        if not chosen:
            click.echo(f"Leaving out the row `{name}`, which needs {option}.", err=True)
    names = [name for name in ROWS if name in (chosen or ROWS) and name not in lacking]
    workload = Workload(options.read_data_sets(locomo, None)["LoCoMo"])
    if "mem0" in names:
        click.echo(f"Comparing with {check_mem0()}.", err=True)
    release = Client(release_url, operator_key) if release_url else None
    bench = Bench(Client(url, operator_key), workload, BareEmbedder(), scale, pid, release, replica_url, postgres)
    click.echo(table(["Measure", "Measured", "Target", "Verdict" if scale == 1 else f"Verdict at scale {scale}"]))
    missed = False
    for name in names:
        for result in ROWS[name](bench):
            click.echo(row([result.measure, result.measured, result.target, _VERDICTS[result.met]]))
            missed |= result.met is False
    raise SystemExit(1 if missed else 0)


if __name__ == "__main__":
    main()
