from tests.examples import private_note
from tests.harness.clients import TestTenant
from tests.harness.waiting import eventually, free_port

# The tests' servers exempt loopback from the guard. Nothing listens there.
_URL = f"http://127.0.0.1:{free_port()}/hook"


def _admin(owner):
    return TestTenant(owner.site, owner.tenant_id).admin()


def _a_space(owner):
    admin = _admin(owner)
    admin.create_space(id="team")
    admin.set_member(space="team", user_id="ana", scopes=["read"])
    return {"space": "team"}


def _a_webhook(owner):
    return {"id": _admin(owner).create_webhook(url=_URL)["id"]}


def _a_delivery(owner):
    admin, webhook = _admin(owner), _a_webhook(owner)
    private_note(owner)
    (delivery,) = eventually(lambda: [one for one in admin.list_deliveries(**webhook)["deliveries"] if one["attempts"]])
    return webhook | {"change_id": delivery["id"]}


EXAMPLES = {
    "list_memberships": lambda _: {},
    "create_space": lambda _: {"id": "team"},
    "list_spaces": lambda _: {},
    "delete_space": _a_space,
    "list_members": _a_space,
    "set_member": lambda owner: _a_space(owner) | {"user_id": "ben", "scopes": ["read"]},
    "remove_member": lambda owner: _a_space(owner) | {"user_id": "ana"},
    "list_changes": lambda _: {},
    "create_webhook": lambda _: {"url": _URL},
    "list_webhooks": lambda _: {},
    "delete_webhook": _a_webhook,
    "list_deliveries": _a_webhook,
    "resend_delivery": _a_delivery,
}
