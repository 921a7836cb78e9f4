"""Pinning, cooling and suppressing a single chunk."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from service.features.memories.consequences import warn_of_kin
from service.features.memories.suppressing import suppress_chunk
from service.language.text.chunking import Tier
from service.operations.arguments import WriteArguments, about
from service.operations.call import Call
from service.operations.declaration import operation
from service.store.change import Change
from service.store.memories import memories_by_id
from service.store.reach import find_chunk_to_change
from service.store.states import set_tier


class OnChunk(WriteArguments, kw_only=True):
    chunk_id: Annotated[str, Meta(max_length=256, description="From a search hit, or a memory's `chunk_ids`.")]


class ForgetChunk(OnChunk, kw_only=True):
    mode: Annotated[Literal["suppress", "cold"], about("`suppress` is for good; `cold` only lowers its rank.")] = (
        "suppress"
    )


class ChunkTier(Struct):
    chunk_id: str
    tier: Tier
    pinned: bool


class ForgottenChunk(Struct):
    chunk_id: str
    mode: Literal["suppress", "cold"]
    suppressed: bool | UnsetType = UNSET
    tier: Tier | UnsetType = UNSET
    pinned: bool | UnsetType = UNSET


@operation("POST /chunks/pin", "write", core=True)
async def pin_memory(call: Call, arguments: OnChunk) -> ChunkTier:
    """Pin a chunk that must never fade, such as an allergy or a standing instruction. Its memory keeps its full
    weight, is never offered for archiving, and appears in the profile. It also undoes a cold demotion.
    """
    return await _move(call, arguments.chunk_id, "hot")


@operation("POST /chunks/unpin", "write")
async def unpin_memory(call: Call, arguments: OnChunk) -> ChunkTier:
    """Take the pin off a chunk when it no longer needs protecting. It then ages like any other."""
    return await _move(call, arguments.chunk_id, "warm")


@operation("POST /chunks/forget", "delete", core=True)
async def forget_memory(call: Call, arguments: ForgetChunk) -> ForgottenChunk:
    """Forget one chunk. Use `suppress` when the user asks you to forget something: its text is gone at once from
    every read, and nothing brings it back. Use `cold` for something that is true but comes up too often: it
    ranks lower and lower, until it is pinned.
    """
    if arguments.mode == "cold":
        await _move(call, arguments.chunk_id, "cold")
        return ForgottenChunk(arguments.chunk_id, "cold", tier="cold", pinned=False)

    warn_of_kin(call, await suppress_chunk(call, arguments.chunk_id))
    return ForgottenChunk(arguments.chunk_id, "suppress", suppressed=True)


async def _move(call: Call, chunk_id: str, tier: Tier) -> ChunkTier:
    def move(change: Change) -> ChunkTier:
        memory, chunk = find_chunk_to_change(change.tx, call.access.reach, chunk_id)
        # Unpinning takes off a pin and does nothing else: a cold chunk stays cold.
        if chunk.tier == tier or (tier == "warm" and chunk.tier == "cold"):
            return ChunkTier(chunk_id, chunk.tier, chunk.tier == "hot")
        set_tier(change, memory, chunk, tier)
        change.settle_ends()
        # Its pin may be all that has kept it from the tenant's retention.
        if memory.pinned and not memories_by_id(change.tx, [memory.id]):
            call.access.require("delete", memory.owner)
        return ChunkTier(chunk_id, tier, tier == "hot")

    return await call.commit(move, ChunkTier)


OPERATIONS = [pin_memory, unpin_memory, forget_memory]
