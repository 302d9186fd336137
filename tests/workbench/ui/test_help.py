import re

from PySide6.QtCore import QUrl

from widgets.parts.list_dialog import ListDialog
from widgets.shell.manual import Manual, page_html
from workbench.ui.shell.help import manual_parts


def test_the_manual_follows_links_goes_back_and_is_searched(user):
    user.press("F1")
    manual = user.window.findChild(Manual)
    user.until(lambda: manual.pages.toPlainText().startswith("First steps"))
    manual.pages.anchorClicked.emit(QUrl("installing.md#licences"))
    assert manual.contents.currentItem().text() == "Installing"
    assert manual.pages.verticalScrollBar().value() > 0
    user.click(manual.back_button)
    assert manual.contents.currentItem().text().startswith("First steps")

    entries = [manual.contents.item(row) for row in range(manual.contents.count())]
    titles = [entry.text() for entry in entries]
    order = ["Guide", "Keywords", "Methods and figures", "Keyword methods", "Development", "Architecture"]
    assert sorted(order, key=titles.index) == order

    manual.search.setText("OPEN_PROJECT(")
    assert [entry.text() for entry in entries if not entry.isHidden()] == ["Guide", "Notebooks"]
    assert manual.contents.currentItem().text() == "Notebooks"
    assert manual.pages.textCursor().selectedText() == "open_project("
    manual.search.setText("finds  BRONTE")
    assert manual.pages.textCursor().selectedText() == "finds Brontë"
    manual.search.setText("qqqq")
    assert manual.found.text() == "No page has that"
    manual.close()


def test_every_link_in_the_manual_leads_to_a_page_and_a_heading_within_it():
    pages = {page.resolve(): page_html(page.read_text("utf-8")) for part in manual_parts().values() for page in part}
    broken = []
    for page, html in pages.items():
        for link in re.findall(r'<a href="(?!https?:)([^"]+)"', html):
            file, _, heading = link.partition("#")
            target = (page.parent / (file or page.name)).resolve()
            if target not in pages or (heading and f'id="{heading}"' not in pages[target]):
                broken.append(f"{page.name}: {link}")
    assert len(pages) > 5 and broken == []


def test_the_shortcuts_of_the_menus_and_the_workspaces_are_listed(user):
    user.press("Ctrl+/")
    dialog = user.window.findChild(ListDialog)
    listed = {(place, effect) for place, _, effect in dialog.table.rows}
    assert {("Library menu", "Import files"), ("Edit menu", "Cancel the running work")} <= listed
    assert {"Keywords", "Concepts", "Contours"} <= {place.partition(":")[0] for place, _ in listed}
    dialog.reject()
