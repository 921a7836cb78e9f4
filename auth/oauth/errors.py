from collections.abc import Mapping

from tenants.errors import Problem


class OAuthError(Problem):
    """Its `code` is one that OAuth defines, and its `detail` quotes nothing that was sent."""

    def __init__(self, code: str, detail: str, status: int = 400, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(status, code, detail, headers)
