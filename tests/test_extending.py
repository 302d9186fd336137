"""The architecture page's examples, added to the modules that it names, in a copy of the source."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
EXAMPLE = re.compile(r"` in `((?:engines|workbench)/\S+\.py)`(?:(?!\*\*A ).)*?```python\n(.*?)```", re.DOTALL)
LYRICS = "[00:01.00]The BBC says that it rained.\n[00:04.00]We stayed.\n"
GIVE_STARS = """
from pathlib import Path
from workbench.project import decisions, documents, kinds
from workbench.project.file import Project
with Project.open(Path("copy.lectern")).writing() as db:
    decisions.record(db, kinds.STAR, documents.block_ids(db, ["song.lrc"])["song.lrc"][-1], "", 3)
"""


def test_a_measure_a_keyword_method_a_kind_of_decision_and_a_reader_reach_the_command_line(tmp_path, write):
    for package in ("engines", "workbench"):
        shutil.copytree(ROOT / package, tmp_path / package)
    examples = EXAMPLE.findall(
        (ROOT / "docs" / "development" / "architecture.md").read_text("utf-8").partition("## Extending")[2]
    )
    assert len(examples) == 4
    for module, code in examples:
        with (tmp_path / module).open("a", encoding="utf-8") as source:
            source.write(f"\nimport re\n{code}")

    def lectern(command, program=("-m", "workbench")):
        environment = os.environ | {"PYTHONPATH": str(ROOT)}  # the working folder's packages come first
        call = [sys.executable, *program, *command.split()]
        printed = subprocess.run(call, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, check=True).stdout
        return [json.loads(line) for line in printed.splitlines()]

    write("song.lrc", LYRICS)
    lectern("import p.lectern song.lrc --language en")
    assert lectern("keywords suggest p.lectern --method acronyms --format jsonl")[0]["keywords"] == ["BBC"]
    assert lectern("contours measure p.lectern --window 2 --format jsonl")[0]["VP_S"] == 3 / 2

    shutil.copyfile(tmp_path / "p.lectern", tmp_path / "copy.lectern")
    lectern("", program=("-c", GIVE_STARS))
    write("song.lrc", LYRICS.replace("stayed", "stayed in"))
    for command in (
        "import p.lectern song.lrc --update",
        "merge p.lectern copy.lectern --format jsonl",
        "undo p.lectern",
    ):
        lectern(command)
    newest = lectern("history p.lectern --format jsonl")[0]
    assert (
        newest["what"].startswith("Stars for “") and newest["what"].endswith("We stayed in.”: ★★★") and newest["undone"]
    )
