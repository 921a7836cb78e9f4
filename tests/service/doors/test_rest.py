import logging

import pytest

from service.adapters.logs import JsonFormatter
from service.catalog import OPERATIONS
from tests.harness.backends import ROOT
from tests.harness.clients import refused, result_of

# Programs are written against these, so a line here never changes.
RELEASED = """
add_message write POST /messages
search_memory read POST /search
recall read POST /recall
remember write POST /memories
get_memory read GET /memories/{id}
list_memberships read GET /memberships
list_memories read GET /memories
update write PATCH /memories/{id}
forget delete POST /memories/{id}/forget
delete_memory delete POST /memories/delete
forget_memory delete POST /chunks/forget
pin_memory write POST /chunks/pin
unpin_memory write POST /chunks/unpin
add_feedback write POST /feedback
get_user_profile read GET /profile
query_timeline read GET /timeline
consolidation_candidates read GET /consolidation/candidates
create_memento_relationship write POST /relationships
delete_memento_relationship delete DELETE /relationships/{relationship_id}
get_related_mementos read GET /memories/{memory_id}/related
get_low_confidence_mementos read GET /relationships/low-confidence
adjust_memento_confidence write POST /relationships/{relationship_id}/confidence
boost_memento_confidence write POST /relationships/boost
index_now write POST /documents
sync_source read POST /sources/{source}/sync
forget_source delete DELETE /sources/{source}
list_sources read GET /sources
summarize_source read GET /sources/{source}
get_document read GET /documents/content
related_documents read GET /documents/related
search_by_date read GET /memories/by-date
get_entity read GET /entities/{name}
graph_memory read GET /graph
ask_memory read POST /ask
"""


def test_tools_keep_their_names_scopes_and_routes():
    tools = [one for one in OPERATIONS.values() if one.tool]
    declared = {f"{one.name} {one.need} {one.method} {one.path.removeprefix('/v1/tenants/{tenant}')}" for one in tools}
    assert declared == set(RELEASED.strip().splitlines())


def test_the_committed_specification_is_the_one_served(server):
    served = server.http.get(f"{server.url}/openapi.yaml").text
    assert served == (ROOT / "openapi.yaml").read_text(), "run: python -m clients.generator"


@pytest.mark.parametrize("path", ["/healthz", "/readyz"])
def test_probes_need_no_key(server, path):
    assert server.http.get(server.url + path).json() == {"status": "ok"}


def test_routing_errors_are_problem_documents_too(ana):
    with refused("not_found"):
        result_of(ana.request("GET", "/nowhere"))
    with refused("method_not_allowed"):
        result_of(ana.request("PUT", "/search"))


@pytest.mark.parametrize("suffix", ["%2F", "%2f", "%00", "%0A", "%FF", "//"])
def test_a_path_that_is_not_exact_never_names_another_id(ana, suffix):
    with refused("invalid_request"):
        result_of(ana.request("GET", f"/memories/{ana.remember(content='x')['id']}{suffix}"))


def test_query_parameters_are_never_ignored(ana, backend):
    note = ana.remember(content="x")
    with refused("not_found"):
        result_of(backend.request("POST", f"/memories/{note['id']}/forget?user_id=ben"))
    for query, said in {
        "colour=red": "colour",
        "limit=1&limit=2": "more than once",
        "limit=many": "`limit`",
        "tags=": "`tags[0]`",
    }.items():
        with refused("invalid_request", said):
            result_of(ana.request("GET", f"/memories?{query}"))
    with refused("invalid_request", "given twice"):
        result_of(ana.request("PATCH", f"/memories/{note['id']}", json={"id": "other", "content": "y"}))


def test_an_unexpected_error_is_logged_and_answered_without_content(server, ana, caplog, monkeypatch):
    def fail(*arguments):
        raise ValueError(f"cannot handle {arguments}")

    monkeypatch.setattr("service.features.memories.operations.writing.chunk", fail)
    private = "zanzibar"
    with caplog.at_level(logging.INFO, "service"), refused("internal_error", "request r-17") as refusal:
        ana.with_headers(X_Request_Id="r-17").remember(content=private)
    logged = "\n".join(JsonFormatter().format(record) for record in caplog.records)
    assert "ValueError" in logged
    assert "r-17" in logged
    assert private not in logged + refusal.value.detail
