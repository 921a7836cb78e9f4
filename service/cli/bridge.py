"""`memhold mcp`: serves a tenant's gateway on stdio."""

import asyncio
import re

import click
import httpx

from service.cli.relay import relay_stdio

_EXAMPLE = "http://127.0.0.1:8420/v1/tenants/default/mcp"
_GATEWAY = re.compile(r".*/v1/tenants/[^/]+/mcp/?")


@click.command("mcp")
@click.option("--url", required=True, help=f"The tenant's gateway, such as {_EXAMPLE}.")
@click.option("--key", envvar="MEMHOLD_API_KEY", required=True, show_envvar=True, help="An API key or a token.")
@click.option("--user", help="Whose memory it is, if the key is not bound to a user.")
@click.option("--scope", help="The project that calls belong to, unless they name one.")
def bridge(url: str, key: str, user: str | None, scope: str | None) -> None:
    """Serve MCP on stdin and stdout, for clients that cannot send a header."""
    headers = {b"Content-Type": b"application/json", b"Accept": b"application/json, text/event-stream"}
    given = (
        ("--key", "Authorization", key.strip()),
        ("--user", "X-Memhold-User", user),
        ("--scope", "X-Memhold-Scope", scope),
    )
    for option, name, value in given:
        if value is None:
            continue
        # An empty --user, as from an unset variable, must not become a connection to every user.
        if not value or value != value.strip() or not value.isprintable():
            raise click.UsageError(f"{option} is empty, has spaces around it or holds a control character.")
        headers[name.encode()] = (f"Bearer {value}" if option == "--key" else value).encode()
    asyncio.run(relay_stdio(_gateway_url(url), headers))


def _gateway_url(text: str) -> httpx.URL:
    try:
        url = httpx.URL(text)
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host or url.userinfo or not _GATEWAY.fullmatch(url.path):
        raise click.UsageError(f"--url must be a tenant's gateway, such as {_EXAMPLE}.")
    return url
