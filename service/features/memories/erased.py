"""What a caller is told after an erasure."""

from msgspec import Struct

from service.operations.call import Call

_MOST_NAMED = 50


class Deleted(Struct):
    deleted: int


def warn_of_kin(call: Call, ids: list[str]) -> None:
    if ids:
        more = f" and {len(ids) - _MOST_NAMED} more" if len(ids) > _MOST_NAMED else ""
        call.warnings.append(
            "These memories remain and may say the same, as its sources, facts drawn from it, or its earlier or "
            f"later versions: {', '.join(ids[:_MOST_NAMED])}{more}. Delete them too if it must be gone entirely."
        )
