"""What wants a person's judgement: doubtful links, and what is due for consolidation."""

import msgspec

from service.doors.console.outcomes import GoTo, Outcome, Show, ask_first
from service.doors.console.routing import about_someone, action, page
from service.doors.console.viewer import Viewer
from service.features.consolidation.prompts import merged_note
from service.store.loading import Memory
from tenants.errors import Invalid


@about_someone
async def review(viewer: Viewer) -> Outcome:
    links = await viewer.call("get_low_confidence_mementos", visibility=viewer.visibility, limit=viewer.at_most(20))
    return Show("review", links=links, due=await viewer.call("consolidation_candidates", visibility=viewer.visibility))


async def set_confidence(viewer: Viewer) -> Outcome:
    await viewer.call(
        "adjust_memento_confidence",
        relationship_id=viewer.form.text("relationship_id"),
        new_confidence=viewer.form.number("new_confidence"),
        reason="Reviewed in the console.",
    )
    return _done(viewer, "The link's confidence is set.")


async def unlink(viewer: Viewer) -> Outcome:
    consequence = "The link is removed for good. Both memories stay as they are."
    if question := ask_first(viewer, "Remove this link", consequence, viewer.url("/review")):
        return question
    await viewer.call("delete_memento_relationship", relationship_id=viewer.form.text("relationship_id"))
    return _done(viewer, "The link is removed.")


async def merge(viewer: Viewer) -> Outcome:
    notes = [await viewer.call("get_memory", id=memory_id) for memory_id in _ids(viewer)]
    as_an_agent_would = merged_note(msgspec.convert(notes, list[Memory]), by_argument=True)
    await viewer.call("remember", content=viewer.form.text("content"), **as_an_agent_would)
    return _done(viewer, "Merged. The earlier notes are superseded, and stay in history.")


async def extract(viewer: Viewer) -> Outcome:
    turn = await viewer.call("get_memory", id=viewer.form.text("id"))
    same = {name: turn[name] for name in ("user_id", "visibility", "scope", "agent_id")}
    await viewer.call("remember", content=viewer.form.text("content"), derived_from=[turn["id"]], **same)
    return _done(viewer, "Saved as a note.")


async def dismiss(viewer: Viewer) -> Outcome:
    for memory_id in _ids(viewer):
        await viewer.call("update", id=memory_id, consolidated=True)
    return _done(viewer, "Marked as reviewed. Searches are unaffected.")


def _ids(viewer: Viewer) -> list[str]:
    if not viewer.form.flag("id"):
        raise Invalid("The form names no memory.")
    return viewer.form.several("id")


def _done(viewer: Viewer, notice: str) -> GoTo:
    return GoTo(viewer.url("/review"), notice)


ROUTES = [
    page("/review", review),
    action("/review/confidence", set_confidence, ("/review", review)),
    *(action(f"/review/{act.__name__}", act, ("/review", review)) for act in (unlink, merge, extract, dismiss)),
]
