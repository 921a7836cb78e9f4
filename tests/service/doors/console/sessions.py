"""The console over plain HTTP, as a browser without scripts would use it."""

import re
from http.cookies import SimpleCookie

import httpx


class Session:
    """It keeps its own cookies, so that tests can read them, and move them between servers."""

    def __init__(self, site, key=None, headers=None):
        self.site, self.cookies, self.headers, self.csrf = site, {}, headers or {}, ""
        if key is not None:
            assert self.sign_in(key).status_code == 303
            self.csrf = csrf_of(self.get("/no-such-page"))

    def sign_in(self, key):
        return self.post("/sign-in", {"key": key, "csrf": csrf_of(self.get("/sign-in"))})

    def get(self, path, **query):
        return self.send("GET", path, params=query)

    def post(self, path, form=None, **query):
        return self.send("POST", path, params=query, data={"csrf": self.csrf} | (form or {}))

    def send(self, method, path, **options):
        headers = self.headers | {"Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items())}
        response = self.site.http.send(
            httpx.Request(method, f"{self.site.url}/console{path}", headers=headers, **options)
        )
        # The client is shared, and must not learn this session.
        self.site.http.cookies.clear()
        kept = self.cookies | {name: cookie.value for name, cookie in cookies_set(response).items()}
        self.cookies = {name: value for name, value in kept.items() if value}
        return response


def cookies_set(response):
    return {name: one for line in response.headers.get_list("set-cookie") for name, one in SimpleCookie(line).items()}


def csrf_of(response):
    return re.search(r'name="csrf" value="([^"]+)"', response.text)[1]


def sent_to_sign_in(response):
    return (response.status_code, response.headers.get("location", "").partition("?")[0]) == (303, "/console/sign-in")
