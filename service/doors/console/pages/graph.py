"""Two graphs: the links between memories, and the people and things that are named together."""

from service.doors.console.drawing.graph import draw_graph
from service.doors.console.outcomes import Outcome, Show
from service.doors.console.routing import about_someone, page
from service.doors.console.viewer import Viewer
from tenants.hashing import keyed_hash
from tenants.pacing import in_thread

_MOST_DRAWN, _MOST_NAMES = 40, 24


@about_someone
async def links(viewer: Viewer) -> Outcome:
    found = await viewer.call("list_relationships", limit=viewer.at_most(_MOST_DRAWN), **viewer.looking_at)
    ends = {link[end]["id"]: link[end] for link in found["relationships"] for end in ("from_memory", "to_memory")}
    labels = {memory_id: end["title"] or end["summary"] for memory_id, end in ends.items()}
    pairs = [(link["from_memory_id"], link["to_memory_id"]) for link in found["relationships"]]
    return Show("links", **found, ends=ends, drawing=await in_thread(lambda: draw_graph(labels, pairs)))


@about_someone
async def names(viewer: Viewer) -> Outcome:
    graph = await viewer.call("graph_memory", limit=viewer.at_most(_MOST_NAMES), **viewer.looking_at)
    nodes = {node["id"]: node | {"handle": _handle(viewer, node["id"])} for node in graph["nodes"]}
    # With no name chosen, the first, which is the most named.
    chosen = next((node for node in nodes.values() if viewer.query.text("name") in ("", node["handle"])), None)
    entity = chosen and await viewer.call("get_entity", name=chosen["name"], **viewer.looking_at, **viewer.paging)
    labels = {node_id: node["name"] for node_id, node in nodes.items()}
    pairs = [(edge["source"], edge["target"]) for edge in graph["edges"]]
    drawing = await in_thread(lambda: draw_graph(labels, pairs))
    return Show("names", graph=graph, nodes=nodes, drawing=drawing, chosen=chosen, entity=entity)


def _handle(viewer: Viewer, node_id: str) -> str:
    """A name is taken from private text, so an address holds this in its place."""
    assert viewer.caller.tenant is not None
    return keyed_hash(viewer.caller.tenant.secret, "console", node_id)[:16]


ROUTES = [page("/graph", links), page("/graph/names", names)]
