import json
import os
import subprocess
import tomllib

import pytest
import yaml

from service.settings import load_settings
from tests.harness.backends import ROOT
from tests.helm.cluster import CHART, PRODUCTION, helm, render

COMPONENT = "app.kubernetes.io/component"


def pods(objects):
    templates = [one if one["kind"] == "Pod" else one.get("spec", {}).get("template") for one in objects]
    return {one["metadata"]["labels"][COMPONENT]: one for one in templates if one}


def containers(pod):
    return [*pod["spec"].get("initContainers", []), *pod["spec"]["containers"]]


def only(objects, kind):
    [found] = [one for one in objects if one["kind"] == kind]
    return found


@pytest.mark.parametrize("options", [(), PRODUCTION], ids=["trial", "production"])
def test_the_chart_lints_and_every_container_is_confined(options):
    linted = helm("lint", "--strict", CHART, *options)
    assert linted.returncode == 0, linted.stdout
    for pod in pods(render(*options)).values():
        assert pod["spec"]["automountServiceAccountToken"] is False
        assert pod["spec"]["enableServiceLinks"] is False
        for container in containers(pod):
            assert container["securityContext"]["readOnlyRootFilesystem"] is True
            assert container["resources"]["requests"].keys() == {"cpu", "memory"}


def test_the_chart_names_the_version_of_the_package():
    package = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert yaml.safe_load((CHART / "Chart.yaml").read_text())["appVersion"] == package["version"]


def test_a_pod_gets_only_the_secrets_that_it_needs():
    holders = {}
    for component, pod in pods(render()).items():
        for variable in (one for container in containers(pod) for one in container["env"] if "valueFrom" in one):
            holders.setdefault(variable["valueFrom"]["secretKeyRef"]["key"], set()).add(component)
    assert holders["postgres-superuser-password"] == {"postgres"}
    assert holders["postgres-owner-password"] == {"postgres", "migrate"}
    assert holders["operator-key"] == {"api", "test"}


def test_argo_cd_makes_the_migration_anew_at_each_sync_and_beside_all_else():
    objects = render()
    job = only(objects, "Job")
    annotations = job["metadata"]["annotations"]
    assert annotations["argocd.argoproj.io/hook"] == "Sync"
    assert set(annotations["argocd.argoproj.io/hook-delete-policy"].split(",")) == {
        "BeforeHookCreation",
        "HookSucceeded",
    }
    assert "helm.sh/hook" not in annotations
    assert only(render(), "Job")["metadata"]["name"] == job["metadata"]["name"], "the failed Job is found by its name"
    # An earlier wave would have to be healthy first, and the pods are not until the migration has run.
    assert not any("argocd.argoproj.io/sync-wave" in one["metadata"].get("annotations", {}) for one in objects)


def test_values_arrive_as_settings():
    values = {"qdrant": {"shards": 3}, "settings": {"MEMHOLD_MAX_BODY_BYTES": 16777216}}
    values["outboundHosts"] = ["a.internal", "b.internal"]
    rendered = pods(render(*PRODUCTION, values=values))
    for component, threads in (("api", 2), ("worker", 1)):
        variables = rendered[component]["spec"]["containers"][0]["env"]
        settings = load_settings({one["name"]: one["value"] for one in variables if "value" in one})
        assert (settings.qdrant_shards, settings.qdrant_replicas, settings.embedding_threads) == (3, 2, threads)
        assert (settings.max_body_bytes, settings.outbound_hosts) == (16777216, "a.internal,b.internal")
        assert settings.public_url == "https://memhold.example.com"
        assert settings.database_url == "postgresql://memhold_app@postgres.example.com:5432/memhold?sslmode=require"


def test_production_has_tls_and_leaves_the_number_of_api_pods_to_the_autoscaler():
    objects = render(*PRODUCTION)
    assert only(objects, "Ingress")["spec"]["tls"] == [{"hosts": ["memhold.example.com"], "secretName": "memhold-tls"}]
    replicas = {one["metadata"]["name"]: one["spec"].get("replicas") for one in objects if one["kind"] == "Deployment"}
    assert replicas == {"memhold": None, "memhold-worker": 2}
    assert only(objects, "HorizontalPodAutoscaler")["spec"]["scaleTargetRef"]["name"] == "memhold"


def test_with_an_existing_secret_rendering_repeats_and_a_new_image_gets_a_new_job():
    values = {"secrets": {"existing": "mine"}}
    first, newer = render(values=values), render("--set", "image.tag=2", values=values)
    assert render(values=values) == first
    assert only(first, "Job")["metadata"]["name"] != only(newer, "Job")["metadata"]["name"]


def test_the_network_policies_leave_open_only_the_paths_in_use():
    objects = render(values={"networkPolicy": {"enabled": True}})
    running, policies = pods(objects), [one["spec"] for one in objects if one["kind"] == "NetworkPolicy"]

    def selects(selector, component):
        labels = running[component]["metadata"]["labels"]
        [expression] = selector["matchExpressions"]
        return selector["matchLabels"].items() <= labels.items() and labels[expression["key"]] in expression["values"]

    def allows(component, direction, side, peer, port):
        [policy] = [one for one in policies if selects(one["podSelector"], component)]
        assert policy["policyTypes"] == ["Ingress", "Egress"]
        return any(
            ("ports" not in rule or port in [one["port"] for one in rule["ports"]])
            and (side not in rule or any(selects(one["podSelector"], peer) for one in rule[side]))
            for rule in policy.get(direction, [])
        )

    open_paths = {
        (source, target, port)
        for source in running
        for target, pod in running.items()
        for port in [one["containerPort"] for one in pod["spec"]["containers"][0].get("ports", [])]
        if allows(source, "egress", "to", target, port) and allows(target, "ingress", "from", source, port)
    }
    stores = [("postgres", 5432), ("qdrant", 6333), ("redis", 6379)]
    expected = {(source, *store) for source in ("api", "worker", "migrate") for store in stores}
    assert open_paths == expected | {("test", "api", 8420)}


def test_the_bundled_redis_refuses_a_password_that_would_break_its_url():
    command = pods(render())["redis"]["spec"]["containers"][0]["command"]
    # With no PATH, no server can start if the check lets the password through.
    environment = {"REDIS_PASSWORD": "a@b/c", "PATH": os.devnull}
    done = subprocess.run(command, executable="/bin/sh", env=environment, capture_output=True, text=True)
    assert done.returncode == 1
    assert "Use only letters, digits" in done.stderr


@pytest.mark.parametrize(
    ("options", "change", "reason"),
    [
        ((), "replicaCount=2", "replicaCount"),
        ((), "service.port=99999", "/service/port"),
        ((), "image.repository=memhold:1", "/image/repository"),
        ((), "secrets.refs.password.name=a,secrets.refs.password.key=b", "password"),
        ((), "postgres.host=db", "Set postgres.bundled=false"),
        ((), "postgres.bundled=false", "Set postgres.host"),
        ((), "qdrant.url=http://q:6333", "Set qdrant.bundled=false"),
        ((), "qdrant.bundled=false", "Set qdrant.url"),
        ((), "qdrant.replicationFactor=2", "has one node"),
        ((), "redis.bundled=false", "redis-url belongs to an outside service"),
        ((), "secrets.refs.redis-url.name=a,secrets.refs.redis-url.key=b", "Set redis.bundled=false"),
        ((), "ingress.enabled=true", "Set ingress.host"),
        ((), "podDisruptionBudget.enabled=true", "every API pod"),
        ((), "settings.MEMHOLD_DATABASE_URL=x", "Use postgres.host"),
        ((), "extraEnv[0].name=MEMHOLD_PUBLIC_URL", "Use publicUrl"),
        ((), "settings.MEMHOLD_LLM_API_KEY=x", "in extraEnv"),
        ((), "settings.MEMHOLD_LLM_URL=http://llm", "or neither"),
        ((), "settings.MEMHOLD_EMBEDDING_URL=http://embedder", "needs MEMHOLD_EMBEDDING_MODEL"),
        ((), "settings.MEMHOLD_EMBEDDING_MODEL=other/model", "--build-arg EMBEDDING_MODEL"),
        (PRODUCTION, "secrets.existing=", "postgres-password belongs to an outside service"),
        (PRODUCTION, "postgres.servingRole=memhold_owner", "must differ"),
        (PRODUCTION, "postgres.parameters.password=x", "Use the secret postgres-password"),
        (PRODUCTION, "autoscaling.minReplicas=7", "is above"),
        (PRODUCTION, "autoscaling.minReplicas=1", "every API pod"),
        (PRODUCTION, "api.resources.requests.cpu=null", "api.resources.requests.cpu"),
    ],
)
def test_values_that_cannot_work_fail_with_the_reason(options, change, reason):
    done = helm("template", CHART, *options, "--set", change)
    assert done.returncode == 1
    assert reason in done.stderr


@pytest.mark.parametrize("field", ["apiFrom", "metricsFrom", "egress"])
def test_a_network_policy_that_would_cut_off_a_part_is_refused(field):
    values = {"networkPolicy": {field: []}, "serviceMonitor": {"enabled": True}}
    assert f"in networkPolicy.{field}." in helm("template", CHART, *PRODUCTION, values=values).stderr


def test_further_clusters_reach_the_settings_with_their_keys_kept_in_secrets():
    eu = {"url": "https://eu:6333", "apiKeySecret": {"name": "eu", "key": "key"}}
    clusters = json.dumps({"eu": eu, "us": {"url": "https://us", "maxCollections": 0}})
    objects = render(*PRODUCTION, "--set-json", f"qdrant.clusters={clusters}", "--set", "qdrant.maxCollections=900")
    variables = {one["name"]: one for one in pods(objects)["worker"]["spec"]["containers"][0]["env"]}
    settings = load_settings(
        {name: one["value"] for name, one in variables.items() if "QDRANT" in name and "value" in one}
    )
    assert settings.cluster_caps == {"default": 900, "eu": 900, "us": 0}
    assert variables[settings.clusters["eu"].api_key.strip("$()")]["valueFrom"] == {
        "secretKeyRef": {"name": "eu", "key": "key"}
    }
