import click

from service.cli.options import with_settings
from service.settings import Settings


@click.command("download-model")
@with_settings
def download_model(settings: Settings) -> None:
    """Fetch the configured embedding model now, so that a later start needs no network."""
    # Imported here, so that the other commands start without ONNX Runtime.
    from service.adapters.embedding.local import load_model

    load_model(settings)
    click.echo(f"{settings.embedding_model} is ready.")
