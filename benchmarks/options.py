"""The options that several commands share."""

from pathlib import Path

import click

from benchmarks.datasets import Conversation, load_beam, load_locomo

url_option = click.option("--url", default="http://127.0.0.1:8420", show_default=True, help="A running server.")
operator_key_option = click.option(
    "--operator-key", required=True, envvar="MEMHOLD_OPERATOR_KEY", show_envvar=True, help="To create tenants with."
)
locomo_option = click.option(
    "--locomo", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="A file like locomo10.json."
)
beam_option = click.option(
    "--beam", type=click.Path(exists=True, file_okay=False, path_type=Path), help="A folder like BEAM's chats/100K."
)
mem0_option = click.option("--mem0", is_flag=True, help="Also measure mem0, in this process.")

DataSets = dict[str, list[Conversation]]


def read_data_sets(locomo: Path | None, beam: Path | None) -> DataSets:
    data_sets = {}
    for name, path, load in (("LoCoMo", locomo, load_locomo), ("BEAM", beam, load_beam)):
        if path is None:
            continue
        try:
            data_sets[name] = load(path)
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise click.ClickException(f"{path} is not laid out as {name} is: {error!r}") from error
        if not any(conversation.questions for conversation in data_sets[name]):
            raise click.ClickException(f"{path} holds no {name} conversation with questions.")
    if not data_sets:
        raise click.UsageError("Give the path of a data set: see --help.")
    return data_sets
