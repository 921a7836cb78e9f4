import shutil

import pytest

from service.adapters.embedding.local import load_model
from service.settings import DEFAULT_MODEL, Settings
from tenants.errors import SetupError
from tests.harness.processes import memhold


def test_an_onnx_model_in_a_folder_serves(start_server, tmp_path):
    load_model(Settings())
    shutil.copytree(Settings().embedding_cache_dir / DEFAULT_MODEL.replace("/", "--"), tmp_path / "model")
    with pytest.raises(SetupError, match=r"no file onnx/model\.onnx"):
        start_server(embedding_model=str(tmp_path / "model"))
    ana = (
        start_server(embedding_model=str(tmp_path / "model"), embedding_file="onnx/model_quantized.onnx")
        .tenant()
        .client("ana")
    )
    ana.say("I own a dog.", "Taxes are due in April.")
    assert ana.texts("pets")[0] == "I own a dog."


@pytest.mark.slow
def test_a_failed_download_says_what_to_do_and_leaves_the_first_start_for_later(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    ended = memhold("serve", "--port", 0, data_dir=tmp_path / "data", embedding_cache_dir=tmp_path / "models")
    assert ended.returncode == 1
    assert "HF_ENDPOINT" in ended.stderr
    assert "Traceback" not in ended.stderr
    assert memhold("tenant", "list", data_dir=tmp_path / "data").stdout.strip() == "[]"
