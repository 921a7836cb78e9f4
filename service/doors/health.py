"""Routes that need no credential and tell nothing about any tenant."""

from functools import cache

from litestar import Response, get

from service.catalog import OPERATIONS
from service.doors.openapi import openapi_yaml
from service.doors.requests import HttpRequest, runtime_of
from tenants.database.transaction import NO_TENANT, Transaction


@get("/healthz")
async def liveness() -> dict[str, str]:
    return {"status": "ok"}


@get("/readyz")
async def readiness(request: HttpRequest) -> dict[str, str]:
    """Only the database counts: without Qdrant, Redis or the embedder, the service still takes and finds."""
    await runtime_of(request).database.read(NO_TENANT, Transaction.ping)
    return {"status": "ok"}


@cache
def _specification() -> str:
    return openapi_yaml(OPERATIONS.values())


@get("/openapi.yaml", sync_to_thread=True)
def specification() -> Response[str]:
    return Response(_specification(), media_type="application/yaml")


ROUTES = [liveness, readiness, specification]
