from pathlib import Path

import pytest
from typer.main import get_command

from engines.concepts import methods as concepts
from engines.contours.classification.models import MODELS
from engines.contours.measures import MEASURES
from engines.contours.totals import TOTAL_NAMES
from engines.keywords import methods as keywords
from engines.readers.formats import FORMATS
from workbench.cli.app import app

DOCS = Path(__file__).parents[1] / "docs"
CODES = {unit: unit for unit in TOTAL_NAMES}


def commands_and_options(command, name):
    if hasattr(command, "commands"):
        for word, below in command.commands.items():
            if not below.hidden:
                yield from commands_and_options(below, f"{name} {word}")
    else:
        yield f"`{name} "
        yield from (f"`{option}" for parameter in command.params for option in parameter.opts if option[0] == "-")


@pytest.mark.parametrize(
    ("pages", "entries"),
    [
        ("*.md", list(commands_and_options(get_command(app), "lectern"))),
        ("importing.md", [f"`{suffix}`" for known in FORMATS for suffix in known.suffixes if suffix]),
        ("keyword*.md", [f"`{name}`" for name in keywords.METHODS]),
        ("concept*.md", [f"`{name}`" for name in concepts.METHODS]),
        (
            "measures.md",
            [f"| {m.number} | `{name}` | {m.title} | {m.formula(CODES)} |" for name, m in MEASURES.items()],
        ),
        ("genres.md", [f"| `{name}` |" for name in MODELS]),
        ("measures.md", [f"| `{unit}` |" for unit in CODES]),
    ],
)
def test_everything_that_lectern_offers_is_documented(pages, entries):
    text = "".join(page.read_text("utf-8") for page in DOCS.glob(pages))
    assert entries and [entry for entry in entries if entry not in text] == []
