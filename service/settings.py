"""Every setting, read from `MEMHOLD_*` environment variables. docs/configuration.md describes them."""

import difflib
import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, field

from tenants.errors import SetupError
from tenants.tenant import DEFAULT_CLUSTER

log = logging.getLogger(__name__)

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
_PREFIX = "MEMHOLD_"
_MIB = 1024 * 1024

Positive = Annotated[int, Meta(ge=1)]
HttpUrl = Annotated[str, Meta(pattern=r"^https?://[^/]")]
Secret = Annotated[str, Meta(min_length=16)]


Cap = Annotated[int, Meta(ge=0)]
ClusterName = Annotated[str, Meta(pattern=r"^(?!default$)[a-z0-9][a-z0-9_-]{0,62}$")]


class Cluster(Struct, frozen=True, forbid_unknown_fields=True):
    """What is left out is as for the default cluster."""

    url: HttpUrl
    api_key: str | None = None
    max_collections: Cap | None = None


class Settings(Struct, frozen=True, kw_only=True):
    data_dir: Path = field(default_factory=lambda: Path.home() / ".memhold")
    database_url: Annotated[str, Meta(pattern=r"^postgres(ql)?(\+asyncpg)?://")] | None = None
    qdrant_url: HttpUrl | None = None
    qdrant_api_key: str | None = None
    qdrant_shards: Positive | None = None
    qdrant_replicas: Positive | None = None
    qdrant_max_collections: Cap | None = None
    qdrant_clusters: dict[ClusterName, Cluster | HttpUrl] = {}
    redis_url: Annotated[str, Meta(pattern=r"^(rediss?|unix)://")] | None = None

    operator_key: Secret | None = None
    secret_key: Secret | None = None
    public_url: HttpUrl | None = None
    allowed_origins: str = ""
    outbound_hosts: str = ""
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    embedding_model: str = DEFAULT_MODEL
    embedding_file: str | None = None
    embedding_pooling: Literal["mean", "cls"] = "mean"
    embedding_query_prefix: str = ""
    embedding_passage_prefix: str = ""
    embedding_cache_dir: Path = field(default_factory=lambda: Path.home() / ".cache" / "memhold" / "models")
    embedding_threads: Positive | None = None
    embedding_url: HttpUrl | None = None
    embedding_api_key: str | None = None

    llm_url: HttpUrl | None = None
    llm_model: str | None = None
    llm_api_key: str | None = None
    llm_timeout_seconds: Annotated[float, Meta(gt=0, le=240)] = 60

    requests_per_minute: Positive = 6000
    client_timeout_seconds: Annotated[float, Meta(gt=0, le=3600)] = 60
    max_body_bytes: Positive = 8 * _MIB
    max_file_bytes: Positive = 25 * _MIB
    max_messages: Positive = 500
    max_message_chars: Positive = 500_000
    max_query_chars: Positive = 40_000
    max_metadata_bytes: Positive = 16 * 1024
    max_metadata_depth: Annotated[int, Meta(ge=1, le=32)] = 8
    max_limit: Positive = 100

    @property
    def single_process(self) -> bool:
        """True when the data folder holds the database or the index, so only one server may use it."""
        return self.database_url is None or self.qdrant_url is None

    @property
    def clusters(self) -> dict[str, Cluster]:
        """Every Qdrant cluster by its name, with nothing left out. The embedded set-up has none."""
        if self.qdrant_url is None:
            return {}
        clusters = {}
        for name, given in {DEFAULT_CLUSTER: self.qdrant_url, **self.qdrant_clusters}.items():
            own = Cluster(given) if isinstance(given, str) else given
            cap = self.qdrant_max_collections if own.max_collections is None else own.max_collections
            clusters[name] = Cluster(own.url, self.qdrant_api_key if own.api_key is None else own.api_key, cap)
        return clusters

    @property
    def cluster_caps(self) -> dict[str, int | None]:
        return {name: cluster.max_collections for name, cluster in self.clusters.items()} or {DEFAULT_CLUSTER: None}

    @property
    def sqlite_path(self) -> Path:
        return self.data_dir / "memhold.db"

    @property
    def max_upload_bytes(self) -> int:
        """The largest body that carries files: one of full size as base64, and room for the rest."""
        return max(self.max_body_bytes, self.max_file_bytes * 4 // 3 + _MIB)

    def __repr__(self) -> str:
        return "Settings(...)"


_FORMS = {
    "database_url": "a URL such as postgresql://user:password@host/database",
    "redis_url": "a URL such as redis://host:6379/0, of one server or of any node of a cluster, but of no Sentinel",
    "qdrant_clusters": 'pairs such as eu=https://host:6333,us=..., or JSON such as {"eu": {"url": "https://host:6333", '
    '"api_key": "...", "max_collections": 1000}}. A name is in lower case, is given once, and is not `default`',
    "operator_key": "at least 16 characters; make one with `openssl rand -hex 32`",
    "secret_key": "at least 16 characters; make one with `openssl rand -hex 32`",
}


def load_settings(environment: Mapping[str, str], **overrides: Any) -> Settings:
    fields = {_PREFIX + info.name.upper(): info for info in msgspec.structs.fields(Settings)}
    values = {}
    for variable, text in environment.items():
        if variable in fields and text.strip():
            values[fields[variable].name] = _parse(variable, fields[variable], text)
        elif variable.startswith(_PREFIX) and variable not in fields:
            # Only a near miss is worth a word: Kubernetes adds MEMHOLD_* variables of its own.
            for meant in difflib.get_close_matches(variable, fields, 1, 0.9):
                log.warning("%s is not a setting. Did you mean %s?", variable, meant)
    settings = Settings(**values | {name: value for name, value in overrides.items() if value is not None})
    if (settings.llm_url is None) != (settings.llm_model is None):
        raise SetupError("Set both MEMHOLD_LLM_URL and MEMHOLD_LLM_MODEL, or neither.")
    if settings.embedding_url is not None and "embedding_model" not in values | overrides:
        raise SetupError("MEMHOLD_EMBEDDING_URL needs MEMHOLD_EMBEDDING_MODEL, the name of the model to ask for.")
    if settings.qdrant_clusters and settings.qdrant_url is None:
        raise SetupError("MEMHOLD_QDRANT_CLUSTERS names further clusters. Set MEMHOLD_QDRANT_URL for the first.")
    return settings


def _parse(variable: str, info: msgspec.structs.FieldInfo, text: str) -> Any:
    if info.type is Path:
        return Path(text).expanduser()
    try:
        if info.name == "qdrant_clusters":
            return msgspec.convert(_named(text.strip()), info.type)
        # A secret file's final newline is no part of the secret, but a prefix's final space matters.
        return msgspec.convert(text if info.name.endswith("_prefix") else text.strip(), info.type, strict=False)
    except (msgspec.DecodeError, ValueError) as error:
        form = _FORMS.get(info.name, "a URL that starts with http:// or https://" if "url" in info.name else None)
        raise SetupError(f"{variable} must be {form}." if form else f"{variable} is not valid: {error}.") from None


def _named(text: str) -> Any:
    if text.startswith("{"):
        return msgspec.json.decode(text)
    pairs = [[part.strip() for part in pair.split("=", 1)] for pair in text.split(",") if pair.strip()]
    if len(named := dict(pairs)) < len(pairs):
        raise ValueError("a name is given twice")
    return named
