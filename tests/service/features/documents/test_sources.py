from tests.harness.clients import refused
from tests.service.features.documents.samples import DOOR, HANDBOOK, LEAVE, PARKING, get, put, suppress, sync


def test_sync_removes_only_when_asked_and_allowed(server, tenant, ana):
    for path, text in {"same.md": LEAVE, "edited.md": PARKING, "gone.md": DOOR}.items():
        put(ana, text, path)
    folder = {"same.md": LEAVE, "edited.md": PARKING + "More.", "new.md": "New."}
    reply = sync(ana.mcp, folder)
    assert (reply["to_upload"], reply["missing"], reply["removed"]) == (["edited.md", "new.md"], ["gone.md"], 0)
    with refused("insufficient_scope", "`delete`"):
        sync(tenant.client("ana", ["read", "write"]), folder, remove=True)
    with refused("invalid_request", "empty"):
        sync(ana, {}, remove=True)
    with refused("duplicate_path"):
        sync(ana, folder | {"./same.md": DOOR}, remove=True)
    assert len(ana.contents()) == 3

    assert sync(ana, folder, remove=True)["removed"] == 1
    assert server.tables_holding("quokka", tenant.id) | server.tables_holding("gone.md", tenant.id) == set()
    assert sync(ana, {"gone.md": DOOR})["to_upload"] == ["gone.md"]


def test_forget_source(server, tenant, ana, ben):
    ana.remember(content="The door code is quokka.", derived_from=[put(ana)["id"]])
    put(ana, LEAVE, source="kept")
    put(ben, PARKING)
    assert ana.forget_source(source="hr", dry_run=True)["removed"] == 2
    assert len(ana.contents()) == 3
    assert ana.forget_source(source="hr")["removed"] == 2
    assert (ana.contents(), ben.contents()) == ([LEAVE], [PARKING])
    assert server.tables_holding("quokka", tenant.id) == set()
    assert sync(ana, {"handbook.md": HANDBOOK})["to_upload"] == ["handbook.md"]
    with refused("not_found"):
        ana.forget_source(source="hr")


def test_an_own_and_a_shared_source_may_have_one_name(ana, ben, backend):
    with refused("user_required"):
        put(backend, LEAVE)
    put(backend, LEAVE, visibility="tenant")
    put(ana, DOOR)
    assert [get(one)["content"] for one in (ana, ben, backend)] == [DOOR, LEAVE, LEAVE]
    assert get(ana, visibility="tenant")["content"] == LEAVE
    assert [[one["visibility"] for one in who.list_sources()["sources"]] for who in (ana, ben, backend)] == [
        ["tenant", "user"],
        ["tenant"],
        ["tenant"],
    ]
    for change in (
        lambda: put(ben, visibility="tenant"),
        lambda: ben.forget_source(source="hr"),
        lambda: sync(ben, {"x": "x"}, remove=True, visibility="tenant"),
    ):
        with refused("shared_memory"):
            change()
    with refused("not_found"):
        backend.forget_source(source="hr", user_id="ben")
    assert backend.forget_source(source="hr")["removed"] == 1
    assert (ana.contents(), ben.contents()) == ([DOOR], [])


def test_counts_follow_suppression_and_pages_cover_every_source(ana, ben, backend):
    put(ana)
    put(ana, "a,b\n1,2\n", "table.csv")
    put(ana, LEAVE, source="other", scope="apollo")
    put(ben)
    before = ana.summarize_source(source="hr")
    assert (before["documents"], before["chunks"], before["paths"]) == (2, 4, ["handbook.md", "table.csv"])
    assert before["types"] == {"text/markdown": 1, "text/csv": 1}
    suppress(ana, "quokka")
    after = ana.list_sources()["sources"][0]
    assert (after["chunks"], after["bytes"]) == (3, before["bytes"] - len(DOOR + "Doors"))
    assert [one["source"] for one in ana.list_sources(scope="gemini")["sources"]] == ["hr"]

    first = backend.list_sources(all_users=True, limit=1)
    rest = backend.list_sources(all_users=True, cursor=first["next_cursor"])
    listed = [(one["source"], one["user_id"]) for one in first["sources"] + rest["sources"]]
    assert listed == [("hr", "ana"), ("hr", "ben"), ("other", "ana")]


def test_a_document_can_be_read_in_parts(ana):
    put(ana, HANDBOOK + "日本語 🙂 ends it.")
    parts, offset = [], 0
    while offset is not None:
        part = get(ana, offset=offset, max_chars=50)
        parts.append(part["content"])
        offset = part["next_offset"]
    assert "".join(parts) == HANDBOOK + "日本語 🙂 ends it."
    assert {len(one) for one in parts[:-1]} == {50}
    assert get(ana, offset=10**12)["content"] == ""


def test_related_documents(ana, ben, backend):
    put(ana, LEAVE, "leave.md")
    put(ana, PARKING, "parking.md")
    put(backend, "Staff may take vacation days off.", "time-off.md", "law", visibility="tenant")
    put(ben, LEAVE, "bens.md")
    ana.remember(content=LEAVE)
    ana.forget(id=put(ana, LEAVE, "archived.md")["id"])
    related = ana.related_documents(source="hr", path="leave.md")["related"]
    assert [one["path"] for one in related] == ["time-off.md", "parking.md"]
    assert 1 > related[0]["score"] > related[1]["score"] >= 0


def test_search_by_date(ana, clock):
    ana.remember(content="Old.", created_at=clock.ago(days=9))
    ana.remember(content="New.", created_at=clock.ago(days=1))
    put(ana, LEAVE)

    def listed(**arguments):
        return [one["content"] for one in ana.search_by_date(**arguments)["memories"]]

    assert listed(after=clock.ago(days=7)) == [LEAVE, "New."]
    assert listed(before=clock.ago(days=7)) == ["Old."]
    assert listed(source="hr") == [LEAVE]
