"""A stand-in for an OpenID Connect provider, on a loopback port. Whoever comes to it is signed in as `user`."""

import base64
import hashlib
import json
import secrets
import threading
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa

DISCOVERY = "/.well-known/openid-configuration"


@cache
def private_key(name):
    """The name says which kind: `rsa-1`, `ec-1`, `ed-1`, or `weak-1` for an RSA key that is too short."""
    kind = name.partition("-")[0]
    if kind == "ec":
        return ec.generate_private_key(ec.SECP256R1())
    if kind == "ed":
        return ed25519.Ed25519PrivateKey.generate()
    return rsa.generate_private_key(65537, 1024 if kind == "weak" else 2048)


def public_jwk(name):
    algorithm = {"ec": "ES256", "ed": "EdDSA"}.get(name.partition("-")[0], "RS256")
    return jwt.get_algorithm_by_name(algorithm).to_jwk(private_key(name).public_key(), as_dict=True) | {"kid": name}


class IdentityProvider:
    def __init__(self, clock):
        self.clock, self.user = clock, "ana"
        self.keys = [public_jwk("rsa-1")]
        # The path of every request so far.
        self.asked = []
        # By path: a status, a body and headers to send in place of the usual answer.
        self.answers = {}
        # Answers wait while this is clear.
        self.responsive = threading.Event()
        self.responsive.set()
        self._grants = {}

    def __enter__(self):
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.provider = self
        self.issuer = f"http://127.0.0.1:{self._http.server_port}"
        threading.Thread(target=self._http.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        self.responsive.set()
        self._http.shutdown()
        self._http.server_close()

    def claims(self, audience, **changes):
        """A claim that is set to None is left out."""
        now = int(self.clock().timestamp())
        usual = {"iss": self.issuer, "aud": audience, "sub": self.user, "iat": now, "exp": now + 3600}
        return {name: one for name, one in (usual | {"scope": "read write"} | changes).items() if one is not None}

    def token(self, audience, key="rsa-1", algorithm="RS256", header=None, **changes):
        payload = json.dumps(self.claims(audience, **changes)).encode()
        return jwt.api_jws.encode(payload, private_key(key), algorithm, {"kid": key} if header is None else header)

    def answer(self, path, query, body):
        self.asked.append(path)
        self.responsive.wait()
        if path in self.answers:
            return self.answers[path]
        if path == DISCOVERY:
            return 200, self.discovery(), {}
        if path == "/keys":
            return 200, {"keys": self.keys}, {}
        if path == "/register":
            return 201, json.loads(body) | {"client_id": secrets.token_hex(8)}, {}
        if path == "/authorize":
            self._grants[code := secrets.token_hex(8)] = query
            back = urlencode({"code": code, "state": query["state"], "iss": self.issuer})
            return 302, {}, {"Location": f"{query['redirect_uri']}?{back}"}
        if path == "/token":
            return self._exchange(dict(parse_qsl(body.decode())))
        return 404, {}, {}

    def discovery(self):
        return {
            "issuer": self.issuer,
            "jwks_uri": f"{self.issuer}/keys",
            "registration_endpoint": f"{self.issuer}/register",
            "authorization_endpoint": f"{self.issuer}/authorize",
            "token_endpoint": f"{self.issuer}/token",
            "response_types_supported": ["code"],
            "code_challenge_methods_supported": ["S256"],
            "token_endpoint_auth_methods_supported": ["none"],
        }

    def _exchange(self, form):
        grant = self._grants.pop(form["code"])
        proof = base64.urlsafe_b64encode(hashlib.sha256(form["code_verifier"].encode()).digest()).rstrip(b"=")
        if proof.decode() != grant["code_challenge"]:
            return 400, {"error": "invalid_grant"}, {}
        # The audience and the scopes are what the client asked for, which it can only have learnt from Memhold.
        token = self.token(grant["resource"], scope=grant["scope"])
        return 200, {"access_token": token, "token_type": "Bearer", "expires_in": 3600}, {}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url, sent = urlsplit(self.path), self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status, body, headers = self.server.provider.answer(url.path, dict(parse_qsl(url.query)), sent)
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", "Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET

    def log_message(self, *_):
        pass
