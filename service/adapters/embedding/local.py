"""A model that runs in this process: one of fastembed's, or any ONNX model from the hub or a folder."""

import asyncio
import os
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import huggingface_hub
from fastembed import TextEmbedding
from fastembed.common.model_description import ModelSource, PoolingType
from fastembed.common.utils import available_core_count

from service.adapters.embedding.model import unit_vectors
from service.adapters.vectors.index import Dense
from service.settings import DEFAULT_MODEL, Settings
from tenants.errors import SetupError

_TOKENIZER_FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "special_tokens_map.json"]
_MOST_THREADS = 8
# For this long after a query, indexing leaves a core free for the next one.
_QUERY_SHADOW_SECONDS = 1.0


class LocalModel:
    """Each run uses one core, and runs go side by side: that scales better than splitting a small model."""

    batch_size = 8
    # A quantised model scales a batch as a whole, so a query runs alone: its vector is then its own.
    query_batch_size = 1

    def __init__(self, settings: Settings) -> None:
        self.name = settings.embedding_model
        self._model = load_model(settings)
        self._threads = settings.embedding_threads or min(available_core_count(), _MOST_THREADS)
        self._query_pool = ThreadPoolExecutor(self._threads, "embed-query")
        self._passage_pool = ThreadPoolExecutor(self._threads, "embed-passage")
        self._last_query = -_QUERY_SHADOW_SECONDS

    def lanes(self, *, queries: bool) -> int:
        if not queries and time.monotonic() - self._last_query < _QUERY_SHADOW_SECONDS:
            return max(1, self._threads - 1)
        return self._threads

    async def embed(self, texts: Sequence[str], *, queries: bool) -> list[Dense]:
        if queries:
            self._last_query = time.monotonic()
        pool = self._query_pool if queries else self._passage_pool
        return await asyncio.get_running_loop().run_in_executor(pool, self._embed, list(texts), queries)

    async def aclose(self) -> None:
        for pool in (self._query_pool, self._passage_pool):
            await asyncio.to_thread(pool.shutdown, cancel_futures=True)

    def _embed(self, texts: list[str], queries: bool) -> list[Dense]:
        return unit_vectors(list(self._model.query_embed(texts) if queries else self._model.passage_embed(texts)))


def load_model(settings: Settings) -> TextEmbedding:
    # The tokenizer's own thread pool would compete with ours for the cores.
    os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")
    name, cache_dir = settings.embedding_model, settings.embedding_cache_dir
    try:
        return _load(name, settings.embedding_file, settings.embedding_pooling, cache_dir)
    except Exception as error:
        raise SetupError(
            f"Could not load the embedding model {name}: {str(error).strip().splitlines()[0]}\n"
            f"Models are downloaded once from huggingface.co into {cache_dir}. Check the name, the connection "
            "(HTTPS_PROXY, or HF_ENDPOINT for a mirror) and the free space, then start again. Without a "
            "connection, copy that folder from another machine, or set MEMHOLD_EMBEDDING_MODEL to a folder that "
            "holds the tokenizer files and the ONNX file named by MEMHOLD_EMBEDDING_FILE."
        ) from error


@cache
def _load(name: str, file: str | None, pooling: str, cache_dir: Path) -> TextEmbedding:
    if file is None and name.lower() in {known["model"].lower() for known in TextEmbedding.list_supported_models()}:
        return TextEmbedding(name, str(cache_dir), threads=1)
    file = file or ("onnx/model_quantized.onnx" if name == DEFAULT_MODEL else "onnx/model.onnx")
    folder = Path(name) if Path(name).is_dir() else _download(name, file, cache_dir)
    if not (folder / file).is_file():
        raise FileNotFoundError(f"it has no file {file}")
    # fastembed wants a unique name and a size up front; the size is not used in embedding.
    alias = f"{folder}/{file}/{pooling}"
    TextEmbedding.add_custom_model(alias, PoolingType[pooling.upper()], True, ModelSource(hf=name), 1, file)
    return TextEmbedding(alias, str(folder), threads=1, specific_model_path=str(folder))


def _download(repository: str, file: str, cache_dir: Path) -> Path:
    """Plain files in a folder of their own, so that the folder can be copied to a machine with no network."""
    folder = cache_dir / repository.replace("/", "--")
    if not all((folder / needed).is_file() for needed in (file, "tokenizer.json", "tokenizer_config.json")):
        print(f"Downloading the embedding model {repository} to {folder}", file=sys.stderr)
        huggingface_hub.snapshot_download(repository, local_dir=folder, allow_patterns=[f"{file}*", *_TOKENIZER_FILES])
    return folder
