from concurrent.futures import ThreadPoolExecutor

import jwt
import pytest

from tests.harness.waiting import eventually
from tests.stand_ins.identity_provider import DISCOVERY, IdentityProvider, private_key, public_jwk


def test_many_first_requests_share_one_fetch(provider, status):
    provider.responsive.clear()
    with ThreadPoolExecutor(8) as pool:
        replies = [pool.submit(status) for _ in range(8)]
        eventually(lambda: provider.asked)
        provider.responsive.set()
    assert {one.result() for one in replies} == {200}
    assert provider.asked == [DISCOVERY, "/keys"]


def test_a_new_key_is_fetched_but_unknown_ones_cannot_cause_a_flood(clock, provider, status):
    assert status() == 200
    clock.advance(seconds=10)
    provider.keys.append(public_jwk("rsa-2"))
    assert status(key="rsa-2") == status() == status(key="rsa-2", header={}) == 200
    assert {status(header={"kid": f"unknown-{number}"}) for number in range(10)} == {401}
    assert status(key="rsa-2", header={"kid": "rsa-1"}) == 401
    assert provider.asked.count("/keys") == 2


def test_a_withdrawn_key_is_refused_within_five_minutes(clock, provider, status):
    assert status() == 200
    provider.keys = [public_jwk("rsa-2")]
    clock.advance(minutes=5)
    assert (status(), status(key="rsa-2")) == (401, 200)


def test_the_last_good_keys_serve_through_an_outage(clock, provider, status):
    assert status() == 200
    provider.answers["/keys"] = (500, {}, {})
    provider.keys.append(public_jwk("rsa-2"))
    clock.advance(days=1)
    assert (status(), status(key="rsa-2")) == (200, 503)

    # The next attempt is still unanswered when the request that set it off returns.
    provider.answers.clear()
    provider.responsive.clear()
    clock.advance(seconds=10)
    assert status() == 200
    provider.responsive.set()
    assert status(key="rsa-2") == 200
    assert provider.asked.count("/keys") == 3

    provider.stop()
    clock.advance(days=1)
    assert status() == status(key="rsa-2") == 200


@pytest.mark.parametrize(
    ("answer", "logged"),
    [
        ((302, {}, {"Location": "/moved"}), "HTTP 302"),
        ((200, {"keys": [public_jwk("rsa-1")], "padding": "x" * 300_000}, {}), "over 262144 bytes"),
        ((200, b"<html>", {}), "not the JSON"),
    ],
)
def test_a_bad_answer_is_a_503_with_the_cause_in_the_log(provider, status, caplog, answer, logged):
    provider.answers["/keys"] = answer
    assert status() == status() == 503
    assert provider.asked == [DISCOVERY, "/keys"]
    assert logged in caplog.text


def test_nothing_is_fetched_from_where_the_operator_did_not_point(clock, provider, configure, status):
    with IdentityProvider(clock) as elsewhere:
        elsewhere.keys, keys_url = [public_jwk("rsa-2")], f"{elsewhere.issuer}/keys"
        header = {"kid": "rsa-2", "jku": keys_url, "x5u": keys_url, "jwk": elsewhere.keys[0]}
        assert status(key="rsa-2", header=header) == status(key="rsa-2", iss=elsewhere.issuer) == 401
        for change in ({"jwks_uri": keys_url}, {"issuer": elsewhere.issuer}):
            provider.answers[DISCOVERY] = (200, provider.discovery() | change, {})
            clock.advance(seconds=10)
            assert status(key="rsa-2") == 503
        assert elsewhere.asked == []
        configure(jwks_url=keys_url)
        assert status(key="rsa-2") == 200


@pytest.mark.filterwarnings("ignore::jwt.InsecureKeyLengthWarning")
def test_unfit_keys_are_not_trusted_and_spoil_no_other(provider, status):
    private = jwt.get_algorithm_by_name("ES256").to_jwk(private_key("ec-1"), as_dict=True) | {"kid": "ec-1"}
    broken = [{}, {"kty": "RSA", "n": 7, "e": []}, {"kty": "EC", "crv": [], "x": "", "y": ""}, {"kty": "oct", "k": "a"}]
    provider.keys[:0] = [*broken, private, public_jwk("weak-1"), public_jwk("rsa-2") | {"use": "enc"}]
    assert status() == 200
    assert status(key="ec-1", algorithm="ES256") == status(key="weak-1") == status(key="rsa-2") == 401
