from concurrent.futures import ThreadPoolExecutor

from tests.harness.clients import refused


def by(tenant, what, **span):
    return {one.pop(f"{what}_id"): one for one in tenant.operator.get_usage(by=what, **span)[f"{what}s"]}


def test_usage_adds_up_by_user_and_by_key_with_tokens(set_up, start_server, language_model):
    server = start_server(**set_up(), **language_model.settings)
    tenant = server.tenant(settings={"language_model": True})
    ana, backend = tenant.client("ana"), tenant.client()
    ana.say("I keep bees.", "Lovely.")
    ana.search_memory(query="bees")
    backend.remember(content="Four words, no more", user_id="ben")
    backend.list_users()
    server.catch_up()
    users, keys = by(tenant, "user"), by(tenant, "key")
    assert {name: (one["requests"], one["searches"], one["memories_added"]) for name, one in users.items()} == {
        "ana": (2, 1, 2),
        "ben": (1, 0, 1),
        None: (1, 0, 0),
    }
    assert (keys[ana.key_id]["requests"], keys[backend.key_id]["embedding_tokens"]) == (2, 5)
    assert users["ana"]["language_model_tokens"] > 0 == keys[ana.key_id]["language_model_tokens"]
    (day,) = tenant.operator.get_usage()["days"]
    for name in users["ana"]:
        assert sum(one[name] for one in users.values()) == sum(one[name] for one in keys.values()) == day[name]

    first = tenant.operator.get_usage(by="user", limit=2)
    assert [one["user_id"] for one in tenant.operator.get_usage(by="user", cursor=first["next_cursor"])["users"]] == [
        "ben"
    ]
    backend.delete_user(user_id="ana")
    (erased,) = by(tenant, "user").keys() - users.keys()
    assert (by(tenant, "user")[erased], "ana" in by(tenant, "user")) == (users["ana"], False)

    server.clock.advance(days=30)
    ana.list_memories()
    assert (by(tenant, "user", month="2026-04").keys(), len(tenant.operator.get_usage(month="2026-03")["days"])) == (
        {"ana"},
        30,
    )
    for bad in ({"month": "March"}, {"month": "2026-13"}, {"month": "2026-03", "last_day": "2026-03-05"}):
        with refused("invalid_request", "`month`"):
            tenant.operator.get_usage(**bad)


def test_a_users_quota_is_exact_across_their_own_memory_and_spaces(server):
    tenant = server.tenant(limits={"max_memories_per_user": 3})
    admin, ana = tenant.admin(), tenant.client("ana")
    admin.create_space(id="team")
    admin.set_member(space="team", user_id="ana", scopes=["read", "write", "delete"])

    def write(number):
        return ana.send("remember", content=f"Note {number}.", space="team" if number % 2 else None).status_code

    with ThreadPoolExecutor(8) as pool:
        assert sorted(pool.map(write, range(8))) == [200] * 3 + [403] * 5
    with refused("quota_exceeded", "`max_memories_per_user` of 3"):
        ana.say("One more.")
    tenant.client("ben").say("Mine.")
    ana.delete_memory(memory_ids=[ana.list_memories()["memories"][0]["id"]])
    assert ana.say("One more.")["memory_ids"]
