import shutil
from types import SimpleNamespace

import pytest

GIGABYTE = 1024**3


@pytest.fixture
def home(settings, tmp_path):
    settings.DOMINOES_HOME = tmp_path
    return tmp_path


@pytest.fixture
def disk(home, monkeypatch):
    """A disk of 20 GB, which has `size` bytes for the backups and to spare."""
    disk = SimpleNamespace(size=10 * GIGABYTE)

    def usage(folder):
        used = sum(file.stat().st_size for file in home.glob("backups/**/*") if file.is_file())
        return SimpleNamespace(total=20 * GIGABYTE, free=disk.size - used)

    monkeypatch.setattr(shutil, "disk_usage", usage)
    return disk
