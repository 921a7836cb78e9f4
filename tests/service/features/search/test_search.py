import pytest

SUBJECTS = ("trains", "jazz", "taxes", "football", "pottery", "volcanoes", "chess", "bread", "opera", "glaciers")
SMALL_TALK = [f"{opening} {subject}." for opening in ("We chatted about", "I read up on") for subject in SUBJECTS]


def turn(content, chat_time, **more):
    return {"role": "user", "content": content, "chat_time": chat_time, **more}


@pytest.fixture
def chatty(ana):
    ana.say(*SMALL_TALK, conversation_id="small talk")
    return ana


def test_a_new_user_has_no_hits_and_nothing_is_degraded(ana):
    found = ana.search_memory(query="anything")
    assert (found["hits"], found["degraded"], found["warnings"]) == ([], False, [])


def test_meaning_finds_what_shares_no_word(chatty):
    chatty.remember(content="Peanuts give me anaphylaxis.")
    assert chatty.texts("food allergies")[0] == "Peanuts give me anaphylaxis."


@pytest.mark.parametrize(
    ("stored", "query"),
    [
        ("我下个月要去北京出差三天", "北京"),
        ("週末は家族と温泉に行きました", "温泉"),
        ("เมื่อวานฉันไปตลาดกับแม่", "ตลาด"),
        ("服务器返回了ERR_4012错误", "ERR_4012"),
        ("We met at the Café Zürich.", "cafe zurich"),
        ("Write to user@example.com about it.", "user@example.com"),
    ],
)
def test_keywords_are_found_in_any_script_with_or_without_the_index(server, tenant, chatty, stored, query):
    for other in (
        "我喜欢吃苹果和香蕉",
        "今日は雨が降っています",
        "วันนี้อากาศร้อนมาก",
        "It failed with ERR_4013.",
        "Ask admin@example.org.",
    ):
        chatty.remember(content=other)
    chatty.remember(content=stored)
    assert chatty.texts(query)[0] == stored
    server.catch_up()
    for name in server.points(tenant.id):
        server.run(server.runtime.index.drop(name))
    assert chatty.texts(query)[0] == stored


def test_scores_mean_enough_for_min_score(chatty):
    chatty.remember(content="My daughter Ines starts school in September.")
    assert chatty.texts("When does my daughter start school?", min_score=0.5) == [
        "My daughter Ines starts school in September."
    ]
    unrelated = chatty.search_memory(query="kubernetes ingress certificate renewal")["hits"]
    assert len(unrelated) == 10
    assert all(0 <= hit["score"] < 0.2 for hit in unrelated)


def test_explain_shares_add_up_to_the_score(chatty):
    chatty.forget_memory(chunk_id=chatty.search_memory(query="jazz")["hits"][0]["chunk_id"], mode="cold")
    hits = chatty.mcp.search_memory(query="jazz", explain=True)["hits"]
    assert [sum(hit["explain"].values()) for hit in hits] == pytest.approx([hit["score"] for hit in hits], abs=1e-4)
    assert {"dense", "keyword", "cold"} <= {name for hit in hits for name in hit["explain"]}
    assert "explain" not in chatty.search_memory(query="jazz")["hits"][0]


def test_an_answer_is_found_through_the_question_before_it(chatty):
    chatty.say({"role": "assistant", "content": "What is your cat called?"}, {"role": "user", "content": "Biscuit."})
    assert "Biscuit." in chatty.texts("the name of my cat", limit=2)


def test_yesterday_is_the_day_before_it_was_said_in_the_tenants_zone(server):
    ana = server.tenant(settings={"timezone": "Asia/Shanghai"}).client("ana")
    for number, (place, said) in enumerate(
        [("museum", "05-20T16:30Z"), ("harbour", "05-23T16:30Z"), ("zoo", "05-27T16:30Z")]
    ):
        ana.say(turn(f"Yesterday I visited the {place}.", f"2023-{said}"), conversation_id=str(number))
    assert ana.texts("What did I visit on 23 May 2023?")[0] == "Yesterday I visited the harbour."


def test_a_question_about_now_prefers_the_newer_statement(clock, chatty):
    chatty.say(turn("I live in Lisbon.", clock.ago(days=400)), conversation_id="then")
    chatty.say(turn("I have just moved to Oslo.", clock.ago(days=9)), conversation_id="lately")
    assert chatty.texts("Where do I live now?")[0] == "I have just moved to Oslo."


def test_another_users_text_moves_neither_order_nor_scores(ben, chatty):
    def hits():
        return [(hit["id"], hit["score"]) for hit in chatty.search_memory(query="jazz and opera")["hits"]]

    alone = hits()
    ben.say(*(f"Jazz, jazz and more jazz, take {n}." for n in range(150)))
    assert hits() == alone


def test_one_long_note_does_not_crowd_out_the_rest(server, ana):
    ana.remember(content="\n\n".join(f"Orchid care, part {n}. " + "Water the orchid weekly. " * 22 for n in range(120)))
    for number in range(4):
        ana.remember(content=f"Gardening tip {number}.")
    server.catch_up()
    assert len({hit["id"] for hit in ana.search_memory(query="water the orchid", limit=5)["hits"]}) == 5


def test_bare_keywords_put_the_turn_that_has_them_first_whoever_said_it(chatty):
    chatty.say("Why did my upload fail?", "The log shows ERR_4012.", "Thanks, I will retry.")
    assert chatty.texts("ERR_4012")[0] == "The log shows ERR_4012."
    assert all("glaciers" in text for text in chatty.texts("glaciers", limit=2))
