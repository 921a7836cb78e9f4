"""One JSON object per line on standard error. Logs hold no memory content and no secret."""

import logging
import sys
import traceback
from datetime import UTC, datetime
from typing import Any

import msgspec

# These quote URLs, headers or bodies below the warning level, and the MCP SDK also above it.
_LIBRARY_LEVELS = {"mcp": logging.CRITICAL, "uvicorn.access": logging.CRITICAL}


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info and record.exc_info[1] is not None:
            line["errors"] = _without_messages(record.exc_info[1])
        return msgspec.json.encode(line).decode()


def _without_messages(error: BaseException) -> list[dict[str, Any]]:
    """An exception's message can quote the values that caused it, so only its type and stack are kept."""
    chain: list[dict[str, Any]] = []
    current: BaseException | None = error
    while current is not None and len(chain) < 5:
        frames = traceback.extract_tb(current.__traceback__)
        stack = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames]
        chain.append({"type": type(current).__name__, "stack": stack})
        current = current.__cause__ or current.__context__
    return chain


def configure_logs(level: str) -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(JsonFormatter())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    for package in ("service", "auth", "tenants"):
        logging.getLogger(package).setLevel(level.upper())
    for library, least in _LIBRARY_LEVELS.items():
        logging.getLogger(library).setLevel(least)
