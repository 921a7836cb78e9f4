"""Refusals that a caller is meant to read. Each front door renders them in its own form."""

from collections.abc import Mapping


class Problem(Exception):
    """`code` is stable and for programs; `detail` names the cause and the fix."""

    def __init__(self, status: int, code: str, detail: str, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(detail)
        self.status = status
        self.code = code
        self.detail = detail
        self.headers = dict(headers or {})
        # The tenant and the id of a key that was recognised and refused. For the audit log, never for the caller.
        self.refused_key: tuple[str, str] | None = None

    def of_key(self, tenant_id: str, key_id: str) -> "Problem":
        self.refused_key = tenant_id, key_id
        return self


class Invalid(Problem):
    def __init__(self, detail: str, code: str = "invalid_request") -> None:
        super().__init__(400, code, detail)


class Forbidden(Problem):
    def __init__(self, code: str, detail: str) -> None:
        super().__init__(403, code, detail)


class NotFound(Problem):
    def __init__(self, detail: str) -> None:
        super().__init__(404, "not_found", detail)


class Conflict(Problem):
    def __init__(self, code: str, detail: str) -> None:
        super().__init__(409, code, detail)


class Unavailable(Problem):
    """Something that the service depends on is down. Trying again later can succeed."""

    def __init__(self, detail: str) -> None:
        super().__init__(503, "unavailable", detail, {"Retry-After": "1"})


class SetupError(Exception):
    """The process cannot run as configured. The message tells the operator what to do."""
