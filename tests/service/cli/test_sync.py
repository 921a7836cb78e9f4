import os

import pytest
from click.testing import CliRunner

from service.cli.main import main
from tests.service.language.parsing.test_documents import SCAN, pdf


@pytest.fixture
def folder(tmp_path):
    root = tmp_path / "docs"
    (root / "team").mkdir(parents=True)
    (root / "a.md").write_text("Apples.")
    (root / "team" / "b.md").write_text("Bananas.")
    return root


def sync(client, folder, *options):
    environment = {"MEMHOLD_URL": client.site.url, "MEMHOLD_TENANT": client.tenant_id, "MEMHOLD_API_KEY": client.key}
    return CliRunner().invoke(main, ["sync", str(folder), "--source", "my docs", *options], env=environment)


def totals(result):
    return result.stdout.splitlines()[-1]


def test_only_changes_are_uploaded_and_nothing_is_removed_unasked(ana, folder):
    assert (totals(sync(ana, folder, "--dry-run")), ana.contents()) == ("2 to upload", [])
    assert totals(sync(ana, folder)) == "2 created"
    assert totals(sync(ana, folder)) == "2 unchanged"
    (folder / "a.md").write_text("Apricots.")
    (folder / "team" / "b.md").unlink()
    assert totals(sync(ana, folder)) == "1 updated, 1 missing"
    assert "to remove team/b.md" in sync(ana, folder, "--remove", "--dry-run").stdout
    assert ana.contents() == ["Apricots.", "Bananas."]
    assert totals(sync(ana, folder, "--remove")) == "1 unchanged, 1 removed"
    (folder / "a.md").unlink()
    assert "would erase the whole source" in sync(ana, folder, "--remove").stderr
    assert ana.contents() == ["Apricots."]


def test_what_is_hidden_or_outside_is_not_uploaded(ana, folder):
    (folder / ".git").mkdir()
    for secret in (folder / ".env", folder / ".git" / "config", folder.parent / "outside.md", folder / "x.log"):
        secret.write_text("Secret.")
    links = {"out.md": "../outside.md", "up": "..", "env.md": ".env", "loop": "loop", "in.md": "a.md"}
    for name, target in links.items():
        (folder / name).symlink_to(target)
    os.mkfifo(folder / "pipe")
    (folder / "logo.png").write_bytes(b"\x89PNG\r\n\x1a\n")
    result = sync(ana, folder, "--exclude", "*.log")
    assert (result.exit_code, totals(result)) == (0, "6 skipped, 3 created")
    assert ana.summarize_source(source="my docs")["paths"] == ["a.md", "in.md", "team/b.md"]


def test_a_failure_is_named_and_holds_back_removal(start_server, folder):
    ana = start_server(max_file_bytes=100, max_body_bytes=1000).tenant().client("ana")
    sync(ana, folder)
    (folder / "a.md").rename(folder / "c.md")
    (folder / "huge.txt").write_text("word " * 250_000)
    (folder / "cut.pdf").write_bytes(b"%PDF-1.7 and no more")
    result = sync(ana, folder, "--remove")
    assert (result.exit_code, totals(result)) == (1, "1 unchanged, 1 created, 2 failed, 1 kept")
    assert "huge.txt: The file is larger than the server takes" in result.stdout
    assert len(ana.contents()) == 3


def test_an_unbound_key_must_say_whose_source_it_is(backend, ben, folder):
    assert "--user NAME, or --shared" in sync(backend, folder).stderr
    sync(backend, folder, "--user", "ana")
    assert ben.contents() == []
    sync(backend, folder, "--shared")
    assert ben.contents() == ["Apples.", "Bananas."]
    assert "valid key" in sync(backend, folder, "--key", "mh_wrong").stderr


def test_an_excluded_file_is_not_gone_so_its_document_stays(ana, folder):
    sync(ana, folder)
    assert totals(sync(ana, folder, "--remove", "--exclude", "a.md")) == "1 unchanged"
    assert "Apples." in ana.contents()
    assert totals(sync(ana, folder)) == "2 unchanged"


def test_a_file_that_cannot_be_read_holds_nothing_up(ana, folder):
    sync(ana, folder)
    (folder / "a.md").unlink()
    (folder / "scan.pdf").write_bytes(pdf(SCAN))
    result = sync(ana, folder, "--remove")
    assert (result.exit_code, totals(result)) == (0, "1 unchanged, 1 skipped, 1 removed")
    assert "scan.pdf: The PDF is scanned" in result.stdout
    (folder / "team" / "b.md").unlink()
    (folder / "cut.pdf").write_bytes(b"%PDF-1.7 and no more")
    assert (sync(ana, folder, "--remove").exit_code, ana.contents()) == (1, [])
