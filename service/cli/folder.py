"""Finding the files of a folder that are worth uploading."""

import hashlib
import os
import stat
from collections.abc import Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import Path

from service.features.documents.paths import stored_path
from service.language.parsing.signatures import name_of_binary
from tenants.errors import Invalid

# What programs leave beside people's files.
_LITTER = ("~$*", "__pycache__", "__MACOSX", "Thumbs.db", "desktop.ini")


@dataclass(frozen=True, slots=True)
class LocalFile:
    location: Path
    size: int
    sha256: str


@dataclass
class Folder:
    """Each mapping is by the path within the folder. The last two give the reason."""

    root: Path
    files: dict[str, LocalFile] = field(default_factory=dict)
    skipped: dict[str, str] = field(default_factory=dict)
    unreadable: dict[str, str] = field(default_factory=dict)

    def still_has(self, path: str) -> bool:
        """Whether it is on disk, uploaded or not."""
        return os.path.lexists(self.root / path)


def read_folder(root: Path, exclude: Sequence[str]) -> Folder:
    root = root.resolve()
    folder = Folder(root)
    waiting = [root]
    while waiting:
        location = waiting.pop()
        path = location.relative_to(root).as_posix()
        try:
            if location != root and _is_left_out(location, path, exclude):
                continue
            if reason := _why_skipped(location, root, exclude):
                folder.skipped[path] = reason
            elif location.is_dir():
                waiting += sorted(location.iterdir(), reverse=True)
            elif (path := stored_path(path)) in folder.files:
                folder.unreadable[path] = "Two files have this name, in different spellings. Rename one."
            else:
                with location.open("rb") as file:
                    sha256 = hashlib.file_digest(file, "sha256").hexdigest()
                    folder.files[path] = LocalFile(location, file.tell(), sha256)
        except (OSError, Invalid) as error:
            folder.unreadable[path] = getattr(error, "strerror", None) or str(error)
    return folder


def _is_left_out(location: Path, path: str, exclude: Sequence[str]) -> bool:
    patterns = [pattern.removeprefix("./").rstrip("/") for pattern in (".*", *_LITTER, *exclude)]
    if any(fnmatch(name, pattern) for pattern in patterns for name in (location.name, path)):
        return True
    # Windows hides a file by an attribute.
    return bool(getattr(location.lstat(), "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN)


def _why_skipped(location: Path, root: Path, exclude: Sequence[str]) -> str | None:
    if location.is_symlink():
        target = Path(os.path.realpath(location))
        if not target.is_relative_to(root) or not target.is_file():
            return "a link to a folder, to nothing, or out of this folder"
        within = [step for step in (target, *target.parents) if step.is_relative_to(root) and step != root]
        if any(_is_left_out(step, step.relative_to(root).as_posix(), exclude) for step in within):
            return "a link to a hidden or excluded file"
    if location.is_dir():
        return None
    if not location.is_file():
        return "not a regular file"
    with location.open("rb") as file:
        start = file.read(16)
    # The server would refuse these at every sync.
    return name_of_binary(start) if start else "empty"
