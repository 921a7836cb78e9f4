"""compose.yaml as Compose reads it. No container runs."""

import json
import re
import subprocess

import yaml

from service.cli.main import main
from service.settings import load_settings
from tests.harness.backends import ROOT
from tests.helm.cluster import CHART, program


def configure(env_file):
    command = [program("docker-compose"), "--env-file", env_file, "config", "--format", "json"]
    return subprocess.run(command, cwd=ROOT, env={}, capture_output=True, text=True)


def test_the_documented_secrets_give_valid_commands_and_settings(tmp_path):
    [recipe] = re.findall(r"^\(umask.*?\.env\)$", (ROOT / "docs" / "kubernetes.md").read_text(), re.M | re.S)
    subprocess.run(["sh", "-c", recipe], cwd=tmp_path, check=True)
    done = configure(tmp_path / ".env")
    assert done.returncode == 0, done.stderr
    services = json.loads(done.stdout)["services"]

    for name, role in (("api", "SERVING"), ("worker", "SERVING"), ("migrate", "OWNER")):
        command, *arguments = services[name]["command"]
        main.commands[command].make_context(command, arguments)
        environment = services[name]["environment"]
        assert environment["PGPASSWORD"] == services["postgres"]["environment"][f"{role}_PASSWORD"]
        assert load_settings(environment).single_process == (name == "migrate")
    assert [port["host_ip"] for one in services.values() for port in one.get("ports", [])] == ["127.0.0.1"]


def test_it_does_not_start_without_its_secrets(tmp_path):
    (tmp_path / ".env").touch()
    done = configure(tmp_path / ".env")
    assert done.returncode != 0
    assert "set it in .env" in done.stderr


def test_compose_the_chart_and_the_workflow_name_the_same_images():
    values, compose, workflow = (
        yaml.safe_load(path.read_text())
        for path in (CHART / "values.yaml", ROOT / "compose.yaml", ROOT / ".github" / "workflows" / "ci.yaml")
    )
    for name in ("postgres", "qdrant", "redis"):
        assert compose["services"][name]["image"] == values[name]["image"]
    assert workflow["jobs"]["qdrant"]["services"]["qdrant"]["image"] == values["qdrant"]["image"]
