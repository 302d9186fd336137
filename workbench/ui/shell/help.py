"""The Help menu: the manual and the version."""

from importlib.metadata import version
from pathlib import Path

from PySide6.QtWidgets import QMainWindow, QMessageBox

from resources import MANUAL_FOLDER

MANUAL_PARTS = {"guide": "Guide", "methods": "Methods and figures", "development": "Development"}
# Within a part, these pages come first, in the order of use. The others follow by name.
FIRST_PAGES = (
    *("first-steps", "window", "reader"),
    *("library", "importing", "keywords", "concepts", "contours", "genres", "words", "structure"),
    *("quotations", "projects", "models"),
    *("keyword-methods", "taggers", "concept-methods", "measures", "genre-methods", "structure-methods"),
)


def manual_parts() -> dict[str, list[Path]]:
    """The pages of each part, by its title."""
    parts = {}
    for folder, title in MANUAL_PARTS.items():
        pages = {page.stem: page for page in sorted((MANUAL_FOLDER / folder).glob("*.md"))}
        parts[title] = [pages[name] for name in dict.fromkeys([*FIRST_PAGES, *pages]) if name in pages]
    return parts


def show_manual(window: QMainWindow, workspace_title: str) -> None:
    """Opens the manual at that workspace's page, or else at the first."""
    from widgets.shell.manual import Manual  # its Markdown parser would slow the launch

    parts = manual_parts()
    pages = [page for part in parts.values() for page in part]
    manual = window.findChild(Manual) or Manual(window, parts)
    name = "quotations" if workspace_title == "Notes" else workspace_title.lower()
    manual.show_page(next((page for page in pages if page.stem == name), pages[0]))


def show_about(window: QMainWindow) -> None:
    about = (
        f"Lectern {version('lectern-workbench')}\nA workbench for keywords, concepts and complexity contours.\n\n"
        "© the Lectern authors, under the MIT licence. It uses Qt and gensim under the GNU LGPL, and other free "
        "libraries: see Licences on the manual's page Installing."
    )
    QMessageBox.about(window, "About Lectern", about)
