"""`python -m benchmarks.speed`"""

from pathlib import Path
from urllib.parse import urlsplit

import click

from benchmarks import options
from benchmarks.bare_embedder import BareEmbedder
from benchmarks.client import Client
from benchmarks.mem0_baseline import check_mem0
from benchmarks.speed_rows import ROWS, Bench
from benchmarks.tables import row, table
from benchmarks.workload import Workload

_LOOPBACK = ("127.0.0.1", "localhost", "::1")


@click.command()
@options.url_option
@options.operator_key_option
@options.locomo_option
@options.mem0_option
@click.option("--pid", type=click.IntRange(1), help="The server's process, for the rows `idle` and `tenants`.")
@click.option("--row", "chosen", type=click.Choice(list(ROWS)), multiple=True, help="Only this; may be repeated.")
@click.option(
    "--scale", type=click.FloatRange(0.001, 1), default=1.0, help="Shrink every size by this factor, for a trial run."
)
def main(
    url: str, operator_key: str, locomo: Path | None, mem0: bool, pid: int | None, chosen: tuple[str, ...], scale: float
) -> None:
    """Measure a server on this machine against the speed targets. Exits with 1 if it misses any.

    Use a newly started server with the default embedder and a data folder that you can throw away.
    """
    if urlsplit(url).hostname not in _LOOPBACK:
        raise click.UsageError("--url must be on 127.0.0.1: the baselines are measured on this machine.")
    lacking = {} if pid else {"idle": "--pid", "tenants": "--pid"}
    lacking |= {} if mem0 else {"mem0": "--mem0"}
    for name, option in lacking.items():
        if name in chosen:
            raise click.UsageError(f"The row `{name}` needs {option}.")
        if not chosen:
            click.echo(f"Leaving out the row `{name}`, which needs {option}.", err=True)
    names = [name for name in ROWS if name in (chosen or ROWS) and name not in lacking]
    workload = Workload(options.read_data_sets(locomo, None)["LoCoMo"])
    if "mem0" in names:
        click.echo(f"Comparing with {check_mem0()}.", err=True)
    bench = Bench(Client(url, operator_key), workload, BareEmbedder(), scale, pid)
    click.echo(table(["Measure", "Measured", "Target", "Verdict" if scale == 1 else f"Verdict at scale {scale}"]))
    missed = False
    for name in names:
        for result in ROWS[name](bench):
            click.echo(row([result.measure, result.measured, result.target, "met" if result.met else "MISSED"]))
            missed |= not result.met
    raise SystemExit(1 if missed else 0)


if __name__ == "__main__":
    main()
