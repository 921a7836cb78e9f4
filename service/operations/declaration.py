import inspect
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Literal, get_type_hints

from auth.access import Need
from service.operations.arguments import Arguments, UserArguments
from service.operations.call import Call

TENANT_ROUTES = "/v1/tenants/{tenant}"

Handler = Callable[[Call, Any], Awaitable[Any]]
# What a request's body holds: the arguments; the arguments with files among them; or JSON Lines, streamed.
Body = Literal["arguments", "files", "lines"]


@dataclass(frozen=True)
class Download:
    """A result that is streamed as JSON Lines."""

    file_name: str
    lines: AsyncIterator[bytes]


@dataclass(frozen=True, eq=False)
class Operation:
    name: str
    description: str
    need: Need
    method: str
    path: str
    input: type[Arguments]
    output: type
    handler: Handler
    tool: bool
    core: bool
    read_only: bool
    destructive: bool
    idempotent: bool
    hot_path: bool
    body: Body
    as_text: Callable[[dict[str, Any]], str] | None

    @property
    def path_arguments(self) -> list[str]:
        return [name for name in re.findall(r"{(\w+)}", self.path) if name != "tenant"]

    @property
    def for_user(self) -> bool:
        return issubclass(self.input, UserArguments)


def operation(
    route: str,
    need: Need,
    *,
    tool: bool = True,
    core: bool = False,
    read_only: bool | None = None,
    destructive: bool | None = None,
    idempotent: bool = True,
    hot_path: bool = False,
    body: Body = "arguments",
    as_text: Callable[[dict[str, Any]], str] | None = None,
) -> Callable[[Handler], Operation]:
    """Declare an operation. The handler gives its name, description, input and output.

    `route` is a method and a path, which is below the tenant's unless it starts with /v1. `tool=False` keeps
    it off MCP, and `core` lists it under `?tools=core`. A `hot_path` operation does not wait for earlier
    searches to be recorded as uses. `as_text` words the result for an agent, in place of JSON.
    """
    method, _, path = route.partition(" ")

    def declare(handler: Handler) -> Operation:
        _, arguments, output = get_type_hints(handler).values()
        paragraphs = (inspect.getdoc(handler) or "").split("\n\n")
        return Operation(
            name=handler.__name__,
            description="\n\n".join(" ".join(paragraph.split()) for paragraph in paragraphs),
            need=need,
            method=method,
            path=path if path.startswith("/v1") else TENANT_ROUTES + path,
            input=arguments,
            output=output,
            handler=handler,
            tool=tool,
            core=core,
            read_only=(need == "read" or method == "GET") if read_only is None else read_only,
            destructive=need == "delete" if destructive is None else destructive,
            idempotent=idempotent,
            hot_path=hot_path,
            body=body,
            as_text=as_text,
        )

    return declare
