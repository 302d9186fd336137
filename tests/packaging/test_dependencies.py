import ast
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
PACKAGES = ("workbench", "widgets", "engines", "resources")
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
BARRED = re.compile(r"\bA?GPL|(?<!Lesser )(?<!Library )General Public|\bNC\b|non-?commercial", re.IGNORECASE)


def names(*extras):
    entries = [*PROJECT["dependencies"], *(e for extra in extras for e in PROJECT["optional-dependencies"][extra])]
    return {canonicalize_name(Requirement(entry).name) for entry in entries}


def is_barred(licence):
    return all(BARRED.search(choice) for choice in licence.split(" OR "))


def test_every_dependency_has_a_tested_version(bootstrap):
    lines = bootstrap.CONSTRAINTS.read_text("utf-8").splitlines()
    pinned = {canonicalize_name(line.partition("==")[0]) for line in lines if "==" in line}
    assert names(*PROJECT["optional-dependencies"]) - pinned == set()


def test_what_is_imported_is_declared_and_what_is_declared_is_imported():
    imported = set()
    for file in (file for package in PACKAGES for file in (ROOT / package).rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                modules = [alias.name for alias in node.names] if isinstance(node, ast.Import) else [node.module]
                imported |= {module.partition(".")[0] for module in modules}
    imported -= {*sys.stdlib_module_names, *PACKAGES, "_typeshed", "shiboken6"}  # the last is part of PySide6
    owners = packages_distributions()
    assert {canonicalize_name(owners[module][0]) for module in imported} | {"sudachidict-core"} == names("japanese")


@pytest.mark.parametrize(
    ("licence", "barred"),
    [
        ("GPL-3.0-only", True),
        ("GNU Affero General Public License v3", True),
        ("CC-BY-NC-4.0", True),
        ("LGPL-3.0-only OR GPL-2.0-only", False),
        ("GNU Lesser General Public License v2", False),
    ],
)
def test_the_licence_check_tells_the_gpl_from_the_lgpl(licence, barred):
    assert is_barred(licence) == barred


def test_nothing_at_run_time_is_under_the_gpl_or_barred_from_commercial_use(libraries, notices):
    licences = {installed.name: notices.licence_of(installed) for installed in libraries.runtime_distributions()}
    assert "blis" in licences  # required only through spaCy and thinc
    assert {name: licence for name, licence in licences.items() if is_barred(licence)} == {}


@pytest.mark.parametrize(
    ("modules", "unwanted"),
    [
        ("workbench.__main__", {"numpy", "typer", "sqlite_utils"}),
        ("workbench.cli.app; workbench.cli.app.application()", {"PySide6", "torch", "spacy"}),
        ("workbench.cli.app; workbench.cli.app.application('documents')", {"scipy", "lxml", "httpx2", "rich.console"}),
        (
            "workbench.cli.app; workbench.cli.app.application('keywords')",
            {"scipy.sparse", "scipy.linalg", "sklearn", "httpx2"},
        ),
        ("workbench.ui.application", {"torch", "spacy", "gensim", "sklearn", "scipy.sparse", "scipy.linalg", "typer"}),
        ("workbench.ui.application", {"pyqtgraph", "engines.readers.formats", "workbench.ui.library.workspace"}),
    ],
)
def test_starting_imports_no_heavy_library(modules, unwanted):
    script = f"import sys, {modules}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert unwanted & set(loaded.split()) == set()
