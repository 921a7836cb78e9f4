"""Whose memories, and which project's, a caller may read and write."""

from dataclasses import dataclass
from functools import cached_property

from auth.caller import Caller, Scope
from auth.users import mismatch
from service.store.reach import Reach
from service.store.values import GLOBAL_SCOPE, SHARED, Visibility, owner_of_space
from tenants.errors import Invalid


@dataclass(frozen=True)
class Access:
    caller: Caller
    scope_header: str | None
    # What the operation needs, of a membership too.
    need: Scope

    @cached_property
    def reach(self) -> Reach:
        """For acting on an id."""
        caller = self.caller
        owners: tuple[str, ...] | None = None
        if self.space_owner is not None:
            owners = (self.space_owner,)
        elif caller.user is not None:
            owners = (caller.user.id, SHARED, *self._spaces_with("read", self.need))
        return Reach(owners, not caller.bound, caller.memberships, self.need)

    @property
    def space_owner(self) -> str | None:
        """Of the space that the call names. It then reaches nothing else."""
        return self.caller.space and owner_of_space(self.caller.space)

    @property
    def home(self) -> str:
        """The one owner that a call is about: the space that it names, or else its user."""
        return self.space_owner or self.caller.require_user().id

    def owners_to_read(self, visibility: Visibility | None = None, all_users: bool = False) -> tuple[str, ...] | None:
        """For a search, a list or a report. None is every owner."""
        if self.space_owner is not None:
            return (self.space_owner,)
        if all_users:
            if self.caller.user is not None:
                self._refuse_all_users()
            if visibility is not None:
                raise Invalid("`all_users` and `visibility` cannot be combined. Drop one.")
            return None
        if visibility == "tenant":
            return (SHARED,)
        return (self.home,) if visibility == "user" else (self.home, SHARED, *self._spaces_with("read"))

    def owner_to_write(self, visibility: Visibility) -> str:
        owner = SHARED if visibility == "tenant" else self.home
        self.reach.check_may_change(owner)
        return owner

    def require(self, scope: Scope, owner: str) -> None:
        """For a scope beyond the operation's own."""
        self.caller.require_scope(scope)
        self.reach.check_may_change(owner, scope)

    def scope_to_read(self, argument: str | None) -> str | None:
        """None covers every scope."""
        return argument or self.scope_header or self.caller.credential.default_scope

    def scope_to_write(self, argument: str | None) -> str:
        return self.scope_to_read(argument) or GLOBAL_SCOPE

    def _spaces_with(self, *any_of: Scope) -> list[str]:
        allowed = (space for space, held in self.caller.memberships.items() if any(one in held for one in any_of))
        return sorted(map(owner_of_space, allowed))

    def _refuse_all_users(self) -> None:
        if self.caller.bound:
            raise mismatch("`all_users`")
        raise Invalid("`all_users` cannot be combined with `user_id` or `conversation_first_message`. Drop one.")
