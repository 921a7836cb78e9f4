"""Memory for the agents of LangChain and LangGraph, as middleware."""

from collections.abc import Awaitable, Callable
from typing import Any, Unpack

from langchain.agents.middleware import AgentMiddleware, ModelRequest, ModelResponse
from langchain_core.messages import AIMessage, AnyMessage, SystemMessage
from langgraph.config import get_config
from langgraph.runtime import Runtime

from memhold_client.chat import Chat, ChatOptions, Prompt, joined, read_prompt, with_defaults
from memhold_client.client import AsyncMemhold, Memhold

_ROLES = {"human": "user", "ai": "assistant"}


class MemholdMiddleware(AgentMiddleware[Any, Any, Any]):
    """Recalls before each model call and saves after it. The agent's state never holds what is recalled.

    For an agent that serves many users, `user_id` may be a function of the run's `Runtime`. The conversation is the
    run's `thread_id`, unless you name one.
    """

    def __init__(
        self,
        memhold: Memhold | AsyncMemhold,
        *,
        user_id: str | Callable[[Runtime[Any]], str] | None = None,
        **options: Unpack[ChatOptions],
    ) -> None:
        self._memhold, self._user_id, self._options = memhold, user_id, with_defaults(options)
        self._follows_threads = not options.get("conversation_id")

    def wrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], ModelResponse[Any]]
    ) -> ModelResponse[Any]:
        chat, prompt = self._read(request)
        response = handler(_reminded(request, chat.recall(prompt)))
        chat.save(prompt, _reply(response))
        return response

    async def awrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], Awaitable[ModelResponse[Any]]]
    ) -> ModelResponse[Any]:
        chat, prompt = self._read(request)
        response = await handler(_reminded(request, await chat.arecall(prompt)))
        await chat.asave(prompt, _reply(response))
        return response

    def _read(self, request: ModelRequest[Any]) -> tuple[Chat, Prompt]:
        user_id = self._user_id(request.runtime) if callable(self._user_id) else self._user_id
        options, thread = self._options, get_config().get("configurable", {}).get("thread_id")
        if self._follows_threads and thread is not None:
            options = {**options, "conversation_id": str(thread)}
        prompt = read_prompt((_role(message), message.text) for message in request.messages)
        return Chat(self._memhold, user_id, options), prompt


def _role(message: AnyMessage) -> str:
    # LangChain writes its summary of a long chat as the user's message.
    if "lc_source" in message.additional_kwargs:
        return "system"
    return str(getattr(message, "role", None) or _ROLES.get(message.type, message.type))


def _reminded(request: ModelRequest[Any], remembered: str) -> ModelRequest[Any]:
    if not remembered:
        return request
    system = request.system_message or SystemMessage("")
    own = system.content
    content = joined(own, remembered) if isinstance(own, str) else [*own, {"type": "text", "text": remembered}]
    return request.override(system_message=system.model_copy(update={"content": content}))


def _reply(response: ModelResponse[Any]) -> str:
    return "\n".join(message.text for message in response.result if isinstance(message, AIMessage))
