import subprocess
import sys

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st
from mcp.shared.inbound import encode_header_value

from service.cli.main import main
from service.cli.relay import header_value
from tests.harness.backends import ROOT

SERVER_LIBRARIES = {"litestar", "mcp", "mcp_types", "msgspec", "numpy", "pydantic", "sqlalchemy", "uvicorn"}


def test_each_command_is_listed_under_its_own_name():
    assert [command.name for command in main.commands.values()] == list(main.commands)


@pytest.mark.parametrize("command", ["hook", "mcp"])
def test_a_command_for_agents_loads_none_of_the_servers_libraries(command):
    program = f"import sys; from service.cli.main import main; main.commands['{command}']; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True).split()
    assert SERVER_LIBRARIES.intersection(loaded) == set()


@seed(0)
@given(st.lists(st.sampled_from(["=?base64?", "?=", " ", "a", "é", "\n", "\x7f"]), max_size=4).map("".join))
def test_the_bridge_writes_headers_as_the_mcp_library_does(text):
    assert header_value(text) == encode_header_value(text)
