"""schemathesis against a running server: no 5xx, and no status, content type or body that the specification lacks.

MEMHOLD_TEST_EXAMPLES=300 makes a long run, and MEMHOLD_TEST_SEED another one.
"""

import os

import hypothesis
import pytest
import requests
import schemathesis
import yaml
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from service.catalog import OPERATIONS
from service.doors.downloads import JSON_LINES
from tests.examples import all_examples, private_note
from tests.harness.backends import ROOT
from tests.harness.clients import ALL_SCOPES
from tests.harness.server import Server

SPECIFICATION = yaml.load((ROOT / "openapi.yaml").read_text(), yaml.CSafeLoader)
ROUTES = {
    entry["operationId"]: (path, method)
    for path, methods in SPECIFICATION["paths"].items()
    for method, entry in methods.items()
}
EXAMPLES = all_examples()
CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]

schemathesis.serializer.alias(JSON_LINES, "text/plain")


@pytest.fixture(scope="module")
def api():
    # Or it would make credentials up, and leave them out.
    config = schemathesis.Config.from_dict({"generation": {"with-security-parameters": False}})
    return schemathesis.openapi.from_dict(SPECIFICATION, config=config)


@pytest.fixture(scope="module")
def own_server(set_up):
    """Not the shared one, which would be left with tenants of any name."""
    running = Server(**set_up(), outbound_hosts="127.0.0.1").start()
    yield running
    running.stop()


@pytest.fixture
def session():
    with requests.Session() as opened:
        # Never by way of a proxy.
        opened.trust_env = False
        yield opened


class Target:
    """A tenant that holds what the operation needs. The calling key is not one that any argument names."""

    def __init__(self, server, operation):
        tenant = server.tenant()
        ana = tenant.client("ana")
        private_note(ana)
        self.arguments = EXAMPLES[operation.name](ana)
        if operation.need in (*ALL_SCOPES, "any"):
            self.caller = tenant.client("ana")
        else:
            self.caller = tenant.operator if operation.need == "operator" else tenant.admin()


def blend(case, operation, arguments, draw):
    """Make the case a valid call with a few generated fields: a wholly generated one seldom passes validation."""
    valid = dict(arguments)
    if operation.body == "lines":
        case.body, case.media_type = valid.pop("body"), JSON_LINES
    case.path_parameters = {name: valid.pop(name) for name in operation.path_arguments}
    place = "query" if operation.method in ("GET", "DELETE") or operation.body == "lines" else "body"
    generated = getattr(case, place)
    if isinstance(generated, dict) and generated:
        valid |= {name: generated[name] for name in draw(st.sets(st.sampled_from(list(generated)), max_size=2))}
    if valid:
        setattr(case, place, valid)
    if valid and place == "body":
        case.media_type = "application/json"
    case.headers.pop("X-Memhold-User", None)


def keep_urls_on_loopback(case, server):
    """So that no other host is ever looked up, stored or called."""
    for name in ("issuer", "jwks_url", "url"):
        if isinstance(case.body, dict) and isinstance(case.body.get(name), str):
            case.body = case.body | {name: f"{server.url}/{case.body[name]}"}


@pytest.mark.parametrize("name", ROUTES)
def test_every_reply_is_in_the_specification(own_server, api, session, name):
    path, method = ROUTES[name]
    operation, described = OPERATIONS[name], api[path][method]
    target = Target(own_server, operation)
    # These can use up the id, or suspend, limit or delete the tenant.
    spends_its_target = operation.destructive or operation.method == "DELETE" or operation.need == "operator"

    def send(case):
        nonlocal target
        case.path_parameters = case.path_parameters | {"tenant": target.caller.tenant_id}
        case.headers.update(target.caller.headers)
        keep_urls_on_loopback(case, own_server)
        response = case.call(own_server.url, session, timeout=60)
        case.validate_response(response, checks=CHECKS)
        assert response.status_code not in (401, 429), "the case did not reach the operation"
        if response.status_code == 200 and spends_its_target:
            target = Target(own_server, operation)
        return response.status_code

    @hypothesis.seed(int(os.environ.get("MEMHOLD_TEST_SEED", 0)))
    @hypothesis.settings(
        max_examples=int(os.environ.get("MEMHOLD_TEST_EXAMPLES", 6)),
        deadline=None,
        database=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(st.one_of([described.as_strategy(mode) for mode in schemathesis.GenerationMode]), st.data())
    def explore(case, data):
        if data.draw(st.sampled_from(["blended", "blended", "as generated"])) == "blended":
            blend(case, operation, target.arguments, data.draw)
        send(case)

    # Whatever the generated cases come to, the shape of a success is checked.
    valid = described.Case()
    blend(valid, operation, target.arguments, None)
    assert send(valid) == 200
    explore()
