"""The `memhold` command, run as a real process."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.harness.backends import ROOT
from tests.harness.clients import OPERATOR_KEY, Site
from tests.harness.server import SECRET_KEY
from tests.harness.waiting import eventually, free_port

SECRETS = {"operator_key": OPERATOR_KEY, "secret_key": SECRET_KEY}
# pytest's filters do not reach a child process, and PYTHONWARNINGS takes whole module names only.
_WARNINGS = ",".join(
    [*(f"error:::service.cli.{path.stem}" for path in (ROOT / "service/cli").glob("*.py")), "ignore::ResourceWarning"]
)


def environment(settings):
    outside = {name: value for name, value in os.environ.items() if not name.startswith("MEMHOLD_")}
    own = {f"MEMHOLD_{name.upper()}": str(value) for name, value in settings.items()}
    return outside | own | {"PYTHONWARNINGS": _WARNINGS}


def memhold(*arguments, **settings):
    """Run a command to its end."""
    command = [sys.executable, "-m", "service", *map(str, arguments)]
    return subprocess.run(command, env=environment(settings), cwd=ROOT, capture_output=True, text=True, timeout=120)


class Process:
    """A command that runs until it is stopped. `ready` is what it prints once it is up."""

    def __init__(self, *arguments, ready, **settings):
        self.arguments, self.ready, self.settings = arguments, ready, settings

    def __enter__(self):
        self._folder = tempfile.TemporaryDirectory(prefix="memhold-test-")
        self._log = Path(self._folder.name) / "output"
        self._log.touch()
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        self._folder.cleanup()

    @property
    def output(self):
        """Both streams, over every start."""
        return self._log.read_text()

    def start(self):
        before = len(self.output)
        command = [sys.executable, "-m", "service", *map(str, self.arguments)]
        with self._log.open("a") as log:
            self.process = subprocess.Popen(command, env=environment(self.settings), cwd=ROOT, stdout=log, stderr=log)
        eventually(lambda: self.ready in self.output[before:] or self.process.poll() is not None, 120)
        assert self.ready in self.output[before:], self.output

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        return self.process.wait(60)


class Serving(Process, Site):
    def __init__(self, *arguments, **settings):
        port = free_port()
        Process.__init__(self, "serve", "--port", port, *arguments, ready="Memhold is serving", **settings)
        Site.__init__(self, f"http://127.0.0.1:{port}")
