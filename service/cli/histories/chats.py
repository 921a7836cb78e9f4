"""ChatGPT's and Claude's conversations. Each is a tree of edits and retries, of which one branch was last on screen."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

Json = dict[str, Any]

# ChatGPT marks citations and cards in the text with private characters. An entity's second field is its name.
_ENTITY = re.compile(r'\ue200entity\ue202\["[^"]*",\s*"([^"]*)"[^\ue200\ue201]*\ue201')
_CITATION = re.compile(r"\ue200[^\ue200\ue201]*\ue201|[\ue203\ue204\ue206]|【\d[^【】]{0,20}†[^【】]{0,200}】")
_OTHER_BRANCHES = "messages on branches that were edited away or retried"
_NOT_SAID = "hidden messages, reasoning, and tool calls with their results"
_NOT_TEXT = "pictures, sounds and attached files"


class Chat(NamedTuple):
    id: str
    title: str | None
    # As `add_message` takes them.
    messages: list[Json]


def chatgpt_chat(record: Json, left_out: Counter[str]) -> Chat:
    nodes: dict[str, Json] = record["mapping"]
    said = {name: node["message"] for name, node in nodes.items() if node.get("message")}
    last = record.get("current_node")
    if last not in nodes:
        last = max(reversed(said), key=lambda name: said[name].get("create_time") or 0, default=None)
    branch = [
        name for name in _branch({name: node.get("parent") for name, node in nodes.items()}, last) if name in said
    ]
    left_out[_OTHER_BRANCHES] += len(said) - len(branch)
    messages, time = [], record.get("create_time")
    for name in branch:
        message = said[name]
        role, content, notes = message["author"]["role"], message.get("content") or {}, message.get("metadata") or {}
        time = message.get("create_time") or time
        shown = message.get("recipient") in (None, "all") and not notes.get("is_visually_hidden_from_conversation")
        if not (shown and role in ("user", "assistant") and content.get("content_type") in ("text", "multimodal_text")):
            left_out[_NOT_SAID] += content.get("parts") != [""]
            continue
        # A spoken turn has its words in a part of their own.
        texts = [part if isinstance(part, str) else part.get("text") for part in content.get("parts") or () if part]
        left_out[_NOT_TEXT] += max(texts.count(None), len(notes.get("attachments") or ()))
        text = _CITATION.sub("", _ENTITY.sub(r"\1", "\n\n".join(filter(None, texts))))
        messages.append({"id": name, "role": role, "content": text, "chat_time": time})
    return _chat(record.get("conversation_id") or record.get("id") or branch[0], record.get("title"), messages)


def claude_chat(record: Json, left_out: Counter[str]) -> Chat:
    said = {message.get("uuid") or str(at): message for at, message in enumerate(record["chat_messages"])}
    parents = {name: message.get("parent_message_uuid") for name, message in said.items()}
    branch = list(said)
    # Older exports name no parents, and hold only one branch.
    if any(parent in said for parent in parents.values()):
        answered = set(parents.values())
        leaves = [name for name in reversed(said) if name not in answered] or branch
        last = record.get("current_leaf_message_uuid")
        branch = _branch(
            parents, last if last in said else max(leaves, key=lambda name: said[name].get("created_at") or "")
        )
    left_out[_OTHER_BRANCHES] += len(said) - len(branch)
    messages = []
    for name in branch:
        message = said[name]
        blocks = message.get("content") or [{"type": "text", "text": message.get("text")}]
        texts = [block.get("text") for block in blocks if block.get("type") in ("text", "voice_note")]
        left_out[_NOT_SAID] += len(blocks) - len(texts)
        left_out[_NOT_TEXT] += max(len(message.get(kind) or ()) for kind in ("attachments", "files"))
        role, time = "assistant" if message["sender"] == "assistant" else "user", message.get("created_at")
        text = "\n\n".join(filter(None, texts))
        messages.append({"id": name, "role": role, "content": text, "chat_time": time or record.get("created_at")})
    return _chat(record["uuid"], record.get("name"), messages)


def _branch(parents: Mapping[str, str | None], last: str | None) -> list[str]:
    way: dict[str, None] = {}
    while last is not None and last in parents and last not in way:
        way[last], last = None, parents[last]
    return list(reversed(way))


def _chat(chat_id: str, title: str | None, messages: list[Json]) -> Chat:
    return Chat(chat_id, title or None, [message for message in messages if message["content"].strip()])
