"""The five ways to forget, and their undoing, in random order against a plain model."""

from dataclasses import dataclass

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import Bundle, RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from tests.harness.clients import refused

# Each is a paragraph too long to share a chunk with another.
PADDING = " It goes on." * 30


@dataclass
class Chunk:
    id: str
    word: str
    tier: str = "warm"
    suppressed: bool = False


@dataclass
class Note:
    id: str
    chunks: list
    archived: bool = False
    superseded: bool = False
    deleted: bool = False

    @property
    def left(self):
        return [] if self.deleted else [one for one in self.chunks if not one.suppressed]


def machine_for(server):
    class Forgetting(RuleBasedStateMachine):
        notes = Bundle("notes")

        def __init__(self):
            super().__init__()
            self.tenant = server.tenant()
            self.ana, self.all, self.words = self.tenant.client("ana"), [], 0

        def attempt(self, possible, name, **arguments):
            if possible:
                self.ana.call(name, **arguments)
                return
            with refused("not_found"):
                self.ana.call(name, **arguments)

        def store(self, size, **more):
            words = [f"marker{self.words + n}x" for n in range(size)]
            self.words += size
            made = self.ana.remember(content="\n\n".join(f"Lighthouse {word}.{PADDING}" for word in words), **more)
            self.all.append(Note(made["id"], [Chunk(*pair) for pair in zip(made["chunk_ids"], words, strict=True)]))
            return self.all[-1]

        @initialize(target=notes)
        def first(self):
            return self.store(2)

        @rule(target=notes, old=notes, size=st.integers(1, 2), replacing=st.booleans())
        def remember(self, old, size, replacing):
            if replacing and old.left and not old.superseded:
                old.superseded = True
                return self.store(size, supersedes=[old.id])
            return self.store(size)

        @rule(note=notes, which=st.integers(0, 1), action=st.sampled_from(["pin", "unpin", "cold", "suppress"]))
        def act_on_a_chunk(self, note, which, action):
            chunk = note.chunks[which % len(note.chunks)]
            name, mode = (f"{action}_memory", {}) if "pin" in action else ("forget_memory", {"mode": action})
            self.attempt(chunk in note.left, name, chunk_id=chunk.id, **mode)
            chunk.suppressed |= action == "suppress"
            chunk.tier = {"pin": "hot", "cold": "cold"}.get(action) or chunk.tier.replace("hot", "warm")

        @rule(note=notes)
        def archive(self, note):
            self.attempt(note.left, "forget", id=note.id)
            note.archived = True

        @rule(note=notes, field=st.sampled_from(["archived", "superseded"]))
        def restore(self, note, field):
            self.attempt(note.left, "update", id=note.id, **{field: False})
            setattr(note, field, False)

        @rule(note=notes)
        def delete(self, note):
            self.attempt(note.left, "delete_memory", memory_ids=[note.id])
            note.deleted = True

        @rule(note=notes)
        def send_the_whole_text_again(self, note):
            text = "\n\n".join(f"Lighthouse {one.word}.{PADDING}" for one in note.chunks)
            self.attempt(note.left, "update", id=note.id, content=text)

        @invariant()
        def reads_agree_with_the_model(self):
            existing = [note for note in self.all if note.left]
            for archived_too in (False, True):
                hits = self.ana.search_memory(query="lighthouse", limit=100, include_archived=archived_too)["hits"]
                expected = [one for one in existing if not one.superseded and (archived_too or not one.archived)]
                assert sorted(hit["id"] for hit in hits) == sorted(one.id for one in expected)
                tiers = {chunk.id: chunk.tier for one in expected for chunk in one.left}
                assert all(hit["tier"] == tiers[hit["chunk_id"]] for hit in hits)
            listed = self.ana.list_memories(include_archived=True, include_superseded=True, order="oldest")["memories"]
            assert [(one["chunk_ids"], one["weight"] == 0, one["pinned"]) for one in listed] == [
                ([chunk.id for chunk in one.left], one.archived, any(chunk.tier == "hot" for chunk in one.left))
                for one in existing
            ]

        def teardown(self):
            stored = repr(server.dump(self.tenant.id))
            for note in self.all:
                assert [chunk.word in stored for chunk in note.chunks] == [chunk in note.left for chunk in note.chunks]

    return Forgetting


def test_the_forgetting_table_holds(server):
    quick = settings(
        max_examples=10,
        stateful_step_count=20,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(machine_for(server), settings=quick)
