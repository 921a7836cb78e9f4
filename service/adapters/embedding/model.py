from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from service.adapters.endpoint import Outage
from service.adapters.vectors.index import Dense
from tenants.errors import Problem


class EmbedderUnavailable(Outage):
    pass


class TextRejected(Problem):
    """The model is up, but would not embed one of the texts."""

    def __init__(self, detail: str) -> None:
        super().__init__(502, "embedding_failed", detail)


class EmbeddingModel(Protocol):
    name: str
    batch_size: int
    query_batch_size: int

    def lanes(self, *, queries: bool) -> int:
        """How many batches of that kind may be under way at this moment."""

    async def embed(self, texts: Sequence[str], *, queries: bool) -> list[Dense]:
        """A vector of unit length for each text."""

    async def aclose(self) -> None: ...


def unit_vectors(vectors: ArrayLike) -> list[Dense]:
    matrix = np.asarray(vectors, dtype=np.float32)
    lengths = np.linalg.norm(matrix, axis=1, keepdims=True)
    if not (np.isfinite(lengths).all() and lengths.all()):
        raise TextRejected("The embedding model returned an empty or non-finite vector.")
    units: list[Dense] = (matrix / lengths).tolist()
    return units
