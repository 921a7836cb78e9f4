import json
from datetime import datetime

import pytest

from tenants.errors import Unavailable
from tests.harness.clients import Rest, refused
from tests.harness.processes import memhold


def last_use(server, tenant, client):
    server.run(server.runtime.upkeep())
    [at] = [one["last_used_at"] for one in tenant.operator.list_keys()["keys"] if one["id"] == client.key_id]
    return at and datetime.fromisoformat(at)


def test_both_keys_work_during_the_overlap_and_then_only_the_new_one(server, clock, tenant):
    old = tenant.client("ana", default_scope="garden", requests_per_minute=50, expires_at=clock.ago(days=-30))
    old.remember(content="Sow in May.")
    [before] = tenant.operator.list_keys()["keys"]
    rotated = tenant.operator.rotate_key(id=old.key_id, overlap_seconds=600)
    kept = ("name", "scopes", "user_id", "default_scope", "requests_per_minute", "expires_at")
    assert [rotated[name] for name in kept] == [before[name] for name in kept]
    assert rotated["previous"]["replaced_by"] == rotated["id"]
    new = Rest(server, tenant.id, rotated["key"])
    clock.advance(seconds=599)
    assert old.contents() == new.contents() == ["Sow in May."]
    clock.advance(seconds=1)
    assert new.contents() == ["Sow in May."]
    with refused("unauthorized"):
        old.contents()


def test_rotation_never_lengthens_the_old_keys_life(clock, tenant):
    old = tenant.client("ana", expires_at=clock.ago(seconds=-10))
    rotated = tenant.operator.rotate_key(id=old.key_id, expires_at=clock.ago(days=-9))
    left = [datetime.fromisoformat(one["expires_at"]) - clock.now for one in (rotated["previous"], rotated)]
    assert (left[0].total_seconds(), left[1].days) == (10, 9)


def test_only_a_live_key_of_ones_own_tenant_is_rotated_and_only_once(server, clock, tenant, ana, ben):
    expiring = tenant.client(expires_at=clock.ago(seconds=-1))
    with refused("not_found"):
        server.tenant().admin().rotate_key(id=ana.key_id)
    successor = tenant.operator.rotate_key(id=ana.key_id, overlap_seconds=0)["id"]
    with refused("unauthorized"):
        ana.contents()
    with refused("key_rotated", successor):
        tenant.operator.rotate_key(id=ana.key_id)
    tenant.operator.revoke_key(id=ben.key_id)
    clock.advance(seconds=1)
    for dead in (ben, expiring):
        with refused("key_inactive"):
            tenant.operator.rotate_key(id=dead.key_id)
    assert len(tenant.operator.list_keys()["keys"]) == 4


@pytest.mark.slow
def test_a_key_is_rotated_from_the_command_line(start_server):
    server = start_server()
    tenant = server.tenant()
    old = tenant.client("ana")
    done = memhold("key", "rotate", tenant.id, old.key_id, "--overlap-seconds", 0, data_dir=server.settings.data_dir)
    assert Rest(server, tenant.id, json.loads(done.stdout)["key"]).list_memories()["user_id"] == "ana"
    with refused("unauthorized"):
        old.contents()


def test_last_use_is_kept_to_the_minute_and_counts_tokens_but_not_401s(server, clock, tenant, ana, ben):
    token, first = Rest(server, tenant.id, ana.create_token(scopes=["read"])["access_token"]), clock.now
    assert Rest(server, "elsewhere", ben.key).send("list_memories").status_code == 401
    assert (last_use(server, tenant, ana), last_use(server, tenant, ben)) == (first, None)
    clock.advance(seconds=59)
    ana.contents()
    assert last_use(server, tenant, ana) == first
    clock.advance(seconds=1)
    token.contents()
    assert last_use(server, tenant, ana) == clock.now


def test_a_use_outlasts_a_failed_write_and_is_recorded_at_shutdown(start_server, monkeypatch):
    async def down(*_, **__):
        raise Unavailable("The database cannot be reached.")

    server = start_server()
    tenant = server.tenant()
    ana = tenant.client("ana")
    with monkeypatch.context() as patch:
        patch.setattr(server.runtime.database, "write", down)
        ana.contents()
        assert last_use(server, tenant, ana) is None
    server.restart()
    assert last_use(server, tenant, ana) == server.clock.now
