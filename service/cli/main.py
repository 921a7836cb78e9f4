from typing import Any

import click

from service.cli import (
    bridge,
    database,
    doctor,
    keys,
    model,
    oidc,
    openapi,
    reindex,
    serving,
    smoke_test,
    sync,
    tenants,
    transfer,
    waiting,
)
from tenants.errors import Problem, SetupError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (Problem, SetupError) as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands)
@click.version_option(package_name="memhold")
def main() -> None:
    """Long-term memory for AI agents. Settings come from MEMHOLD_* environment variables."""


_COMMANDS = (
    serving.serve,
    serving.worker,
    database.migrate,
    waiting.wait,
    smoke_test.smoke_test,
    reindex.reindex,
    sync.sync,
    transfer.export_file,
    transfer.import_file,
    bridge.bridge,
    tenants.tenant,
    keys.key,
    oidc.oidc,
    doctor.doctor,
    model.download_model,
    openapi.openapi,
)
for _command in _COMMANDS:
    main.add_command(_command)
