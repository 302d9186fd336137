from PySide6.QtCore import Qt
from PySide6.QtGui import Qt as Gui
from PySide6.QtWidgets import QLabel, QTableView

from engines.keywords.verdicts import Verdict
from workbench.operations.keywords import verdicts

MARKUP = '<b>tide</b> & "sea" <img src=x> \'; DROP TABLE texts; -- NEAR(a*)'


def test_markup_in_a_title_a_tag_or_a_query_is_shown_and_searched_as_typed(user, project_of):
    text = "The tide came in, and the sea went out. " * 12
    project = project_of(
        {"id": "a", "title": MARKUP, "author": MARKUP, "keywords": [MARKUP], "text": f"{MARKUP}\n\n{text}"},
        {"id": "b", "title": "Bread", "text": "The bread rose near a table by the sea, b tide b."},
    )
    verdicts.decide(project, "a", MARKUP, Verdict.ACCEPTED)
    user.open(project)
    library = user.go("Library").panel
    library.search.setText(MARKUP)
    user.until(lambda: len(library.table.rows) == 1)
    assert user.cells(library.table, 0) == [MARKUP]

    for workspace in user.page.rail.buttons:
        user.go(workspace)
        user.page.opened.open_document("a")
        if workspace == "Concepts":
            user.page.opened.go("Concepts", "Find", concept=MARKUP)
        user.settle()
        assert [shown for shown in taken_for_markup(user.window) if "<b>tide" in shown] == []
    assert MARKUP in user.page.opened.reader.page.toPlainText()


def taken_for_markup(window):
    """The strings that Qt would render as HTML."""
    for label in window.findChildren(QLabel):
        if label.textFormat() != Qt.TextFormat.PlainText:
            yield label.text()
    for table in window.findChildren(QTableView):
        model = table.model()
        for row in range(min(model.rowCount(), 20)):
            tip = model.index(row, 0).data(Qt.ItemDataRole.ToolTipRole) or ""
            if Gui.mightBeRichText(tip):
                yield tip
