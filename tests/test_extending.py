"""The architecture page's examples, added to the modules that it names, in a copy of the source."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
EXAMPLE = re.compile(r"` in `(engines/\S+\.py)`(?:(?!\*\*A ).)*?```python\n(.*?)```", re.DOTALL)
LYRICS = "[00:01.00]The BBC says that it rained.\n[00:04.00]We stayed.\n"


def test_a_measure_a_keyword_method_and_a_reader_reach_the_command_line(tmp_path, write):
    shutil.copytree(ROOT / "engines", tmp_path / "engines")
    examples = EXAMPLE.findall(
        (ROOT / "docs" / "development" / "architecture.md").read_text("utf-8").partition("## Extending")[2]
    )
    assert len(examples) == 3
    for module, code in examples:
        with (tmp_path / module).open("a", encoding="utf-8") as source:
            source.write(f"\nimport re\n{code}")

    def lectern(command):
        environment = os.environ | {"PYTHONPATH": str(ROOT)}  # the working folder's engines come first
        call = [sys.executable, "-m", "workbench", *command.split()]
        printed = subprocess.run(call, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, check=True).stdout
        return [json.loads(line) for line in printed.splitlines()]

    write("song.lrc", LYRICS)
    lectern("import p.lectern song.lrc --language en")
    assert lectern("keywords suggest p.lectern --method acronyms --format jsonl")[0]["keywords"] == ["BBC"]
    assert lectern("contours measure p.lectern --window 2 --format jsonl")[0]["VP_S"] == 3 / 2
