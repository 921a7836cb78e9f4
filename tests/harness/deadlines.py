"""The service's deadlines in real time, which the tests' clock does not hold.

On a busy machine they pass with nothing wrong, so tests get longer ones unless they ask for `real_deadlines`.
"""

from datetime import timedelta

from service.index import indexer, searcher
from tenants import redis_client, write_behind
from tenants.database import postgres_url

_LONGER = {
    (indexer, "INDEXING_WAIT"): timedelta(seconds=30),
    (searcher, "_DEADLINE_SECONDS"): 15,
    (write_behind, "PATIENCE_SECONDS"): 10,
    (postgres_url, "_CONNECT_SECONDS"): 30,
    (redis_client, "_SOCKET_SECONDS"): 10,
}
REAL = {place: getattr(*place) for place in _LONGER}


def lengthen():
    for (module, name), value in _LONGER.items():
        setattr(module, name, value)
