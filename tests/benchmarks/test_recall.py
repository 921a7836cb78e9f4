import json

import pytest
from click.testing import CliRunner

from benchmarks import recall, speed


@pytest.fixture
def locomo(tmp_path):
    """One question's evidence is easy to find. The other has more evidence than ten hits can hold."""
    texts = ["My kayak is red.", *(f"I baked bread, loaf {n}." for n in range(12))]
    conversation = {
        "session_1_date_time": "1:56 pm on 8 May, 2023",
        "session_1": [{"dia_id": f"D1:{n}", "speaker": "Ana", "text": text} for n, text in enumerate(texts)],
    }
    questions = [
        {"question": "kayak", "category": 4, "evidence": ["D1:0"]},
        {"question": "bread", "category": 1, "evidence": [f"D1:{n}" for n in range(1, 13)]},
        {"question": "canoe", "category": 5, "evidence": ["D1:0"]},
    ]
    path = tmp_path / "locomo.json"
    path.write_text(json.dumps([{"sample_id": "ana", "conversation": conversation, "qa": questions}]))
    return path


@pytest.mark.parametrize("door", ["rest", "mcp"])
def test_recall_is_the_mean_share_of_evidence_in_ten_hits(server, locomo, tmp_path, door):
    output = tmp_path / "recall.json"
    options = ["--url", server.url, "--operator-key", server.operator_key, "--door", door]
    result = CliRunner().invoke(recall.main, [*options, "--locomo", str(locomo), "--output", str(output)])
    assert result.exit_code == 0, result.output
    measured = json.loads(output.read_text())["LoCoMo"]["Memhold"]
    assert measured["by_category"] == pytest.approx({"single_hop": 1, "multi_hop": 10 / 12})
    assert measured["overall"] == measured["by_conversation"]["ana"] == pytest.approx(11 / 12)


def test_a_file_of_another_layout_is_named(locomo):
    locomo.write_text("[{}]")
    result = CliRunner().invoke(recall.main, ["--operator-key", "unused", "--locomo", str(locomo)])
    assert result.exit_code == 1
    assert "is not laid out as LoCoMo is" in result.output


def test_a_speed_row_says_what_it_lacks():
    result = CliRunner().invoke(speed.main, ["--operator-key", "unused", "--row", "idle"])
    assert result.exit_code == 2
    assert "needs --pid" in result.output
