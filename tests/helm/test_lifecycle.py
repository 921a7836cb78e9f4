"""Helm against a real API server and its controllers. Pods are created and admitted, but do not run."""

import pytest

from tests.harness.waiting import eventually
from tests.helm.cluster import CHART, PRODUCTION, render

COMPONENT = "app.kubernetes.io/component"
TRIAL_PODS = {"api", "worker", "migrate", "postgres", "qdrant", "redis"}


def components(namespace):
    return {pod["metadata"]["labels"][COMPONENT] for pod in namespace.all("pods").values()}


def images(namespace):
    workloads = [*namespace.all("deployments").values(), *namespace.all("jobs").values()]
    return [one["spec"]["template"]["spec"]["containers"][0]["image"].rpartition(":")[2] for one in workloads]


def generated(namespace):
    return namespace.all("secrets").get("memhold-generated", {}).get("data")


@pytest.mark.parametrize(
    ("options", "pods"), [((), TRIAL_PODS), (PRODUCTION, {"api", "worker", "migrate"})], ids=["trial", "production"]
)
def test_install_upgrade_roll_back_and_uninstall(namespace, options, pods):
    namespace.helm("install", "memhold", CHART, *options, "--set", "image.tag=old")
    eventually(lambda: components(namespace) == pods)
    secrets = generated(namespace)
    assert (secrets is None) == (options == PRODUCTION)
    for kind in ("ingresses", "horizontalpodautoscalers", "poddisruptionbudgets", "networkpolicies"):
        assert bool(namespace.all(kind)) == (options == PRODUCTION)

    namespace.helm("upgrade", "memhold", CHART, *options, "--set", "image.tag=new")
    assert images(namespace) == ["new"] * 3
    assert generated(namespace) == secrets

    namespace.helm("rollback", "memhold", "1")
    assert images(namespace) == ["old"] * 3
    assert generated(namespace) == secrets

    namespace.helm("uninstall", "memhold")
    assert not namespace.all("deployments") | namespace.all("jobs") | namespace.all("services")
    assert generated(namespace) == secrets


def test_a_trial_moves_to_production_and_back(namespace):
    namespace.helm("install", "memhold", CHART)
    secrets = generated(namespace)
    namespace.helm("upgrade", "memhold", CHART, *PRODUCTION)
    namespace.helm("rollback", "memhold", "1")
    assert generated(namespace) == secrets


def test_new_secrets_never_take_the_place_of_those_that_the_database_knows(namespace):
    namespace.helm("install", "memhold", CHART)
    [fresh] = [one for one in render("--namespace", namespace.name) if one["kind"] == "Secret"]
    assert not set(fresh["data"].values()) & set(generated(namespace).values())
    refusal = namespace.api.put(namespace.path("secrets", "memhold-generated"), json=fresh)
    assert refusal.status_code == 422
    assert "immutable" in refusal.text

    eventually(lambda: "postgres" in components(namespace))
    namespace.helm("uninstall", "memhold")
    namespace.api.delete(namespace.path("secrets", "memhold-generated")).raise_for_status()
    assert "with its passwords is gone" in namespace.try_helm("install", "memhold", CHART).stderr


def test_any_release_name_works_and_keeps_apart_from_its_neighbours(namespace):
    releases = ["a" * 52 + "1", "a" * 52 + "2", "b" * 35, "1.5"]
    for release in releases:
        namespace.helm("install", release, CHART)
    eventually(lambda: len(namespace.all("pods")) == len(releases) * len(TRIAL_PODS))


def test_every_option_at_once_is_accepted(namespace):
    # A stand-in for the Prometheus Operator's definition. It checks no field.
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    definition = {
        "metadata": {"name": "servicemonitors.monitoring.coreos.com"},
        "spec": {
            "group": "monitoring.coreos.com",
            "scope": "Namespaced",
            "names": {"plural": "servicemonitors", "kind": "ServiceMonitor"},
            "versions": [{"name": "v1", "served": True, "storage": True, "schema": schema}],
        },
    }
    namespace.api.post("/apis/apiextensions.k8s.io/v1/customresourcedefinitions", json=definition).raise_for_status()
    eventually(lambda: namespace.api.get("/apis/monitoring.coreos.com/v1").is_success)
    values = {
        "imagePullSecrets": [{"name": "registry"}],
        "settings": {"MEMHOLD_LLM_URL": "https://llm.example.com/v1", "MEMHOLD_LLM_MODEL": "small"},
        "extraEnv": [{"name": "MEMHOLD_LLM_API_KEY", "valueFrom": {"secretKeyRef": {"name": "llm", "key": "key"}}}],
        "podAnnotations": {"team": "memory"},
        "podLabels": {"team": "memory", COMPONENT: "must-not-win"},
        "nodeSelector": {"pool": "general"},
        "tolerations": [{"key": "spot", "operator": "Exists"}],
        "affinity": {"nodeAffinity": {}},
        "extraVolumes": [{"name": "ca", "secret": {"secretName": "ca"}}],
        "extraVolumeMounts": [{"name": "ca", "mountPath": "/ca"}],
        "service": {"type": "NodePort", "annotations": {"team": "memory"}},
        "ingress": {"enabled": True, "host": "memory.example.com", "annotations": {"team": "memory"}},
        "postgres": {"storage": {"className": "fast"}},
        "serviceMonitor": {"enabled": True, "labels": {"release": "prometheus"}},
        "networkPolicy": {
            "enabled": True,
            "apiFrom": [{"ipBlock": {"cidr": "10.0.0.0/8"}}],
            "metricsFrom": [{"namespaceSelector": {}}],
            "egress": [{"ports": [{"port": 443}]}],
        },
    }
    namespace.helm("install", "memhold", CHART, values=values)
    eventually(lambda: components(namespace) == TRIAL_PODS)

    monitor = namespace.get("servicemonitors", "memhold")["spec"]
    [wanted] = monitor["selector"]["matchExpressions"]
    scraped = {
        (service["spec"]["selector"][COMPONENT], port["name"])
        for service in namespace.all("services").values()
        for port in service["spec"]["ports"]
        if service["metadata"]["labels"][wanted["key"]] in wanted["values"]
    }
    assert scraped == {(component, monitor["endpoints"][0]["port"]) for component in ("api", "worker")}
