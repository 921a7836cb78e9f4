"""Every setting, read from `MEMHOLD_*` environment variables. docs/configuration.md describes them."""

import difflib
import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, field

from tenants.errors import SetupError

log = logging.getLogger(__name__)

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
_PREFIX = "MEMHOLD_"
_MIB = 1024 * 1024

Positive = Annotated[int, Meta(ge=1)]
HttpUrl = Annotated[str, Meta(pattern=r"^https?://[^/]")]
Secret = Annotated[str, Meta(min_length=16)]


class Settings(Struct, frozen=True, kw_only=True):
    data_dir: Path = field(default_factory=lambda: Path.home() / ".memhold")
    database_url: Annotated[str, Meta(pattern=r"^postgres(ql)?(\+asyncpg)?://")] | None = None
    qdrant_url: HttpUrl | None = None
    qdrant_api_key: str | None = None
    qdrant_shards: Positive | None = None
    qdrant_replicas: Positive | None = None
    redis_url: Annotated[str, Meta(pattern=r"^(rediss?|unix)://")] | None = None

    operator_key: Secret | None = None
    secret_key: Secret | None = None
    public_url: HttpUrl | None = None
    allowed_origins: str = ""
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
    "redis_url": "a URL such as redis://host:6379/0",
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
    return settings


def _parse(variable: str, info: msgspec.structs.FieldInfo, text: str) -> Any:
    if info.type is Path:
        return Path(text).expanduser()
    try:
        # A secret file's final newline is no part of the secret, but a prefix's final space matters.
        return msgspec.convert(text if info.name.endswith("_prefix") else text.strip(), info.type, strict=False)
    except msgspec.ValidationError as error:
        form = _FORMS.get(info.name, "a URL that starts with http:// or https://" if "url" in info.name else None)
        raise SetupError(f"{variable} must be {form}." if form else f"{variable} is not valid: {error}.") from None
