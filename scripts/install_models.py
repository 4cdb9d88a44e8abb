"""Installs the named spaCy pipelines: from their releases on GitHub, or else from conda-forge."""

import importlib.util
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path


def from_github(name: str) -> bool:
    command = [sys.executable, "-m", "spacy", "download", name]
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


def from_conda_forge(name: str) -> bool:
    if not shutil.which("micromamba"):
        return False
    with tempfile.TemporaryDirectory() as scratch:
        prefix = Path(scratch, "model")
        create = [
            "micromamba",
            "create",
            "-q",
            "-y",
            "-p",
            prefix,
            "--no-deps",
            "-c",
            "conda-forge",
        ]
        if subprocess.run([*create, f"spacy-model-{name}"], check=False).returncode:
            return False
        for folder in prefix.glob(f"{name}*"):
            shutil.copytree(
                folder, Path(sysconfig.get_path("purelib"), folder.name), dirs_exist_ok=True
            )
    return True


if __name__ == "__main__":
    for name in sys.argv[1:]:
        if importlib.util.find_spec(name) is None:
            print(f"Installing {name}", flush=True)
            if not (from_github(name) or from_conda_forge(name)):
                sys.exit(f"Could not install {name}. See why with: python -m spacy download {name}")
