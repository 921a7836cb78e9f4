"""The docs' Python is run as it stands there, but for the server's address and the key. It is type-checked too."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from stand_in_model import REPLY

ROOT = Path(__file__).parents[3]

# With `warn_unused_ignores`, each ignored line must be an error.
TYPED = """
from openai.types.chat import ChatCompletionMessage, ChatCompletionMessageParam
from memhold_client import Memhold, types
import stock

def use(memhold: Memhold, history: list[ChatCompletionMessageParam], reply: ChatCompletionMessage) -> types.Memory:
    memhold.add_message(conversation_id="chat", messages=history)
    memhold.add_message(conversation_id="chat", messages=[{"role": "user", "content": "Hello."}, reply])
    memhold.remember(content="Hello.", metadata={"a": [1]}, tags=["a"])
    memhold.recall(qeury="Porto")  # type: ignore[call-arg]
    memhold.recall(query="Porto", tags="a")  # type: ignore[arg-type]
    memhold.recall(query="Porto").contxt  # type: ignore[attr-defined]
    return memhold.get_memory(id="one")

def use_stock(memory: stock.GetMemoryResponse) -> str:
    stock.AddMessageRequest(conversation_id="chat", messages=[stock.Message(role="user", content="Hello.")])
    stock.RememberRequest(content="Hello.", metadata={"a": [1]})
    stock.RecallRequest()  # type: ignore[call-arg]
    return memory.content
"""


def examples(page):
    return re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


@pytest.mark.parametrize("program", examples("libraries.md"), ids=["sync", "async"])
def test_the_clients_examples(operator, capsys, program):
    shown = {"http://127.0.0.1:8420": "MEMHOLD_URL", "default": "MEMHOLD_TENANT", "mh_...": "MEMHOLD_API_KEY"}
    for text, name in shown.items():
        program = program.replace(f'"{text}"', repr(os.environ[name]))
    exec(program, {})
    assert "Porto" in capsys.readouterr().out


@pytest.mark.parametrize("program", examples("frameworks.md"), ids=["openai", "langchain", "agents"])
def test_the_frameworks_examples(model, knows_porto, turns, capsys, program):
    exec(program, {})
    assert capsys.readouterr().out == f"{REPLY}\n"
    assert "Porto" in model.system_prompts[0]
    assert turns() == [("user", "Where do I live?"), ("assistant", REPLY)]


def test_programs_type_check_on_the_client_and_on_a_stock_generators_models(tmp_path):
    programs = [TYPED, *examples("libraries.md"), *examples("frameworks.md")]
    for number, program in enumerate(programs):
        (tmp_path / f"program_{number}.py").write_text(program)
    generate = ["--input", ROOT / "openapi.yaml", "--input-file-type", "openapi", "--output", tmp_path / "stock.py"]
    generate += ["--output-model-type", "pydantic_v2.BaseModel", "--use-annotated", "--formatters", "builtin"]
    for module, *arguments in (["datamodel_code_generator", *generate], ["mypy", "--strict", tmp_path]):
        done = subprocess.run([sys.executable, "-m", module, *arguments], capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
