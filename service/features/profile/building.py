"""The profile is worked out from current memories on every read, so forgotten text cannot linger in it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import Literal

from msgspec import Struct

from service.language.statements.claims import Claim, claims_in
from service.language.statements.forgetting import asks_to_forget
from service.language.statements.people import is_about_someone_else
from service.language.text.units import plain
from service.store.profile import ProfileRow

_PREFERRING = re.compile(
    r"\b(?:prefer|prefers|preferred|favou?rite|likes|dislikes|loves|hates|enjoys)\b", re.IGNORECASE
)
_NEGATIVE = re.compile(r"n't\b|\b(?:not|never|no longer|hates?|dislikes?)\b", re.IGNORECASE)


class Entry(Struct):
    """`sources` are the ids of the memories that say so."""

    text: str
    sources: list[str]
    origin: Literal["note", "pin", "statement"]
    said_at: datetime
    importance: float


def build_profile(
    user_id: str, rows: Sequence[ProfileRow], sources: Mapping[str, list[str]]
) -> tuple[list[Entry], list[Entry]]:
    """Facts and preferences, the most important first. `rows` are chunks with their memories, oldest first."""
    speakers = {row.name for row in rows if row.name}
    # Where several people speak as `user`, only the one with the user's id is known to be the user.
    own = [row for row in rows if not row.name or len(speakers) == 1 or row.name.casefold() == user_id.casefold()]
    found = [(row, claim) for row in own for claim in _claims_of(row)]
    names = {user_id.casefold()} | {row.name.casefold().partition(" ")[0] for row in own if row.name}
    for _, claim in found:
        if claim.slot in ("name", "nickname"):
            names.update(re.findall(r"\w+", claim.text.casefold())[2:])
    current: dict[str, tuple[Claim, Entry]] = {}
    for row, claim in found:
        if is_about_someone_else(claim.text, None if row.tier == "hot" else names):
            continue
        origin: Literal["note", "pin", "statement"] = (
            "pin" if row.tier == "hot" else "note" if row.form == "note" else "statement"
        )
        entry = Entry(claim.text, [row.id, *sources.get(row.id, ())], origin, row.created_at, row.importance)
        slot = claim.slot or claim.text.casefold().rstrip(".!")
        if slot in current and _agree(current[slot][0], claim):
            earlier = current[slot][1]
            entry.sources = list(dict.fromkeys(earlier.sources + entry.sources))
            entry.origin = "pin" if earlier.origin == "pin" else entry.origin
        elif slot in current and current[slot][1].origin == "pin":
            # A pin is never displaced by a rule's guess.
            current[f"pinned {current[slot][0].text}"] = current[slot]
        current[slot] = claim, entry
    facts, preferences = [], []
    for claim, entry in sorted(current.values(), key=_standing, reverse=True):
        if claim.preference:
            preferences.append(entry)
        else:
            facts.append(entry)
    return facts, preferences


def _standing(claimed: tuple[Claim, Entry]) -> tuple[bool, float, datetime]:
    _, entry = claimed
    return entry.origin == "pin", entry.importance, entry.said_at


def _agree(a: Claim, b: Claim) -> bool:
    return a.value == b.value and bool(_NEGATIVE.search(a.text)) == bool(_NEGATIVE.search(b.text))


def _claims_of(row: ProfileRow) -> Iterator[Claim]:
    claims = list(claims_in(row.text))
    if row.form == "turn" and row.tier != "hot":
        if claims and not asks_to_forget(row.text):
            yield from claims
        return
    # A note or a pin stands whole, and can be replaced only if one claim is all that it says.
    text = plain(row.text)
    only = (
        claims[0]
        if len(claims) == 1 and text.replace("’", "'").endswith(claims[0].text) and "." not in text.rstrip(".")
        else None
    )
    preference = (row.kind or "").lower() == "preference" or (
        row.kind != "fact" and (only.preference if only else bool(_PREFERRING.search(text)))
    )
    yield Claim(text, preference, only and only.slot, only.value if only else frozenset())
