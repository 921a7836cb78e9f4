"""With requests as MemOS's Python and MCP clients write them. The clients themselves are not run."""

import base64

import pytest

from tests.harness.clients import Refused, refused

CHAT = [
    {"role": "user", "content": "I am allergic to peanuts."},
    {"role": "assistant", "content": "Noted, and thanks for telling me."},
]
# The Python client sends every argument, set or not.
ADD_DEFAULTS = dict.fromkeys(
    ["conversation_id", "info", "source", "app_id", "agent_id", "tags", "allow_memory_view"]
) | {
    "allow_public": False,
    "allow_knowledgebase_ids": None,
    "async_mode": True,
}
SEARCH_DEFAULTS = (
    dict.fromkeys(["conversation_id", "agent_id", "knowledgebase_ids", "filter", "relativity", "include_memory_view"])
    | {f"{view}_limit_number": 6 for view in ("memory", "preference", "tool_memory", "skill")}
    | {"include_preference": True, "include_skill": False, "include_tool_memory": False, "context_format": "memory"}
)


class Memos:
    def __init__(self, send, client):
        self.send, self.client = send, client

    def post(self, path, **body):
        reply = self.send(self.client, "POST", f"/memos/{path}", json={"source": "GITHUB"} | body)
        envelope = reply.json()
        assert (envelope["code"] == 0) == reply.is_success
        if not reply.is_success:
            raise Refused(envelope["error"], envelope["message"], reply.status_code)
        return envelope["data"]

    def add(self, *messages, user_id="ana", **body):
        messages = [{"role": "user", "content": one} if isinstance(one, str) else one for one in messages]
        return self.post("add/message", messages=messages, user_id=user_id, **ADD_DEFAULTS | body)

    def search(self, query, user_id="ana", **body):
        found = self.post("search/memory", query=query, user_id=user_id, **SEARCH_DEFAULTS | body)
        return [one["memory_value"] for one in found["memory_detail_list"]]

    def new_base(self, text):
        base = self.post("create/knowledgebase", knowledgebase_name="HR / rules", knowledgebase_description="Rules")[
            "id"
        ]
        content = "data:text/plain;base64," + base64.b64encode(text.encode()).decode()
        files = self.post(
            "add/knowledgebase-file", knowledgebase_id=base, file=[{"file_name": "a.txt", "content": content}]
        )
        return base, files[0]["id"]


@pytest.fixture
def memos(send, backend):
    return Memos(send, backend)


def test_the_life_of_a_memory(memos, send, backend):
    added = memos.add(*CHAT, conversation_id="c1", info={"table": 4}, tags=["food"], app_id="diner")
    assert memos.post("get/status", task_id=added["task_id"])["status"] == added["status"] == "completed"
    memory_id = added["memory_ids"][0]
    # The protocol's usual bar keeps a good hit and drops what is unrelated, from any conversation.
    assert memos.search("What should I avoid eating?", relativity=0.45, conversation_id="c2")[0] == CHAT[0]["content"]
    assert memos.search("Who won the election in Portugal?", relativity=0.45) == []
    listed = memos.post("get/message", user_id="ana", conversation_id="c1", message_limit_number=None)
    assert [{"role": one["role"], "content": one["content"]} for one in listed["message_detail_list"]] == CHAT

    memos.post("update/memory", memory_id=memory_id, content="I am allergic to cashews.", title=None, status="archived")
    whole = send(backend, "GET", f"/memos/get/memory/{memory_id}").json()["data"]
    expected = {"content": "I am allergic to cashews.", "status": "archived", "tags": ["food"], "info": {"table": 4}}
    assert expected.items() <= whole.items()
    assert "I am allergic to cashews." not in memos.search("cashews")
    memos.post("update/memory", memory_id=memory_id, status="activated")
    assert memos.search("cashews")[0] == "I am allergic to cashews."
    memos.post("update/memory", memory_id=memory_id, status="deleted")
    assert send(backend, "GET", f"/memos/get/memory/{memory_id}").json()["code"] == 40001
    with refused("no_task"):
        memos.post("get/status", task_id="indexed-made-up")


def test_blind_retries_do_everything_once(memos, ana):
    for conversation_id in ("c1", None):
        for _ in range(3):
            memos.add(*CHAT, conversation_id=conversation_id)
    for _ in range(3):
        memos.post("add/feedback", user_id="ana", feedback_content="I keep bees.", agent_id="chef", allow_public=False)
    assert len(ana.contents()) == 5
    ids = [one["id"] for one in ana.list_memories(agent_id="chef")["memories"]]
    assert [memos.post("delete/memory", memory_ids=ids)["success"] for _ in range(3)] == [True] * 3
    assert len(ana.contents()) == 4


@pytest.mark.parametrize(
    "chat_time",
    ["2026-01-15 14:30:00.000", "2026/1/15 14:30:00", "1/15/2026 2:30:00 PM", "2026-01-15T14:30:00.0000000"],
)
def test_a_time_with_no_zone_is_the_tenants(server, send, chat_time):
    ana = server.tenant(settings={"timezone": "Asia/Shanghai"}).client("ana")
    Memos(send, ana).add(CHAT[0] | {"chat_time": chat_time})
    assert ana.list_memories()["memories"][0]["created_at"] == "2026-01-15T06:30:00Z"


def test_parts_and_tool_calls_are_kept_as_text(memos, ana):
    memos.add(
        {"role": "User", "content": [{"type": "text", "text": "Weather?"}, {"type": "text", "text": "In Oslo."}]},
        {"role": "assistant", "content": None, "tool_calls": [{"id": "1", "function": {"name": "sky"}}]},
        {"role": "tool", "content": "Rain." * 300, "tool_call_id": "1"},
    )
    assert ana.contents() == ["Weather?\n\nIn Oslo.", "Called sky()", "Rain." * 300]
    assert ana.contents(metadata={"tool_call_id": "1"}) == ["Rain." * 300]


def test_an_integer_is_an_id_and_an_empty_filter_narrows_no_read(memos):
    memos.add("I love jazz.", user_id=42)
    assert memos.search("jazz", user_id="42", filter={}) == ["I love jazz."]
    assert memos.post("get/memory", user_id=42, filter={})["total"] == 1


def test_filters_pages_and_preferences(memos):
    memos.add("I love jazz.", agent_id="dj", tags=["music"])
    memos.add({"role": "user", "content": "Two.", "chat_time": "2024-01-02"}, info={"table": 4}, app_id="diner")
    memos.add("The agent's own.", user_id=None, agent_id="dj")
    for condition, expected in [
        ({"agent_id": "dj"}, "I love jazz."),
        ({"tags": {"contains": "music"}}, "I love jazz."),
        ({"app_id": "diner"}, "Two."),
        ({"table": 4}, "Two."),
        ({"create_time": {"lt": "2025-01-01"}}, "Two."),
    ]:
        assert memos.search("anything", filter={"user": {"and": [condition]}}) == [expected]
    assert memos.search("jazz", user_id=None, agent_id="dj") == ["The agent's own."]
    first, second = (memos.post("get/memory", user_id="ana", size=1, **page) for page in ({"page": 1}, {"current": 2}))
    assert [page["memory_detail_list"][0]["memory_value"] for page in (first, second)] == ["I love jazz.", "Two."]
    assert (first["total"], first["pages"]) == (2, 2)
    assert "jazz" in first["preference_detail_list"][0]["preference"]


def test_what_is_not_supported_is_refused(memos, ana):
    for body, said in [
        ({"allow_public": True}, "`allow_public`"),
        ({"allow_knowledgebase_ids": ["a"]}, "`allow_knowledgebase_ids`"),
        ({"user_id": ["ana", "ben"]}, "`user_id`"),
    ]:
        with refused("unsupported", said):
            memos.add(*CHAT, **body)
    for body, said in [
        ({"filter": {"or": [{"a": 1}, {"a": 2}]}}, "`or`"),
        ({"filter": {"and": [{"update_time": {"gt": "2024-01-01"}}]}}, "`update_time`"),
        ({"filters": {"a": 1}}, "`filters`"),
        ({"include_skill": True}, "`include_skill`"),
    ]:
        with refused("unsupported", said):
            memos.search("anything", **body)
    assert ana.contents() == []


def test_a_deletion_never_widens(memos, backend, ana, send):
    ids = memos.add("Ana's.")["memory_ids"]
    memos.add("Of the chef.", agent_id="chef")
    memos.add("Ben's.", user_id="ben")
    Memos(send, ana).new_base("A file.")
    for body in [
        {},
        {"memory_ids": [], "user_ids": ["ana"]},
        {"memory_ids": [], "user_id": "ana"},
        {"memory_ids": ids, "user_ids": ["ben"]},
        {"memory_ids": ids, "user_ids": []},
        {"user_ids": ["ana"]},
        {"filter": {}},
        {"user_id": "ana", "filter": {"and": []}},
        {"user_id": "ana", "filter": {"and": [{"agent_id": None}]}},
        {"user_id": "ana", "memory_type": "UserMemory"},
        {"agent_id": "chef"},
    ]:
        with pytest.raises(Refused):
            memos.post("delete/memory", **body)
    assert memos.post("delete/memory", filter={"and": [{"user_id": "ana"}, {"agent_id": "chef"}]})["deleted"] == 1
    assert memos.post("delete/memory", user_id="ana")["deleted"] == 1
    assert backend.contents(all_users=True) == ["Ben's.", "A file."]


@pytest.mark.parametrize(
    "wording", ["Delete memory about the peanut allergy", "User wants to delete memories about the peanut allergy"]
)
def test_feedback_neither_brings_back_nor_pretends_to_erase(server, tenant, memos, wording):
    ids = memos.add(CHAT[0])["memory_ids"]
    memos.add("I keep bees.", "My sister lives in Oslo.", "I love spicy food.")
    with refused("nothing_erased", ids[0]):
        memos.post("add/feedback", user_id="ana", conversation_id="c1", feedback_content=wording)
    memos.post("delete/memory", user_ids=["ana"], memory_ids=ids)
    assert memos.post("add/feedback", user_id="ana", conversation_id="c1", feedback_content=wording)["success"]
    assert server.tables_holding("peanut", tenant.id) == set()


def test_a_knowledge_base_is_searched_only_when_named(memos, send, backend):
    rule = "Staff get 25 days of leave."
    base, file_id = memos.new_base(rule)
    assert memos.search("holidays") == []
    assert (
        memos.search("holidays", knowledgebase_ids=[base]) == memos.search("leave", knowledgebase_ids=["all"]) == [rule]
    )
    form = {"params": {"knowledgebase_id": base}, "files": [("file", ("b.md", b"Lunch is at noon."))]}
    assert send(backend, "POST", "/memos/add/knowledgebase-file", **form).json()["data"][0]["name"] == "b.md"
    assert memos.post("get/knowledgebase-file", knowledgebase_id=base, page=None)["total"] == 2
    assert memos.post("get/knowledgebase-file", file_ids=[file_id])["file_detail_list"][0]["name"] == "a.txt"
    for content, code in [("https://example.invalid/a.pdf", "unsupported"), ("C:\\no\\such.pdf", "invalid_base64")]:
        with refused(code):
            memos.post("add/knowledgebase-file", knowledgebase_id=base, file=[{"content": content}])
    with refused("no_knowledge_base"):
        memos.search("leave", knowledgebase_ids=[base[:-1]])
    memos.post("delete/knowledgebase-file", file_ids=[file_id])
    assert memos.search("leave", knowledgebase_ids=[base]) == ["Lunch is at noon."]
    assert [memos.post("delete/knowledgebase", knowledgebase_id=base)["deleted"] for _ in range(2)] == [1, 0]


def test_a_bound_key_reads_the_tenants_knowledge_bases_and_keeps_its_own(memos, send, ana):
    hers = Memos(send, ana)
    (shared, shared_file), (own, _) = memos.new_base("Shared."), hers.new_base("Private.")
    assert sorted(hers.search("anything", knowledgebase_ids=[shared, own])) == ["Private.", "Shared."]
    assert memos.search("anything", user_id="ben", knowledgebase_ids=["all"]) == ["Shared."]
    with refused("no_knowledge_base"):
        memos.search("anything", user_id="ben", knowledgebase_ids=[own])
    for path, body in [
        ("add/knowledgebase-file", {"knowledgebase_id": shared, "file": [{"content": "SGk="}]}),
        ("delete/knowledgebase-file", {"file_ids": [shared_file]}),
        ("delete/knowledgebase", {"knowledgebase_id": shared}),
    ]:
        with refused("shared_memory"):
            hers.post(path, **body)


def test_an_empty_knowledge_base_survives_a_restart(start_server):
    server = start_server()
    headers = {"Authorization": f"Token {server.tenant().client().key}"}

    def post(path, **body):
        return server.http.post(f"{server.url}/memos/{path}", json=body, headers=headers).json()["data"]

    base = post("create/knowledgebase", knowledgebase_name="规则")["id"]
    server.restart()
    assert post("get/knowledgebase-file", knowledgebase_id=base)["total"] == 0
