"""A check of a running installation from outside, as its clients see it. `helm test` runs it."""

import secrets
import time
from collections.abc import Callable
from typing import Any

import click
import httpx

from service.cli.options import with_settings
from service.settings import Settings

_MEMORY = "I am allergic to peanuts."
# It shares no word with the memory, so only the embedding model and the vector index can find that.
_QUESTION = "Which foods should be avoided?"


@click.command("smoke-test")
@click.argument("url")
@click.option("--timeout", default=60, show_default=True, type=click.IntRange(min=1), help="Seconds for each step.")
@with_settings
def smoke_test(settings: Settings, url: str, timeout: int) -> None:
    """Store and find a memory on the server at URL, in a tenant that is then deleted."""
    if settings.operator_key is None:
        raise click.UsageError("Set MEMHOLD_OPERATOR_KEY to the server's operator key.")
    tenant_id = f"smoke-test-{secrets.token_hex(6)}"
    tenant = f"/v1/tenants/{tenant_id}"
    try:
        with httpx.Client(base_url=url, headers=_bearer(settings.operator_key), timeout=timeout) as http:
            _result(http.post("/v1/tenants", json={"id": tenant_id}))
            click.echo(f"Created the tenant {tenant_id}.")
            try:
                _store_and_find(http, tenant, timeout)
            finally:
                _result(http.delete(tenant))
            if not _within(timeout, lambda: http.get(tenant).status_code in (401, 404)):
                raise click.ClickException(f"The tenant was not erased within {timeout} s. Is a worker running?")
            click.echo("Deleted the tenant.")
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise click.ClickException(f"Cannot reach {url}: {str(error) or type(error).__name__}") from None


def _store_and_find(http: httpx.Client, tenant: str, timeout: int) -> None:
    wanted = {"name": "smoke test", "scopes": ["read", "write"], "user_id": "tester"}
    user = _bearer(_result(http.post(f"{tenant}/keys", json=wanted))["key"])
    memory = _result(http.post(f"{tenant}/memories", json={"content": _MEMORY}, headers=user))
    click.echo("Stored a memory.")

    def is_found() -> bool:
        found = _result(http.post(f"{tenant}/search", json={"query": _QUESTION, "min_score": 0}, headers=user))
        return not found["degraded"] and [hit["id"] for hit in found["hits"]] == [memory["id"]]

    if not _within(timeout, is_found):
        errors = _result(http.get(f"{tenant}/status", headers=user))["errors"]
        advice = " ".join(setback["error"] for setback in errors) or "Check Qdrant and the embedding model."
        raise click.ClickException(f"The memory was not found by its meaning within {timeout} s. {advice}")
    click.echo("Found it by its meaning.")


def _bearer(key: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {key}"}


def _result(response: httpx.Response) -> Any:
    if not response.is_success or "json" not in response.headers.get("content-type", ""):
        asked = f"{response.request.method} {response.request.url.path}"
        raise click.ClickException(f"{asked} answered {response.status_code}: {response.text[:500]}")
    return response.json()


def _within(seconds: int, condition: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() >= deadline:
            return False
        time.sleep(0.5)
    return True
