"""What the drill asked for and what it was told, kept apart from the service, and the violations found."""

import itertools
import re
import time
from collections import defaultdict
from dataclasses import dataclass, field

LOST = "no acknowledged write lost"
DOUBLED = "no write applied twice or by half"
UNSEARCHABLE = "every kept write searchable"
MISPLACED = "no marker in the wrong tenant, user or space"
REVIVED = "nothing deleted, suppressed or replaced returned"
INDEX = "index equal to SQL"
ERRORS = "no 500 or other unexpected reply"
LEAKS = "descriptors, threads and connections at baseline"
COVERAGE = "all traffic sent, and answered after every fault"
CHECKS = (LOST, DOUBLED, UNSEARCHABLE, MISPLACED, REVIVED, INDEX, ERRORS, LEAKS, COVERAGE)

_MARKER = re.compile(r"mk\d+z")


@dataclass(eq=False)
class User:
    tenant: str
    id: str
    key: str
    bound: bool
    # Where they write, if not in their own memory.
    space: str | None = None
    # When their membership of that space ended. None while they may have one.
    left_at: float | None = 0
    # Versions that are surely stored and that no one is changing, and those that are surely gone.
    kept: list = field(default_factory=list)
    gone: list = field(default_factory=list)

    @property
    def owner(self):
        return f"space/{self.space}" if self.space else self.id

    def may_see(self, version, began):
        in_space = version.user.space and version.user.tenant == self.tenant
        return version.user is self or (in_space and (self.left_at is None or self.left_at >= began))

    def __str__(self):
        return f"{self.tenant}/{self.id}"


@dataclass(eq=False)
class Version:
    """One text of one memory. Until a request about it is acknowledged, either outcome is right."""

    marker: str
    user: User
    replaces: "Version | None" = None
    # Set when its write is acknowledged.
    memory_id: str | None = None
    chunk_id: str | None = None
    # Set before a request to delete, suppress or replace it is sent.
    doomed: bool = False
    # When that request was acknowledged.
    gone_at: float | None = None
    # Deleted or suppressed, so that not even the history may hold it.
    erased: bool = False

    @property
    def must_exist(self):
        return self.memory_id is not None and not self.doomed

    @property
    def uncertain(self):
        return not self.must_exist and self.gone_at is None


class Ledger:
    def __init__(self):
        self.versions = {}
        self.violations = defaultdict(list)
        self._numbers = itertools.count(1)

    def violated(self, check, what):
        self.violations[check].append(what)

    def new_version(self, user, replaces=None):
        version = Version(f"mk{next(self._numbers)}z", user, replaces)
        self.versions[version.marker] = version
        return version

    def stored(self, version, memory_id, chunk_id=None):
        version.memory_id, version.chunk_id = memory_id, chunk_id
        version.user.kept.append(version)

    def removed(self, version, *, erased):
        version.gone_at, version.erased = time.monotonic(), erased
        version.user.gone.append(version)

    def versions_in(self, text):
        return [self.versions[marker] for marker in set(_MARKER.findall(text))]

    def check_reply(self, user, operation, text, began):
        for version in self.versions_in(text):
            if not user.may_see(version, began):
                self.violated(MISPLACED, f"{operation} showed {user} {version.marker} of {version.user}")
            if version.gone_at is not None and version.gone_at < began:
                self.violated(REVIVED, f"{operation} returned {version.marker} of {version.user}")
