from tests.examples import MARKER, private_note


def two_ends(owner):
    ends = {"from_memory_id": private_note(owner)["id"], "to_memory_id": private_note(owner, "visa")["id"]}
    return ends | {"relationship_type": "related_to"}


def link(owner):
    return owner.create_memento_relationship(**two_ends(owner), confidence=0.2, context=MARKER)


def with_a_doubtful_link(owner):
    link(owner)
    return {}


def with_an_old_turn(owner):
    owner.say({"role": "user", "content": f"I live in {MARKER}.", "chat_time": "2020-01-01"})
    return {}


EXAMPLES = {
    "add_feedback": lambda owner: {"feedback_content": "It is in the safe.", "memory_id": private_note(owner)["id"]},
    "get_user_profile": with_an_old_turn,
    "query_timeline": lambda _: {},
    "consolidation_candidates": with_an_old_turn,
    "create_memento_relationship": two_ends,
    "delete_memento_relationship": lambda owner: {"relationship_id": link(owner)["id"]},
    "get_related_mementos": lambda owner: {"memory_id": link(owner)["from_memory_id"]},
    "get_low_confidence_mementos": with_a_doubtful_link,
    "adjust_memento_confidence": lambda owner: {"relationship_id": link(owner)["id"], "new_confidence": 0.9},
    "boost_memento_confidence": lambda owner: {"memory_id": link(owner)["to_memory_id"]},
}
