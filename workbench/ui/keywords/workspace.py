"""The Keywords workspace, put together."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from widgets.parts.saving import ask_where_to_save
from widgets.parts.style import counted
from workbench.operations.keywords import article_tags
from workbench.operations.keywords.tagset import load_tagset
from workbench.project.file import Project
from workbench.ui.keywords.evaluation import EvaluationPresenter
from workbench.ui.keywords.queue import QueuePresenter
from workbench.ui.keywords.reasons import ReasonsPresenter
from workbench.ui.keywords.review import KeywordReview
from workbench.ui.keywords.site import SITE_COMMANDS, SitePresenter
from workbench.ui.keywords.tagset import TagsetPresenter
from workbench.ui.keywords.training import TrainingPresenter
from workbench.ui.keywords.writing import ArticlePresenter, SelectionPresenter
from workbench.ui.parts.failures import report_in
from workbench.ui.parts.open_project import Destination, OpenProject
from workbench.ui.parts.workspace import Command, Findable, Workspace

EXPORT_FORMATS = {"csv": "Spreadsheet", "jsonl": "JSON Lines"}


class KeywordPages(KeywordReview):
    def __init__(self, opened: OpenProject) -> None:
        super().__init__(opened)
        reasons = ReasonsPresenter(self)
        self.queue = QueuePresenter(self, self.export)
        self.tagset = TagsetPresenter(self, opened.read)
        self.training = TrainingPresenter(self)
        self.evaluation = EvaluationPresenter(self)
        self.articles = ArticlePresenter(self)
        SelectionPresenter(self)
        self.about_to_decide.connect(reasons.forget_visit)
        self.panel.turned.connect(self.loader.catch_up)

    def receive(self, request: Mapping[str, Any]) -> None:
        self.tagset.page.search.setText(request["tag"])

    def export(self) -> None:
        def show(count: int) -> None:
            self.opened.announced.emit(f"Exported the keywords of {counted(count, 'document')} to {name}.")

        project = self.opened.project
        if path := ask_where_to_save(self.panel, "Export keywords", project.path.with_name("Keywords"), EXPORT_FORMATS):
            name = path.name
            # As a write, it comes after every decision that is still on its way.
            self.opened.write(partial(article_tags.export, project, path), show, self._report_in_view)

    def _report_in_view(self, error: Exception) -> None:
        self.panel.turn_to(self.page)
        report_in(self.notice)(error)


class KeywordsWorkspace(Workspace):
    title, icon, key = "Keywords", "tags", "Ctrl+1"
    pages = dict.fromkeys(("Review", "Tags", "Model"), lambda self: self.review)
    commands = (
        Command("&Export keywords…", "Ctrl+E", KeywordPages.export, "Review"),
        Command("New &article", "Ctrl+T", lambda page: page.articles.begin(), "Review"),
        Command("Edit the article's te&xt", "", lambda page: page.articles.edit(), "Review"),
        Command("Import a ta&gset…", "", lambda page: page.tagset.import_list(), "Tags"),
        *SITE_COMMANDS,
    )
    keys_help = """In the list of keywords
A or Enter\taccept
R or Delete\treject
E\tcorrect the spelling, and accept
K\tadd your own (Esc goes back)
T\tselect words in the text; Enter adds them
B\tblock: never suggest it again
U\tundo
M\tten more
S\tsuggest anew
F\tshow the next place in the text
C\tcopy the accepted keywords
L\trelated articles; Esc comes back from one
D\tdone, and on to the next
N, P\tnext or previous document
Ctrl+V\tpaste a new article
W\tedit a pasted article

In the tagset
E, M, B\trename, merge, block
/\tsearch"""

    def __init__(self, opened: OpenProject) -> None:
        super().__init__(opened)
        self.site = SitePresenter(opened)
        self.review = KeywordPages(opened)
        self.turned.connect(self.review.panel.show_page)
        self.review.panel.page_wanted.connect(partial(opened.go, self.title))

    @staticmethod
    def findables(project: Project) -> Iterator[Findable]:
        for tag in load_tagset(project).tags.values():
            yield Findable(tag.name, "Tag", Destination("Keywords", "Tags", {"tag": tag.name}))
