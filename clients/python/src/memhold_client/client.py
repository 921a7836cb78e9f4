from memhold_client.generated.async_methods import AsyncMethods
from memhold_client.generated.methods import Methods


class Memhold(Methods):
    """A method for each operation of one tenant. Threads may share it."""


class AsyncMemhold(AsyncMethods):
    """The same as `Memhold`, for asyncio."""
