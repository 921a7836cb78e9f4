import json

import pytest
from click.testing import CliRunner

from service.cli.main import main
from service.features.transfer.exporting import Export
from tenants.errors import Unavailable


def run(client, *arguments, **options):
    where = {"MEMHOLD_URL": client.site.url, "MEMHOLD_TENANT": client.tenant_id, "MEMHOLD_API_KEY": client.key}
    return CliRunner().invoke(main, list(map(str, arguments)), env=where, **options)


def test_a_tenant_moves_through_a_private_file(server, tenant, ana, tmp_path):
    ana.remember(content="Lives in Lisbon")
    file, target = tmp_path / "all.jsonl", server.tenant()
    assert run(tenant.admin(), "export", file, "--all-users").exit_code == 0
    assert file.stat().st_mode & 0o777 == 0o600
    assert "--force" in run(ana, "export", file).stderr
    assert json.loads(run(target.admin(), "import", file, "--all-users").stdout)["added"] == {"memory": 1, "event": 1}
    assert target.client("ana").contents() == ["Lives in Lisbon"]


def test_a_user_moves_through_a_pipe(ana, ben, backend):
    ana.remember(content="Lives in Lisbon")
    assert run(backend, "import", "-", "--user", "ben", input=run(ana, "export", "-").stdout_bytes).exit_code == 0
    assert ben.contents() == ["Lives in Lisbon"]


def test_a_refusal_reaches_a_client_that_is_still_sending(ana):
    result = run(ana, "import", "-", input=b"not json\n" * 2_000_000)
    assert result.exit_code == 1
    assert "Line 1" in result.stderr


@pytest.mark.parametrize("fault", ["refused", "broken off"])
def test_a_failed_export_leaves_the_earlier_file_and_no_other(ana, tmp_path, monkeypatch, fault):
    def fail(*_):
        raise Unavailable("The database cannot be reached.")

    monkeypatch.setattr(Export, "_memories", fail)
    file = tmp_path / "ana.jsonl"
    file.write_text("earlier")
    result = run(ana, "export", file, "--force", *(["--all-users"] if fault == "refused" else []))
    assert result.exit_code == 1
    assert ("all_users" if fault == "refused" else "did not finish") in result.stderr
    assert [one.read_text() for one in tmp_path.iterdir()] == ["earlier"]
