"""The Keywords workspace, put together."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from widgets.keywords.menus import Choice
from workbench.operations.keywords.tagset import load_tagset
from workbench.project.file import Project
from workbench.ui.keywords.model import ModelPage
from workbench.ui.keywords.overview import OverviewPage
from workbench.ui.keywords.refitting import Refitter
from workbench.ui.keywords.review_page import ReviewPage
from workbench.ui.keywords.site import SITE_COMMANDS, SitePresenter
from workbench.ui.keywords.tagging import Tagging
from workbench.ui.keywords.tags import TagsPage
from workbench.ui.parts.open_project import Destination, OpenProject
from workbench.ui.parts.workspace import Command, Findable, Workspace


def _on(page: str, text: str, key: str, act: Callable[[Any], object]) -> Command:
    return Command(text, key, act, page, is_local=True)


class KeywordsWorkspace(Workspace):
    title, icon, key = "Keywords", "tags", "Ctrl+1"
    pages = {
        "Review": lambda self: ReviewPage(self.opened, self.tagging, self.refitter, self.site, self.site_choices),
        "Tags": lambda self: TagsPage(self.opened, self.tagging, self.site),
        "Overview": lambda self: OverviewPage(self.opened, self.tagging),
        "Model": lambda self: ModelPage(self.opened, self.tagging, self.refitter),
    }
    commands = (
        Command("New &article", "Ctrl+T", lambda page: page.articles.begin(), "Review"),
        Command("Tag the backlog…", "", lambda page: page.backlog.open_dialog(), "Review"),
        Command("&Export the articles' tags…", "Ctrl+E", ReviewPage.export, "Review"),
        _on("Review", "Done, next article", "D", lambda page: page.queue.finish()),
        Command("Copy the article's tags", "", lambda page: page.tags.copy(), "Review"),
        _on("Review", "Confirm Lectern's tags", "Y", lambda page: page.tags.confirm_all()),
        _on("Review", "Suggest tags anew", "S", ReviewPage.suggest_again),
        Command("Edit the article's text", "", lambda page: page.articles.edit(), "Review"),
        _on("Tags", "Find duplicate tags", "D", TagsPage.find_duplicates),
        _on("Tags", "Find articles that lack the tag", "F", TagsPage.find_lacking),
        Command("Import a list of ta&gs…", "", lambda page: page.files.import_list(), "Tags"),
        Command("Export the tags as a spreadsheet…", "", lambda page: page.files.export_sheet(), "Tags"),
        Command("Export the tags as SKOS…", "", lambda page: page.files.export_skos(), "Tags"),
        Command("Export the tags' old and new names…", "", lambda page: page.files.export_renames(), "Tags"),
        _on("Overview", "Review the listed articles", "R", OverviewPage.review_articles),
        _on("Model", "Train the tagging model", "T", lambda page: page.training.train_or_stop()),
        Command("Test the suggestions", "", lambda page: page.evaluation.evaluate_or_stop(), "Model"),
        *SITE_COMMANDS,
    )
    keys_help = """In Review
A or Enter\tadd the suggestion
R or Delete\treject it
E\trespell it, and add that
B\tblock it: never suggest it again
F\tshow its next place in the text
K\ttype tags (Esc goes back)
T\tselect words in the text; Enter adds them
M\tshow the less likely suggestions
L\trelated articles; Esc comes back from one
N, P\tnext or previous article
Left, Right\tgo to the queue, and back
C\tcopy the article's tags
U\tundo
Ctrl+V\tpaste a new article
W\tedit a pasted article

In Tags
E, M, B, R\trename, merge, block, remove from the articles
O, N\tamong duplicates: merge the other way, or keep apart
S\tsort by the next column
/\tsearch

In Tags and Overview
L\tgo to the articles (Esc goes back)"""

    def __init__(self, opened: OpenProject) -> None:
        super().__init__(opened)
        self.tagging = Tagging(opened)
        self.site, self.refitter = SitePresenter(opened, self.tagging), Refitter(opened, self.tagging)

    def site_choices(self) -> list[Choice]:
        return [Choice(command.text, partial(command.act, self), command.key) for command in SITE_COMMANDS]

    @staticmethod
    def findables(project: Project) -> Iterator[Findable]:
        for tag in load_tagset(project).tags.values():
            yield Findable(tag.name, "Tag", Destination("Keywords", "Tags", {"tag": tag.name}))
