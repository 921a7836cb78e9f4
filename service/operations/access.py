"""Whose memories, and which project's, a caller may read and write."""

from dataclasses import dataclass

from auth.caller import Caller
from auth.users import mismatch
from service.store.reach import Reach
from service.store.values import GLOBAL_SCOPE, SHARED, Visibility
from tenants.errors import Invalid


@dataclass(frozen=True, slots=True)
class Access:
    caller: Caller
    scope_header: str | None

    @property
    def reach(self) -> Reach:
        """For acting on an id."""
        user = self.caller.user
        return Reach(None if user is None else (user.id, SHARED), may_change_shared=not self.caller.bound)

    def owners_to_read(self, visibility: Visibility | None = None, all_users: bool = False) -> tuple[str, ...] | None:
        """For a search, a list or a report. None is every owner."""
        if all_users:
            if self.caller.user is not None:
                self._refuse_all_users()
            if visibility is not None:
                raise Invalid("`all_users` and `visibility` cannot be combined. Drop one.")
            return None
        if visibility == "tenant":
            return (SHARED,)
        user = self.caller.require_user()
        return (user.id,) if visibility == "user" else (user.id, SHARED)

    def owner_to_write(self, visibility: Visibility) -> str:
        owner = SHARED if visibility == "tenant" else self.caller.require_user().id
        self.reach.check_may_change(owner)
        return owner

    def scope_to_read(self, argument: str | None) -> str | None:
        """None covers every scope."""
        return argument or self.scope_header or self.caller.credential.default_scope

    def scope_to_write(self, argument: str | None) -> str:
        return self.scope_to_read(argument) or GLOBAL_SCOPE

    def _refuse_all_users(self) -> None:
        if self.caller.bound:
            raise mismatch("`all_users`")
        raise Invalid("`all_users` cannot be combined with `user_id` or `conversation_first_message`. Drop one.")
