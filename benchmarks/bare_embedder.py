"""The default model with nothing of the service around it: the floor for speed, and what mem0 embeds with."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from service.adapters.embedding.local import load_model
from service.settings import Settings

_BATCH_SIZE = 8


class BareEmbedder:
    def __init__(self) -> None:
        self._model = load_model(Settings())

    def embed(self, text: str, memory_action: str | None = None) -> list[float]:
        """On one thread. The signature is that of mem0's embedders."""
        vector: list[float] = next(iter(self._model.embed([text]))).tolist()
        return vector

    def embed_batch(self, texts: Sequence[str], memory_action: str | None = None) -> list[list[float]]:
        return [vector.tolist() for vector in self._model.embed(list(texts))]

    def embed_in_bulk(self, texts: Sequence[str], threads: int) -> None:
        """At its best: small batches of like length, so that little is padding, run side by side."""
        ordered = sorted(texts, key=len)
        batches = [ordered[start : start + _BATCH_SIZE] for start in range(0, len(ordered), _BATCH_SIZE)]
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(lambda batch: list(self._model.embed(batch)), batches))
