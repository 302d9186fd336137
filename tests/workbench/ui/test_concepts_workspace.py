import csv
import zipfile
from dataclasses import replace

import docx
import pytest
from lxml import etree
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from engines.concepts.concept import Answer, Judgement
from widgets.reader.view import Mark
from workbench.operations import starts
from workbench.operations.concepts import finding
from workbench.operations.work import Work
from workbench.ui.concepts import meaning


@pytest.fixture
def treatises(tmp_path):
    return starts.open_sample(starts.STARTS["Concepts"], tmp_path, Work())


@pytest.fixture
def no_models(monkeypatch, tmp_path):
    """Ask for it before `user`, whose engine processes take the environment as they start."""
    monkeypatch.setenv("LECTERN_MODELS", str(tmp_path / "no models"))


def look_for(user, query):
    page = user.go("Concepts", "Find")
    user.press("Ctrl+F")
    user.type(query)
    user.press("Return")
    user.settle()
    return page


def dialog(user):
    user.until(QApplication.activeModalWidget)
    opened = QApplication.activeModalWidget()
    opened.activateWindow()
    user.until(opened.isActiveWindow)
    user.settle()
    return opened


def choose_in(user, button, title):
    next(action for action in button.menu().actions() if action.text().startswith(title)).trigger()
    user.settle()


def ids(passages):
    return [card.passage.id for card in passages.rows]


def test_chips_switch_old_spellings_and_find_says_when_there_is_nothing(no_models, user, project_of):
    souls = ({"text": text} for text in ("Of immortality.", "A soul is immortal.", "No immortal sleeps."))
    user.open(project_of({"year": 1620, "text": "The Libertie of the towne."}, {"text": "Liberty is dear."}, *souls))
    page = look_for(user, "immortality")
    user.click(page.panel.words.chips["immortal"])
    user.settle()
    assert page.found.concept.words == ("immortality", "immortal") and page.panel.words.chips["immortal"].is_removable

    look_for(user, "liberty")
    panel, empty = page.panel, page.panel.passages.empty
    assert page.found.scores.explicit.tolist()[:2] == [True, True] and "Download" in panel.foot.button.text()
    panel.words.chips["libertie"].setFocus()
    user.press("Delete")
    user.settle()
    assert page.found.scores.explicit.tolist()[:2] == [False, True] and panel.words.chips["libertie"].hasFocus()
    user.click(panel.words.chips["libertie"])
    user.settle()
    assert page.found.scores.explicit.tolist()[:2] == [True, True]

    look_for(user, "libertty")
    assert empty.isVisible() and "Did you mean “liberty”?" in empty.sentence.text()
    user.click(empty.button)
    user.settle()
    assert panel.query.text() == "liberty" and len(panel.list.rows) == 2
    look_for(user, "smartphone")
    assert "never use “smartphone”" in empty.sentence.text() and not panel.list.rows
    user.click(empty.button)
    assert dialog(user).definition.hasFocus()
    user.type("What is dear.")
    user.press("Return")
    user.return_to_window()
    user.settle()
    assert "your definition" in panel.words.chips and panel.list.rows[0].text == "Liberty is dear."
    look_for(user, "?!")
    assert "holds no word" in panel.notice.text


@pytest.mark.parametrize("is_reordered", [True, False])
def test_a_better_answer_waits_to_be_asked_for_only_if_it_would_move_the_list(
    no_models, user, project_of, two_themes, monkeypatch, is_reordered
):
    user.open(project_of(*two_themes))
    page = look_for(user, "sea")
    panel, listed, first = page.panel, ids(page.panel.list), page.found
    score = -first.scores.score if is_reordered else first.scores.score
    scores = replace(first.scores, is_embedded=True, score=score, possible=~first.scores.present)

    def embed(*_):
        monkeypatch.setattr(finding, "find", lambda *_: replace(first, scores=scores))

    # Once the encoder is there, the texts are read unasked.
    monkeypatch.setattr(finding, "embed_passages", embed)
    monkeypatch.setattr(meaning, "locate", lambda _: True)
    page.invalidate()
    user.settle()
    assert ids(panel.list) == listed and ("better answer is ready" in panel.foot.text) == is_reordered
    if is_reordered:
        user.click(panel.foot.button)
        user.settle()
        assert ids(panel.list) != listed
    assert panel.possible_button.title == f"{len(two_themes) - len(listed)} possible"


def test_with_no_clear_passage_the_possible_ones_are_the_next_step(
    no_models, user, project_of, two_themes, monkeypatch
):
    user.open(project_of(*two_themes))
    page = look_for(user, "sea")
    first, listed = page.found, ids(page.panel.list)
    scores = replace(first.scores, present=first.scores.present & False, possible=first.scores.present)
    monkeypatch.setattr(finding, "find", lambda *_: replace(first, scores=scores))
    look_for(user, "sea")
    user.click(page.panel.passages.empty.button)
    assert ids(page.panel.list) == listed and page.panel.list.isVisible()


def test_a_philosopher_defines_judges_and_exports(user, sample, encoder, tmp_path):
    finding.embed_passages(sample, Work())
    user.open(sample)
    page, reader = look_for(user, "memory"), user.page.opened.reader.page
    panel, passages = page.panel, page.panel.list
    assert "averaged" not in panel.method.provenance.text() and reader.marked(Mark.PASSAGE) == [passages.current.text]

    user.click(panel.words.chips["a definition"])
    dialog(user).words.setFocus()
    user.press("End")
    user.type(", recall")
    user.press("Return")
    user.return_to_window()
    user.settle()
    assert page.found.concept.words == ("memory", "recall")
    user.click(panel.words.chips["recall"], panel.words.chips["recall"].cross.center())
    user.settle()
    assert [concept.words for concept in page.saved] == [("memory",)]

    # The possible passages wait behind a click, and then follow the clear ones.
    clear = ids(passages)
    user.click(panel.possible_button)
    assert ids(passages)[: len(clear)] == clear and passages.current.is_possible
    choose_in(user, panel.list_button, "Without the word")
    assert passages.rows and not any("memory" in card.passage.text.lower() for card in passages.rows)
    choose_in(user, panel.list_button, "All")
    user.click(panel.possible_button)

    # Judging moves on, by key or by mouse. What is absent leaves the list only when it is re-ranked.
    first, second, third, fourth = clear[:4]
    user.click_row(passages, 0)
    user.click(passages.buttons["Yes"])
    user.press("A", "3")
    user.settle()
    judged = {first: Judgement(Answer.PRESENT), second: Judgement(Answer.ABSENT), third: Judgement.rated(3)}
    assert page.found.judgements == judged and ids(passages) == clear and passages.current.passage.id == fourth
    assert user.cells(passages, 0)[1].startswith("No. ")
    user.with_file_dialog(lambda: user.press("Ctrl+Shift+E"), tmp_path / "passages")
    user.settle()
    exported = "\n".join(paragraph.text for paragraph in docx.Document(tmp_path / "passages.docx").paragraphs)
    assert f"lists {len(clear) - 1} passages" in exported
    passages.setFocus()
    user.press("R")
    user.settle()
    assert second not in ids(passages)
    user.press("U", "U")
    user.settle()
    assert list(page.found.judgements) == [first]

    user.press("T")
    dialog(user)
    user.type("Compare Locke.")
    user.press("Ctrl+Return")
    user.return_to_window()
    user.settle()
    assert "Your note: Compare Locke." in passages.current.remark

    # Ten questions stay until they are answered, and then there is an estimate.
    choose_in(user, panel.list_button, "Teach")
    questions = ids(passages)
    for _ in range(10):
        assert ids(passages) == questions
        user.press("P" if "memory" in passages.current.passage.document else "A")
        user.settle()
    assert "90% interval" in panel.foot.text and not any(card.judgement for card in passages.rows)

    choose_in(user, panel.list_button, "All")
    listed = len(passages.rows)
    user.click(panel.method_button)
    panel.method.slider.setFocus()
    user.press("End")
    user.settle()
    assert len(passages.rows) > listed
    user.click(panel.method.topics_button)
    topics = dialog(user)
    topics.list.setFocus()
    user.press("Space", "Escape")
    user.return_to_window()
    user.settle()
    assert list(page.found.concept.topic_switches) == [topics.topics[0].words]
    user.pick(panel.method.method, "Gibbs LDA: Top 30")
    user.settle()
    assert "Top 30" in panel.method.provenance.text()
    user.pick(panel.method.method, "Fusion")
    user.settle()

    user.command("See every line with the word")
    user.settle()
    assert (user.page.workspace.title, user.page.current.panel.query.field.text()) == ("Words", "memory")
    user.go("Concepts", "Find")
    passages.setFocus()
    example = passages.current.passage
    user.press("M")
    user.settle()
    assert panel.query.text().startswith("Like “") and passages.rows[0].passage == example


def test_judging_down_the_list_skips_no_passage_and_overwrites_no_answer(no_models, user, project_of, two_themes):
    user.open(project_of(*two_themes))
    page = look_for(user, "sea")
    passages = page.panel.list
    listed = ids(passages)
    user.click_row(passages, 1)
    user.press("S")
    user.settle()
    user.click_row(passages, 0)
    user.press("A", "A", "P")
    user.settle()
    answers = [page.found.judgements[id_].answer for id_ in listed[:4]]
    assert answers == [Answer.ABSENT, Answer.UNSURE, Answer.ABSENT, Answer.PRESENT] and ids(passages) == listed
    user.press("R")
    user.settle()
    assert ids(passages) != listed
    user.press(*"P" * sum(not card.judgement for card in passages.rows))
    user.settle()
    assert all(card.judgement for card in passages.rows) and page.found.judgements[listed[1]].answer == Answer.UNSURE


def test_browse_leads_to_the_strips_to_compare_and_to_the_nearest(no_models, user, treatises, tmp_path):
    user.window.showNormal()
    user.window.resize(1000, 720)
    index, reader = user.open(treatises).panel, user.page.opened.reader.page
    assert index.table.current.name == "liberty" and index.list.rows[0].why == "Defines the word"
    related = index.related.widgets[1]
    name = related.title
    user.click(related)
    assert index.table.current.name == name
    user.click(index.kind, index.kind.tabRect(1).center())
    user.settle()
    assert " · " in index.table.current.name and index.list.rows[0].marked
    user.click(index.kind, index.kind.tabRect(0).center())
    user.settle()
    index.query.setFocus()
    user.type("Libert")
    user.click_row(index.works, 0)
    user.settle()
    find = user.page.current.panel
    assert find.query.text() == "liberty" and len({card.passage.document for card in find.list.rows}) == 1
    user.click(next(iter(find.narrowing.chips.values())))
    assert len({card.passage.document for card in find.list.rows}) == 4

    # A tick opens its passage, and so do the arrow keys.
    strip, (_, bar) = find.strips.strips[-1], find.strips.areas(3)
    user.click(find.strips, QPoint(bar.left() + round(strip.positions[0] * bar.width()), bar.center().y()))
    user.settle()
    assert find.list.current.passage.document == strip.document == user.page.opened.document.id
    find.strips.setFocus()
    user.press("Up", "Right")
    user.settle()
    assert find.list.current.passage.document == find.strips.strips[2].document
    assert reader.marked(Mark.PASSAGE) == [find.list.current.text]
    user.click(find.definitions_button)
    assert {card.why for card in find.list.rows} == {"Defines the word"}

    find.list.setFocus()
    own = find.list.current.passage
    user.press("O")
    user.settle()
    compare = user.page.current.panel
    assert compare.nearest_list.rows[0].passage == own
    assert len({card.passage.author for card in compare.nearest_list.rows}) == len(compare.nearest_list.rows) == 4
    user.click(compare.back_button)
    assert user.page.page_title == "Find"

    page = user.go("Concepts", "Compare")
    left_out = next(row for row, rates in enumerate(compare.rates.rows) if rates.name not in page.ticked)
    user.click(compare.rates_button)  # the window is too narrow for both the rates and the columns
    user.click_row(compare.rates, left_out)
    user.click(compare.rates_button)
    shown = {column.name.text(): column.list.rows for column in compare.columns}
    assert compare.rates.rows[left_out].name in shown
    assert all(cards and {card.passage.author for card in cards} == {author} for author, cards in shown.items())
    compare.columns[0].list.move_to(0)
    compare.columns[0].list.setFocus()
    user.press("O")
    user.settle()
    assert (
        compare.nearest_list.isVisible()
        and compare.nearest_list.rows[0].passage == compare.columns[0].list.current.passage
    )
    user.click(compare.back_button)
    user.settle()
    user.pick(compare.field, "School")
    compare.other.setFocus()
    user.type("law")
    user.press("Return")
    user.settle()
    user.with_file_dialog(lambda: user.click(compare.export_button), tmp_path / "schools")
    user.settle()
    with (tmp_path / "schools.csv").open(encoding="utf-8-sig") as file:
        assert [row["group"] for row in csv.DictReader(file)] == user.cells(compare.rates, 0)
    both = int(compare.both_button.title.split()[0])
    user.click(compare.rates_button)
    user.click(compare.both_button)
    user.settle()
    assert 0 < both == len(find.list.rows)

    user.page.opened.filter_wanted.emit([("school", "Stoic")])
    user.go("Concepts", "Browse")
    index.query.clear()
    assert {entry.chiefly for entry in index.table.rows} == {"The Stoic (model-written)"}


def test_from_browse_to_three_quotations_with_their_footnotes(no_models, user, write, tmp_path):
    def book(title, author, year, *blocks):
        return write(f"{year}.md", "\n\n".join([f"---\ntitle: {title}\nauthor: {author}\nyear: {year}\n---", *blocks]))

    defined, silent = "By liberty I mean the absence of chains.", "The liberty of a subject is the silence of the law."
    natural = "The natural liberty of man is to be free from any superior power."
    files = [
        book("Of Commonwealths", "Thomas Hobb", 1651, "# Part II", "## Chapter XXI", defined, f"Rivers run. {silent}"),
        book("Of Government", "Jane Lock", 1689, "# Chapter IV", f"§ 22. {natural}", "§ 23. Bread is dear."),
    ]
    user.drop(*files, on=user.window.start_screen.cards["Concepts"])
    user.until(lambda: user.page and user.page.page_title == "Browse" and user.page.current.panel.table.rows)
    user.page.current.panel.query.setFocus()
    user.type("lib")
    user.press("Return")
    user.settle()
    find = user.page.current.panel
    choose_in(user, find.list_button, "In reading order")
    user.click(find.list.buttons["Keep"])
    user.press("Down", "Q", "Down", "Q")
    user.settle()
    assert [card.is_kept for card in find.list.rows] == [True] * 3

    notes = user.go("Notes").panel
    user.with_file_dialog(lambda: user.click(notes.export_button), path := tmp_path / "liberty.docx")
    user.settle()
    with zipfile.ZipFile(path) as file:
        body, footnotes = (etree.fromstring(file.read(f"word/{name}.xml")) for name in ("document", "footnotes"))
    cited = {note.xpath("string(@*[local-name()='id'])"): note.xpath("normalize-space()") for note in footnotes}
    quoted = [
        (paragraph.xpath("string()"), cited[mark])
        for paragraph in body.xpath("//*[local-name()='p']")
        for mark in paragraph.xpath(".//*[local-name()='footnoteReference']/@*[local-name()='id']")
    ]
    assert quoted == [
        (defined, "Thomas Hobb, Of Commonwealths (1651), part 2, ch. 21, ¶ 1."),
        (silent, "Hobb, Of Commonwealths, part 2, ch. 21, ¶ 2."),
        (natural, "Jane Lock, Of Government (1689), ch. 4, § 22."),
    ]


def test_plain_texts_are_named_by_their_title_pages_and_leave_with_a_note(no_models, user, write, tmp_path):
    filler = "\n\nThe natural history of rivers is long, and little of it bears on our subject." * 150
    files = [
        write("hobb.txt", f"OF COMMONWEALTHS\n\nBy Thomas Hobb\n\n1651\n\nCHAPTER I\n\nBread is dear.{filler}"),
        write(
            "lock.txt", f"THE NATURAL STATE by JANE LOCK\n\nCHAPTER I\n\nBy liberty I mean a state of peace.{filler}"
        ),
    ]
    user.drop(*files, on=user.window.start_screen.cards["Concepts"])
    user.until(lambda: user.page and user.page.page_title == "Browse" and user.page.current.gaps.notice.isVisible())
    user.settle()
    line = user.page.current.gaps.notice
    assert "Thomas Hobb, Of Commonwealths (1651); Jane Lock, The Natural State." in line.text
    user.click(line.button)
    user.until(line.isHidden)

    passages = look_for(user, "liberty").panel.list
    user.press("Q", "T")
    dialog(user)
    user.type("Compare Hobb.")
    user.press("Ctrl+Return")
    user.return_to_window()
    user.until(lambda: passages.current.remark == "Your note: Compare Hobb.")
    page = user.go("Notes")
    assert [(row.words, row.note) for row in page.panel.list.rows] == [(passages.current.text, "Compare Hobb.")]

    assert page.gaps.notice.text == "“Natural State” has no year yet."
    user.click(page.gaps.notice.button)
    dialog(user)
    user.type("1689")
    user.press("Return")
    user.return_to_window()
    user.until(page.gaps.notice.isHidden)
    user.click(page.panel.style_choice, page.panel.style_choice.tabRect(1).center())
    user.with_file_dialog(lambda: user.click(page.panel.export_button), path := tmp_path / "liberty.docx")
    user.settle()
    assert docx.Document(path).paragraphs[-1].text == "Lock, J. (1689). The natural state."


def test_works_without_authors_are_compared_by_work(no_models, user, project_of):
    user.open(project_of(*({"title": title, "text": f"{title} has liberty."} for title in ("Sparta", "Athens"))))
    look_for(user, "liberty")
    assert user.cells(user.go("Concepts", "Compare").panel.rates, 0) == ["Athens", "Sparta"]


def test_an_excluded_section_leaves_every_workspace(user, sample):
    user.open(sample, "Keywords")
    user.page.opened.open_document("how-memory-rebuilds-the-past.md")
    user.settle()
    assert "hippocampus" in " ".join(user.cells(user.presenter("Keywords").panel.table, 0))
    user.press("Ctrl+J")
    sections = dialog(user)
    user.click_row(sections.table, user.cells(sections.table, 0).index("Laying it down"))
    user.click(sections.exclude_button)
    user.settle()
    assert user.cells(sections.table, 2) == ["the author", "(excluded)", "the author", "the author"]
    user.press("Escape")
    user.return_to_window()
    user.settle()
    assert "hippocampus" not in " ".join(user.cells(user.presenter("Keywords").panel.table, 0))
    assert "excluded" in user.page.opened.reader.caption.text()
    page = look_for(user, "hippocampus")
    assert not page.found.scores.explicit.any()
    user.click(user.page.top_bar.undo_button)
    user.settle()
    assert sum(bool(card.marked) for card in page.panel.list.rows) == 3


def test_the_study_runs_from_tagging_to_results(user, sample, encoder):
    finding.embed_passages(sample, Work())
    user.open(sample)
    user.command("Test the concept methods")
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
