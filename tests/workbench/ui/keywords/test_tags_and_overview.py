import csv

from PySide6.QtCore import QPoint, QTimer
from PySide6.QtWidgets import QApplication

from tests.workbench.ui.keywords.newsroom import confirm, do, move_to, open_dialog, report, take
from widgets.reader.view import Mark
from workbench.operations.keywords import backlog
from workbench.operations.keywords.article_tags import article_tags


def sheet(path):
    return list(csv.reader(path.read_text("utf-8-sig").splitlines()))


def test_tags_are_merged_kept_apart_blocked_removed_and_exported(user, start, tmp_path):
    page = start(
        {"id": "a", "title": "A", "text": "User experience (UX) and apps.", "keywords": ["UX", "apps", "arms", "2019"]},
        {"id": "b", "title": "B", "text": "A mobile app.", "keywords": ["user experience", "app", "arm", "phones"]},
        {"id": "c", "title": "C", "text": "More.", "keywords": ["user experience", "apps", "arms", "tablets"]},
        page="Tags",
    )
    panel, project = page.panel, page.opened.project
    tags, pairs = panel.tags, panel.duplicates
    do(user, "D")
    assert {pair[:2] for pair in pairs.rows} == {("app", "apps"), ("arm", "arms"), ("UX", "user experience")}
    move_to(user, pairs, "arm  (1)")
    do(user, "N", "Ctrl+A", "M")
    assert not pairs.rows and article_tags(project)["b"] == ["user experience", "apps", "arm", "phones"]
    do(user, "U")
    assert len(pairs.rows) == 2
    do(user, "Ctrl+Shift+Z", "D")
    assert not pairs.rows

    # A group of those used once becomes one tag. A name that is refused can be put right.
    user.pick(panel.shown, "Used once")
    assert user.cells(tags, 0) == ["2019", "arm", "phones", "tablets"]
    panel.setFocus()
    do(user, "End", "Shift+Up", "M")
    dialog = open_dialog(user)
    for name in ("UX", "Devices"):
        dialog.entry.setText(name)
        user.click(dialog.main_button)
        user.settle()
        assert name == "Devices" or "already stands for “user experience”" in dialog.notice.text
    user.return_to_window()
    do(user, "Ctrl+A", "R")
    assert not tags.rows and article_tags(project)["a"] == ["user experience", "apps", "arms"]

    # A blocked tag still opens its articles.
    user.pick(panel.shown, "All tags")
    user.click(tags.horizontalHeader().viewport(), QPoint(20, 8))
    assert user.cells(tags, 0) == ["apps", "arms", "Devices", "user experience"]
    confirm(user, panel.block_button)
    assert user.cells(tags, 3)[0] == "Blocked · also app" and user.cells(panel.pane.articles, 0) == ["C", "B", "A"]
    user.click_row(panel.pane.articles, 1)
    user.settle()
    assert page.opened.reader.isVisible() and page.opened.reader.page.marked(Mark.CURRENT) == ["app"]

    for entry, name in (
        ("The tags as a s", "a.csv"),
        ("The tags as SKOS", "a.ttl"),
        ("Old and new", "b.csv"),
    ):
        user.with_file_dialog(lambda entry=entry: take(user, panel.export_menu, entry), tmp_path / name)
        user.settle()
    assert sheet(tmp_path / "a.csv")[1] == ["user experience", "UX", "3"] and len(sheet(tmp_path / "a.csv")) == 4
    assert 'altLabel "UX"' in (tmp_path / "a.ttl").read_text("utf-8")
    assert sheet(tmp_path / "b.csv")[:3] == [["old", "new"], ["phones", "Devices"], ["tablets", "Devices"]]


def test_abbreviations_are_all_merged_the_same_way(user, start):
    text = "User experience (UX) at the World Health Organization (WHO)."
    page = start(
        {"id": "a", "text": text, "keywords": ["UX", "user experience", "WHO", "World Health Organization", "apps"]},
        {"id": "b", "text": "More.", "keywords": ["UX", "World Health Organization", "apps", "app"]},
        page="Tags",
    )
    do(user, "D", "Ctrl+A")
    user.pick(page.panel.kept_form, "Keep abbreviations")
    assert {pair.of for pair in page.panel.duplicates.rows} == {"UX", "WHO", "apps"}
    user.pick(page.panel.kept_form, "Keep full names")
    do(user, "M")
    assert article_tags(page.opened.project)["b"] == ["user experience", "World Health Organization", "apps"]


def test_articles_that_only_lectern_has_tagged_make_no_tag_fade(user, start):
    def article(number):
        return report(number, keywords=["river", "news"] * (number < 30), date=f"{2020 + number // 10}-01-15")

    page = start(*map(article, range(40)), page="Overview")
    backlog.apply(page.opened.project, {str(number): ["news"] for number in range(30, 40)})
    page.opened.catch_up()
    user.settle()
    assert [sum(map(len, timeline.ids)) for timeline in page.panel.timeline.rows] == [40, 30]
    assert not page.panel.fading.rows


def test_a_list_is_imported_and_steers_the_suggestions(user, start, write):
    page = start(report(0, False), report(6), page="Tags", **{"keywords.method": "tagset"})
    panel = page.panel
    for name, content in (("bad.ttl", "<a> <b"), ("list.txt", "Otters\nGamekeeper\twarden")):
        user.with_file_dialog(page.files.import_list, write(name, content))
        user.settle()
        assert ("not valid Turtle" in panel.notice.text) == (name == "bad.ttl")
    do(user, "D")
    assert panel.duplicates.rows == [("Otter", "Otters", "inflection")]
    do(user, "M")
    take(user, panel.lists_menu, "Suggest only")
    assert sorted(user.cells(user.go("Keywords", "Review").table, 0)) == ["Gamekeeper", "Otters"]


def test_a_vocabulary_in_other_languages_asks_which_to_take(user, start, write):
    panel = start(report(0, False), page="Tags").panel
    labels = '<urn:1> <http://www.w3.org/2004/02/skos/core#prefLabel> "saukko"@fi, "utter"@sv .'
    user.with_file_dialog(lambda: user.click(panel.content.empty.button), write("a.ttl", labels))
    user.settle()
    QTimer.singleShot(0, lambda: QApplication.activeModalWidget().accept())
    user.click(panel.notice.button)
    user.settle()
    assert user.cells(panel.tags, 0) == ["saukko"]


def test_every_mark_of_the_overview_opens_its_articles(user, start):
    def article(number):
        tags = ["flood", "river", "news"] if number < 30 else ["wind", "news"]
        return report(number, keywords=tags, date=f"{2020 + number // 10}-{number % 10 + 1:02}-15")

    def listed():
        return sorted(int(article.id) for article in panel.pane.articles.rows)

    page = start(*map(article, range(40)), report(40, False), page="Overview")
    panel, timeline = page.panel, page.panel.timeline
    assert timeline.periods == ["2020", "2021", "2022", "2023"] and listed() == list(range(40))
    user.click(timeline.viewport(), timeline.visualRect(timeline.model().index(1, 2)).center())
    assert panel.pane.title.text() == "flood, 2021" and listed() == list(range(10, 20))
    user.press("Right")
    assert listed() == list(range(20, 30))
    assert [finding[:2] for finding in panel.rising.rows] == [("wind", "0% → 100%")]
    assert user.cells(panel.together, 0)[0] == "flood\n+ river"
    for table, first, numbers in (
        (panel.rising, "wind", range(30, 40)),
        (panel.fading, "flood", range(30)),
        (panel.together, "flood + river", range(30)),
    ):
        user.click_row(table, 0)
        assert panel.pane.title.text() == first and listed() == list(numbers)
    do(user, "L", "Down")
    assert page.opened.reader.isVisible() and page.opened.document.id == "28"
    user.click(panel.too_few.widgets[0])
    assert listed() == [40]
    do(user, "R")
    assert (user.page.page_title, page.opened.document_id) == ("Review", "40")

    user.go("Keywords", "Overview")
    page.opened.filter_wanted.emit([("id", "40")])
    user.settle()
    assert "No article in the filter has tags yet" in panel.content.empty.sentence.text()
