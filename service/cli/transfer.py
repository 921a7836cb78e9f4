import json
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO, Any

import click
import httpx

from service.cli.client import Client, server_options
from service.cli.histories.bringing import FILES, History
from service.cli.options import given, show
from tenants.errors import Problem

_BLOCK_BYTES = 256 * 1024
_LONGEST_CLOSING_LINE = 200

_user = click.option("--user", "--user-id", "user_id", help="Whose memory, if the key is not bound to a user.")
_space = click.option("--space", help="This space's memory, in place of the user's.")
_all_users = click.option(
    "--all-users", is_flag=True, help="The whole tenant. Needs an unbound key with the admin scope too."
)


@click.command("export")
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
@server_options
@_user
@_space
@_all_users
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
def export_file(
    file: Path, url: str, tenant: str, key: str, user_id: str | None, space: str | None, all_users: bool, force: bool
) -> None:
    """Save a user, a space or a tenant of a running server to FILE, or with - to standard output."""
    with closing(_Streaming(url, tenant, key)) as client, _destination(file, force) as out:
        count = client.download(given(user_id=user_id, space=space, all_users=all_users or None), out)
    click.echo(f"Exported {count} entries.", err=True)


@click.command("import")
@click.argument("file", type=click.Path(exists=True, allow_dash=True, path_type=Path))
@server_options
@_user
@_space
@_all_users
@click.option("--keep-salt", is_flag=True, help="Keep the tenant's own salt for derived ids, and not the file's.")
@click.option("--from", "product", type=click.Choice(list(FILES), False), help="FILE is this product's export.")
@click.option("--only-user", help="Whose memories to take from a mem0 export that has several users.")
def import_file(
    file: Path, url: str, tenant: str, key: str, product: str | None, only_user: str | None, **options: Any
) -> None:
    """Add an export from FILE, or with - from standard input, to a running server. It is safe to repeat."""
    whose = given(**{name: value or None for name, value in options.items()})
    if only_user is not None and product != "mem0":
        raise click.UsageError("--only-user goes with --from mem0.")
    if product is not None and (whose.keys() - {"user_id", "space"} or str(file) == "-"):
        raise click.UsageError(
            "--from reads one user's history from a file or a folder. Drop --all-users, --keep-salt or -."
        )
    with closing(_Streaming(url, tenant, key)) as client:
        if product is None:
            _import_own(client, file, whose)
        else:
            _import_history(History(client, product, whose), file, only_user)


def _import_own(client: "_Streaming", file: Path, whose: dict[str, Any]) -> None:
    advice = f"For another product's export, pass --from {'|'.join(FILES)}."
    if file.is_dir():
        raise click.UsageError(f"{file} is a folder. {advice}")
    try:
        with click.open_file(str(file), "rb") as opened:
            show(client.upload(whose, opened))
    except Problem as problem:
        if problem.detail.startswith("Line 1:"):
            raise click.ClickException(f"{problem.detail} {advice}") from None
        raise


def _import_history(history: History, file: Path, only_user: str | None) -> None:
    try:
        history.bring(file, only_user)
    except BaseException:
        if history.counts["added"]:
            click.echo(f"{history.counts['added']} were stored. Run this again to go on from there.", err=True)
        raise
    counts = {name: history.counts[name] for name in ("added", "existing", "failed", "conversations")}
    show(counts | {"left_out": +history.left_out})
    if history.counts["failed"]:
        raise SystemExit(1)


class _Streaming(Client):
    def download(self, query: dict[str, Any], out: IO[bytes]) -> int:
        tail = b""
        with self._connected(), self._http.stream("GET", f"{self._base}/export", params=query) as response:
            if not response.is_success:
                response.read()
                self._result(response)
            for block in response.iter_bytes():
                out.write(block)
                tail = (tail + block)[-_LONGEST_CLOSING_LINE:]
        try:
            last = json.loads(tail.splitlines()[-1])
            if last["line"] == "end":
                return int(last["count"])
        except (ValueError, LookupError, TypeError):
            pass
        raise click.ClickException(f"The reply of {self._url} is not a whole export. Check --url, and run this again.")

    def upload(self, query: dict[str, Any], file: IO[bytes]) -> dict[str, Any]:
        blocks, headers = iter(lambda: file.read(_BLOCK_BYTES), b""), {"Content-Type": "application/x-ndjson"}
        with self._connected():
            return self._result(self._http.post(f"{self._base}/import", params=query, content=blocks, headers=headers))

    @contextmanager
    def _connected(self) -> Iterator[None]:
        try:
            yield
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            reason = str(error) or type(error).__name__
            raise click.ClickException(
                f"The transfer with {self._url} did not finish: {reason}. Check --url and the server, then retry."
            ) from None


@contextmanager
def _destination(file: Path, force: bool) -> Iterator[IO[bytes]]:
    """A file that only its owner can read, and that takes its name once it is whole."""
    if str(file) == "-":
        yield sys.stdout.buffer
        return
    if file.exists() and not (force and file.is_file()):
        fix = "Pass --force to replace it." if file.is_file() else "It is no ordinary file: use - and a redirection."
        raise click.UsageError(f"{file} exists. {fix}")
    try:
        handle, partial = tempfile.mkstemp(dir=file.parent, prefix=".memhold-", suffix=".partial")
        try:
            with os.fdopen(handle, "wb") as out:
                yield out
                out.flush()
                os.fsync(handle)
            Path(partial).replace(file)
        finally:
            Path(partial).unlink(missing_ok=True)
    except OSError as error:
        raise click.ClickException(f"{file} cannot be written: {error.strerror}.") from None
