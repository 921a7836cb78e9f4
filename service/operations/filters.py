"""The filters that searches and lists share."""

from typing import Annotated, get_args

from msgspec import Meta

from service.operations.arguments import TIME_FORMS, Name, OnlySpace, OwnJson, SourceName, Time, UserArguments, about
from service.operations.call import Call
from service.operations.times import read_time
from service.store.labels import Scalar, label, metadata_label
from service.store.selection import Selection
from service.store.values import GLOBAL_SCOPE, Form, MemoryType, Role, Visibility
from tenants.errors import Invalid

ReadScope = Annotated[
    Name | None, about("Only this project and `global`. By default, the connection's scope, else all.")
]
OnlyVisibility = Annotated[Visibility | None, about("Only the user's own, or only what the tenant shares.")]
After = Annotated[Time | None, about(f"Said at or after this time. {TIME_FORMS}")]
Before = Annotated[Time | None, about("Said before this time.")]

_MOST_VALUES = 100


class Filters(UserArguments, kw_only=True):
    types: Annotated[Annotated[list[MemoryType], Meta(min_length=1, max_length=3)] | None, about("Any of these.")] = (
        None
    )
    tags: Annotated[Annotated[list[Name], Meta(min_length=1, max_length=50)] | None, about("All of these.")] = None
    metadata: Annotated[
        Annotated[OwnJson, Meta(min_length=1, max_length=20)] | None,
        about("Top-level keys that must equal these strings, numbers, booleans or nulls. A list means any of them."),
    ] = None
    scope: ReadScope = None
    agent_id: Name | None = None
    conversation_id: Annotated[Name | None, about("Only this conversation. Omit it to reach earlier ones.")] = None
    exclude_conversation_id: Annotated[Name | None, about("Not this conversation, such as the one under way.")] = None
    roles: Annotated[
        Annotated[list[Role], Meta(min_length=1, max_length=4)] | None, about("Only turns with any of these roles.")
    ] = None
    source: Annotated[SourceName | None, about("Only documents of this source.")] = None
    kind: Name | None = None
    forms: Annotated[Annotated[list[Form], Meta(min_length=1, max_length=3)] | None, about("Any of these.")] = None
    visibility: OnlyVisibility = None
    space: OnlySpace = None
    after: After = None
    before: Before = None
    as_of: Annotated[Time | None, about("What was current at this time, including what has been superseded since.")] = (
        None
    )
    include_archived: bool = False


def scope_labels(call: Call, argument: str | None) -> list[tuple[str, ...]]:
    scope = call.access.scope_to_read(argument)
    return [] if scope is None else [tuple(label(call.tenant, "scope", name) for name in (scope, GLOBAL_SCOPE))]


def select(call: Call, filters: Filters, *, all_users: bool = False, include_superseded: bool = False) -> Selection:
    tenant = call.tenant
    # With no user, a source can only be a shared one.
    shared_source = filters.source is not None and call.caller.user is None and not all_users
    owners = call.access.owners_to_read(filters.visibility or ("tenant" if shared_source else None), all_users)
    groups = scope_labels(call, filters.scope)
    if filters.types is not None:
        groups.append(tuple(label(tenant, "type", memory_type) for memory_type in filters.types))
    if filters.forms is not None:
        groups.append(tuple(label(tenant, "form", form) for form in filters.forms))
    groups += [(label(tenant, "tag", tag),) for tag in filters.tags or ()]
    for name in ("agent_id", "conversation_id", "source", "kind"):
        if (value := getattr(filters, name)) is not None:
            groups.append((label(tenant, name, value),))
    for key, value in (filters.metadata or {}).items():
        groups.append(tuple(metadata_label(tenant, key, wanted) for wanted in _values_of(key, value)))
    if filters.roles is not None:
        groups.append((label(tenant, "form", "turn"),))
    excluded = filters.exclude_conversation_id
    after, before, as_of = (
        read_time(getattr(filters, name), tenant.zone, name) for name in ("after", "before", "as_of")
    )
    if after is not None and before is not None and after >= before:
        raise Invalid("`after` must be earlier than `before`. For one day, make `before` the day after.")
    return Selection(
        owners,
        tuple(groups),
        after,
        before,
        as_of,
        filters.include_archived,
        include_superseded,
        except_labels=() if excluded is None else (label(tenant, "conversation_id", excluded),),
        except_roles=tuple(role for role in get_args(Role) if filters.roles and role not in filters.roles),
    )


def _values_of(key: str, value: Scalar | list[Scalar]) -> list[Scalar]:
    values = value if isinstance(value, list) else [value]
    if not 0 < len(values) <= _MOST_VALUES or any(isinstance(wanted, dict | list) for wanted in values):
        raise Invalid(
            f"The `metadata` filter on {key!r} must be a string, number, boolean or null to compare with, or a list "
            f"of 1 to {_MOST_VALUES} of them. Operators and nested objects are not supported."
        )
    return values
