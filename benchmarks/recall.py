"""`python -m benchmarks.recall`"""

import asyncio
from collections import Counter
from functools import partial
from pathlib import Path
from typing import BinaryIO

import click
import httpx2
import mcp
import msgspec
from mcp.client.streamable_http import streamable_http_client

from benchmarks import options
from benchmarks.client import Client, Tenant, create_tenant, hits_of
from benchmarks.datasets import Conversation
from benchmarks.evidence import HITS, Ask, Recall, Results, ask_by_rest, load, measure, turns_of
from benchmarks.mem0_baseline import ask_mem0, check_mem0
from benchmarks.tables import table


@click.command()
@options.url_option
@options.operator_key_option
@options.locomo_option
@options.beam_option
@options.mem0_option
@click.option("--door", type=click.Choice(["rest", "mcp"]), default="rest", show_default=True, help="How to search.")
@click.option("--output", type=click.File("wb"), help="Also write the results as JSON, for benchmarks.chart.")
def main(
    url: str, operator_key: str, locomo: Path | None, beam: Path | None, mem0: bool, door: str, output: BinaryIO | None
) -> None:
    """Measure evidence recall@10 on a running server, in a new tenant."""
    data_sets = options.read_data_sets(locomo, beam)
    baselines: dict[str, Ask] = {check_mem0(): ask_mem0} if mem0 else {}
    tenant = create_tenant(Client(url, operator_key))
    systems: dict[str, Ask] = {"Memhold": partial(ask_by_mcp if door == "mcp" else ask_by_rest, tenant), **baselines}
    results: Results = {}
    for name, conversations in data_sets.items():
        click.echo(f"Loading {name} into {tenant.url}", err=True)
        load(tenant, conversations)
        results[name] = {system: measure(conversations, ask) for system, ask in systems.items()}
        click.echo(f"{report(name, conversations, results[name])}\n")
    if output:
        output.write(msgspec.json.format(msgspec.json.encode(results)) + b"\n")


def ask_by_mcp(tenant: Tenant, conversation: Conversation) -> list[list[str]]:
    async def ask() -> list[mcp.types.CallToolResult]:
        async with (
            httpx2.AsyncClient(headers={"Authorization": f"Bearer {tenant.key}"}, timeout=60) as http,
            mcp.Client(streamable_http_client(f"{tenant.url}/mcp", http_client=http)) as client,
        ):
            return [
                await client.call_tool("search_memory", {"user_id": conversation.id, "query": question.text})
                for question in conversation.questions
            ]

    results = asyncio.run(ask())
    if failed := next((result for result in results if result.is_error), None):
        raise click.ClickException(f"search_memory failed: {failed.content}")
    return [turns_of(hits_of(result.structured_content)) for result in results]


def report(name: str, conversations: list[Conversation], systems: dict[str, Recall]) -> str:
    categories = Counter(question.category for conversation in conversations for question in conversation.questions)
    recalls = systems.values()
    rows = [("All", categories.total(), [recall.overall for recall in recalls])]
    rows += [
        (category.replace("_", " "), count, [recall.by_category[category] for recall in recalls])
        for category, count in sorted(categories.items())
    ]
    rows += [
        (conversation.id, len(conversation.questions), [recall.by_conversation[conversation.id] for recall in recalls])
        for conversation in conversations
        if conversation.questions
    ]
    cells = ([label, count, *(f"{value:.3f}" for value in values)] for label, count, values in rows)
    return table([f"{name}, recall@{HITS}", "Questions", *systems], cells)


if __name__ == "__main__":
    main()
