"""What wants a person's judgement: doubtful links, and what is due for consolidation."""

from dataclasses import replace

import msgspec

from service.doors.console.forms import Fields
from service.doors.console.outcomes import GoTo, Outcome, Show, ask_first
from service.doors.console.pages.memory import beside
from service.doors.console.routing import about_someone, action, page
from service.doors.console.viewer import Viewer
from service.features.consolidation.prompts import merged_note
from service.store.loading import Memory
from tenants.errors import Invalid

_ON_A_PAGE = {"links": 20, "to_merge": 5, "to_extract": 20, "to_archive": 20}


@about_someone
async def review(viewer: Viewer) -> Outcome:
    offset, wanted = viewer.query.number("offset") or 0, viewer.query.text("show")
    links = await viewer.call(
        "get_low_confidence_mementos", limit=viewer.at_most(20), offset=offset, **viewer.looking_at
    )
    due = await viewer.call("consolidation_candidates", offset=offset, **viewer.looking_at)
    lists, totals = due | {"links": links["relationships"]}, due["meta"] | {"links": links["total"]}
    waiting = {name: totals[name] for name in _ON_A_PAGE if totals[name]}
    showing = wanted if wanted in waiting else next(iter(waiting), "links")
    if offset and (showing != wanted or not lists[showing]):
        # The last of this page has just been dealt with.
        return await review(replace(viewer, query=Fields(viewer.query.values | {"offset": ["0"]})))
    items = lists[showing][: _ON_A_PAGE[showing]]
    following = offset + len(items) if offset + len(items) < totals[showing] else None
    return Show(
        "review", waiting=waiting, showing=showing, items=items, following=following, threshold=links["threshold"]
    )


async def set_confidence(viewer: Viewer) -> Outcome:
    await viewer.call(
        "adjust_memento_confidence",
        relationship_id=viewer.form.text("relationship_id"),
        new_confidence=viewer.form.number("new_confidence"),
        reason="Reviewed in the console.",
    )
    return _done(viewer, "The link's confidence is set.")


async def unlink(viewer: Viewer) -> Outcome:
    ids = _ids(viewer)
    act = "Remove this link" if len(ids) == 1 else f"Remove these {len(ids)} links"
    consequence = "That cannot be undone. The memories at both ends stay as they are."
    if question := ask_first(viewer, act, consequence, viewer.url("/review")):
        return question
    for link_id in ids:
        await viewer.call("delete_memento_relationship", relationship_id=link_id)
    return _done(viewer, f"Links removed: {len(ids)}.")


async def merge(viewer: Viewer) -> Outcome:
    notes = [await viewer.call("get_memory", id=memory_id) for memory_id in _ids(viewer)]
    as_an_agent_would = merged_note(msgspec.convert(notes, list[Memory]), by_argument=True)
    await viewer.call(
        "remember", content=viewer.form.text("content"), title=viewer.form.trimmed("title"), **as_an_agent_would
    )
    return _done(viewer, "Merged. The earlier notes are superseded, and stay in history.")


async def extract(viewer: Viewer) -> Outcome:
    turn = await viewer.call("get_memory", id=viewer.form.text("id"))
    await viewer.call("remember", content=viewer.form.text("content"), derived_from=[turn["id"]], **beside(turn))
    return _done(viewer, "Saved as a note.")


async def dismiss(viewer: Viewer) -> Outcome:
    for memory_id in _ids(viewer):
        await viewer.call("update", id=memory_id, consolidated=True)
    return _done(viewer, "Marked as reviewed. Searches are unaffected.")


async def archive(viewer: Viewer) -> Outcome:
    for memory_id in (ids := _ids(viewer)):
        await viewer.call("forget", id=memory_id)
    return _done(viewer, f"Archived: {len(ids)}. Each can be restored.")


def _ids(viewer: Viewer) -> list[str]:
    if not viewer.form.flag("id"):
        raise Invalid("Tick at least one first.")
    return viewer.form.several("id")


def _done(viewer: Viewer, notice: str) -> GoTo:
    return GoTo(viewer.back or viewer.url("/review"), notice)


ROUTES = [
    page("/review", review),
    action("/review/confidence", set_confidence, ("/review", review)),
    *(
        action(f"/review/{act.__name__}", act, ("/review", review))
        for act in (unlink, merge, extract, dismiss, archive)
    ),
]
