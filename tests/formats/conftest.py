import shutil
from pathlib import Path

import pytest


@pytest.fixture
def samples(tmp_path, monkeypatch):
    """Work in a folder that holds a copy of each small sample file."""
    shutil.copytree(Path(__file__).with_name("fixtures"), tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path
