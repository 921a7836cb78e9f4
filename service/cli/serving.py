"""The two commands that run until they are told to stop. Both finish the work in hand first."""

import asyncio
import contextlib
import gc
import logging
import signal
import socket
import sys
from collections.abc import Callable, Coroutine, Iterator
from typing import Any

import click
import uvicorn

from service.adapters.data_folder import note_server_url, with_secrets
from service.cli.options import with_settings
from service.runtime import Runtime, open_runtime
from service.settings import Settings
from tenants.errors import SetupError

log = logging.getLogger(__name__)

_DRAIN_SECONDS = 15
# Longer than a load balancer's usual 60 s, so that it never reuses a connection that is just being closed.
_KEEP_ALIVE_SECONDS = 75

_host = click.option("--host", default="127.0.0.1", show_default=True)
_metrics_port = click.option(
    "--metrics-port", type=click.IntRange(1, 65535), help="Serve /metrics and /healthz here too, with no key needed."
)


@click.command()
@_host
@click.option("--port", default=8420, show_default=True, type=click.IntRange(0, 65535))
@_metrics_port
@click.option("--no-worker", is_flag=True, help="Leave background jobs to `memhold worker`.")
@with_settings
def serve(settings: Settings, host: str, port: int, metrics_port: int | None, no_worker: bool) -> None:
    """Serve REST and MCP. With no settings, everything runs in this process."""
    if no_worker:
        _require_servers(settings, "--no-worker")
    _run(_serve(with_secrets(settings), host, port, metrics_port, not no_worker))


@click.command()
@_host
@_metrics_port
@with_settings
def worker(settings: Settings, host: str, metrics_port: int | None) -> None:
    """Run background jobs alone, beside servers that share Postgres and Qdrant."""
    _require_servers(settings, "A separate worker")
    _run(_work(settings, host, metrics_port))


def _require_servers(settings: Settings, what: str) -> None:
    if settings.single_process:
        raise SetupError(
            f"{what} needs MEMHOLD_DATABASE_URL and MEMHOLD_QDRANT_URL. Without them, `serve` does all the work."
        )


async def _serve(settings: Settings, host: str, port: int, metrics_port: int | None, work: bool) -> None:
    # Imported here, so that the other commands start without the web stack.
    from service.cli.welcome import welcome
    from service.doors.app import open_app

    async with open_runtime(settings, work=work) as runtime, open_app(runtime) as app:
        # Bound before the keys are made: they are shown once, and that must be on a start that works.
        api = _listen(host, port)
        sites = [(app, api), *_monitoring(runtime, host, metrics_port)]
        url = _local_url(host, api.getsockname()[1])
        if settings.single_process:
            note_server_url(settings.data_dir, url)
        if greeting := await welcome(runtime, (settings.public_url or url).rstrip("/")):
            click.echo(greeting)
        await _until_stopped(settings, sites, lambda: click.echo(f"Memhold is serving at {url}"))


async def _work(settings: Settings, host: str, metrics_port: int | None) -> None:
    async with open_runtime(settings) as runtime:
        sites = _monitoring(runtime, host, metrics_port)
        await _until_stopped(settings, sites, lambda: log.info("The worker is running"))


def _monitoring(runtime: Runtime, host: str, port: int | None) -> list[tuple[Any, socket.socket]]:
    if port is None:
        return []
    from service.doors.monitoring import monitoring_app

    return [(monitoring_app(runtime), _listen(host, port))]


async def _until_stopped(
    settings: Settings, sites: list[tuple[Any, socket.socket]], announce: Callable[[], None]
) -> None:
    """Serve each app on its socket. A first signal lets requests finish, and a second does not."""
    servers = {_Server(_configuration(settings, app)): listener for app, listener in sites}
    stopping = asyncio.Event()

    def stop() -> None:
        stopping.set()
        for server in servers:
            server.handle_exit(signal.SIGINT, None)

    _on_stop(stop)
    # What start-up allocated lives for good, so the collector need never walk it again.
    gc.freeze()
    announce()
    await asyncio.gather(stopping.wait(), *(server.serve([listener]) for server, listener in servers.items()))


def _configuration(settings: Settings, app: Any) -> uvicorn.Config:
    from service.doors.connections import connection_class

    return uvicorn.Config(
        app,
        http=connection_class(settings.client_timeout_seconds),
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=_DRAIN_SECONDS,
    )


class _Server(uvicorn.Server):
    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        # uvicorn would raise the signal again on its way out, before the runtime has closed.
        yield


def _on_stop(stop: Callable[[], None]) -> None:
    loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise SetupError(
            f"Cannot listen on {host}:{port}: {error.strerror}. Choose another --port or --host."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _local_url(host: str, port: int) -> str:
    reachable = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{reachable}]:{port}" if ":" in reachable else f"http://{reachable}:{port}"


def _run(main: Coroutine[Any, Any, None]) -> None:
    # A search gives up the GIL at every row and socket call. By default a busy thread could keep it for 5 ms.
    sys.setswitchinterval(0.0002)
    with asyncio.Runner(loop_factory=uvicorn.Config(app="", log_config=None).get_loop_factory()) as runner:
        runner.run(main)
