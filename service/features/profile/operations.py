from typing import Annotated

from msgspec import Struct

from service.features.profile.building import Entry, build_profile
from service.operations.arguments import Limit, OnlySpace, UserArguments, about
from service.operations.call import Call
from service.operations.declaration import operation
from service.operations.filters import ReadScope, scope_labels
from service.store.derivations import sources_of
from service.store.profile import extracted_among, load_kept
from service.store.selection import Selection
from service.store.stated import load_knowledge, load_statements
from tenants.database.transaction import Transaction

# Some of what is read turns out to be passing, repeated or about other people.
_SPARE_ROWS = 60


class GetProfile(UserArguments, kw_only=True):
    scope: ReadScope = None
    space: Annotated[OnlySpace, about("This space's notes and pins, in place of the user's profile.")] = None
    limit: Limit = 100


class Profile(Struct):
    facts: list[Entry]
    preferences: list[Entry]
    outdated: list[Entry]
    truncated: bool


@operation("GET /profile", "read", core=True)
async def get_user_profile(call: Call, arguments: GetProfile) -> Profile:
    """Get the current facts about the user and their preferences, each with the ids of the memories that it comes
    from. Call it at the start of a conversation, or when asked what you know about them.

    It draws on notes, pins and the user's own statements, never on an assistant's turns. What a later statement
    seems to have changed is in `outdated`.
    """
    owner = call.access.home
    selection = Selection((owner,), tuple(scope_labels(call, arguments.scope)))

    def read(tx: Transaction) -> Profile:
        most, read_most = arguments.limit, arguments.limit + _SPARE_ROWS
        kept = load_kept(tx, selection, owner, read_most)
        stated = load_statements(tx, selection, [row.key for row in kept], freshest=read_most)
        knowledge = load_knowledge(tx, selection, stated, ())
        extracted = extracted_among(tx, {said.id for said in stated if not said.in_note})
        sources = sources_of(tx, [row.id for row in kept if row.form == "note"])
        lists = tx.compute(lambda: build_profile(owner, kept, knowledge, extracted, sources))
        truncated = max(map(len, lists)) > most or max(len(kept), len(knowledge.statements)) >= read_most
        return Profile(lists.facts[:most], lists.preferences[:most], lists.outdated[:most], truncated)

    return await call.read(read)


OPERATIONS = [get_user_profile]
