from collections import UserDict
from pkgutil import resolve_name
from typing import Any

import click

from tenants.errors import Problem, SetupError

_COMMANDS = {
    "doctor": "doctor:doctor",
    "download-model": "model:download_model",
    "export": "transfer:export_file",
    "grant": "grants:grant",
    "hook": "hook:hook",
    "import": "transfer:import_file",
    "key": "keys:key",
    "mcp": "bridge:bridge",
    "migrate": "database:migrate",
    "oidc": "oidc:oidc",
    "openapi": "openapi:openapi",
    "reindex": "reindex:reindex",
    "serve": "serving:serve",
    "smoke-test": "smoke_test:smoke_test",
    "space": "spaces:space",
    "sync": "sync:sync",
    "tenant": "tenants:tenant",
    "wait": "waiting:wait",
    "worker": "serving:worker",
}


class _ImportedOnUse(UserDict[str, Any]):
    """`hook` runs before every prompt, and must not wait for the server's libraries to load."""

    def __getitem__(self, name: str) -> Any:
        return resolve_name(f"service.cli.{self.data[name]}")


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (Problem, SetupError) as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands, commands=_ImportedOnUse(_COMMANDS))
@click.version_option(package_name="memhold")
def main() -> None:
    """Long-term memory for AI agents. Settings come from MEMHOLD_* environment variables."""
