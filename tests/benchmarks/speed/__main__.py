"""Lectern's speed and memory, beside its peers on the same cores. Needs Linux, and for the window a screen and xdotool.

docs/methods/performance.md says how to set it up, and how each row is measured.
"""

import compileall
import os
import platform
import sys
import tempfile
import time
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))

import command_row
import concept_rows
import contour_rows
import growth_rows
import keyword_rows
import launch_row
import psutil
import window_rows
from bench import Bench
from harness import parser

ROWS = {
    "first-answer": concept_rows.first_answer,
    "query": concept_rows.query,
    "books": concept_rows.books,
    "short-documents": concept_rows.short_documents,
    "ten-more": concept_rows.ten_more,
    "launch": launch_row.launch,
    "commands": command_row.commands,
    "browse": window_rows.browse,
    "timer": window_rows.timer,
    "pages": window_rows.pages,
    "reader": window_rows.reader,
    "window-size": window_rows.window_size,
    "contours": contour_rows.contours,
    "keywords-all-tags": keyword_rows.all_tags,
    "keywords-fast": keyword_rows.fast,
    "keywords-default": keyword_rows.default,
    "embedding": concept_rows.embedding,
    "growth": growth_rows.growth,
}


def main():
    arguments = parser(__doc__)
    arguments.add_argument("--peers", type=Path, metavar="PYTHON", help="that of the peers' environment")
    arguments.add_argument("--rows", nargs="+", choices=ROWS, default=list(ROWS), metavar="ROW", help=", ".join(ROWS))
    arguments.add_argument("--scale", type=float, default=1, help="multiplies the size of every corpus")
    arguments.add_argument("--keep", type=Path, metavar="FOLDER", help="keeps corpora and trained models for next time")
    arguments.add_argument("--frozen", type=Path, metavar="PROGRAM", help="also times the built application's launch")
    options = arguments.parse_args()
    # An installed Lectern has its bytecode, as its peers do. PYTHONDONTWRITEBYTECODE would keep a checkout without.
    for package in ("engines", "widgets", "workbench"):
        compileall.compile_dir(Path(__file__).parents[3] / package, quiet=1)
    cores, memory = len(os.sched_getaffinity(0)), psutil.virtual_memory().total / 1e9
    print(f"{cores} cores, {memory:.0f} GB, Python {platform.python_version()}, scale {options.scale:g}")
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(options.keep or temporary).absolute() / f"scale-{options.scale:g}"
        folder.mkdir(parents=True, exist_ok=True)
        bench = Bench(options.data.absolute(), folder, options.scale, options.peers, options.frozen)
        for row in options.rows:
            print(f"\n{row}", flush=True)
            started = time.monotonic()
            for line in ROWS[row](bench):
                print(f"  {line}", flush=True)
            print(f"  ({time.monotonic() - started:.0f} s in all)", flush=True)


if __name__ == "__main__":
    main()
