import time

import pytest

from engines.keywords.verdicts import Verdict
from tests.workbench.ui.keywords.newsroom import confirm, do, report
from workbench.operations.keywords import models as keyword_models
from workbench.operations.keywords import training as keyword_training
from workbench.operations.keywords.tagger_training import tagger_folders
from workbench.operations.keywords.verdicts import decide


def test_the_first_model_renews_a_list_that_the_editor_has_not_touched(user, start):
    unprinted = [report(n, keywords=[*report(n)["keywords"], "Nature"]) for n in range(24)]
    review = start(report(30, False), report(31, False, type="page"), *unprinted)
    assert [article.id for article in review.panel.queue.articles.rows] == ["30"]
    user.until(lambda: "Nature" in user.cells(review.table, 0))
    assert "from before" not in review.notice.text


def test_lectern_learns_in_the_background_and_leaves_the_open_list_alone(user, start, tmp_path):
    unprinted = [report(n, keywords=[*report(n)["keywords"], "Nature"]) for n in range(24)]
    review = start(report(30, False), report(31, False), *unprinted)
    table, project = review.table, review.opened.project
    untrained = user.cells(table, 0)
    user.press("Down")
    user.until(lambda: "has learned from 24 articles" in review.notice.text)
    assert user.cells(table, 0) == untrained and "Nature" not in untrained
    do(user, "S")
    learned = user.cells(table, 0)
    assert set(learned[:3]) == {"Otter", "meadow", "Nature"}
    (first,) = keyword_models.trained(project)
    do(user, "A", "A", "R")
    user.until(lambda: keyword_models.trained(project)[0].folder != first.folder)
    user.settle()
    assert user.cells(table, 0) == learned and table.currentIndex().row() == 3

    # All tags count, also the one in three that no text holds.
    panel = user.go("Keywords", "Model").panel
    confirm(user, panel.evaluation.evaluate_button)
    found = {row["method"]: row["R@10"] for row in panel.evaluation.table.rows}
    assert found["Learned from your keywords"] == 1 and found["Known tags (TF-IDF)"] < 0.8
    assert "100% of all their tags" in panel.evaluation.headline.text()
    assert panel.learning.plot.values == [pytest.approx(200 / 3)]

    for button in (panel.models.export_button, panel.models.import_button):
        user.with_file_dialog(lambda button=button: user.click(button), tmp_path / "house.lectern-model")
        user.settle()
    assert user.cells(panel.models.table, 2) == ["imported"]
    user.pick(panel.learning.method, "Key phrases")
    assert "Nature" not in user.cells(user.go("Keywords", "Review").table, 0)[:3]
    assert table.rows[0].suggested_by == "phrases"


def test_learning_gives_way_to_other_long_work_and_then_starts_again(user, start, write, monkeypatch):
    starts = []

    def endless(progress):
        starts.append(True)
        while True:
            progress("Learning", 0, 0)
            time.sleep(0.01)

    monkeypatch.setattr(keyword_training, "refit", lambda _, work: work.run(endless, long=True))
    review = start(*map(report, range(10)))
    user.until(lambda: starts)
    user.drop(write("today.txt", "Falcons nest on the tower."))
    user.until(lambda: review.suggestions.document.id == "today.txt" and review.suggestions.is_suggested)
    ended = []
    user.window.jobs.start("other", "", lambda work: work.run(lambda _: "done", long=True), ended.append, ended.append)
    user.until(lambda: ended == ["done"] and len(starts) > 1)
    assert "is learning from your tags" in review.notice.text
    user.page.workspace.refitter.pause()
    assert not review.notice.text


def ranker_of(project):
    return next((model for model in keyword_models.trained(project) if model.name == "ranker"), None)


def test_tnt_kid_is_estimated_stopped_and_resumed_and_feeds_the_ranker(user, start):
    page = start(*map(report, range(60)), page="Model", **{"keywords.trainee": ["tnt-kid", "compact"]})
    card, models, project = page.panel.training, page.panel.models.table, page.opened.project
    assert card.estimate.text().startswith("Takes ")
    user.press("T")
    user.until(lambda: card.curve.values)
    user.press("T")
    page.training.refitter.pause()
    user.until(lambda: card.train_button.text() == "Resume")
    assert "TNT-KID" not in user.cells(models, 0)
    checkpoints = set(project.weights_folder.iterdir())
    decide(project, "0", "warden", Verdict.ACCEPTED)  # which must not cost the work so far
    user.press("T")
    user.until(lambda: "TNT-KID" in user.cells(models, 0) and page.panel.learning.method.findData("tnt-kid+tagset") > 0)
    assert card.train_button.text() == "Train" and card.curve.isVisible()
    assert tagger_folders(project)["tnt-kid"] in checkpoints
    user.until(lambda: ranker_of(project) and list(ranker_of(project).details["taggers"]) == ["tnt-kid"])


def test_bert_trains_while_the_editor_tags_and_feeds_the_ranker(user, start, encoder):
    page = start(report(60, False), *map(report, range(60)), page="Model", **{"keywords.trainee": ["bert", "compact"]})
    project = page.opened.project
    user.press("T", "Alt+1")
    review = user.page.current
    user.until(lambda: review.table.rows)
    user.press("A")
    user.until(lambda: review.review.tags)
    user.until(lambda: ranker_of(project) and list(ranker_of(project).details["taggers"]) == ["bert"])
    do(user, "S")
    assert review.table.rows[0].suggested_by == "ranker"
    assert set(user.cells(review.table, 0)[:2]) == {"Otter", "marsh"}


def test_training_on_too_little_says_what_is_needed(user, start):
    panel = start(report(0), page="Model").panel
    assert "From 10 on" in panel.learning.status.text() and panel.learning.import_button.isVisible()
    user.press("Return")
    user.until(lambda: panel.training.notice.text)
    assert "at least 10 documents" in panel.training.notice.text and panel.training.train_button.hasFocus()
