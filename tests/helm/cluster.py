"""A real Kubernetes control plane on loopback, with no node, and Helm pointed at it."""

import json
import os
import secrets
import ssl
import subprocess
import uuid
from contextlib import ExitStack, contextmanager, suppress

import httpx
import yaml
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from tests.harness.backends import ROOT, find_program
from tests.harness.waiting import eventually, free_port, listening

CHART = ROOT / "helm" / "memhold"
PRODUCTION = ("--values", CHART / "values-production.yaml")
_CONTROLLERS = "deployment,replicaset,statefulset,job,disruption,garbagecollector,serviceaccount"
_GROUPS = {
    "deployments": "apis/apps/v1",
    "jobs": "apis/batch/v1",
    "horizontalpodautoscalers": "apis/autoscaling/v2",
    "poddisruptionbudgets": "apis/policy/v1",
    "ingresses": "apis/networking.k8s.io/v1",
    "networkpolicies": "apis/networking.k8s.io/v1",
    "servicemonitors": "apis/monitoring.coreos.com/v1",
}


def program(name):
    return find_program(name, ROOT / ".tools" / "conda" / "bin")


def helm(*arguments, values=None, kubeconfig=os.devnull):
    """It sees the cluster in `kubeconfig` alone, whatever the developer's shell points at."""
    command = [program("helm"), *map(str, arguments), *(["--values", "-"] if values else [])]
    environment = {"PATH": os.environ["PATH"], "HOME": os.environ["HOME"], "KUBECONFIG": str(kubeconfig)}
    return subprocess.run(command, input=json.dumps(values), env=environment, capture_output=True, text=True)


def render(*arguments, values=None, release="memhold"):
    done = helm("template", release, CHART, *arguments, values=values)
    assert done.returncode == 0, done.stderr
    return [one for one in yaml.safe_load_all(done.stdout) if one]


@contextmanager
def control_plane(folder):
    """Yields a client of the API server, and the path of its kubeconfig."""
    store, peer, port, token = free_port(), f"http://127.0.0.1:{free_port()}", free_port(), secrets.token_hex(16)
    store_url, url, key = f"http://127.0.0.1:{store}", f"https://127.0.0.1:{port}", folder / "accounts.key"
    authority, kubeconfig = folder / "apiserver.crt", folder / "kubeconfig"
    signing = rsa.generate_private_key(65537, 2048)
    key.write_bytes(signing.private_bytes(Encoding.PEM, PrivateFormat.TraditionalOpenSSL, NoEncryption()))
    (folder / "tokens").write_text(f"{token},admin,1,system:masters\n")
    kubeconfig.touch(0o600)
    configuration = {
        "clusters": [{"name": "test", "cluster": {"server": url, "certificate-authority": str(authority)}}],
        "users": [{"name": "test", "user": {"token": token}}],
        "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
        "current-context": "test",
    }
    kubeconfig.write_text(yaml.safe_dump(configuration))

    with ExitStack() as stack:

        def start(name, *flags, serves=None):
            log = stack.enter_context((folder / f"{name}.log").open("w"))
            process = stack.enter_context(subprocess.Popen([program(name), *flags], stdout=log, stderr=log))
            stack.callback(process.kill)
            eventually(lambda: serves is None or listening(serves) or process.poll() is not None)
            assert process.poll() is None, (folder / f"{name}.log").read_text()

        start(
            "etcd",
            f"--data-dir={folder / 'etcd'}",
            "--unsafe-no-fsync",
            f"--listen-client-urls={store_url}",
            f"--advertise-client-urls={store_url}",
            f"--listen-peer-urls={peer}",
            f"--initial-advertise-peer-urls={peer}",
            f"--initial-cluster=default={peer}",
            serves=store,
        )
        start(
            "kube-apiserver",
            f"--etcd-servers={store_url}",
            "--bind-address=127.0.0.1",
            "--advertise-address=127.0.0.1",
            f"--secure-port={port}",
            f"--cert-dir={folder}",
            f"--service-account-key-file={key}",
            f"--service-account-signing-key-file={key}",
            f"--service-account-issuer={url}",
            f"--token-auth-file={folder / 'tokens'}",
            "--authorization-mode=RBAC",
            "--service-cluster-ip-range=10.0.0.0/24",
            "--endpoint-reconciler-type=none",
            serves=port,
        )
        eventually(lambda: authority.exists() and (folder / "apiserver.key").exists())
        trust = ssl.create_default_context(cafile=authority)
        headers = {"Authorization": f"Bearer {token}"}
        api = stack.enter_context(httpx.Client(base_url=url, verify=trust, headers=headers, timeout=60))
        eventually(lambda: answers(api, "/readyz"))
        start(
            "kube-controller-manager",
            f"--kubeconfig={kubeconfig}",
            f"--controllers={_CONTROLLERS}",
            "--leader-elect=false",
            "--secure-port=0",
        )
        yield api, kubeconfig


def answers(client, url):
    with suppress(httpx.TransportError):
        return client.get(url).is_success
    return False


class Namespace:
    """A new one, which both warns of and refuses what breaks the restricted Pod Security Standard."""

    def __init__(self, api, kubeconfig):
        self.api, self.kubeconfig, self.name = api, kubeconfig, f"test-{uuid.uuid4().hex[:8]}"
        labels = {f"pod-security.kubernetes.io/{mode}": "restricted" for mode in ("warn", "enforce")}
        api.post("/api/v1/namespaces", json={"metadata": {"name": self.name, "labels": labels}}).raise_for_status()
        eventually(lambda: self.all("serviceaccounts"))

    def path(self, kind, *below):
        return "/".join(["", _GROUPS.get(kind, "api/v1"), "namespaces", self.name, kind, *below])

    def all(self, kind):
        return {one["metadata"]["name"]: one for one in self._read(kind)["items"]}

    def get(self, kind, name):
        return self._read(kind, name)

    def add_secret(self, name, values):
        self.api.post(self.path("secrets"), json={"metadata": {"name": name}, "stringData": values}).raise_for_status()

    def try_helm(self, *arguments, values=None):
        return helm(*arguments, "--namespace", self.name, values=values, kubeconfig=self.kubeconfig)

    def helm(self, *arguments, values=None):
        """It must succeed with no Pod Security warning."""
        done = self.try_helm(*arguments, values=values)
        assert done.returncode == 0, done.stdout + done.stderr
        assert "PodSecurity" not in done.stdout + done.stderr
        return done.stdout

    def _read(self, kind, *below):
        return self.api.get(self.path(kind, *below)).raise_for_status().json()
