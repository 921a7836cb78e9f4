from tests.examples import MARKER, private_note


def by_tag(owner):
    private_note(owner)
    return {"tags": [MARKER]}


EXAMPLES = {"page_memories": lambda _: {}, "delete_matching": by_tag}
