import threading
from datetime import UTC, datetime

import pytest
from standardwebhooks import Webhook, WebhookVerificationError

from tests.harness.clients import refused
from tests.harness.receiver import Receiver
from tests.harness.server import Server
from tests.harness.waiting import eventually


@pytest.fixture(scope="module")
def server(set_up):
    running = Server(**set_up(), outbound_hosts="127.0.0.1").start()
    yield running
    running.stop()


@pytest.fixture
def receiver():
    with Receiver() as running:
        yield running


@pytest.fixture
def admin(tenant):
    yield (admin := tenant.admin())
    for webhook in admin.list_webhooks()["webhooks"]:
        admin.delete_webhook(id=webhook["id"])


def deliveries(admin, webhook, **arguments):
    return admin.list_deliveries(id=webhook["id"], **arguments)["deliveries"]


def test_each_wanted_change_arrives_signed(server, clock, tenant, admin, ana, receiver):
    # The library checks the timestamp against the real time.
    clock.now = datetime.now(UTC)
    ana.remember(content="Before.")
    webhook = admin.create_webhook(url=f"{receiver.url}/in", types=["memory.created"])
    ids = ana.say(*(f"zanzibar {number}" for number in range(11)))["memory_ids"]
    ana.forget(id=ids[0])
    server.catch_up(0)
    events = [Webhook(webhook["secret"]).verify(one.body, one.headers) for one in receiver.received]
    assert sorted(one["data"]["memory_id"] for one in events) == sorted(ids)
    assert {(one["type"], one["data"]["tenant"], one["data"]["user_id"]) for one in events} == {
        ("memory.created", tenant.id, "ana")
    }
    with pytest.raises(WebhookVerificationError):
        Webhook(admin.create_webhook(url=receiver.url)["secret"]).verify(
            receiver.received[0].body, receiver.received[0].headers
        )
    assert "zanzibar" not in str(receiver.received)
    assert webhook["secret"] not in str([admin.list_webhooks(), server.dump(tenant.id)])
    page = admin.list_deliveries(id=webhook["id"], limit=10)
    assert len(deliveries(admin, webhook, cursor=page["next_cursor"], state="delivered")) == 1


def test_a_failure_is_retried_with_growing_pauses_and_can_be_sent_again(server, clock, admin, ana, receiver):
    receiver.answer = lambda _: (302, {"Location": f"{receiver.url}/elsewhere"}, b"")
    webhook, pauses = admin.create_webhook(url=receiver.url), []
    ana.remember(content="One.")
    server.catch_up(0)
    while (delivery := deliveries(admin, webhook)[0])["state"] == "pending":
        pauses.append((datetime.fromisoformat(delivery["next_attempt_at"]) - clock.now).total_seconds())
        server.catch_up(pauses[-1])
    assert (pauses[:3], pauses == sorted(pauses)) == ([10, 60, 300], True)
    assert (delivery["state"], delivery["attempts"], delivery["status"]) == ("failed", 10, 302)
    assert ana.get_status()["failed"] == 0
    receiver.answer = lambda _: (200, {}, b"")
    admin.resend_delivery(id=webhook["id"], change_id=delivery["id"])
    server.catch_up(0)
    assert deliveries(admin, webhook)[0]["state"] == "delivered"
    assert [(one.path, one.headers["webhook-id"]) for one in receiver.received] == [("/", delivery["id"])] * 11
    with refused("not_found"):
        admin.resend_delivery(id=webhook["id"], change_id="chg_1")


def test_receivers_that_hang_delay_no_other(admin, ana, receiver):
    released = threading.Event()
    receiver.answer = lambda request: (204, {}, b"") if request.path == "/quick" or released.wait() else None
    try:
        slow = [admin.create_webhook(url=f"{receiver.url}/slow") for _ in range(9)]
        ana.remember(content="One.")
        eventually(lambda: len(receiver.received) == len(slow))
        quick = admin.create_webhook(url=f"{receiver.url}/quick")
        assert ana.remember(content="Two.")["indexed"]
        eventually(lambda: deliveries(admin, quick, state="delivered"))
        assert {one["attempts"] for webhook in slow for one in deliveries(admin, webhook)} == {0}
    finally:
        released.set()
    with refused("limit_exceeded"):
        admin.create_webhook(url=receiver.url)


def test_a_deleted_webhook_hears_no_more(server, admin, ana, receiver):
    receiver.answer = lambda _: (500, {}, b"")
    webhook = admin.create_webhook(url=receiver.url)
    ana.remember(content="One.")
    server.catch_up(0)
    admin.delete_webhook(id=webhook["id"])
    ana.remember(content="Two.")
    server.catch_up()
    assert len(receiver.received) == 1
    with refused("not_found"):
        deliveries(admin, webhook)


def test_the_guard_holds_when_a_webhook_is_made_and_at_each_delivery(server, admin, ana, receiver, monkeypatch):
    addresses = []

    async def resolver(host, port):
        return addresses

    monkeypatch.setattr(server.runtime.services.outbound, "resolver", resolver)
    named = f"https://receiver.test:{receiver.port}/"
    webhook = admin.create_webhook(url=named)
    addresses.append("127.0.0.1")
    for url in (named, named.replace("https", "http"), "receiver.test"):
        with refused("invalid_request", "`url` cannot be used"):
            admin.create_webhook(url=url)
    ana.remember(content="One.")
    server.catch_up(0)
    assert ("not a public address" in deliveries(admin, webhook)[0]["error"], receiver.received) == (True, [])
