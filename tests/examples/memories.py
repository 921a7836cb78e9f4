from tests.examples import private_note


def on_chunk(owner):
    return {"chunk_id": private_note(owner)["chunk_ids"][0]}


EXAMPLES = {
    "add_message": lambda _: {"conversation_id": "chat", "messages": [{"role": "user", "content": "Hello."}]},
    "search_memory": lambda _: {"query": "passport drawer"},
    "recall": lambda _: {"query": "passport drawer"},
    "remember": lambda owner: {"content": "My passport has moved.", "supersedes": [private_note(owner)["id"]]},
    "remember_batch": lambda _: {"memories": [{"content": "One."}, {"content": "Two.", "external_id": "2"}]},
    "update": lambda owner: {"id": private_note(owner)["id"], "importance": 0.1},
    "get_memory": lambda owner: {"id": private_note(owner)["id"]},
    "list_memories": lambda _: {},
    "forget": lambda owner: {"id": private_note(owner)["id"]},
    "delete_memory": lambda owner: {"memory_ids": [private_note(owner)["id"]]},
    "forget_memory": on_chunk,
    "pin_memory": on_chunk,
    "unpin_memory": on_chunk,
}
