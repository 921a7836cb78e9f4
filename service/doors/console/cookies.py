"""What the browser keeps for the console. No process keeps anything, so any replica can serve any request."""

import base64
import hmac
from dataclasses import dataclass
from datetime import timedelta

from cryptography.fernet import Fernet, InvalidToken
from litestar.datastructures import Cookie

from service.doors.requests import HttpRequest, runtime_of

ROOT = "/console"


@dataclass(frozen=True)
class SealedCookie:
    """Encrypted, authenticated and time-limited, under a key of its own."""

    name: str
    lifetime: timedelta

    def read(self, request: HttpRequest) -> str | None:
        return self.opened(request, request.cookies.get(self.name, ""))

    def holding(self, request: HttpRequest, text: str) -> Cookie:
        return self._cookie(request, self.sealed(request, text), self._seconds)

    def sealed(self, request: HttpRequest, text: str) -> str:
        # Padding would have a cookie's value put in quotes.
        return self._cipher(request).encrypt_at_time(text.encode(), _now(request)).decode().rstrip("=")

    def opened(self, request: HttpRequest, sealed: str) -> str | None:
        padded = sealed.encode() + b"=" * (-len(sealed) % 4)
        try:
            return self._cipher(request).decrypt_at_time(padded, self._seconds, _now(request)).decode()
        except InvalidToken:
            return None

    def removed(self, request: HttpRequest) -> Cookie:
        return self._cookie(request, "", 0)

    @property
    def _seconds(self) -> int:
        return int(self.lifetime.total_seconds())

    def _cipher(self, request: HttpRequest) -> Fernet:
        secret = runtime_of(request).settings.secret_key
        assert secret, "a process that serves requests has a secret key"
        return Fernet(base64.urlsafe_b64encode(hmac.digest(secret.encode(), self.name.encode(), "sha256")))

    def _cookie(self, request: HttpRequest, value: str, seconds: int) -> Cookie:
        secure = is_https(request) or (runtime_of(request).settings.public_url or "").startswith("https:")
        return Cookie(self.name, ROOT, value, max_age=seconds, secure=secure, httponly=True, samesite="strict")


# The session's CSRF token, a space, and the key.
SESSION = SealedCookie("memhold_session", timedelta(hours=12))
# The CSRF token of the sign-in form.
SIGN_IN = SealedCookie("memhold_sign_in", timedelta(hours=12))
# What an action has to say on the page that follows it: a line, and then one for each warning.
NOTICE = SealedCookie("memhold_notice", timedelta(minutes=1))


def is_https(request: HttpRequest) -> bool:
    # A forged header can only make its sender's own cookie stricter, so it needs no trusted proxy.
    return request.scope["scheme"] == "https" or request.headers.get("x-forwarded-proto", "").startswith("https")


def _now(request: HttpRequest) -> int:
    return int(runtime_of(request).clock().timestamp())
