from typing import Annotated

from msgspec import Struct

from auth.oauth import grants
from auth.oauth.grants import Grant
from auth.users import UserId
from service.operations.arguments import Arguments, Name, Page, about
from service.operations.call import Call
from service.operations.declaration import operation
from service.store.paging import cut_page, word_cursor


class ListGrants(Page, kw_only=True):
    user_id: Annotated[UserId | None, about("Only those that this user gave.")] = None
    key_id: Annotated[Name | None, about("Only those that were given with this key.")] = None


class OnGrant(Arguments, kw_only=True):
    id: Name


class GrantPage(Struct):
    grants: list[Grant]
    next_cursor: str | None


@operation("GET /grants", "operator_or_admin", tool=False)
async def list_grants(call: Call, arguments: ListGrants) -> GrantPage:
    """List the apps that users have connected by OAuth, ended grants included."""
    after, most = word_cursor(arguments.cursor), arguments.limit + 1
    rows = await call.read(lambda tx: grants.list_grants(tx, arguments.user_id, arguments.key_id, after, most))
    return GrantPage(*cut_page(rows, arguments.limit, lambda grant: grant.id))


@operation("DELETE /grants/{id}", "operator_or_admin", tool=False)
async def revoke_grant(call: Call, arguments: OnGrant) -> Grant:
    """Disconnect one app: at once on this process, and within 2 seconds on every other. Its key goes on working."""
    return await call.administer(lambda tx: grants.revoke_grant(tx, arguments.id, call.now))


OPERATIONS = [list_grants, revoke_grant]
