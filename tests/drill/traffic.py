"""Callers that write, read, change and remove marked memories, and hold every reply against the ledger."""

import random
import threading
import time
import uuid
from collections import Counter, deque
from contextlib import closing, contextmanager

from tests.drill.ledger import ERRORS, LOST, MISPLACED, REVIVED
from tests.drill.wire import NO_ANSWER, Wire

_CALLERS = 12
_ATTEMPTS = 6
_SHARE_BY_MCP = 0.15
_SHARE_ABANDONED = 0.04
_TRY_AGAIN = (NO_ANSWER, "unavailable", "rate_limited")
_THINGS = ("ferry", "passport", "garden", "invoice", "piano", "recipe", "bicycle", "lantern")


class Traffic:
    def __init__(self, urls, users, ledger, visits=()):
        self.urls, self.users, self.ledger = urls, users, ledger
        # Each admin with the user whose membership they change, while no caller is doing so.
        self.visits = deque(visits)
        self.counts = Counter()
        self._lock = threading.Lock()

    def count(self, *names):
        with self._lock:
            self.counts.update(names)

    def take(self, user, chance):
        """A stored version for one caller to change. If the outcome stays unknown, no one touches it again."""
        with self._lock:
            version = user.kept.pop(chance.randrange(len(user.kept))) if user.kept else None
        if version:
            version.doomed = True
        return version

    @contextmanager
    def flowing(self):
        stopping = threading.Event()

        def call(seed):
            with closing(Caller(self, seed)) as caller:
                while not stopping.is_set():
                    try:
                        caller.act()
                    except Exception as error:
                        self.ledger.violated(ERRORS, f"a caller failed: {error!r}")
                        return

        first_seed = self.counts["answered"]
        threads = [threading.Thread(target=call, args=[first_seed + number]) for number in range(_CALLERS)]
        for thread in threads:
            thread.start()
        try:
            yield
        finally:
            stopping.set()
            for thread in threads:
                thread.join()


class Caller:
    def __init__(self, traffic, seed=0, abandoning=_SHARE_ABANDONED):
        self.traffic, self.ledger, self.abandoning = traffic, traffic.ledger, abandoning
        self.chance, self.wire = random.Random(seed), Wire(traffic.urls)

    def close(self):
        self.wire.close()

    def act(self):
        weights = {
            self.remember: 18,
            self.say: 8,
            self.update: 7,
            self.delete: 10,
            self.suppress: 5,
            self.search: 22,
            self.get: 22,
            self.browse: 8,
            self.join_or_leave: 3,
        }
        (action,) = self.chance.choices(list(weights), list(weights.values()))
        action(self.chance.choice(self.traffic.users))

    def remember(self, user):
        version = self.ledger.new_version(user)
        if note := self._change(user, "remember", content=self._text(version)):
            self.ledger.stored(version, note["id"], note["chunk_ids"][0])

    def say(self, user):
        versions = [self.ledger.new_version(user) for _ in range(2)]
        turns = [{"role": "user", "content": self._text(one)} for one in versions]
        if added := self._change(user, "add_message", messages=turns, conversation_id=self.chance.choice(_THINGS)):
            for version, memory_id in zip(versions, added["memory_ids"], strict=True):
                self.ledger.stored(version, memory_id)

    def update(self, user):
        if old := self.traffic.take(user, self.chance):
            new = self.ledger.new_version(user, replaces=old)
            if memory := self._change(user, "update", id=old.memory_id, content=self._text(new)):
                self.ledger.removed(old, erased=False)
                self.ledger.stored(new, memory["id"], memory["chunk_ids"][0])

    def delete(self, user, version=None):
        version = version or self.traffic.take(user, self.chance)
        if version and self._change(user, "delete_memory", memory_ids=[version.memory_id]):
            self.ledger.removed(version, erased=True)
            while version := version.replaces:
                version.erased = True

    def suppress(self, user):
        version = self.traffic.take(user, self.chance)
        if version is None or version.chunk_id is None:
            self.delete(user, version)
        elif self._change(user, "forget_memory", chunk_id=version.chunk_id):
            self.ledger.removed(version, erased=True)

    def join_or_leave(self, _):
        try:
            admin, user = self.traffic.visits.popleft()
        except IndexError:
            return
        membership, replica = {"space": "team", "user_id": user.id}, self.chance.randrange(2)
        if user.left_at is not None:
            user.left_at = None
            # One whose outcome is unknown could land after a later removal, so the user is then left alone.
            if self.wire.ask(replica, "rest", admin, "set_member", membership | {"scopes": ["read"]}).code != "ok":
                return
        elif self.wire.ask(replica, "rest", admin, "remove_member", membership).code == "ok":
            user.left_at = time.monotonic()
            self.traffic.count("memberships ended")
            self.browse(user)
        self.traffic.visits.append((admin, user))

    def search(self, user):
        sought = self._target(user)
        query = f"{self.chance.choice(_THINGS)} {sought.marker if sought else ''}"
        reply = self._call(user, self.chance.choice(["search_memory", "recall"]), {"query": query, "limit": 5})
        if reply and reply.result and reply.result["degraded"]:
            self.traffic.count("degraded searches")

    def browse(self, user):
        self._call(user, "list_memories", {"limit": 10})

    def get(self, user, version=None):
        if (version := version or self._target(user)) is None:
            return
        was_erased = version.erased and version.gone_at is not None
        began = time.monotonic()
        reply = self._call(user, "get_memory", {"id": version.memory_id}, also_right="not_found")
        if reply is None:
            return
        if version.user is not user:
            if reply.code == "ok" and not user.may_see(version, began):
                self.ledger.violated(MISPLACED, f"{user} could get {version.memory_id} of {version.user}")
        elif version.must_exist and version.marker not in reply.text:
            self.ledger.violated(LOST, f"get_memory did not return {version.marker} of {user}")
        elif was_erased and reply.code == "ok":
            self.ledger.violated(REVIVED, f"get_memory found {version.memory_id} of {user}")

    def _target(self, user):
        """The user's own, one that has just gone, a neighbour's in the tenant, or anyone's."""
        neighbour = self.chance.choice([one for one in self.traffic.users if one.tenant == user.tenant])
        stranger = self.chance.choice(self.traffic.users)
        versions = self.chance.choice(
            [user.kept[:], user.kept[-2:], user.gone[-2:], neighbour.kept[:], stranger.kept[:]]
        )
        return self.chance.choice(versions) if versions else None

    def _text(self, version):
        return f"The {self.chance.choice(_THINGS)} is labelled {version.marker} now."

    def _change(self, user, name, **arguments):
        if user.space and name in ("remember", "add_message"):
            arguments["space"] = user.space
        reply = self._call(user, name, arguments | {"idempotency_key": uuid.uuid4().hex})
        if reply and reply.result and not reply.result["indexed"]:
            self.traffic.count("writes indexed later")
        return reply and reply.result

    def _call(self, user, name, arguments, also_right="ok"):
        """None if the outcome is unknown. Each retry goes to the other replica."""
        chance, count = self.chance, self.traffic.count
        door, replica = "mcp" if chance.random() < _SHARE_BY_MCP else "rest", chance.randrange(2)
        if chance.random() < self.abandoning:
            self.wire.abandon(replica, door, user, name, arguments, whole=chance.random() < 0.7)
            count("abandoned")
            if chance.random() < 0.5:
                return None
        for attempt in range(_ATTEMPTS):
            began = time.monotonic()
            reply = self.wire.ask((replica + attempt + 1) % 2, door, user, name, arguments)
            self.ledger.check_reply(user, name, reply.text, began)
            if reply.code not in _TRY_AGAIN:
                break
            count(f"retried on {reply.code}")
            time.sleep(0.1 * attempt)
        else:
            count("given up")
            return None
        if reply.code not in ("ok", also_right):
            check = LOST if reply.code == "not_found" else ERRORS
            self.ledger.violated(check, f"{name} by {door} for {user}: {reply.code} {reply.text[:200]}")
            return None
        count("answered", name, f"by {door}")
        return reply
