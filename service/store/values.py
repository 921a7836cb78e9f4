"""The values that a memory's fields take."""

from typing import Literal

# The owner of what a tenant shares. No user id is empty.
SHARED = ""
GLOBAL_SCOPE = "global"
MOST_TAGS = 50
# Metadata that the server combines stays within the default limit, so that its export can be imported.
LARGEST_COMBINED_METADATA = 16 * 1024

Form = Literal["turn", "note", "document"]
MemoryType = Literal["episodic", "semantic", "permanent"]
Role = Literal["user", "assistant", "system", "tool"]
Visibility = Literal["user", "tenant"]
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


def visibility_of(owner: str) -> Visibility:
    return "tenant" if owner == SHARED else "user"


def user_of(owner: str) -> str | None:
    return None if owner == SHARED else owner
