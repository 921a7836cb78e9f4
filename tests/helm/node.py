"""A stand-in for a node: it runs a namespace's pods as local processes, and reports on them to the API server.

Commands, environment, Secrets, init containers and probes are the pod's own. Each port becomes a free one on
loopback. There is no image, user id, read-only root, resource limit, restart or network policy. Postgres and Redis
are this machine's, and Qdrant is the stand-in.
"""

import base64
import os
import re
import subprocess
import sys
import threading
import traceback
from collections import defaultdict
from contextlib import ExitStack, closing
from pathlib import Path

import httpx

from service.settings import Settings
from tests.harness.backends import Postgres, QdrantStandIn, find_program
from tests.harness.waiting import eventually, free_port, listening
from tests.helm.cluster import answers

_POLL_SECONDS = 0.2


def set_up_postgres(postgres, script, environment):
    """What the image does on its first start: run the script as the superuser, then ask everyone for a password."""
    psql = [find_program("psql"), "--no-psqlrc", "--quiet", postgres.url("postgres", "postgres")]
    subprocess.run(psql, input=script, text=True, env=environment | {"PATH": os.environ["PATH"]}, check=True)
    postgres.kill()
    (postgres.folder / "data" / "pg_hba.conf").write_text("host all all 127.0.0.1/32 scram-sha-256\n")
    postgres.start()


class Node:
    def __init__(self, namespace, folder):
        self.namespace, self.folder = namespace, folder
        self._ports = defaultdict(free_port)
        self._lock, self._stopping, self._stack = threading.Lock(), threading.Event(), ExitStack()
        self._pods, self._faults = {}, []
        # These outlive their pods, as volumes do.
        self._servers = {}

    def __enter__(self):
        self._http = self._stack.enter_context(closing(httpx.Client()))
        self._watcher = threading.Thread(target=self._watch)
        self._watcher.start()
        return self

    def __exit__(self, failed, *_):
        self._stopping.set()
        self._watcher.join()
        for thread, gone in self._pods.values():
            gone.set()
            thread.join()
        self._stack.close()
        if failed:
            for log in sorted(self.folder.glob("*.log")):
                print(f"--- {log.stem}\n{log.read_text()}")
        assert not self._faults, "\n".join(self._faults)

    def log(self, pod_name):
        return (self.folder / f"{pod_name}.log").read_text()

    def address(self, service_name, port):
        """Where the Service leads on loopback: to the newest pod that it selects."""
        service = self.namespace.get("services", service_name)["spec"]
        [target] = [one["targetPort"] for one in service["ports"] if one["port"] == int(port)]

        def selected():
            pods = self.namespace.all("pods").values()
            return [one for one in pods if service["selector"].items() <= one["metadata"]["labels"].items()]

        pod = max(eventually(selected), key=lambda one: one["metadata"]["creationTimestamp"])
        return f"127.0.0.1:{self._port(pod, target)}"

    def _watch(self):
        while not self._stopping.wait(_POLL_SECONDS):
            present = {one["metadata"]["uid"]: one for one in self.namespace.all("pods").values()}
            for uid in present.keys() - self._pods.keys():
                gone = threading.Event()
                self._pods[uid] = threading.Thread(target=self._guarded, args=(present[uid], gone)), gone
                self._pods[uid][0].start()
            for uid in self._pods.keys() - present.keys():
                self._pods[uid][1].set()

    def _guarded(self, pod, gone):
        try:
            self._run_pod(pod, gone)
        except BaseException:
            if not gone.is_set():
                self._faults.append(traceback.format_exc())
                self._report(pod, "Failed")

    def _run_pod(self, pod, gone):
        [container] = pod["spec"]["containers"]
        if "command" not in container:
            self._start_server(pod, container)
            eventually(lambda: self._passes_probes(pod, container))
            return self._report(pod, "Running")
        steps = [*pod["spec"].get("initContainers", []), container]
        succeeded = all(self._run_container(pod, one, gone) for one in steps)
        return self._report(pod, "Succeeded" if succeeded else "Failed")

    def _run_container(self, pod, container, gone):
        command = [self._with_local_ports(pod, self._resolve(one)) for one in container["command"]]
        environment = {
            "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
            "HOME": str(self.folder),
            # A pod cannot write to the image's data folder either.
            "MEMHOLD_DATA_DIR": os.devnull,
            # As the image sets it, but to this machine's copy of the model.
            "MEMHOLD_EMBEDDING_CACHE_DIR": str(Settings().embedding_cache_dir),
            **{name: value for name, value in os.environ.items() if name.startswith(("HF_", "SSL_"))},
            **self._environment(container),
        }
        with (self.folder / f"{pod['metadata']['name']}.log").open("a") as log:
            process = subprocess.Popen(command, env=environment, cwd=self.folder, stdout=log, stderr=log)
        try:
            awaited = "readinessProbe" in container
            while process.poll() is None and not gone.wait(_POLL_SECONDS):
                if awaited and self._passes_probes(pod, container):
                    self._report(pod, "Running")
                    awaited = False
            return process.poll() == 0
        finally:
            process.kill()
            process.wait()

    def _start_server(self, pod, container):
        name = pod["metadata"]["name"]
        if name in self._servers:
            return None
        server = self._servers[name] = {"postgres": Postgres, "qdrant": QdrantStandIn}[container["name"]]()
        server.port = self._port(pod, container["name"])
        self._stack.push(server)
        if isinstance(server, QdrantStandIn):
            return server.start()
        [mount] = [one for one in container["volumeMounts"] if one["mountPath"] == "/docker-entrypoint-initdb.d"]
        [volume] = [one for one in pod["spec"]["volumes"] if one["name"] == mount["name"]]
        [script] = self.namespace.get("configmaps", volume["configMap"]["name"])["data"].values()
        # As in the image, the clients cannot reach the server that runs the script.
        public, server.port = server.port, free_port()
        server.start()
        set_up_postgres(server, script, self._environment(container))
        server.kill()
        server.port = public
        return server.start()

    def _environment(self, container):
        variables = {}
        for one in container.get("env", []):
            if "valueFrom" in one:
                source = one["valueFrom"]["secretKeyRef"]
                stored = self.namespace.get("secrets", source["name"])["data"][source["key"]]
                variables[one["name"]] = base64.b64decode(stored).decode()
            else:
                expanded = re.sub(r"\$\((\w+)\)", lambda found: variables[found[1]], one["value"])
                variables[one["name"]] = self._resolve(expanded)
        return variables

    def _resolve(self, text):
        """A URL's host is a Service's name, unless it is an address."""
        return re.sub(r"(?:(?<=//)|(?<=@))([a-z][-a-z0-9]*):(\d+)\b", lambda found: self.address(*found.groups()), text)

    def _with_local_ports(self, pod, text):
        for one in pod["spec"]["containers"][0].get("ports", []):
            text = re.sub(rf"\b{one['containerPort']}\b", str(self._port(pod, one["name"])), text)
        return text.replace("0.0.0.0", "127.0.0.1")

    def _port(self, pod, name):
        assert name in [one["name"] for one in pod["spec"]["containers"][0]["ports"]]
        with self._lock:
            return self._ports[pod["metadata"]["name"], name]

    def _passes_probes(self, pod, container):
        def passes(probe):
            if "exec" in probe:
                command = [self._with_local_ports(pod, one) for one in probe["exec"]["command"]]
                return subprocess.run(command, capture_output=True).returncode == 0
            if "tcpSocket" in probe:
                return listening(self._port(pod, probe["tcpSocket"]["port"]))
            port = self._port(pod, probe["httpGet"]["port"])
            # The Qdrant stand-in has no health routes.
            path = "/collections" if container["name"] == "qdrant" else probe["httpGet"]["path"]
            return answers(self._http, f"http://127.0.0.1:{port}{path}")

        return all(passes(probe) for field, probe in container.items() if field.endswith("Probe"))

    def _report(self, pod, phase):
        ready = {"type": "Ready", "status": str(phase == "Running")}
        self.namespace.api.patch(
            self.namespace.path("pods", pod["metadata"]["name"], "status"),
            json={"metadata": {"uid": pod["metadata"]["uid"]}, "status": {"phase": phase, "conditions": [ready]}},
            headers={"Content-Type": "application/merge-patch+json"},
        )
