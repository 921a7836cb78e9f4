"""The JSON of OpenAI's chat and Responses APIs, as far as memory needs it."""

import json
from typing import Any

from memhold_client.chat import joined, read_openai, text_of

Json = dict[str, Any]


class ModelCall:
    def __init__(self, body: Json, earlier_query: str) -> None:
        self._body = body
        items = body.get("messages") or body.get("input") or []
        self.prompt = read_openai([{"role": "user", "content": items}] if isinstance(items, str) else items)
        # Where OpenAI keeps the history, a step after a tool call is sent the tool's result alone.
        if not self.prompt.query and (body.get("previous_response_id") or body.get("conversation")):
            self.prompt = self.prompt._replace(query=earlier_query)

    def body_with(self, remembered: str) -> Json:
        if "messages" not in self._body:
            # Unlike input, instructions do not stay in a history that OpenAI keeps.
            return self._body | {"instructions": joined(self._body.get("instructions"), remembered)}
        first, *rest = messages = self._body["messages"]
        if first.get("role") not in ("system", "developer"):
            return self._body | {"messages": [{"role": "system", "content": remembered}, *messages]}
        # Many models take only one system message.
        own = first.get("content")
        content = [*own, {"type": "text", "text": remembered}] if isinstance(own, list) else joined(own, remembered)
        return self._body | {"messages": [first | {"content": content}, *rest]}


def reply_in(body: bytes) -> str | None:
    """The text of a whole reply, or None if this is not one."""
    reply = _object(body)
    if reply.get("choices"):
        return text_of((reply["choices"][0].get("message") or {}).get("content"))
    return _response_text(reply)


class StreamedReply:
    def __init__(self) -> None:
        self._partial_line, self._done = b"", False
        self._texts: list[str] = []

    def take(self, part: bytes) -> str | None:
        """Gives the reply's text once, with the part that ends it."""
        *lines, self._partial_line = (self._partial_line + part).split(b"\n")
        for line in lines:
            if not self._done and line.startswith(b"data:") and (reply := self._event(line[5:].strip())) is not None:
                self._done = True
                return reply
        return None

    def _event(self, data: bytes) -> str | None:
        event = _object(data)
        if event.get("error"):
            self._done = True
            return None
        for choice in event.get("choices") or ():
            if not choice.get("index"):
                self._texts.append(text_of((choice.get("delta") or {}).get("content")))
                if choice.get("finish_reason"):
                    return "".join(self._texts)
        # Some servers give no `finish_reason`.
        return "".join(self._texts) if data == b"[DONE]" and self._texts else _response_text(event.get("response"))


def _response_text(response: Json | None) -> str | None:
    if not response or response.get("status") not in ("completed", "incomplete"):
        return None
    return "\n".join(text_of(item.get("content")) for item in response.get("output") or () if item.get("role"))


def _object(text: bytes) -> Json:
    try:
        value = json.loads(text)
    except ValueError:
        return {}
    return value if isinstance(value, dict) else {}
