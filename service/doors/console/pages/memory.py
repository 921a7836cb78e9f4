"""One memory, and all that can be done to it. Each action's address names the memory as `id`."""

from contextlib import suppress as suppress_errors
from typing import Any

from service.doors.console.outcomes import GoTo, Outcome, Show, ask_first
from service.doors.console.routing import action, page
from service.doors.console.viewer import Viewer
from tenants.errors import NotFound

_ALL_TIME_DAYS = 100_000
_CHUNKS_BEFORE = 2
_LISTS = {"turn": "/conversations", "note": "/notes", "document": "/documents"}


async def memory(viewer: Viewer) -> Outcome:
    stored = await read_memory(viewer)
    memory_id, limit = stored["id"], viewer.at_most(50)
    offset = viewer.query.number("offset") or 0
    if (marked := viewer.query.text("at")) in stored["chunk_ids"]:
        offset = max(0, stored["chunk_ids"].index(marked) - min(_CHUNKS_BEFORE, limit - 1))
    chunks = await viewer.call("list_chunks", id=memory_id, limit=limit, offset=offset)
    history = await viewer.call("query_timeline", memory_id=memory_id, since_days=_ALL_TIME_DAYS, **viewer.paging)
    links = await viewer.call("get_related_mementos", memory_id=memory_id, max_depth=1, limit=limit)
    return Show("memory", memory=stored, chunks=chunks, history=history, links=links, parent=_LISTS[stored["form"]])


async def pin(viewer: Viewer) -> Outcome:
    await viewer.call("pin_memory", chunk_id=viewer.form.text("chunk_id"))
    return _done(viewer, "Pinned. It will not fade.")


async def unpin(viewer: Viewer) -> Outcome:
    await viewer.call("unpin_memory", chunk_id=viewer.form.text("chunk_id"))
    return _done(viewer, "Unpinned.")


async def cool(viewer: Viewer) -> Outcome:
    await viewer.call("forget_memory", chunk_id=viewer.form.text("chunk_id"), mode="cold")
    return _done(viewer, "Cooled. It will rank lower until it is pinned.")


async def suppress(viewer: Viewer) -> Outcome:
    stored, chunk_id = await read_memory(viewer), viewer.form.text("chunk_id")
    chunk = await _chunk(viewer, stored, chunk_id)
    consequence = (
        "This text is erased for good, with the memory's summary, its earlier versions and the facts drawn from it "
        "alone. It stays out even if it is sent or indexed again as part of this memory."
    )
    if question := ask_first(viewer, "Suppress this text", consequence, address_of(viewer), quoting=chunk["text"]):
        return question
    await viewer.call("forget_memory", chunk_id=chunk_id, mode="suppress")
    if len(stored["chunk_ids"]) > 1 and not viewer.back:
        # The other chunks may have been the same text again, and have gone with it.
        with suppress_errors(NotFound):
            return GoTo(viewer.url("/memory", id=(await read_memory(viewer))["id"]), "Suppressed.")
    return GoTo(_list_of(viewer, stored), "Suppressed.")


async def archive(viewer: Viewer) -> Outcome:
    await viewer.call("forget", id=viewer.query.text("id"))
    return _done(viewer, "Archived. It is out of search until it is restored.")


async def restore(viewer: Viewer) -> Outcome:
    restored = await viewer.call("update", id=viewer.query.text("id"), archived=False)
    if restored.get("valid_until"):
        return _done(viewer, "Restored. It is still superseded, so searches do not return it.")
    return _done(viewer, "Restored. Searches find it again.")


async def reinstate(viewer: Viewer) -> Outcome:
    await viewer.call("update", id=viewer.query.text("id"), superseded=False)
    return _done(viewer, "It is current again.")


async def delete(viewer: Viewer) -> Outcome:
    stored = await read_memory(viewer)
    if stored["form"] == "document":
        act, quoting = "Delete this whole file", stored["path"]
        consequence = (
            f"The whole file is erased for good from {stored['source']}, and not only the passage that was found. "
            f"Passages: {len(stored['chunk_ids']):,}. To erase just one, cancel and choose Suppress."
        )
    else:
        act, quoting = "Delete this memory", stored["content"]
        consequence = "It is erased for good, with its history, its links and the facts drawn from it alone."
    if await _superseded_another(viewer, stored["id"]):
        consequence += " What it superseded stays out of search, until you make that current again."
    if question := ask_first(viewer, act, consequence, address_of(viewer), quoting=quoting):
        return question
    derived = (await viewer.call("delete_memory", memory_ids=[stored["id"]]))["deleted"] - 1
    return GoTo(_list_of(viewer, stored), f"Deleted, with {derived} drawn from it." if derived else "Deleted.")


async def read_memory(viewer: Viewer) -> dict[str, Any]:
    try:
        return await viewer.call("get_memory", id=viewer.query.text("id"))
    except NotFound:
        raise NotFound("There is no such memory. It may have been deleted, or have expired.") from None


def beside(stored: dict[str, Any]) -> dict[str, Any]:
    """The arguments that put a new note where this memory is."""
    whose = ("space",) if stored["space"] else ("user_id", "visibility")
    return {name: stored[name] for name in (*whose, "scope", "agent_id")}


async def _superseded_another(viewer: Viewer, memory_id: str) -> bool:
    wanted = {"memory_id": memory_id, "event_type": "superseded", "since_days": _ALL_TIME_DAYS}
    history = await viewer.call("query_timeline", **wanted, limit=viewer.at_most(50))
    return any(event["related_id"] == memory_id for event in history["events"])


async def _chunk(viewer: Viewer, stored: dict[str, Any], chunk_id: str) -> dict[str, Any]:
    if chunk_id in stored["chunk_ids"]:
        listed = await viewer.call("list_chunks", id=stored["id"], offset=stored["chunk_ids"].index(chunk_id), limit=1)
        for chunk in listed["chunks"]:
            if chunk["chunk_id"] == chunk_id:
                return dict(chunk)
    raise NotFound("This memory no longer has that chunk. Open the memory again to see its present text.")


def address_of(viewer: Viewer) -> str:
    return viewer.url(
        "/memory", id=viewer.query.text("id"), **{name: viewer.query.optional(name) for name in ("offset", "at")}
    )


def _list_of(viewer: Viewer, stored: dict[str, Any]) -> str:
    if viewer.back:
        return viewer.back
    if stored["conversation_id"]:
        return viewer.url("/conversation", id=stored["conversation_id"])
    return viewer.url(_LISTS[stored["form"]])


def _done(viewer: Viewer, notice: str) -> GoTo:
    return GoTo(viewer.back or address_of(viewer), notice)


_ACTS = (pin, unpin, cool, suppress, archive, restore, reinstate, delete)
ROUTES = [page("/memory", memory), *(action(f"/memory/{act.__name__}", act) for act in _ACTS)]
