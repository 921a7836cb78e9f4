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

from service.cli.options import with_settings
from service.data_folder import with_secrets
from service.settings import Settings
from tenants.errors import SetupError

log = logging.getLogger(__name__)

_DRAIN_SECONDS = 15
# Longer than a load balancer's usual 60 s, so that it never reuses a connection that is just being closed.
_KEEP_ALIVE_SECONDS = 75


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", default=8420, show_default=True, type=click.IntRange(0, 65535))
@click.option("--no-worker", is_flag=True, help="Leave background jobs to `memhold worker`.")
@with_settings
def serve(settings: Settings, host: str, port: int, no_worker: bool) -> None:
    """Serve REST and MCP. With no settings, everything runs in this process."""
    if no_worker:
        _require_servers(settings, "--no-worker")
    _run(_serve(with_secrets(settings), host, port, not no_worker))


@click.command()
@with_settings
def worker(settings: Settings) -> None:
    """Run background jobs alone, beside servers that share Postgres and Qdrant."""
    _require_servers(settings, "A separate worker")
    _run(_work(settings))


def _require_servers(settings: Settings, what: str) -> None:
    if settings.single_process:
        raise SetupError(
            f"{what} needs MEMHOLD_DATABASE_URL and MEMHOLD_QDRANT_URL. Without them, `serve` does all the work."
        )


async def _serve(settings: Settings, host: str, port: int, work: bool) -> None:
    # Imported here, so that the other commands start without the web stack.
    from service.cli.welcome import welcome
    from service.doors.app import open_app
    from service.runtime import open_runtime

    async with open_runtime(settings, work=work) as runtime, open_app(runtime) as app:
        # Bound before the keys are made: they are shown once, and that must be on a start that works.
        with _listen(host, port) as listener:
            url = settings.public_url or _local_url(host, listener.getsockname()[1])
            greeting = await welcome(runtime, url.rstrip("/"))
            configuration = uvicorn.Config(
                app,
                lifespan="off",
                ws="none",
                log_config=None,
                access_log=False,
                server_header=False,
                timeout_keep_alive=_KEEP_ALIVE_SECONDS,
                timeout_graceful_shutdown=_DRAIN_SECONDS,
            )
            server = _Server(configuration)
            _on_stop(lambda: server.handle_exit(signal.SIGINT, None))
            # What start-up allocated lives for good, so the collector need never walk it again.
            gc.freeze()
            click.echo(
                f"{greeting or ''}\nMemhold is serving at {_local_url(host, listener.getsockname()[1])}".lstrip("\n")
            )
            await server.serve([listener])


async def _work(settings: Settings) -> None:
    from service.runtime import open_runtime

    stopping = asyncio.Event()
    async with open_runtime(settings):
        _on_stop(stopping.set)
        log.info("The worker is running")
        await stopping.wait()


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
