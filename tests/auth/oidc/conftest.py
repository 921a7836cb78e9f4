import pytest

from tests.harness.clients import Rest
from tests.stand_ins.identity_provider import IdentityProvider


@pytest.fixture
def provider(clock, tenant):
    """A stand-in that `tenant` trusts, with the tenant's id as the audience."""
    with IdentityProvider(clock) as stand_in:
        # The server outlives the test, and may hold the keys of an earlier stand-in that had this port.
        clock.advance(minutes=5)
        tenant.operator.set_oidc_provider(issuer=stand_in.issuer, audience=tenant.id)
        yield stand_in


@pytest.fixture
def configure(tenant, provider):
    return lambda **values: tenant.operator.set_oidc_provider(issuer=provider.issuer, audience=tenant.id, **values)


@pytest.fixture
def bearer(server, tenant, provider):
    return lambda **changes: Rest(server, tenant.id, provider.token(tenant.id, **changes))


@pytest.fixture
def status(bearer):
    return lambda **changes: bearer(**changes).send("list_memories").status_code
