"""A knowledge base is a source named by its id: the user's own with a bound key, and else a shared one."""

import hashlib
import re
from contextlib import suppress
from typing import Annotated

from msgspec import Meta

from service.doors.compatible.door import Exchange, Json
from service.doors.compatible.fields import Fields, unsupported
from service.doors.memos.filters import read_fields
from service.doors.memos.receipts import made_for, new_id
from service.doors.memos.writing import erase_by_id
from service.doors.multipart import form_arguments, is_form
from service.operations.arguments import Arguments, Text
from service.store.values import ShownVisibility, Visibility
from tenants.errors import Invalid, NotFound, Problem

_PURPOSE = "knowledge base"
_URL = re.compile(r"\s*[a-z][a-z0-9+.-]{0,30}://", re.IGNORECASE)
_FileIds = Annotated[list[str], Meta(min_length=1, max_length=100)]


async def _whose(exchange: Exchange, base: str, user_id: str | None = None) -> Visibility:
    """An id that was made here is good while the source is empty. Any other must name a source that exists."""
    if (visibility := made_for(exchange, _PURPOSE, base, user_id)) is not None:
        return visibility
    with suppress(NotFound):
        found: ShownVisibility = (await exchange.call("summarize_source", source=base, user_id=user_id))["visibility"]
        if found != "space":
            return found
    detail = f"There is no knowledge base {base!r}. Use the id that creating it returned, or a source's name."
    raise Problem(404, "no_knowledge_base", detail)


async def filters_for_searching(exchange: Exchange, bases: list[str], user_id: str) -> list[Json]:
    if "all" in bases:
        return [{"forms": ["document"]}]
    return [{"source": base, "visibility": await _whose(exchange, base, user_id)} for base in dict.fromkeys(bases)]


def _refuse_skills(fields: Fields) -> None:
    fields.refuse("type", instead="Files are of the type `document`.", unless=("document",))


async def create(exchange: Exchange) -> Json:
    fields = await read_fields(exchange)
    name = fields.require("knowledgebase_name", Text)
    if fields.take("knowledgebase_description"):
        exchange.warnings.append("The description is not kept.")
    fields.finish()
    return {"id": new_id(exchange, _PURPOSE, "-".join(re.findall(r"\w+", name[:60])) or "knowledge")}


async def delete(exchange: Exchange) -> Json:
    fields = await read_fields(exchange)
    base = fields.require("knowledgebase_id")
    fields.finish()
    visibility = await _whose(exchange, base)
    try:
        removed = (await exchange.call("forget_source", source=base, visibility=visibility))["removed"]
    except NotFound:
        # It is empty, or this is a retry.
        removed = 0
    return {"success": True, "deleted": removed}


def _read_file(file: Json, where: str) -> Json:
    fields = Fields(file, where)
    content, name = fields.require("content"), fields.take("name", str, fields.take("file_name"))
    # The format is told from the bytes.
    fields.excuse("mime_type")
    _refuse_skills(fields)
    fields.finish()
    if _URL.match(content):
        raise unsupported(f"a URL in `{where}.content`", "The server fetches none. Send the file's bytes as base64.")
    return {
        "path": name or f"file-{hashlib.sha256(content.encode(errors='replace')).hexdigest()[:12]}",
        "data": content,
    }


async def add_files(exchange: Exchange) -> list[Json]:
    content_type = exchange.request.headers.get("content-type", "")
    if is_form(content_type):
        fields = exchange.with_query(form_arguments(await exchange.body(files=True), content_type, Arguments))
        files = fields.require("documents", list)
    else:
        fields = await read_fields(exchange, files=True)
        files = [_read_file(file, f"file[{at}]") for at, file in enumerate(fields.require("file", list[Json]))]
    base = fields.require("knowledgebase_id")
    _refuse_skills(fields)
    fields.finish()
    done = await exchange.call("index_now", source=base, documents=files, visibility=await _whose(exchange, base))
    outcomes = done["documents"]
    if failed := [outcome for outcome in outcomes if outcome["status"] == "failed"]:
        reasons = " ".join(f"{outcome['path'][:200]!r}: {outcome['error']}" for outcome in failed)
        raise Invalid(
            f"{len(outcomes) - len(failed)} of {len(outcomes)} files were stored. {reasons}", failed[0]["code"]
        )
    exchange.warnings += [f"{outcome['path']!r}: {warning}" for outcome in outcomes for warning in outcome["warnings"]]
    status = "available" if done["indexed"] else "running"
    return [
        {"id": outcome["id"], "type": "document", "name": outcome["path"], "status": status}
        | {"sizeMB": round(len(file["data"]) * 3 / 4 / 2**20, 6)}
        for outcome, file in zip(outcomes, files, strict=True)
    ]


def _file_shape(memory: Json) -> Json:
    if memory["form"] != "document":
        raise NotFound(f"The id {memory['id']!r} is of a memory, not of a file.")
    # Of its text: the file itself is not kept.
    size = None if memory["truncated"] else f"{len(memory['content'].encode())}B"
    return {"id": memory["id"], "type": "document", "name": memory["path"], "size": size, "status": "available"}


async def get_files(exchange: Exchange) -> Json:
    fields = await read_fields(exchange)
    ids, base = fields.take("file_ids", _FileIds), fields.take("knowledgebase_id")
    page, size = fields.take("page", int, 1), fields.take("page_size", int, 20)
    _refuse_skills(fields)
    fields.finish()
    if (ids is None) == (base is None):
        raise Invalid("Send either `file_ids` or `knowledgebase_id`.")
    if ids is not None:
        return {
            "file_detail_list": [_file_shape(await exchange.call("get_memory", id=file_id)) for file_id in ids],
            "total": len(ids),
        }
    visibility = await _whose(exchange, base)
    found = await exchange.call("page_memories", source=base, visibility=visibility, page=page, limit=size)
    files = [_file_shape(memory) for memory in found["memories"]]
    return {"file_detail_list": files, "total": found["total"], "page": page, "page_size": size}


async def delete_files(exchange: Exchange) -> Json:
    fields = await read_fields(exchange)
    ids = fields.require("file_ids", _FileIds)
    fields.finish()
    for file_id in ids if "read" in exchange.caller.scopes else ():
        try:
            memory = await exchange.call("get_memory", id=file_id)
        except NotFound:
            # Deleting says so itself, unless this is a retry of a call that succeeded.
            break
        _file_shape(memory)
    return await erase_by_id(exchange, ids)
