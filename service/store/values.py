"""The values that a memory's fields take."""

from typing import Literal

# The owner of what a tenant shares. No user id is empty.
SHARED = ""
# How the owner of a space's memories begins. No user id holds a slash.
SPACE_PREFIX = "space/"
GLOBAL_SCOPE = "global"
MOST_TAGS = 50
# Metadata that the server combines stays within the default limit, so that its export can be imported.
LARGEST_COMBINED_METADATA = 16 * 1024

Form = Literal["turn", "note", "document"]
MemoryType = Literal["episodic", "semantic", "permanent"]
Role = Literal["user", "assistant", "system", "tool"]
Visibility = Literal["user", "tenant"]
# Of a stored memory. A call names a space by `space`.
ShownVisibility = Literal["user", "space", "tenant"]
EventType = Literal[
    "created",
    "updated",
    "reinforced",
    "extracted",
    "consolidated",
    "superseded",
    "archived",
    "restored",
    "pinned",
    "unpinned",
    "cooled",
    "suppressed",
    "linked",
    "unlinked",
    "confidence_changed",
]


def visibility_of(owner: str) -> ShownVisibility:
    return "tenant" if owner == SHARED else "space" if space_of(owner) else "user"


def user_of(owner: str) -> str | None:
    return owner if visibility_of(owner) == "user" else None


def space_of(owner: str) -> str | None:
    return owner.removeprefix(SPACE_PREFIX) if owner.startswith(SPACE_PREFIX) else None


def owner_of_space(space: str) -> str:
    return SPACE_PREFIX + space
