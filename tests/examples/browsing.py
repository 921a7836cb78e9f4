from tests.examples import MARKER, private_note


def conversation(owner):
    owner.say(f"My passport is in the {MARKER} drawer.")
    return {}


def link(owner):
    ends = {"from_memory_id": private_note(owner)["id"], "to_memory_id": private_note(owner, "visa")["id"]}
    owner.create_memento_relationship(**ends, relationship_type="RELATED_TO")
    return {}


EXAMPLES = {
    "list_conversations": conversation,
    "list_chunks": lambda owner: {"id": private_note(owner)["id"]},
    "list_relationships": link,
}
