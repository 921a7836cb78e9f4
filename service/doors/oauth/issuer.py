"""The addresses of a tenant's authorization server, and of the resource that it guards."""

import re
from dataclasses import dataclass

import httpx

from auth.oauth.errors import OAuthError
from auth.oauth.redirects import LOOPBACK_HOSTS
from auth.oauth.registration import Registrar
from service.doors.requests import HttpRequest, runtime_of
from service.features.admin.operations.oidc import mcp_url
from service.operations.declaration import TENANT_ROUTES
from tenants.errors import Invalid, NotFound
from tenants.tenant import TENANT_ID_PATTERN

_HOST = re.compile(r"([A-Za-z0-9._-]{1,253}|\[[0-9A-Fa-f:.]{2,45}\])(:[0-9]{1,5})?")


def endpoint_path(name: str, tenant_id: str = "{tenant:str}") -> str:
    return f"{TENANT_ROUTES.format(tenant=tenant_id)}/oauth/{name}"


def base_url_of(request: HttpRequest) -> str:
    if (public_url := runtime_of(request).settings.public_url) is not None:
        return public_url.rstrip("/")
    host = request.headers.get("host", "")
    if not _HOST.fullmatch(host):
        raise Invalid("The `Host` header must be a host name or address, with or without a port.")
    return f"{request.scope['scheme']}://{host}"


@dataclass(frozen=True, slots=True)
class Issuer:
    base_url: str
    # There may be no such tenant.
    tenant_id: str
    registrar: Registrar

    @classmethod
    def of(cls, request: HttpRequest) -> "Issuer":
        tenant_id, base = request.path_params["tenant"], _parsed(base_url_of(request))
        if not re.match(TENANT_ID_PATTERN, tenant_id):
            raise NotFound("A tenant's id is up to 63 lower-case letters, digits, `-` and `_`. Check the URL.")
        # People type their keys in here. It also shuts out a web page whose own name was made to lead to a laptop.
        if base is None or not (base.scheme == "https" or base.host in LOOPBACK_HOSTS):
            raise NotFound(
                "OAuth needs https, or a loopback address. Send a key in the `Authorization` header, "
                "or have the operator set MEMHOLD_PUBLIC_URL to this server's https URL."
            )
        secret_key = runtime_of(request).settings.secret_key
        assert secret_key, "a process that serves requests has a secret key"
        return cls(str(base).rstrip("/"), tenant_id, Registrar(secret_key, tenant_id))

    @property
    def url(self) -> str:
        return self.base_url + TENANT_ROUTES.format(tenant=self.tenant_id)

    @property
    def resource(self) -> str:
        return mcp_url(self.base_url, self.tenant_id)

    def endpoint(self, name: str) -> str:
        return self.base_url + endpoint_path(name, self.tenant_id)

    def check_resources(self, named: list[str]) -> None:
        """RFC 8707. A client may name the URL as it was given it, with the gateway's options or a last slash."""
        for text in named:
            if "#" in text or _parsed(text.partition("?")[0].removesuffix("/")) != self.resource:
                raise OAuthError("invalid_target", f"`resource` must be this tenant's MCP URL, {self.resource}.")


def _parsed(text: str) -> httpx.URL | None:
    """With the host in lower case and no default port, as clients write it."""
    try:
        return httpx.URL(text)
    except (httpx.InvalidURL, ValueError):
        return None
