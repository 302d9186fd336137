import csv

from PySide6.QtGui import QFontMetrics, QGuiApplication
from PySide6.QtWidgets import QApplication

from tests.workbench.ui.keywords.newsroom import confirm, do, enter, move_to, open_dialog, report, take
from widgets.keywords.suggestions import fitting_reasons
from widgets.keywords.tag_box import Origin
from widgets.reader.view import Mark
from workbench.operations.keywords import suggesting, training
from workbench.operations.keywords.article_tags import article_tags, unconfirmed_tags
from workbench.operations.keywords.verdicts import decided_on
from workbench.operations.library.corpus import list_documents
from workbench.operations.work import Work

ODD_TAG = '<b>R&D</b> "labs"'


def chips(page):
    return [tag.name for tag in page.panel.tags.tags]


def states(page):
    articles = page.panel.queue.articles
    return {article.id: articles.detail(article) for article in articles.rows}


def test_an_editor_works_through_the_queue_without_the_mouse(user, start, tmp_path):
    odd = {"id": "odd", "text": "Research news.", "keywords": [ODD_TAG]}
    longer = report(6, False)
    longer["text"] += " We saw it by day, by night, at home, at work and in town."
    page = start(longer, report(7, False), report(0), report(1), odd)
    table, why, opened, progress = page.table, page.panel.reasons, page.opened, page.panel.queue.progress
    suggested, groups = user.cells(table, 0), {row.phrase: row.group for row in table.rows}
    assert (groups["Otter"], groups["village council"]) == ("Your tags that fit", "New subjects")
    assert progress.text() == "0 of 2 done" and all(0 < row.strength <= 1 for row in table.rows)

    # Why, and what else is about it. The article stays on the page while another is read.
    move_to(user, table, "Otter")
    assert why.sentence.text() == "2 times in the text. It is on 1 other article."
    assert why.evidence.rows[0].text.startswith("Volunteers counted the otter")
    do(user, "A", "L", "Return")
    assert (opened.document.id, chips(page), user.cells(table, 0)) == ("0", ["Otter"], suggested)
    do(user, "Escape")
    assert opened.document.id == "6" and table.hasFocus()

    # A correction takes the suggestion's place. Completion gives the house's tag, and commas part tags.
    move_to(user, table, "village council")
    user.press("E")
    enter(user, "Councils")
    corrected = table.rows[suggested.index("village council")]
    assert (corrected.phrase, corrected.verdict) == ("Councils", "accepted")
    user.press("K")
    enter(user, "r&d", ["Tab"])
    user.press("K")
    enter(user, "rain, beavers")
    assert chips(page) == ["Otter", "Councils", ODD_TAG, "rain"]
    assert "“beavers” is new, and close to your tag “Beaver”" in page.panel.question.sentence.text()
    do(user, "Return")

    # Words of the text, the less likely, and the clipboard.
    do(user, "T", "Ctrl+Home", "Ctrl+Shift+Right", "Return")
    assert table.hasFocus() and "Report" in opened.reader.page.marked(Mark.ACCEPTED)
    before = user.cells(table, 0)
    do(user, "M", "C")
    assert [phrase for phrase in user.cells(table, 0) if phrase in before] == before
    assert table.current.phrase not in before
    assert QGuiApplication.clipboard().text() == f"Otter, Councils, {ODD_TAG}, rain, Beaver, Report"

    # Done moves on, to an article in which the correction is remembered. Undo comes back.
    do(user, "D")
    assert (opened.document_id, progress.text()) == ("7", "1 of 2 done")
    assert "Councils" in user.cells(table, 0) and "village council" not in user.cells(table, 0)
    do(user, "U")
    assert (opened.document_id, progress.text()) == ("6", "0 of 2 done")
    do(user, "Ctrl+Shift+Z", "N", "R")
    assert states(page) == {"6": "✓ Done · 6 tags", "7": "In progress"}
    take(user, page.panel.queue.menu, "Not done")
    do(user, "D")
    assert states(page) == {"7": "✓ Done"} and "last in the queue" in page.notice.text
    user.with_file_dialog(lambda: user.press("Ctrl+E"), tmp_path / "tags.csv")
    user.settle()
    rows = {row["id"]: row for row in csv.DictReader((tmp_path / "tags.csv").read_text("utf-8-sig").splitlines())}
    assert rows["6"]["tags"] == "; ".join(decided_on(opened.project, "6").accepted)
    assert (rows["0"]["tags"], rows["0"]["accepted"]) == ("Otter; marsh", "")


def test_the_mouse_alone_decides_and_no_row_moves_under_it(user, start):
    page = start(report(0), report(6, keywords=["marsh"]))
    panel, table = page.panel, page.table
    assert chips(page) == ["Otter", "marsh"] and {"Otter", "marsh"}.isdisjoint(user.cells(table, 0))

    def places():
        return [table.mapToGlobal(table.row_rect(row).topLeft()).y() for row in range(len(table.rows))]

    def click_control(row, control):
        user.click(table.viewport(), table.control_rects(row)[control].center())
        user.settle()

    table.pointed_at.emit(True)
    before, suggested = places(), user.cells(table, 0)
    for row in range(5):
        click_control(row, 0)
    assert places() == before and chips(page) == ["Otter", "marsh", *suggested[:5]]
    click_control(0, 0)
    click_control(1, 1)
    assert [row.verdict for row in table.rows[:3]] == [None, "rejected", "accepted"]
    click_control(0, 2)
    take(user, QApplication.activePopupWidget(), "Block it")
    assert suggested[0] not in user.cells(table, 0)

    # Copy takes the one set: what it came with, less the removed, plus the added.
    table.pointed_at.emit(False)
    chip = next(iter(panel.tags.chips.values()))
    user.click(chip, chip.cross.center())
    user.settle()
    confirm(user, panel.copy_button)
    assert QGuiApplication.clipboard().text() == ", ".join(["marsh", *suggested[2:5]])
    assert (table.rows[-1].phrase, table.rows[-1].group) == ("Otter", "Rejected")
    user.click_row(panel.queue.articles, 1)
    user.settle()
    assert chips(page) == ["marsh"] and page.document.id == "6"
    user.click(panel.send_button)
    dialog = open_dialog(user)
    assert "WordPress" in dialog.windowTitle()
    dialog.reject()


def test_the_backlog_is_tagged_confirmed_and_undone_and_one_tag_finds_its_articles(user, start, project_of):
    records = [*(report(n, False) for n in (30, 31, 36)), report(42, keywords=["meadow"]), *map(report, range(24))]
    training.train(project := project_of(*records), "ranker", Work())
    page = start(*records)
    table, why = page.table, page.panel.reasons
    assert set(user.cells(table, 0)[:2]) == {"Otter", "meadow"} and table.rows[0].chance > 0.5
    move_to(user, table, "Otter")
    assert "% likely" in why.sentence.text()
    assert {int(e.article) % 6 for e in why.evidence.rows if e.article} == {0}

    user.click(page.panel.queue.backlog_button)
    dialog = open_dialog(user)
    assert dialog.outcome.text().startswith("This adds 6 tags to 3 articles. About ")
    confirm(user, dialog.apply_button)
    applied = {"30": {"Otter", "meadow"}, "31": {"Beaver", "harbour"}, "36": {"Otter", "marsh"}}
    assert {id_: set(its) for id_, its in unconfirmed_tags(project).items()} == applied
    assert {tag.origin for tag in page.panel.tags.tags} == {Origin.MACHINE}
    assert states(page)["31"] == "New · 2 tags to confirm" and not decided_on(project, "30").accepted
    confirm(user, page.panel.confirm_button)
    assert set(decided_on(project, "30").accepted) == applied["30"] and "30" not in unconfirmed_tags(project)
    do(user, "Ctrl+Z", "Ctrl+Z")
    assert applied.keys().isdisjoint(article_tags(project)) and not chips(page)

    page.opened.go("Keywords", "Tags", tag="Otter")
    user.settle()
    do(user, "F")
    first, second, third, *_ = states(page)
    assert {first, second, third} == {"30", "36", "42"} and (page.document.id, table.current.phrase) == (first, "Otter")
    do(user, "A", "R")
    assert [states(page)[id_] for id_ in (first, second)] == ["✓ Added", "✕ Rejected"]
    assert (page.document.id, table.current.phrase) == (third, "Otter")
    scope = page.panel.queue.scope
    user.click(scope, scope.cross.center())
    assert list(states(page)) == ["30", "31", "36"]


def test_a_line_or_a_tag_is_left_out_of_the_backlog(user, start, project_of):
    records = [*(report(n, False) for n in (30, 31, 36)), report(37, False, type="page"), *map(report, range(24))]
    training.train(project := project_of(*records), "ranker", Work())
    user.click(start(*records).panel.queue.backlog_button)
    dialog = open_dialog(user)
    user.click_row(dialog.table, user.cells(dialog.table, 1).index("Otter"))
    user.click(dialog.tag_button)
    user.click_row(dialog.table, user.cells(dialog.table, 1).index("harbour"))
    user.press("Delete")
    dialog.slider.setValue(dialog.slider.value() - 1)
    assert dialog.outcome.text().startswith("This adds 3 tags to 3 articles.")
    confirm(user, dialog.apply_button)
    assert unconfirmed_tags(project) == {"30": ["meadow"], "31": ["Beaver"], "36": ["marsh"]}


def test_an_article_is_pasted_edited_and_survives_closing_half_written(user, start):
    page = start()
    table, opened = page.table, page.opened
    project = opened.project
    assert page.panel.article.empty.button.isVisible()
    QGuiApplication.clipboard().setText("🐦 Herons return\n" + report(2)["text"])
    do(user, "Ctrl+V")
    assert "village council" in user.cells(table, 0) and opened.reader.page.isVisible() and table.hasFocus()
    assert [summary.title for summary in opened.listed] == ["🐦 Herons return"]
    accepted = table.current.phrase
    do(user, "A", "W")
    user.type(" The solar farm is near. The solar farm is large. All see the solar farm.")
    user.until(lambda: "solar farm" in user.cells(table, 0))
    do(user, "Escape")
    assert opened.document.text.endswith("solar farm.") and chips(page) == [accepted]

    do(user, "Ctrl+T")
    user.type("Wind turbines kill bats")
    user.until(lambda: "wind turbines" in map(str.lower, user.cells(table, 0)))
    do(user, "Ctrl+W")
    user.open(project)
    user.until(user.page.opened.reader.editor.text.hasFocus)
    do(user, "Escape")
    assert [summary.title for summary in list_documents(project)] == ["🐦 Herons return", "Wind turbines kill bats"]


def test_untagged_articles_that_join_an_archive_are_opened_and_queued(user, start, write):
    page = start(report(0), report(1))
    user.drop(write("today.txt", "Falcons nest on the tower."))
    user.until(lambda: page.opened.document_id == "today.txt")
    user.settle()
    assert list(states(page)) == ["today.txt"]

    # In a long queue the next one would be out of sight.
    user.drop(write("later.txt", "Herons fish in the harbour."))
    user.until(lambda: page.notice.text == "The queue has 1 new article.")
    assert page.opened.document_id == "today.txt"
    confirm(user, page.notice.button)
    assert page.opened.document_id == "later.txt"


def test_a_likely_tag_of_the_house_stays_on_top_although_it_is_a_name(start, project_of, monkeypatch):
    records = [report(30, False), *map(report, range(24))]
    training.train(project_of(*records), "ranker", Work())
    monkeypatch.setattr(suggesting, "name_kinds", lambda _, __, found, ___: {s.phrase: "place" for s in found})
    rows = start(*records).table.rows
    assert {row.phrase for row in rows if row.group == "Your tags that fit"} == {"Otter", "meadow"}
    assert {row.group for row in rows[2:]} == {"Names"}


def test_a_typed_tag_is_undone_from_its_box(user, start):
    page = start(report(0, False))
    user.click(page.panel.entry)
    enter(user, "rain")
    assert chips(page) == ["rain"] and page.panel.entry.hasFocus()
    do(user, "Ctrl+Z")
    assert not chips(page) and not page.panel.entry.text()


def test_a_reason_is_shown_whole_or_not_at_all(qapp):
    metrics, detail = QFontMetrics(qapp.font()), "4× in the text · on 10 similar articles"
    whole = metrics.horizontalAdvance(detail)
    assert [fitting_reasons(detail, metrics, width) for width in (whole + 1, whole - 1, 5)] == [detail, detail[:14], ""]


def test_names_stand_apart_with_their_kinds(start, pipeline):
    text = "Angela Merkel met the United Nations in Berlin. Angela Merkel thanked the United Nations, and left Berlin."
    rows = start({"text": f"{text} The climate treaty was signed. The climate treaty is long."}).table.rows
    kinds = [(row.phrase, row.detail.partition(" ·")[0]) for row in rows if row.group == "Names"]
    assert kinds == [("Angela Merkel", "person"), ("Berlin", "place"), ("United Nations", "organisation")]
    assert "climate treaty" in [row.phrase for row in rows if row.group == "Subjects"]
