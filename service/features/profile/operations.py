from msgspec import Struct

from service.features.profile.building import Entry, build_profile
from service.operations.arguments import Limit, UserArguments
from service.operations.call import Call
from service.operations.declaration import operation
from service.operations.filters import ReadScope, scope_labels
from service.store.derivations import sources_of
from service.store.profile import load_profile_rows
from service.store.selection import Selection
from tenants.database.transaction import Transaction


class GetProfile(UserArguments, kw_only=True):
    scope: ReadScope = None
    limit: Limit = 100


class Profile(Struct):
    facts: list[Entry]
    preferences: list[Entry]
    truncated: bool


@operation("GET /profile", "read", core=True)
async def get_user_profile(call: Call, arguments: GetProfile) -> Profile:
    """Get the current facts about the user and their preferences, each with the ids of the memories that it comes
    from. Call it at the start of a conversation, or when asked what you know about them.

    It draws on notes, pins and the user's own plain statements, never on an assistant's turns.
    """
    user_id = call.caller.require_user().id
    selection = Selection((user_id,), tuple(scope_labels(call, arguments.scope)))

    def read(tx: Transaction) -> Profile:
        rows = load_profile_rows(tx, selection)
        sources = sources_of(tx, [row.id for row in rows if row.form == "note"])
        facts, preferences = tx.compute(lambda: build_profile(user_id, rows, sources))
        most = arguments.limit
        return Profile(facts[:most], preferences[:most], max(len(facts), len(preferences)) > most)

    return await call.read(read)


OPERATIONS = [get_user_profile]
