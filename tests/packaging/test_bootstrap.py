import importlib.util
import re
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def bootstrap():
    spec = importlib.util.spec_from_file_location("bootstrap", ROOT / "packaging" / "bootstrap.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.mark.skipif(sys.platform != "linux", reason="system libraries are installed on Linux only")
def test_without_the_rights_the_exact_command_is_printed(bootstrap, monkeypatch):
    monkeypatch.setattr("os.geteuid", lambda: 1000)
    monkeypatch.setattr("shutil.which", lambda program: None)
    with pytest.raises(SystemExit, match=r"sudo apt-get install -y --no-install-recommends libegl1 libgl1$"):
        bootstrap.install_system_packages(["libegl1", "libgl1"])


def test_every_dependency_has_a_tested_version(bootstrap):
    def name(requirement):
        return re.match(r"[\w-]+", requirement)[0].lower().replace("_", "-")

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    pinned = {name(line) for line in bootstrap.CONSTRAINTS.read_text("utf-8").splitlines() if "==" in line}
    assert {name(entry) for entry in project["dependencies"] + project["optional-dependencies"]["dev"]} <= pinned
