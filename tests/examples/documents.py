from tests.examples import MARKER


def on_source(owner):
    places = {"passport.md": "passport", f"{MARKER}.md": "visa"}
    text = "# Travel\n\nMy {} is in {}, with Ana Silva."
    documents = [{"path": path, "text": text.format(what, MARKER.title())} for path, what in places.items()]
    owner.index_now(source="papers", documents=documents)
    return {"source": "papers"}


def on_document(owner):
    return on_source(owner) | {"path": "passport.md"}


def with_documents(**arguments):
    return lambda owner: on_source(owner) and arguments


EXAMPLES = {
    "index_now": lambda owner: on_source(owner) | {"documents": [{"path": "passport.md", "text": "It has moved."}]},
    "sync_source": lambda owner: on_source(owner) | {"manifest": [{"path": "new.md", "sha256": "0" * 64}]},
    "forget_source": on_source,
    "list_sources": with_documents(),
    "summarize_source": on_source,
    "get_document": on_document,
    "related_documents": on_document,
    "search_by_date": with_documents(after="2020-01-01"),
    "get_entity": with_documents(name="Ana Silva"),
    "graph_memory": with_documents(),
    "ask_memory": with_documents(question="Where is my passport?"),
}
