"""One memory, and all that can be done to it. Each action's address names the memory as `id`."""

from contextlib import suppress as suppress_errors
from typing import Any

from service.doors.console.outcomes import GoTo, Outcome, Show, ask_first
from service.doors.console.routing import action, page
from service.doors.console.viewer import Viewer
from tenants.errors import NotFound

_ALL_TIME_DAYS = 100_000
_CARRIED_OVER = ("user_id", "visibility", "scope", "agent_id", "kind", "type", "tags", "metadata", "importance")
_LISTS = {"turn": "/conversations", "note": "/notes", "document": "/documents"}


async def memory(viewer: Viewer) -> Outcome:
    stored = await _read(viewer)
    memory_id, limit = stored["id"], viewer.at_most(50)
    chunks = await viewer.call("list_chunks", id=memory_id, limit=limit, offset=viewer.query.number("offset") or 0)
    history = await viewer.call("query_timeline", memory_id=memory_id, since_days=_ALL_TIME_DAYS, **viewer.paging)
    links = await viewer.call("get_related_mementos", memory_id=memory_id, max_depth=1, limit=limit)
    return Show("memory", memory=stored, chunks=chunks, history=history, links=links, parent=_LISTS[stored["form"]])


async def correction(viewer: Viewer) -> Outcome:
    return Show("correct", memory=await _read(viewer))


async def correct(viewer: Viewer) -> Outcome:
    text = {"content": viewer.form.text("content"), "title": viewer.form.optional("title")}
    if viewer.form.text("how") != "supersede":
        await viewer.call("update", id=viewer.query.text("id"), **text)
        return _done(viewer, "Corrected. The earlier text is in its history.")
    old = await _read(viewer)
    new = await viewer.call("remember", **text, **{name: old[name] for name in _CARRIED_OVER}, supersedes=[old["id"]])
    return GoTo(viewer.url("/memory", id=new["id"]), "Saved as a new note, which supersedes the earlier memory.")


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
    stored, chunk_id = await _read(viewer), viewer.form.text("chunk_id")
    chunk = await _chunk(viewer, stored, chunk_id)
    consequence = (
        "This text is erased for good, with the memory's summary, its earlier versions and the facts drawn from it "
        "alone. It stays out even if it is sent or indexed again as part of this memory."
    )
    if question := ask_first(viewer, "Suppress this text", consequence, _address(viewer), quoting=chunk["text"]):
        return question
    await viewer.call("forget_memory", chunk_id=chunk_id, mode="suppress")
    if len(stored["chunk_ids"]) > 1:
        # The other chunks may have been the same text again, and have gone with it.
        with suppress_errors(NotFound):
            return GoTo(viewer.url("/memory", id=(await _read(viewer))["id"]), "Suppressed.")
    return GoTo(_list_of(viewer, stored), "Suppressed.")


async def archive(viewer: Viewer) -> Outcome:
    await viewer.call("forget", id=viewer.query.text("id"))
    return _done(viewer, "Archived. It is out of search until it is restored.")


async def restore(viewer: Viewer) -> Outcome:
    await viewer.call("update", id=viewer.query.text("id"), archived=False, superseded=False)
    return _done(viewer, "Restored. Searches find it again.")


async def delete(viewer: Viewer) -> Outcome:
    stored = await _read(viewer)
    consequence = "It is erased for good, with its history, its links and the facts drawn from it alone."
    if question := ask_first(viewer, "Delete this memory", consequence, _address(viewer), quoting=stored["content"]):
        return question
    derived = (await viewer.call("delete_memory", memory_ids=[stored["id"]]))["deleted"] - 1
    return GoTo(_list_of(viewer, stored), f"Deleted, with {derived} drawn from it." if derived else "Deleted.")


async def _read(viewer: Viewer) -> dict[str, Any]:
    return await viewer.call("get_memory", id=viewer.query.text("id"))


async def _chunk(viewer: Viewer, stored: dict[str, Any], chunk_id: str) -> dict[str, Any]:
    if chunk_id in stored["chunk_ids"]:
        listed = await viewer.call("list_chunks", id=stored["id"], offset=stored["chunk_ids"].index(chunk_id), limit=1)
        for chunk in listed["chunks"]:
            if chunk["chunk_id"] == chunk_id:
                return dict(chunk)
    raise NotFound("This memory no longer has that chunk. Open the memory again to see its present text.")


def _address(viewer: Viewer) -> str:
    return viewer.url("/memory", id=viewer.query.text("id"), offset=viewer.query.optional("offset"))


def _list_of(viewer: Viewer, stored: dict[str, Any]) -> str:
    if stored["conversation_id"]:
        return viewer.url("/conversation", id=stored["conversation_id"])
    return viewer.url(_LISTS[stored["form"]])


def _done(viewer: Viewer, notice: str) -> GoTo:
    return GoTo(viewer.url("/review") if viewer.form.flag("reviewing") else _address(viewer), notice)


ROUTES = [
    page("/memory", memory),
    page("/memory/correct", correction),
    action("/memory/correct", correct, ("/memory/correct", correction)),
    *(action(f"/memory/{act.__name__}", act) for act in (pin, unpin, cool, suppress, archive, restore, delete)),
]
