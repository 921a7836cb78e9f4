from tests.harness.clients import refused


def test_one_projects_connection_cannot_replace_or_erase_anothers_documents(tenant, ana):
    a, b = (tenant.client("ana", default_scope=name) for name in "ab")
    a.index_now(source="docs", documents=[{"path": "README.md", "text": "Project A."}])
    files = [{"path": "README.md", "text": "Project B."}, {"path": "b.md", "text": "Only B."}]
    assert [one["code"] for one in b.index_now(source="docs", documents=files)["documents"]] == ["other_scope", None]
    with refused("other_scope"):
        b.forget_source(source="docs")
    with refused("other_scope"):
        b.sync_source(source="docs", manifest=[{"path": "b.md", "sha256": "0" * 64}], remove=True)
    assert a.contents() == ["Project A."]
    assert ana.forget_source(source="docs")["removed"] == 2
