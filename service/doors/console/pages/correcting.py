"""Correcting a memory in place, or with a note that supersedes it."""

from typing import Any

from service.doors.console.outcomes import GoTo, Outcome, Show
from service.doors.console.pages.memory import address_of, beside, read_memory
from service.doors.console.routing import action, page
from service.doors.console.viewer import Viewer
from service.features.memories.consequences import edit_conflict

_CARRIED_OVER = ("kind", "type", "tags", "metadata", "importance", "expires_at")


async def correction(viewer: Viewer) -> Outcome:
    return Show("correct", memory=await read_memory(viewer))


async def correct(viewer: Viewer) -> Outcome:
    form = viewer.form
    text = {"content": form.text("content"), "title": form.optional("title"), "summary": form.optional("summary")}
    if form.text("how") == "supersede":
        return await _supersede(viewer, text)
    if text["summary"] == form.optional("summary_shown"):
        # Left out, so that the operation says what an unchanged summary means.
        del text["summary"]
    await viewer.call("update", id=viewer.query.text("id"), if_updated_at=form.optional("updated_at"), **text)
    return GoTo(viewer.back or address_of(viewer), "Corrected. The earlier text is in its history.")


async def _supersede(viewer: Viewer, text: dict[str, Any]) -> Outcome:
    old = await read_memory(viewer)
    if viewer.form.optional("updated_at") not in (None, old["updated_at"]):
        raise edit_conflict()
    if old["summary"] and text["summary"] == old["summary"]:
        text["summary"] = None
        viewer.warnings.append("The summary was of the earlier text, so the new note has none.")
    carried = {name: old[name] for name in _CARRIED_OVER}
    new = await viewer.call("remember", **text, **carried, **beside(old), supersedes=[old["id"]])
    if new["title"] and not text["title"]:
        await viewer.call("update", id=new["id"], title=None)
    notice = "Saved as a new note, which supersedes the earlier memory."
    return GoTo(viewer.back or viewer.url("/memory", id=new["id"]), notice)


ROUTES = [page("/memory/correct", correction), action("/memory/correct", correct, ("/memory/correct", correction))]
