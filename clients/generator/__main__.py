"""`python -m clients.generator` rewrites openapi.yaml from the declarations, and both clients from that."""

import subprocess
import sys

from clients.generator import ROOT, generated_files

specification = subprocess.check_output([sys.executable, "-m", "service", "openapi"], cwd=ROOT, text=True)
for path, text in ({ROOT / "openapi.yaml": specification} | generated_files(specification)).items():
    path.write_text(text, encoding="utf-8", newline="\n")
