"""Erased text stays in the database's write-ahead log until that is cleared too."""

from tenants.database.transaction import Database


class LogCleaner:
    def __init__(self, database: Database) -> None:
        self._database = database
        # A crash may have left erased text in the log.
        self._due = True

    def note_erasure(self) -> None:
        self._due = True

    async def clean(self) -> None:
        """Does nothing unless text was erased since the last time."""
        if self._due:
            self._due = False
            if not await self._database.vacuum_log():
                self._due = True
