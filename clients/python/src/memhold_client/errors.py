import time
from email.utils import mktime_tz, parsedate_tz

import httpx


class MemholdError(Exception):
    """`code` is stable and for programs; `detail` names the cause and the fix. With no reply, `status` is None."""

    def __init__(
        self,
        code: str,
        detail: str,
        status: int | None = None,
        request_id: str | None = None,
        retry_after: float | None = None,
    ) -> None:
        super().__init__(code, detail)
        self.code, self.detail, self.status = code, detail, status
        self.request_id, self.retry_after = request_id, retry_after

    def __str__(self) -> str:
        return f"{self.code}: {self.detail}"


class InvalidRequestError(MemholdError):
    """400 or 413, or an argument that the client cannot send."""


class AuthenticationError(MemholdError):
    """401: the key is wrong, expired or another tenant's."""


class PermissionDeniedError(MemholdError):
    """403: the key may not do this, or a quota is used up."""


class NotFoundError(MemholdError):
    """404: there is no such id within the key's reach."""


class ConflictError(MemholdError):
    """409: the call conflicts with what is stored."""


class RateLimitError(MemholdError):
    """429: `retry_after` is the seconds to wait."""


class ServerError(MemholdError):
    """5xx."""


class UnreachableError(MemholdError):
    """The connection failed, broke or timed out. A write may still have been stored."""


_BY_STATUS = {
    400: InvalidRequestError,
    401: AuthenticationError,
    403: PermissionDeniedError,
    404: NotFoundError,
    409: ConflictError,
    413: InvalidRequestError,
    429: RateLimitError,
}


def refusal(response: httpx.Response) -> MemholdError:
    status = response.status_code
    kind = ServerError if status >= 500 else _BY_STATUS.get(status, MemholdError)
    try:
        problem = response.json()
        code, detail = problem["code"], problem["detail"]
    except (ValueError, KeyError, TypeError):
        code, detail = "unexpected_reply", f"HTTP {status}, and not as Memhold answers. Check the URL, and any proxy."
        # A proxy's 404 does not say that a memory is gone.
        kind = MemholdError if kind is NotFoundError else kind
    asked = _seconds(response.headers.get("retry-after", ""))
    return kind(code, detail, status, response.headers.get("x-request-id"), asked)


def unreachable(url: str, error: httpx.RequestError) -> UnreachableError:
    code = "timeout" if isinstance(error, httpx.TimeoutException) else "unreachable"
    return UnreachableError(code, f"The call to {url} failed: {str(error) or type(error).__name__}.")


def _seconds(retry_after: str) -> float | None:
    if retry_after.isdecimal():
        return float(retry_after)
    date = parsedate_tz(retry_after)
    return None if date is None else max(0, mktime_tz(date) - time.time())
