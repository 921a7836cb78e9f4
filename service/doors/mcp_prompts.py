"""The gateway's prompts. They hold no memory, so any signed-in caller may have them."""

import json

import mcp_types as mcp
from mcp import MCPError

from service.features.consolidation.prompts import ROUTINE

_CONSOLIDATE = mcp.Prompt(
    name="consolidate_memories",
    title="Consolidate memories",
    description="Extract facts from old turns, merge similar notes and archive what has faded.",
    arguments=[mcp.PromptArgument(name="scope", description="Only this project and `global`.", required=False)],
)


async def list_prompts(_: object, __: object) -> mcp.ListPromptsResult:
    return mcp.ListPromptsResult(prompts=[_CONSOLIDATE])


async def get_prompt(_: object, params: mcp.GetPromptRequestParams) -> mcp.GetPromptResult:
    given = {name: value for name, value in (params.arguments or {}).items() if value}
    if params.name != _CONSOLIDATE.name or given.keys() - {"scope"}:
        raise MCPError(mcp.INVALID_PARAMS, f"The only prompt is {_CONSOLIDATE.name}, and its only argument is `scope`.")
    text = ROUTINE.format(arguments=f" with {json.dumps(given)}" if given else "")
    message = mcp.PromptMessage(role="user", content=mcp.TextContent(type="text", text=text))
    return mcp.GetPromptResult(description=_CONSOLIDATE.description, messages=[message])
