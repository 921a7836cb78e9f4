from tests.harness.clients import refused


def test_a_batch_is_stored_whole_or_not_at_all(server):
    ana = server.tenant(limits={"max_memories": 3}).client("ana")
    notes = [{"content": "One.", "created_at": "5 March 2020", "tags": ["a"]}, {"content": "Two."}, {"content": "Two."}]
    for code, mentioning, bad in (
        ("not_found", "memories[3]", [{"content": "x", "supersedes": ["gone"]}]),
        ("invalid_request", "memories[3]", [{"content": "x", "user_id": "ben"}]),
        ("shared_memory", "memories[3]", [{"content": "x", "visibility": "tenant"}]),
        ("invalid_request", "at most 500", [{"content": "x"}] * 498),
        ("quota_exceeded", "", [{"content": "x"}, {"content": "y"}]),
    ):
        with refused(code, mentioning):
            ana.remember_batch(memories=notes + bad)
    assert ana.contents() == []
    first, second, repeat = ana.remember_batch(memories=notes)["memory_ids"]
    assert (ana.get_memory(id=first)["created_at"], second) == ("2020-03-05T00:00:00Z", repeat)
    assert ana.texts("Two")[0] == "Two."


def test_a_note_with_an_external_id_is_stored_once_for_each_user(ana, ben):
    notes = [{"content": text, "external_id": text} for text in ("Kept.", "Deleted.", "Corrected.", "Kept.")]
    ids = ana.remember_batch(memories=notes)["memory_ids"]
    ana.delete_memory(memory_ids=[ids[1]])
    ana.remember(content="New.", supersedes=[ids[2]])
    again = ana.remember_batch(memories=notes)
    assert (again["memory_ids"], again["skipped"], ana.contents()) == (ids, 4, ["Kept.", "New."])
    assert ben.remember_batch(memories=notes)["skipped"] == 1
