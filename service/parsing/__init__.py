"""Reading users' files. The format readers load in worker processes only, so none is imported here."""

from service.parsing.model import MAX_FILE_BYTES, Parsed, UnreadableFile
from service.parsing.pool import ParserPool

__all__ = ["MAX_FILE_BYTES", "Parsed", "ParserPool", "UnreadableFile"]
