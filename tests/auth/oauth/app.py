"""An app that speaks OAuth by hand, and a person who answers its consent page without a browser."""

import hashlib
import html
import re
import secrets
from base64 import urlsafe_b64encode
from urllib.parse import parse_qsl, urlsplit

from tests.harness.clients import ALL_SCOPES, Rest

CALLBACK = "https://app.test/callback"


def without_nulls(values):
    return {name: value for name, value in values.items() if value is not None}


def sent_back(reply):
    assert reply.status_code == 303, reply.text
    return dict(parse_qsl(urlsplit(reply.headers["location"]).query))


def error_of(reply):
    assert reply.status_code >= 400, reply.text
    return reply.json()["error"]


class App:
    def __init__(self, site, tenant_id, client_id=None, **metadata):
        """It registers, unless it is given an id."""
        self.site, self.tenant_id, self.verifier = site, tenant_id, secrets.token_urlsafe(32)
        self.issuer = f"{site.url}/v1/tenants/{tenant_id}"
        self.registered = {"client_id": client_id} if client_id else self.register(**metadata).json()
        self.id = self.registered["client_id"]

    def register(self, **changes):
        metadata = {"client_name": "Notebook", "redirect_uris": [CALLBACK], "token_endpoint_auth_method": "none"}
        return self.site.http.post(f"{self.issuer}/oauth/register", json=without_nulls(metadata | changes))

    def ask(self, **changes):
        challenge = urlsafe_b64encode(hashlib.sha256(self.verifier.encode()).digest()).decode().rstrip("=")
        query = {"response_type": "code", "client_id": self.id, "redirect_uri": CALLBACK, "state": "a b&c"}
        query |= {"code_challenge": challenge, "code_challenge_method": "S256", "resource": f"{self.issuer}/mcp"}
        return self.site.http.get(f"{self.issuer}/oauth/authorize", params=without_nulls(query | changes))

    def answer(self, page, key, scopes=ALL_SCOPES, headers=None, **changes):
        assert page.status_code == 200, page.text
        action, token = (re.search(f'{before}="([^"]*)"', page.text)[1] for before in ("action", 'name="csrf" value'))
        form = {"csrf": token, "key": key, "scope": list(scopes), "decision": "allow"} | changes
        return self.site.http.post(page.url.join(html.unescape(action)), data=form, headers=headers)

    def code(self, key, scopes=ALL_SCOPES, **changes):
        return sent_back(self.answer(self.ask(**changes), key, scopes))["code"]

    def post(self, endpoint, auth=None, **form):
        form = without_nulls({"client_id": self.id} | form)
        return self.site.http.post(f"{self.issuer}/oauth/{endpoint}", data=form, auth=auth)

    def redeem(self, code, **changes):
        form = {"grant_type": "authorization_code", "code_verifier": self.verifier, "redirect_uri": CALLBACK}
        return self.post("token", code=code, **form | changes)

    def refresh(self, tokens, **changes):
        return self.post("token", grant_type="refresh_token", refresh_token=tokens["refresh_token"], **changes)

    def connect(self, key, scopes=ALL_SCOPES, **changes):
        return self.redeem(self.code(key, scopes, **changes)).raise_for_status().json()

    def using(self, tokens):
        return Rest(self.site, self.tenant_id, tokens["access_token"])

    def gets_in(self, tokens):
        return self.using(tokens).send("list_memories").status_code != 401
