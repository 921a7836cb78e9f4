import base64
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any
from urllib.parse import quote

import click
from tqdm import tqdm

from service.cli.client import Client, server_options
from service.cli.folder import Folder, read_folder
from service.cli.options import given
from service.features.documents.paths import check_source_name
from tenants.errors import Problem

_BATCH_FILES = 50
_BATCH_BYTES = 2 * 1024 * 1024
# Far over any usual limit. Such a file is not worth reading into memory for the server to refuse.
_LARGEST_FILE = 512 * 1024 * 1024
# A folder is bound to hold some of these, and they are no fault of the sync.
_NOTHING_TO_READ = {"unsupported_format", "empty_file", "scanned_pdf", "encrypted_file"}
# No document can have come from such a file, so it is not one that was renamed.
_NEVER_READ = {"corrupt_file", "unpacks_too_large"}


@click.command()
@click.argument("directory", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--source", required=True, help="The source that mirrors the folder.")
@server_options
@click.option("--user", "--user-id", "user_id", help="Whose source it is, if the key is not bound to a user.")
@click.option("--shared", is_flag=True, help="Share the source with every user. Needs an unbound key.")
@click.option("--space", help="Share the source with this space's members.")
@click.option("--scope", help="The project that uploaded files belong to.")
@click.option("--exclude", multiple=True, metavar="PATTERN", help="Leave out names or paths like this. Repeatable.")
@click.option("--remove", is_flag=True, help="Erase documents whose files are gone. Needs the delete scope.")
@click.option("--dry-run", is_flag=True, help="Show what would be done, and change nothing.")
def sync(
    directory: Path,
    source: str,
    url: str,
    tenant: str,
    key: str,
    user_id: str | None,
    shared: bool,
    space: str | None,
    scope: str | None,
    exclude: tuple[str, ...],
    remove: bool,
    dry_run: bool,
) -> None:
    """Upload a folder's new and changed files to a running server.

    Hidden files are left out, and links out of the folder are not followed. Exits with 1 if any file failed.
    """
    check_source_name(source)
    if shared and user_id is not None:
        raise click.UsageError("A source is shared or one user's. Drop --shared or --user.")
    whose = given(
        source=source, user_id=user_id, space=space, visibility="tenant" if shared else None if space else "user"
    )
    with closing(Client(url, tenant, key)) as client:
        run = _Sync(client, read_folder(directory, exclude), whose, scope)
        (run.rehearse if dry_run else run.perform)(remove)
    click.echo(", ".join(f"{count} {what}" for what, count in run.counts.items() if count) or "No files found")
    if run.counts["failed"]:
        raise SystemExit(1)


class _Sync:
    def __init__(self, client: Client, folder: Folder, whose: dict[str, Any], scope: str | None) -> None:
        self.counts: Counter[str] = Counter()
        self._client = client
        self._folder = folder
        self._whose = whose
        self._scope = scope
        self._searchable = True
        self._never_read = 0
        # Documents whose files are left out of the manifest but are still there, so that --remove must spare them.
        self._kept: list[str] = []

    def rehearse(self, remove: bool) -> None:
        differences = self._start(remove)
        for path in differences["to_upload"]:
            self._report("to upload", path)
        self._report_missing(differences, "to remove" if remove else None)

    def perform(self, remove: bool) -> None:
        differences = self._start(remove)
        paths, files = differences["to_upload"], self._folder.files
        size = sum(files[path].size for path in paths)
        with tqdm(total=size, unit="B", unit_scale=True, disable=None if paths else True, leave=False) as progress:
            for batch in self._batches(paths):
                self._upload(batch)
                progress.update(sum(files[path].size for path in batch))
        # Removing comes last, so that a renamed file is stored under its new name before the old one goes.
        if remove and self.counts["failed"] == self._never_read:
            self._report_missing(self._compare(remove=True), "removed")
        elif remove and differences["missing"]:
            for path in differences["missing"]:
                self._report("kept", path, "Nothing is removed while files fail. Mend them, or use --exclude.")
        else:
            self._report_missing(differences, None)
        if not self._searchable:
            click.echo("Everything sent is stored. The server is still indexing some of it.", err=True)

    def _start(self, remove: bool) -> dict[str, Any]:
        if remove and not self._folder.files:
            raise click.ClickException("The folder holds no documents, so --remove would erase the whole source.")
        differences = self._compare(remove=False)
        self._kept = [path for path in differences["missing"] if self._folder.still_has(path)]
        differences["missing"] = sorted(set(differences["missing"]) - set(self._kept))
        self.counts["unchanged"] = differences["unchanged"]
        for path, reason in self._folder.skipped.items():
            self._report("skipped", path, reason)
        for path, reason in self._folder.unreadable.items():
            self._report("failed", path, reason)
        for path in differences["forgotten"]:
            self._report("skipped", path, "it was deleted or suppressed on the server, and has not changed since")
        return differences

    def _compare(self, *, remove: bool) -> dict[str, Any]:
        manifest = [{"path": path, "sha256": file.sha256} for path, file in self._folder.files.items()]
        route = f"/sources/{quote(self._whose['source'], safe='')}/sync"
        try:
            return self._client.post(route, self._whose | {"manifest": manifest, "remove": remove, "keep": self._kept})
        except Problem as problem:
            if problem.code == "user_required":
                raise click.UsageError("This key is not bound to a user. Add --user NAME, or --shared.") from None
            raise

    def _batches(self, paths: list[str]) -> Iterator[list[str]]:
        batch: list[str] = []
        size = 0
        for path in paths:
            if batch and (len(batch) == _BATCH_FILES or size + self._folder.files[path].size > _BATCH_BYTES):
                yield batch
                batch, size = [], 0
            batch.append(path)
            size += self._folder.files[path].size
        if batch:
            yield batch

    def _upload(self, paths: list[str]) -> None:
        if documents := [{"path": path, "data": data} for path in paths if (data := self._read(path)) is not None]:
            self._send(documents)

    def _read(self, path: str) -> str | None:
        file = self._folder.files[path]
        try:
            if file.size <= _LARGEST_FILE:
                return base64.b64encode(file.location.read_bytes()).decode()
            self._report("failed", path, "The file is far too large. Split it, or use --exclude.")
        except OSError as error:
            self._report("failed", path, error.strerror)
        return None

    def _send(self, documents: list[dict[str, str]]) -> None:
        try:
            reply = self._client.post("/documents", self._whose | given(documents=documents, scope=self._scope))
        except Problem as problem:
            if problem.status != 413:
                raise
            if len(documents) == 1:
                self._report("failed", documents[0]["path"], "The file is larger than the server takes. Split it.")
            else:
                # The server, or a proxy before it, has a lower limit than usual.
                self._send(documents[: len(documents) // 2])
                self._send(documents[len(documents) // 2 :])
            return
        self._searchable &= reply["indexed"]
        for outcome in reply["documents"]:
            status = "skipped" if outcome["code"] in _NOTHING_TO_READ else outcome["status"]
            self._never_read += outcome["code"] in _NEVER_READ
            self._report(status, outcome["path"], outcome["error"] or " ".join(outcome["warnings"]))

    def _report_missing(self, differences: dict[str, Any], what: str | None) -> None:
        for path in differences["missing"]:
            self._report(what or "missing", path, None if what else "--remove erases it")

    def _report(self, what: str, path: str, why: str | None = None) -> None:
        self.counts[what] += 1
        # A file's name could hold a terminal's control codes.
        tqdm.write(f"{what:<9} {path if path.isprintable() else ascii(path)}" + (f": {why}" if why else ""))
