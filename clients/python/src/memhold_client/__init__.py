"""The client of Memhold, long-term memory for AI agents."""

from memhold_client.client import AsyncMemhold, Memhold
from memhold_client.errors import (
    AuthenticationError,
    ConflictError,
    InvalidRequestError,
    MemholdError,
    NotFoundError,
    PermissionDeniedError,
    RateLimitError,
    ServerError,
    UnreachableError,
)
from memhold_client.generated import types

__all__ = [
    "AsyncMemhold",
    "AuthenticationError",
    "ConflictError",
    "InvalidRequestError",
    "Memhold",
    "MemholdError",
    "NotFoundError",
    "PermissionDeniedError",
    "RateLimitError",
    "ServerError",
    "UnreachableError",
    "types",
]
