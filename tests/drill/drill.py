"""The drill from start to end: warm up, send traffic through the faults, let it settle, and check."""

import time
from contextlib import closing, contextmanager, nullcontext

from tests.drill import resources, stores
from tests.drill.ledger import CHECKS, COVERAGE, ERRORS, Ledger, User
from tests.drill.traffic import Caller, Traffic
from tests.harness.backends import frozen
from tests.harness.hogs import HOGS, USER, hogging

_TENANTS = 20
_WARM_UP_OPERATIONS = 150
_DOWN_SECONDS = 1
# Longer than the 10 s for which a call to Qdrant is waited for.
_FROZEN_SECONDS = 12
# A run this long has room to freeze each server and to kill it again, and for a caller who does its worst.
_LONG_RUN = 5000
_HOGS_AT_ONCE, _HOG_PAUSE_SECONDS = 3, 10
# A dead process's leases last 30 s.
_SETTLING_SECONDS = 150


class Drill:
    def __init__(self, cluster, tell=lambda line: None):
        self.cluster, self.tell, self.ledger, self.faults = cluster, tell, Ledger(), []
        self.tenants = [cluster.apis[0].tenant() for _ in range(_TENANTS)]
        # Every tenant has the same user ids. The third user is named by an argument, on an unbound key.
        self.users = [
            User(tenant.id, name, tenant.client(name if bound else None).key, bound)
            for tenant in self.tenants
            for name, bound in (("ana", True), ("ben", True), ("cy", False))
        ]
        # The fourth writes in a space, which the second joins and leaves.
        visits = []
        for tenant in self.tenants:
            admin = tenant.admin()
            admin.create_space(id="team")
            admin.set_member(space="team", user_id="dee", scopes=["read", "write", "delete"])
            (ben,) = (user for user in self.users if (user.tenant, user.id) == (tenant.id, "ben"))
            visits.append((User(tenant.id, "admin", admin.key, True), ben))
            self.users.append(User(tenant.id, "dee", tenant.client("dee").key, True, "team"))
        self.urls = [api.url for api in cluster.apis]
        self.traffic = Traffic(self.urls, self.users, self.ledger, visits)

    def run(self, operations, seconds):
        self._began, self.deadline = time.monotonic(), time.monotonic() + seconds
        self._warm_up()
        self.baseline = resources.at_rest(self.cluster)
        # Memhold's processes go first: a later restart would hide what the other faults made them leak.
        plan = [(self._kill, name) for name in (*self.cluster.processes, *self.cluster.servers)]
        if operations >= _LONG_RUN:
            plan += [(fault, name) for fault in (self._freeze, self._kill) for name in self.cluster.servers]
        with self.traffic.flowing(), self._beside_a_hog() if operations >= _LONG_RUN else nullcontext():
            for number, (fault, name) in enumerate(plan, 1):
                if self.reach(operations * number // (len(plan) + 1)):
                    fault(name)
                    self.tell(f"{time.monotonic() - self._began:4.0f} s, {self._answered} answered: {self.faults[-1]}")
            self.reach(operations)
        self._seconds = time.monotonic() - self._began
        stores.wait_for_jobs(self.cluster.database, _SETTLING_SECONDS)
        self.check()

    def check(self):
        self.stored = stores.check_rows(self.ledger, self.cluster.database)
        stores.check_index(self.ledger, self.tenants)
        stores.check_search(self.ledger, self.urls, self.users, self.stored)
        self.held = resources.check_resources(self.ledger, self.cluster, self.baseline)
        self.check_logs()

    def check_logs(self):
        """The logs also know of failures that no caller stayed to see."""
        for name, process in self.cluster.processes.items():
            for line in process.output.splitlines():
                if '"level":"error"' in line.replace(" ", "") or line.startswith("Traceback"):
                    self.ledger.violated(ERRORS, f"{name} logged {line[:1500]}")

    def report(self):
        versions, counts = self.ledger.versions.values(), self.traffic.counts
        uncertain = {one for one in versions if one.uncertain}
        lines = [
            f"{self._answered} operations answered in {self._seconds:.0f} s,"
            f" for {len(self.users)} users of {len(self.tenants)} tenants.",
            f"Qdrant: {'a stand-in' if 'Qdrant' in self.cluster.servers else 'a real one, which was not killed'}.",
            f"Faults: {', '.join(self.faults)}.",
            f"Traffic: {', '.join(f'{name} {count}' for name, count in sorted(counts.items()) if name != 'answered')}.",
            f"Markers: {sum(one.must_exist for one in versions)} kept,"
            f" {sum(one.gone_at is not None for one in versions)} removed,"
            f" {len(uncertain)} of unknown outcome ({len(uncertain.intersection(self.stored))} of them stored).",
            "At rest, after the warm-up > at the end (descriptors leave out pooled connections):",
        ]
        for place in dict.fromkeys(where for where, _ in self.held):
            figures = [f"{key[1]} {self.baseline[key]} > {now}" for key, now in self.held.items() if key[0] == place]
            lines.append(f"  {place}: {', '.join(figures)}")
        for check in CHECKS:
            found = self.ledger.violations.get(check, [])
            lines.append(f"FAILED {check}: {len(found)} violations" if found else f"ok     {check}")
            lines += [f"         {one}" for one in found[:5]]
        return "\n".join(lines)

    @property
    def _answered(self):
        return self.traffic.counts["answered"]

    @contextmanager
    def _beside_a_hog(self):
        tenant = self.cluster.apis[0].tenant(limits={"max_bytes": 3_000_000})
        key = tenant.client(USER).key
        with hogging(self.urls[0], tenant.id, key, HOGS, _HOGS_AT_ONCE, _HOG_PAUSE_SECONDS) as answers:
            yield
        for (hog, status), count in answers.items():
            self.traffic.counts[f"hog's {hog} {status or 'unanswered'}"] = count
            if status == 500:
                self.ledger.violated(ERRORS, f"{hog} got 500")
        tenant.operator.delete_tenant()
        resources.wait_for_parsers_to_end(self.cluster)

    def _warm_up(self):
        with closing(Caller(self.traffic, abandoning=0)) as caller:
            for user in self.users:
                caller.remember(user)
        with self.traffic.flowing():
            self.reach(_WARM_UP_OPERATIONS)
        stores.wait_for_jobs(self.cluster.database, _SETTLING_SECONDS)

    def reach(self, operations):
        """Wait for that many answers, and for some new ones in any case."""
        wanted = max(operations, self._answered + 30)
        while self._answered < wanted:
            if time.monotonic() > self.deadline:
                self.ledger.violated(COVERAGE, f"time ran out at {self._answered} of {wanted} operations")
                return False
            time.sleep(0.02)
        return True

    def _kill(self, name):
        part = (self.cluster.processes | self.cluster.servers)[name]
        part.kill()
        resources.note_peers(self.cluster)
        time.sleep(_DOWN_SECONDS)
        part.start()
        self.faults.append(f"killed {name}")

    def _freeze(self, name):
        with frozen(self.cluster.servers[name].process):
            time.sleep(_FROZEN_SECONDS)
        self.faults.append(f"froze {name}")
