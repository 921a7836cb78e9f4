"""Memory for the OpenAI Agents SDK, as a run's hooks and its model input filter."""

import dataclasses
from typing import Any, Unpack, cast

from agents import Agent, AgentHookContext, RunHooks
from agents.run import CallModelData, ModelInputData

from memhold_client.chat import Chat, ChatOptions, Prompt, joined, read_openai, with_defaults
from memhold_client.client import AsyncMemhold, Memhold
from memhold_client.encoding import to_json


class MemholdHooks(RunHooks[Any]):
    """Pass it to a run as `hooks`, which saves, and its `recall` as the run's `call_model_input_filter`.

    Both belong to the run, so they follow it through handoffs. A session never holds what is recalled.
    """

    def __init__(
        self, memhold: Memhold | AsyncMemhold, *, user_id: str | None = None, **options: Unpack[ChatOptions]
    ) -> None:
        self._chat = Chat(memhold, user_id, with_defaults(options))
        self._query = ""

    async def recall(self, data: CallModelData[Any]) -> ModelInputData:
        # Where OpenAI keeps the history, a step after a tool call is sent the tool's result alone.
        self._query = _read(data.model_data.input).query or self._query
        if remembered := await self._chat.arecall(Prompt(self._query, [])):
            return dataclasses.replace(data.model_data, instructions=joined(data.model_data.instructions, remembered))
        return data.model_data

    async def on_agent_end(self, context: AgentHookContext[Any], agent: Agent[Any], output: Any) -> None:
        await self._chat.asave(_read(context.turn_input), _text(output))


def _read(items: list[Any]) -> Prompt:
    return read_openai(cast(list[dict[str, Any]], items))


def _text(output: object) -> str:
    if output is None or isinstance(output, str):
        return output or ""
    return to_json(output) if hasattr(output, "model_dump") else str(output)
