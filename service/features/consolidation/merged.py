"""What a merge of several notes takes over from them."""

from typing import Any

import msgspec

from service.store.values import LARGEST_COMBINED_METADATA, MOST_TAGS


def merged_sources(sources: list[list[str]]) -> list[str]:
    """What a merge is derived from, given each member's sources. One member that stands alone makes it stand too."""
    return sorted({source for of_member in sources for source in of_member}) if all(sources) else []


def merged_metadata(metadata: list[dict[str, Any]]) -> dict[str, Any]:
    """Every key on which no two members disagree; or, if that is too much, every key that they all have."""
    merged = {key: value for of_member in metadata for key, value in of_member.items()}
    agreed = {
        key: value for key, value in merged.items() if all(of_member.get(key, value) == value for of_member in metadata)
    }
    if len(msgspec.json.encode(agreed)) <= LARGEST_COMBINED_METADATA:
        return agreed
    return {key: value for key, value in agreed.items() if all(key in of_member for of_member in metadata)}


def merged_tags(tags: list[list[str]]) -> list[str]:
    return list(dict.fromkeys(tag for of_member in tags for tag in of_member))[:MOST_TAGS]
