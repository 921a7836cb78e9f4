import base64
from concurrent.futures import ThreadPoolExecutor

from tests.harness.clients import refused, result_of
from tests.service.features.documents.samples import DOOR, HANDBOOK, LEAVE, PARKING, get, hit, put, sync
from tests.service.language.parsing.test_documents import SCAN, pdf


def encoded(path, data):
    return {"path": path, "data": base64.b64encode(data).decode()}


def test_files_are_found_with_their_heading_or_page(ana):
    documents = [{"path": "handbook.md", "text": HANDBOOK}, encoded("Menu.PDF", pdf("Cover", "Lunch is lentil soup."))]
    reply = ana.mcp.index_now(source="hr", documents=documents)
    assert ([one["status"] for one in reply["documents"]], reply["indexed"]) == (["created", "created"], True)
    best = ana.search_memory(query="how much vacation do I have")["hits"][0]
    assert (best["source"], best["path"], best["heading"], best["text"]) == ("hr", "handbook.md", "Leave", LEAVE)
    assert hit(ana, "lentil")["page"] == 2
    assert get(ana)["content"] == HANDBOOK


def test_only_what_changed_is_embedded_again(start_server, embeddings):
    ana = start_server(**embeddings.settings()).tenant().client("ana")
    put(ana)
    before = get(ana)["chunk_ids"]
    embeddings.batches.clear()
    assert put(ana)["status"] == "unchanged"
    as_windows_saves_it = encoded("handbook.md", HANDBOOK.replace("\n", "\r\n").encode("utf-16"))
    assert ana.index_now(source="hr", documents=[as_windows_saves_it])["documents"][0]["status"] == "unchanged"
    assert embeddings.batches == []

    assert put(ana, LEAVE + PARKING + DOOR.replace("quokka", "wombat"))["status"] == "updated"
    (embedded,) = [text for batch in embeddings.batches for text in batch]
    assert "wombat" in embedded
    after = get(ana)["chunk_ids"]
    assert after[:2] == [before[0], before[2]]
    assert after[2] not in before


def test_tiers_follow_the_text_through_an_edit_and_a_rename(ana):
    put(ana)
    ana.pin_memory(chunk_id=hit(ana, "quokka")["chunk_id"])
    ana.forget_memory(chunk_id=hit(ana, "Bicycles")["chunk_id"], mode="cold")
    edited = PARKING + LEAVE + DOOR + "Knock first.\n"
    put(ana, edited)
    put(ana, edited, path="renamed.md")
    sync(ana, {"renamed.md": edited}, remove=True)
    assert [hit(ana, word)["tier"] for word in ("quokka", "Bicycles", "holiday")] == ["hot", "cold", "warm"]


def test_a_bad_file_fails_alone(server):
    ana = server.tenant(limits={"max_bytes": 1000}).client("ana")
    cases = [
        ({"path": "first.md", "text": LEAVE}, None),
        (encoded("locked.pdf", pdf("x", owner_password="a", user_password="b")), "encrypted_file"),
        (encoded("scan.pdf", pdf(SCAN)), "scanned_pdf"),
        (encoded("cut.pdf", pdf("x")[:200]), "corrupt_file"),
        ({"path": "blank.txt", "text": " "}, "empty_file"),
        ({"path": "bad.txt", "data": "not base64!"}, "invalid_base64"),
        ({"path": "two\nlines", "text": "x"}, "invalid_path"),
        ({"path": "é" * 501, "text": "x"}, "invalid_path"),
        ({"path": "./first.md", "text": DOOR}, "duplicate_path"),
        ({"path": "long.md", "text": "word " * 300}, "quota_exceeded"),
        ({"path": "last.md", "data": "data:text/plain;base64,SGVsbG8g\r\ndGhlcmU"}, None),
    ]
    reply = ana.index_now(source="hr", documents=[file for file, _ in cases])
    assert [one["code"] for one in reply["documents"]] == [code for _, code in cases]
    assert reply["failed"] == 9
    assert ana.contents() == [LEAVE, "Hello there"]
    assert sync(ana, {"first.md": LEAVE, "long.md": "word " * 300})["to_upload"] == ["long.md"]
    with refused("invalid_request", "either `text` or `data`"):
        ana.index_now(source="hr", documents=[{"path": "notes.md"}])
    with refused("invalid_request", "`source` cannot be"):
        put(ana, source="..")


def test_a_file_over_the_size_limit_fails_alone(start_server):
    ana = start_server(max_file_bytes=100).tenant().client("ana")
    reply = ana.index_now(source="hr", documents=[encoded("a.md", HANDBOOK.encode()), encoded("b.md", LEAVE.encode())])
    assert [(one["status"], one["code"]) for one in reply["documents"]] == [
        ("failed", "file_too_large"),
        ("created", None),
    ]


def test_multipart(ana):
    files = [("documents", ("notes/café.txt", "Crème brûlée for Zoë, déjà vu.".encode("cp1252")))]
    files += [("file", ("menu.pdf", pdf("Soup")))]
    reply = result_of(ana.request("POST", "/documents", data={"source": "hr", "tags": ["a", "b"]}, files=files))
    assert [one["path"] for one in reply["documents"]] == ["notes/café.txt", "menu.pdf"]
    stored = get(ana, "notes/café.txt")
    assert (stored["content"], stored["tags"]) == ("Crème brûlée for Zoë, déjà vu.", ["a", "b"])
    with refused("invalid_request", "colour"):
        result_of(ana.request("POST", "/documents?source=hr", data={"colour": "red"}, files=files))
    cut_short = b'--b\r\nContent-Disposition: form-data; name="documents"; filename="a.txt"\r\n\r\nHalf a fi'
    with refused("invalid_request", "not valid multipart"):
        headers = {"Content-Type": "multipart/form-data; boundary=b"}
        result_of(ana.request("POST", "/documents?source=hr", headers, content=cut_short))


def test_windows_and_macos_spell_one_path(ana):
    first = put(ana, path=".\\menus\\cafe\u0301.md")
    assert put(ana, path="menus/café.md") == first | {"path": "menus/café.md", "status": "unchanged"}
    assert sync(ana, {"menus\\café.md": LEAVE})["to_upload"] == ["menus\\café.md"]


def test_fields_that_a_call_omits_are_kept(ana):
    put(ana, scope="apollo", tags=["policy"])
    assert put(ana, tags=["rule"])["status"] == "updated"
    memory = ana.get_memory(id=put(ana, LEAVE)["id"])
    assert (memory["scope"], memory["tags"]) == ("apollo", ["rule"])


def test_a_late_retry_undoes_nothing(ana):
    first = put(ana, idempotency_key="one")
    put(ana, idempotency_key="two")
    put(ana, LEAVE)
    assert put(ana, idempotency_key="one") == first
    put(ana, idempotency_key="two")
    assert get(ana)["content"] == LEAVE


def test_concurrent_uploads_of_a_path_leave_one_whole_version(ana):
    versions = [HANDBOOK + f"# Version\n\nThis is number {n}." for n in range(6)]
    with ThreadPoolExecutor(6) as pool:
        outcomes = list(pool.map(lambda text: put(ana, text), versions))
    assert sorted(one["status"] for one in outcomes) == ["created"] + ["updated"] * 5
    (content,) = ana.contents()
    assert sync(ana, {"handbook.md": content})["unchanged"] == 1


def test_a_caller_who_cannot_read_cannot_test_a_guess(tenant, ana):
    put(ana)
    ana.forget_memory(chunk_id=hit(ana, "quokka")["chunk_id"])
    writer = tenant.client("ana", ["write"])
    assert put(writer) == put(writer, HANDBOOK.replace("quokka", "wombat"))


def test_an_archived_document_stays_archived(ana):
    ana.forget(id=put(ana)["id"])
    assert "archived" in put(ana, LEAVE)["warnings"][0]
    assert ana.texts("holiday") == []
    assert get(ana)["archived"]
    summary = ana.summarize_source(source="hr")
    assert (summary["documents"], summary["chunks"], summary["archived"]) == (0, 0, 1)
