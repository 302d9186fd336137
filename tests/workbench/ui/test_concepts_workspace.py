import docx
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from engines.concepts.concept import Answer, Judgement
from widgets.reader.view import Mark


def look_for(user, query):
    user.press("Ctrl+2", "Ctrl+A")
    user.type(query)
    user.press("Return")
    user.settle()
    return user.presenter("Concepts").panel


def dialog(user):
    user.until(QApplication.activeModalWidget)
    opened = QApplication.activeModalWidget()
    opened.activateWindow()
    user.until(opened.isActiveWindow)
    user.settle()
    return opened


def test_old_spellings_are_named_and_switched_off(user, project_of):
    user.open(project_of({"year": 1620, "text": "The Libertie of the towne."}, {"text": "Liberty is dear."}))
    panel, workspace = look_for(user, "liberty"), user.presenter("Concepts")
    assert panel.old_spellings.isVisible() and "libertie" in panel.old_spellings.text()
    assert workspace.found.scores.explicit.tolist() == [True, True]
    panel.old_spellings.setFocus()
    user.press("Space")
    user.settle()
    assert workspace.found.scores.explicit.tolist() == [False, True] and panel.old_spellings.isVisible()
    panel.query.setFocus()
    assert not look_for(user, "dear").old_spellings.isVisible()


def test_a_philosopher_defines_judges_compares_and_exports(user, sample, encoder, tmp_path):
    user.open(sample)
    panel, reader = look_for(user, "memory"), user.page.opened.reader.page
    page, workspace = panel.passages, user.presenter("Concepts")
    assert page.list.rows and "better answer is ready" in panel.notice.text
    user.click(panel.notice.button)
    user.settle()
    assert "all-MiniLM" in panel.provenance.text() and "holds the concept's word" in page.why.text()

    user.click(panel.define_button)
    editor = dialog(user)
    editor.words.setFocus()
    user.press("End")
    user.type(", recall")
    user.press("Return")
    user.settle()
    user.return_to_window()
    assert workspace.found.concept.words == ("memory", "recall") and panel.saved.itemText(0) == "memory"

    # Judging from the keyboard moves on; what is absent leaves the list, and undo brings it back.
    first, second, third, fourth = (hit.passage.id for hit in page.list.rows[:4])
    user.click_row(page.list, 0)
    user.press("P", "A", "3")
    user.settle()
    assert workspace.found.judgements == {
        first: Judgement(Answer.PRESENT),
        second: Judgement(Answer.ABSENT),
        third: Judgement.rated(3),
    }
    assert page.list.current.passage.id == fourth and second not in [hit.passage.id for hit in page.list.rows]
    user.press("U", "U")
    user.settle()
    assert list(workspace.found.judgements) == [first]

    user.press("T")
    dialog(user)
    user.type("Compare Locke.")
    user.press("Ctrl+Return")
    user.settle()
    user.return_to_window()
    user.settle()
    assert "Your note: Compare Locke." in page.why.text()

    # Ten questions stay until they are answered, and then there is an estimate.
    user.pick(page.shown, "Teach")
    questions = [hit.passage.id for hit in page.list.rows]
    for _ in range(10):
        assert [hit.passage.id for hit in page.list.rows] == questions
        user.press("P" if "memory" in page.list.current.passage.document else "A")
        user.settle()
    assert "90% interval" in page.summary.text() and not any(hit.judgement for hit in page.list.rows)

    user.pick(page.shown, "All")
    listed = len(page.list.rows)
    page.slider.setFocus()
    user.press("End")
    user.settle()
    assert len(page.list.rows) > listed
    user.press("Home")

    user.go("Concepts", "Concordance")
    user.settle()
    user.click_row(panel.concordance, 2)
    user.settle()
    assert panel.concordance.current.word in reader.marked(Mark.CURRENT)

    # Where it lives: a mark opens its passage, and a second concept gives the passages with both.
    where = panel.distribution
    user.go("Concepts", "Compare")
    where.other.setFocus()
    user.type("witness")
    user.press("Return")
    user.settle()
    strip, cell = where.strips.rows[1], where.strips.visualRect(where.strips.model().index(1, 1))
    passage = strip.hits[0][0].passage
    along = 3 + round((cell.width() - 6) * sum(passage.span) / 2 / strip.length)
    user.click(where.strips.viewport(), cell.topLeft() + QPoint(along, 6))
    user.settle()
    assert reader.marked(Mark.PASSAGE) == [passage.text]
    assert user.cells(where.rates, 0) == ["essay", "news", "science", "story"]
    both = int(where.both_button.text().split()[0])
    user.click(where.both_button)
    assert 0 < both == len(page.list.rows)

    user.with_file_dialog(lambda: user.press("Ctrl+Shift+E"), tmp_path / "quotations")
    user.settle()
    assert len(docx.Document(tmp_path / "quotations.docx").paragraphs) == 2 + 2 * both

    user.go("Concepts", "Browse")
    user.settle()
    topics = panel.topic_list.table
    assert user.cells(topics, 0)[0] == "☑" and panel.topic_list.passages.rows
    user.click_row(topics, 0)
    user.settle()
    assert user.cells(topics, 0)[0] == "☐" and workspace.found.concept.topic_switches == {topics.rows[0].words: False}

    user.go("Concepts", "Find")
    user.click_row(page.list, 0)
    example = page.list.current.passage
    user.press("M")
    user.settle()
    assert panel.query.text().startswith("Like “") and page.list.rows[0].passage == example


def test_an_excluded_section_leaves_every_workspace(user, sample):
    user.open(sample, "Keywords")
    assert "hippocampus" in user.cells(user.presenter("Keywords").panel.table, 0)
    user.press("Ctrl+J")
    sections = dialog(user)
    user.click_row(sections.table, user.cells(sections.table, 0).index("Laying it down"))
    user.click(sections.exclude_button)
    user.settle()
    assert user.cells(sections.table, 2) == ["the author", "(excluded)", "the author", "the author"]
    user.press("Escape")
    user.return_to_window()
    user.settle()
    assert "hippocampus" not in user.cells(user.presenter("Keywords").panel.table, 0)
    assert "excluded" in user.page.opened.reader.caption.text()
    panel = look_for(user, "hippocampus")
    assert not any(hit.explicit for hit in panel.passages.list.rows)
    panel.passages.list.setFocus()
    user.press("Ctrl+Z")
    user.settle()
    assert sum(hit.explicit for hit in panel.passages.list.rows) == 3


def test_the_study_runs_from_tagging_to_results(user, sample, encoder):
    user.open(sample)
    user.presenter("Concepts").open_study()
    study = dialog(user)
    user.type("First rater")
    user.press("Return")
    for tags in ("river, memory", "promise"):
        user.settle()
        assert study.passage.toPlainText()
        user.type(tags)
        user.press("Return")
    user.settle()
    study.steps.setCurrentIndex(1)
    for rating in "414141":
        assert study.rating.question.text().startswith("Is the concept")
        user.click(study.rating.buttons[int(rating) - 1])
        user.settle()
    assert "rated 6 pairs; 0 are left" in study.rating.progress.text()
    study.steps.setCurrentIndex(2)
    user.settle()
    assert "6 pairs rated by 1 rater" in study.summary.text() and user.cells(study.table, 0)[0] == "Fusion"
    study.reject()


def test_judging_in_a_row_never_overwrites_a_judgement(user, project_of, two_themes):
    user.open(project_of(*two_themes))
    panel = look_for(user, "sea")
    user.click_row(panel.passages.list, 1)
    user.press("S")  # which leaves the order as it is
    user.settle()
    user.click_row(panel.passages.list, 0)
    for _ in range(3):
        user.press("S")
        user.settle()
    assert len(user.presenter("Concepts").found.judgements) == 4
    user.press("Alt+2")
    assert panel.pages.currentWidget() is panel.topic_list
