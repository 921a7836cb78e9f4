import click


@click.command()
def openapi() -> None:
    """Print the OpenAPI document of this version."""
    # Imported here, so that the other commands start without the web stack.
    from service.catalog import OPERATIONS
    from service.doors.openapi import openapi_yaml

    click.echo(openapi_yaml(OPERATIONS.values()), nl=False)
