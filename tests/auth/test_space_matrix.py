"""Every operation on memory, against a space: for a member, one who lacks the scope, and one who has left."""

import json

import pytest

from service.catalog import OPERATIONS
from tests.auth.test_access_matrix import BOOKKEEPING, EXAMPLES, SERVER_MADE_ID
from tests.examples import MARKER, private_note
from tests.harness.clients import ALL_SCOPES, Refused, Rest, refused

# They are about users, and reach no space's memory.
OF_USERS = {"list_users", "delete_user", "list_memberships"}
NAMES = [name for name, operation in OPERATIONS.items() if operation.need in ALL_SCOPES and operation.for_user]


def takes_space(name):
    return "space" in OPERATIONS[name].input.__struct_fields__


class InSpace(Rest):
    """Stores an example's memories in the space."""

    def call(self, name, /, **arguments):
        return super().call(name, **arguments, **({"space": "team"} if takes_space(name) else {}))


@pytest.mark.parametrize("name", sorted(set(NAMES) - OF_USERS))
def test_a_space_is_reached_only_by_its_members(server, tenant, ana, ben, name):
    admin, need = tenant.admin(), OPERATIONS[name].need
    admin.create_space(id="team")
    for user in ("ana", "ben"):
        admin.set_member(space="team", user_id=user, scopes=ALL_SCOPES)
    writer = InSpace(server, tenant.id, ana.key)
    private_note(writer)
    arguments = EXAMPLES[name](writer)
    named = arguments | ({"space": "team"} if takes_space(name) else {})
    assert takes_space(name) or SERVER_MADE_ID.search(json.dumps(arguments))
    server.run(server.runtime.uses.flush(tenant.id))
    before = server.dump(tenant.id)

    admin.remove_member(space="team", user_id="ben")
    for client, whose in ((ben, {}), (admin, {"user_id": "ben"})):
        with refused("not_found"):
            client.call(name, **named, **whose)
    reaches_nothing_unasked(ben, name, arguments)

    admin.set_member(space="team", user_id="ben", scopes=sorted({*ALL_SCOPES} - {need}))
    with refused("insufficient_scope" if takes_space(name) or need != "read" else "not_found"):
        ben.call(name, **named)
    if need == "read":
        reaches_nothing_unasked(ben, name, arguments)
    after = server.dump(tenant.id)
    for table in before.keys() - BOOKKEEPING - {"space_members"}:
        assert set(before[table]) <= set(after[table]), f"a refused caller changed {table}"

    # His key may read, so only the membership keeps the text from him.
    admin.set_member(space="team", user_id="ben", scopes=[need])
    reply = ben.call(name, **named)
    assert need == "read" or MARKER not in str(reply).lower()


def reaches_nothing_unasked(client, name, arguments):
    try:
        assert MARKER not in str(client.call(name, **arguments)).lower()
    except Refused as refusal:
        assert refusal.code == "not_found"
