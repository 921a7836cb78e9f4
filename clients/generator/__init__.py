"""Writes the clients' types and methods from openapi.yaml."""

from pathlib import Path

from clients.generator import python, typescript
from clients.generator.api import read_api

ROOT = Path(__file__).parents[2]


def generated_files(specification: str) -> dict[Path, str]:
    api = read_api(specification)
    folders = {
        ROOT / "clients/python/src/memhold_client/generated": python.files(api),
        ROOT / "clients/typescript/src/generated": typescript.files(api),
    }
    return {folder / name: text for folder, files in folders.items() for name, text in files.items()}
