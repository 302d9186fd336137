"""Uses an installed Lectern as a newcomer would: elsewhere, with an empty environment and home, and no downloads.

usage: python packaging/smoke.py PROGRAM_OR_ARCHIVE [--models FOLDER] [--no-window] [--screenshots FOLDER] [--wine]

A Windows installer is run, and at the end its uninstaller.
The window is driven with xdotool, on a screen of its own from Xvfb. Of Python, this needs only the standard library.
"""

import argparse
import json
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

from installations import System, expect, installed

PATIENCE_SECONDS, SECONDS_TO_PAINT = 600, 8
# What a program can't start without.
KEPT_VARIABLES = ("SYSTEMROOT", "USERNAME", "DISPLAY")
WINE_VARIABLES = ("PATH", "LC_ALL", "KMP_AFFINITY", "WINEPREFIX", "WINEDEBUG", "WINEDLLOVERRIDES")
THEMES = ("river", "harbour", "orchard", "library", "glacier", "theatre")
PDF_LINES = [
    "Liberty is safe when the citizens know the laws that bind them.",
    "A people that forgets its laws will lose its liberty before long.",
] * 8


def pdf(lines: list[str]) -> bytes:
    text = "BT /F 11 Tf 72 720 Td 14 TL " + " ".join(f"({line}) Tj T*" for line in lines) + " ET"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>>",
        f"<</Length {len(text)}>>\nstream\n{text}\nendstream",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    body, table = "%PDF-1.4\n", "xref\n0 6\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    return f"{body}{table}trailer\n<</Size 6/Root 1 0 R>>\nstartxref\n{len(body)}\n%%EOF\n".encode()


def tagged_record(number: int) -> dict[str, Any]:
    theme, other = THEMES[number % len(THEMES)], THEMES[number // len(THEMES) % len(THEMES)]
    sentences = [
        f"The old {theme} drew {number + 2} visitors, who said that the {theme} had changed.",
        f"Nobody came to the {other} because the road was closed.",
    ]
    sections = [{"heading": f"Visiting the {theme}", "text": " ".join(sentences * 6)}]
    title, season = f"A day at the {theme}", ("summer", "winter")[number % 2]
    return {"id": f"r{number}", "title": title, "keywords": [theme], "season": season, "sections": sections}


class Trial:
    def __init__(self, system: System, program: Path, folder: Path, models: Path | None) -> None:
        self.system, self.command = system, [*system.launcher, str(program)]
        self.folder, self.home = folder, folder / "home"
        self.home.mkdir()
        kept = (*KEPT_VARIABLES, *WINE_VARIABLES) if system.is_wine else KEPT_VARIABLES
        self.environment = {"PATH": "", "HF_HUB_OFFLINE": "1", "HOME": str(self.home)}
        self.environment |= {name: os.environ[name] for name in kept if name in os.environ}
        homes = "USERPROFILE", "TEMP", "WIN_PD_OVERRIDE_LOCAL_APPDATA", "WIN_PD_OVERRIDE_APPDATA"
        self.environment |= dict.fromkeys(homes, system.path(self.home))
        if models:
            self.environment["LECTERN_MODELS"] = system.path(models.resolve())

    def run(self, *arguments: str) -> str:
        ended = subprocess.run(
            [*self.command, *arguments],
            cwd=self.folder,
            env=self.environment,
            input="",
            capture_output=True,
            encoding="utf-8",
        )
        if ended.returncode:
            sys.exit(f"FAILED: lectern {' '.join(arguments)}\n{ended.stderr}{self.errors()}")
        return ended.stdout

    @contextmanager
    def started(self, *command: str) -> Iterator["subprocess.Popen[bytes]"]:
        # Python under Wine can use only pipes as its standard streams.
        streams = subprocess.PIPE if self.system.is_wine else None
        process = subprocess.Popen(
            command, cwd=self.folder, env=self.environment, stdin=streams, stdout=streams, stderr=streams
        )
        try:
            yield process
        finally:
            process.kill()

    def rows(self, *arguments: str) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.run(*arguments, "--format", "jsonl").splitlines()]

    def errors(self) -> str:
        return "".join(log.read_text("utf-8") for log in self.home.rglob("errors.log"))


def try_commands(trial: Trial, has_encoder: bool) -> None:
    project, texts = "trial.lectern", trial.folder / "texts"
    texts.mkdir()
    (texts / "liberté.pdf").write_bytes(pdf(PDF_LINES))
    (texts / "page.html").write_text(f"<html><title>Laws</title><body><p>{' '.join(PDF_LINES[:4])}</p></body></html>")
    (texts / "tagged.jsonl").write_text("\n".join(json.dumps(tagged_record(number)) for number in range(36)))
    trial.run("import", project, "texts/*.*")
    documents = {row["id"]: row for row in trial.rows("documents", project)}
    expect(len(documents) == 38 and PDF_LINES[0] in documents["liberté.pdf"]["text"], "imports PDF, HTML and records")

    essay = "--where", "id=liberté.pdf"
    trial.run("keywords", "train", project)
    for method in ("ranker", "phrases", "meaning") if has_encoder else ("ranker", "phrases"):
        (row,) = trial.rows("keywords", "suggest", project, "--method", method, "--where", "id=r0")
        expect(any("river" in keyword.lower() for keyword in row["keywords"]), f"suggests keywords by {method}")
    for method in ("fusion", "online-top-30"):
        found = trial.rows("concepts", "find", project, "liberty", "--method", method)
        expect("liberté.pdf" in {row["document"] for row in found}, f"finds a concept by {method}")
    expect(trial.rows("concepts", "browse", project), "lists the texts' concepts")
    compared = trial.rows("concepts", "compare", project, "liberty", "--by", "title")
    expect(any(row["rate"] for row in compared), "compares a concept by work")
    trial.run("concepts", "find", project, "liberty", "--output", "passages.docx")
    expect((trial.folder / "passages.docx").stat().st_size, "exports passages to Word")
    expect(trial.rows("contours", "counts", project, *essay)[0]["C"] == 3, "counts a sentence's three clauses")
    expect(len(trial.rows("contours", "measure", project, *essay)) == len(PDF_LINES) - 9, "measures a contour")
    coverage = {row["element"]: row["keyword_coverage"] for row in trial.rows("structure", "survey", project)}
    expect(coverage["title"] == coverage["whole"] > 0, "surveys where keywords stand")
    trial.run("contours", "test", project, "--by", "season", "--test", "kruskal", "--save", "tests.docx")
    expect((trial.folder / "tests.docx").stat().st_size, "tests groups, and writes them up for Word")
    trial.run("contours", "train", project, "seasons", "--label", "season", "--model", "gru")
    expect(any(trial.folder.glob("*-data/models/*/weights.safetensors")), "trains a neural network")

    (trial.folder / "日本語.txt").write_text(
        "図書館は川のそばにあります。図書館には古い本がたくさんあります。", "utf-8"
    )
    trial.run("import", "japanese.lectern", "日本語.txt")
    expect("図書館" in trial.rows("keywords", "suggest", "japanese.lectern")[0]["keywords"], "finds Japanese words")


@contextmanager
def virtual_screen() -> Iterator[str]:
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1280x800x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        assert server.stdout
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


def xdotool(*arguments: str) -> str:
    return subprocess.run(["xdotool", *arguments], capture_output=True, text=True).stdout.strip()


def focus(title: str) -> bool:
    found = xdotool("search", "--onlyvisible", "--name", title).split()
    if found:
        xdotool("windowfocus", found[-1])
    return bool(found)


def try_window(trial: Trial, screenshots: Path | None) -> None:
    """On the sample, which the window imports itself. What each workspace saved shows that it ran."""

    def until(what: str, is_done: Callable[[], object], *keys: str) -> None:
        """Presses the keys again and again, as they do nothing while a view is still being computed."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (done := is_done()) and time.monotonic() < deadline and window.poll() is None and not trial.errors():
            for key in keys:
                xdotool("key", key)
                time.sleep(0.3)
            time.sleep(2)
        if screenshots:
            screenshots.mkdir(parents=True, exist_ok=True)
            time.sleep(SECONDS_TO_PAINT)
            subprocess.run(["import", "-window", "root", screenshots / f"{what}.png"], check=True)
        expect(done and not trial.errors(), f"the window {what}{trial.errors()}")

    def stored(query: str, *values: str) -> list[Any]:
        with closing(sqlite3.connect(next(trial.home.rglob("Sample*.lectern")))) as project:
            return project.execute(query, values).fetchall()

    def decisions(kind: str) -> int:
        return len(stored("select 1 from decisions where kind = ?", kind))

    def settings() -> dict[str, Any]:
        return {name: json.loads(value) for name, value in stored("select name, value from settings")}

    def has_cached(kind: str) -> bool:
        return any(trial.home.rglob(f"{kind}/*.safetensors"))

    with trial.started(*trial.command) as window:
        until("opens", lambda: focus("^Lectern$"))
        xdotool("key", "alt+1")
        until("imports the sample", lambda: focus("^Sample"))
        until("accepts a suggested keyword", lambda: decisions("keyword"), "ctrl+1", "a")
        xdotool("key", "--delay", "200", "ctrl+2", "alt+2", "ctrl+a", *"river", "Return")
        until("judges a passage", lambda: decisions("judgement"), "Down", "p")
        until("keeps a quotation", lambda: decisions("quotation"), "q")
        xdotool("key", "ctrl+6")
        until("turns to the notes", lambda: settings().get("workspace") == "Notes")
        until("counts for a contour", lambda: has_cached("SentenceCounts"), "ctrl+3")
        xdotool("key", "--delay", "200", "ctrl+4", "ctrl+f", *"river", "Return")
        until("finds a word's lines", lambda: has_cached("WordPlaces"))
        before = decisions("keyword")
        until("accepts a missing keyword", lambda: decisions("keyword") > before, "ctrl+5", "Tab", "Down", "a")
        until("opens the manual", lambda: focus("^Lectern manual$"), "F1")
        xdotool("key", "Escape")
        quit_window("^Sample", window)


def quit_window(title: str, process: "subprocess.Popen[bytes]") -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        if focus(title):
            xdotool("key", "ctrl+q")
        time.sleep(2)
    expect(process.poll() == 0, "the window closes")


def try_double_click(trial: Trial) -> None:
    """`start` asks Windows to open a file, as Explorer does."""
    with trial.started(*trial.system.launcher, "start", "/wait", "trial.lectern") as start:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not focus("^trial") and start.poll() is None and time.monotonic() < deadline:
            time.sleep(1)
        expect(focus("^trial"), "a double click opens a project")
        quit_window("^trial", start)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("lectern", type=Path)
    parser.add_argument("--models", type=Path, help="a folder of models, if the English pipeline is not built in")
    parser.add_argument("--no-window", action="store_true")
    parser.add_argument("--screenshots", type=Path, help="taken with ImageMagick after each step")
    parser.add_argument("--wine", action="store_true", help="for wine.py, which sets up Wine's environment")
    options = parser.parse_args()
    system = System(is_wine=options.wine)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="lectern smoke é ")))
        if not options.no_window:
            os.environ["DISPLAY"] = stack.enter_context(virtual_screen())
        stack.enter_context(system.running())
        program = stack.enter_context(installed(options.lectern.absolute(), folder, system))
        trial = Trial(system, program, folder, options.models)
        try_commands(trial, has_encoder=bool(options.models and (options.models / "all-MiniLM-L6-v2").is_dir()))
        if not options.no_window:
            try_window(trial, options.screenshots)
            if system.is_wine:
                with system.users_file_types():
                    try_double_click(trial)


if __name__ == "__main__":
    main()
