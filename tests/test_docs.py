import re
from pathlib import Path

import pytest
from typer.main import get_command

from engines.concepts import methods as concepts
from engines.contours.classification.models import MODELS
from engines.contours.measures import MEASURES
from engines.contours.totals import TOTAL_NAMES
from engines.keywords import methods as keywords
from engines.readers.formats import FORMATS
from widgets.shell.manual import page_html
from workbench.cli.app import application

ROOT = Path(__file__).parents[1]
DOCS, README = ROOT / "docs", ROOT / "README.md"
CODES = {unit: unit for unit in TOTAL_NAMES}


def commands_and_options(command, name):
    if hasattr(command, "commands"):
        for word, below in command.commands.items():
            if not below.hidden:
                yield from commands_and_options(below, f"{name} {word}")
    else:
        yield f"`{name} "
        for parameter in command.params:
            # A switch that is on by default is documented by the option that turns it off.
            options = (parameter.default is True and parameter.secondary_opts) or parameter.opts
            yield from (option for option in options if option[0] == "-")


@pytest.mark.parametrize(
    ("pages", "entries"),
    [
        ("*.md", list(commands_and_options(get_command(application()), "lectern"))),
        ("importing.md", [f"`{suffix}`" for known in FORMATS for suffix in known.suffixes if suffix]),
        ("keyword*.md", [f"`{name}`" for name in keywords.METHODS]),
        ("concept*.md", [f"`{name}`" for name in concepts.METHODS]),
        (
            "measures.md",
            [f"| {m.number} | `{name}` | {m.title} | {m.formula(CODES)} |" for name, m in MEASURES.items()],
        ),
        ("genre-methods.md", [f"| `{name}` |" for name in MODELS]),
        ("measures.md", [f"| `{unit}` |" for unit in CODES]),
    ],
)
def test_everything_that_lectern_offers_is_documented(pages, entries):
    text = "".join(page.read_text("utf-8") for page in DOCS.rglob(pages))
    assert entries and [entry for entry in entries if entry not in text] == []


def test_the_readmes_links_and_all_pictures_lead_somewhere():
    """The links within the manual are tested with the Help menu."""
    wanted = [(README, link) for link in re.findall(r"\]\((?!https?:)([^)]+)\)", README.read_text("utf-8"))]
    wanted += [
        (page, link)
        for page in DOCS.rglob("*.md")
        for link in re.findall(r"!\[.*?\]\((.+?)\)", page.read_text("utf-8"))
    ]

    def is_there(page, link):
        file, _, heading = link.partition("#")
        target = page.parent / (file or page.name)
        return target.exists() and (not heading or f'id="{heading}"' in page_html(target.read_text("utf-8")))

    assert wanted and [link for page, link in wanted if not is_there(page, link)] == []


def test_the_scripts_and_modules_that_the_docs_name_exist():
    text = "\n".join(page.read_text("utf-8") for page in (README, *DOCS.rglob("*.md")))
    named = set(re.findall(r"(?<![\w/])(?:tests|packaging|engines|workbench|widgets)/[\w/]+(?:\.\w+)?", text))
    assert named and sorted(path for path in named if not (ROOT / path).exists()) == []
