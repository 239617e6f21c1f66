"""The tests use the installed module, and hold it against the `lovasz` that is on the PATH."""

import subprocess
from pathlib import Path

import pytest

TOP = Path(__file__).resolve().parents[2]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Each test runs in a folder of its own, which has data/."""
    (tmp_path / "data").symlink_to(TOP / "data")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def top():
    return TOP


@pytest.fixture
def cli():
    return lambda *words: subprocess.run(["lovasz", *words], capture_output=True, text=True, check=False)
