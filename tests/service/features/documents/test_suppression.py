import pytest

from tests.service.features.documents.samples import DOOR, HANDBOOK, LEAVE, PARKING, get, put, suppress, sync

FILLER = "".join(f"Paragraph {n} is filler. " + "It goes on for a while. " * 20 + "\n\n" for n in range(3))


def test_suppressed_text_stays_out_of_every_later_version(server, tenant, ana):
    put(ana)
    suppress(ana, "quokka")
    assert sync(ana, {"handbook.md": HANDBOOK})["unchanged"] == 1
    assert "suppressed" in put(ana, DOOR + PARKING + LEAVE)["warnings"][0]
    assert get(ana)["content"] == PARKING + LEAVE
    ana.forget_source(source="hr")
    put(ana)
    assert server.tables_holding("quokka", tenant.id) == set()


def test_it_follows_a_renamed_file_within_the_source(server, tenant, ana, ben):
    put(ana)
    suppress(ana, "quokka")
    sync(ana, {"other.md": LEAVE}, remove=True)
    put(ana, DOOR + PARKING, path="renamed.md")
    assert get(ana, "renamed.md")["content"] == PARKING
    assert server.tables_holding("quokka", tenant.id) == set()

    unrelated = "# Doors\n\nThey are painted green."
    put(ana, unrelated, path="paint.md")
    put(ana, source="elsewhere")
    put(ben)
    assert get(ana, "paint.md")["content"] == unrelated
    assert get(ana, source="elsewhere")["content"] == get(ben)["content"] == HANDBOOK


def test_another_document_keeps_the_copy_that_it_already_held(ana):
    put(ana, DOOR, path="copy.md")
    put(ana)
    ana.forget_memory(chunk_id=get(ana)["chunk_ids"][1])
    put(ana, DOOR + LEAVE, path="copy.md")
    assert get(ana, "copy.md")["content"] == DOOR + LEAVE


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.md", f"# Sell > Quokka\n\n{FILLER}## Dates\n\nIn May."),
        ("a.rst", f"Selling Quokka\n==============\n\n{FILLER}Dates\n-----\n\nIn May."),
        ("a.html", "<title>Quokka</title><h1>Selling Quokka</h1><p>Soon.</p><h2>Dates</h2><p>In May.</p>"),
        ("a.py", f"def Quokka():\n    {FILLER}def Dates():\n    return 'In May'\n"),
    ],
    ids=["markdown", "rst", "html", "code"],
)
def test_a_suppressed_heading_leaves_the_other_chunks_and_the_title(server, tenant, ana, path, text):
    put(ana, text, path)
    suppress(ana, "Quokka")
    assert server.tables_holding("Quokka", tenant.id) == set()
    put(ana, text.replace("May", "June"), path)
    assert server.tables_holding("Quokka", tenant.id) == set()
    assert ana.search_memory(query="June")["hits"][0]["heading"] == "Dates"


def test_a_sync_does_not_bring_back_what_was_forgotten(ana):
    folder = {"door.md": DOOR, "leave.md": LEAVE}
    put(ana, DOOR, "door.md")
    suppress(ana, "quokka")
    ana.delete_memory(memory_ids=[put(ana, LEAVE, "leave.md")["id"]])
    reply = sync(ana, folder, remove=True)
    assert (reply["to_upload"], reply["forgotten"]) == ([], ["door.md", "leave.md"])
    assert sync(ana, folder | {"leave.md": PARKING})["to_upload"] == ["leave.md"]
    assert [put(ana, text, path)["status"] for path, text in folder.items()] == ["suppressed", "created"]


def test_a_version_with_nothing_to_store_erases_nothing(ana):
    put(ana)
    suppress(ana, "quokka")
    assert put(ana, DOOR)["code"] == "nothing_to_store"
    assert get(ana)["content"] == LEAVE + PARKING
