"""The salt that derived user ids, derived conversation ids and the hashes of files depend on."""

from service.operations.call import Call
from service.store.exporting import salt_in_use
from tenants.database.transaction import Transaction
from tenants.errors import Conflict
from tenants.registry import get_tenant, update_tenant


async def adopt_salt(call: Call, salt: bytes, keep_own: bool) -> None:
    """A tenant has one salt. It takes the file's only if nothing of its own depends on the one it has."""
    if (await call.read(get_tenant)).identity_salt == salt:
        return
    if keep_own:
        call.warnings.append(
            "The tenant kept its own identity salt. The file's derived users and conversations are reached by "
            "`user_id` and `conversation_id`, not by their first message, and a sync sends its files again."
        )
        return

    def adopt(tx: Transaction) -> None:
        if get_tenant(tx).identity_salt != salt and salt_in_use(tx):
            raise Conflict(
                "identity_conflict",
                "The file and this tenant both hold derived users, derived conversations or documents, under "
                "different salts, and a tenant has only one. Import into a new tenant, or pass `keep_salt=true` "
                "(--keep-salt) and reach the file's derived users by `user_id`.",
            )
        update_tenant(tx, identity_salt=salt)

    await call.administer(adopt)
