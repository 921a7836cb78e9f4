from clients.generator import ROOT, generated_files


def test_the_clients_are_made_from_the_current_specification():
    files = generated_files((ROOT / "openapi.yaml").read_text())
    stale = [path.name for path, text in files.items() if path.read_text(encoding="utf-8") != text]
    assert stale == [], "run: python -m clients.generator"
