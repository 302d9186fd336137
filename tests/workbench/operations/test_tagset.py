import csv

import pytest

from engines.errors import LecternError
from engines.keywords import lacking
from engines.keywords.verdicts import Verdict
from workbench.operations import history
from workbench.operations.keywords import (
    article_tags,
    articles,
    backlog,
    review_queue,
    suggesting,
    tagset,
    tagset_files,
    training,
)
from workbench.operations.keywords.acceptance import acceptance
from workbench.operations.keywords.articles import Draft
from workbench.operations.keywords.review_queue import State
from workbench.operations.keywords.verdicts import correct, decide, decided_on
from workbench.operations.library.corpus import list_documents
from workbench.operations.work import Work
from workbench.project import decisions, tags
from workbench.project.kinds import KEYWORD, MACHINE_TAG

ACCEPTED, REJECTED = Verdict


@pytest.fixture
def project(project_of):
    return project_of(
        {"id": "a", "text": "Otters swim in rivers.", "keywords": ["otters", "rivers"]},
        {"id": "b", "text": "An otter sleeps.", "keywords": ["otter"]},
        {"id": "c", "text": "More otters.", "keywords": ["otters"]},
        {"id": "new", "title": "=Today", "text": "Otters and beavers share the rivers."},
    )


def uses(project):
    return {tag.name: tag.uses for tag in tagset.load_tagset(project).tags.values()}


def known_tags(project):
    return {s.phrase for s in suggesting.suggest(project, ["new"], "tagset", Work()).by_document["new"]}


def test_a_merge_reaches_imported_and_accepted_keywords_and_can_be_undone(project):
    decide(project, "new", "otter", ACCEPTED)
    assert tagset.duplicates(project, Work()) == [("otters", "otter", "inflection")]
    tagset.rename(project, ["otter"], "otters")
    assert uses(project) == {"otters": 4, "rivers": 1} and decided_on(project, "new").accepted == ["otters"]
    history.undo(project, tags.KINDS)
    assert uses(project) == {"otter": 2, "otters": 2, "rivers": 1} and decided_on(project, "new").accepted == ["otter"]


def test_a_decision_under_a_new_name_replaces_that_under_the_old(project):
    decide(project, "new", "rivers", ACCEPTED)
    tagset.rename(project, ["rivers"], "Waterways")
    decide(project, "new", "waterways", REJECTED)
    assert article_tags.export_rows(project) == [{"id": "new", "accepted": [], "rejected": ["Waterways"], "tags": []}]


def test_blocking_lists_and_the_restriction_steer_the_suggestions(project, write):
    tagset.block(project, "RIVERS")
    assert known_tags(project) == {"otters"}
    with pytest.raises(LecternError, match="Unblock it"):
        tagset.rename(project, ["rivers"], "streams")
    tagset.store_list(project, "a.txt", tagset.read_list(project, write("a.txt", "Castor\tbeaver"), None, Work()))
    assert known_tags(project) == {"otters", "Castor"}
    tagset.restrict(project, True)
    assert known_tags(project) == {"Castor"}
    tagset.remove_list(project, "A.txt")
    assert tagset.build_from_archive(project, 2) == 1 and known_tags(project) == {"otters"}


def test_a_correction_is_one_decision_and_counts_as_an_accepted_suggestion(project):
    decide(project, "new", "beavers", REJECTED, "phrases")
    correct(project, "new", "beavers", "Beaver", "phrases")
    decide(project, "new", "share", REJECTED, "phrases")
    decide(project, "new", "wildlife", ACCEPTED)
    assert decided_on(project, "new").corrections == {"beavers": "beaver"}
    (day,) = acceptance(project)
    assert (day["accepted"], day["rejected"], day["added"], day["share"]) == (1, 1, 1, 0.5)
    for _ in range(3):
        history.undo(project, [KEYWORD])
    assert decided_on(project, "new").verdicts == {"beavers": ("beavers", REJECTED)}


def test_a_document_is_new_then_in_progress_then_done(project):
    states = [review_queue.review_of(project, "new").state]
    decide(project, "new", "otters", REJECTED)
    states.append(review_queue.review_of(project, "new").state)
    review_queue.mark_done(project, "new")
    assert [*states, review_queue.review_of(project, "new").state] == list(State)


def test_an_edited_article_keeps_its_place_and_its_decisions(project):
    articles.store(project, Draft("typed", "Otters\nThey swim.", "en"))
    decide(project, "typed", "otters", ACCEPTED)
    articles.store(project, Draft("typed", "Otters again\nThey dive.", "en"))
    assert [summary.title for summary in list_documents(project)][4:] == ["Otters again"]
    assert decided_on(project, "typed").accepted == ["otters"]


def test_the_spreadsheet_has_titles_and_runs_no_formula(project, tmp_path):
    with pytest.raises(LecternError, match="nothing to export"):
        article_tags.export(project, tmp_path / "out.csv", [("id", "new")])
    decide(project, "new", "+café", ACCEPTED)
    decide(project, "new", "otters", ACCEPTED)
    article_tags.export(project, tmp_path / "out.csv")
    rows = list(csv.reader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert rows[0] == ["id", "title", "accepted", "rejected", "tags"] and rows[1][-1] == "otters; rivers"
    assert rows[-1] == ["new", "'=Today", "'+café; otters", "", "'+café; otters"]


def test_the_machines_tags_are_the_articles_but_teach_nothing_until_confirmed(project):
    with project.writing() as db:
        # "rivers" has since come back from the site as one of the article's own.
        for tag in ("rivers", "lakes"):
            decisions.record(db, MACHINE_TAG, "a", tag, tag)
    assert article_tags.export_rows(project) == [
        {"id": "a", "accepted": [], "rejected": [], "tags": ["otters", "rivers", "lakes"]}
    ]
    assert tagset.load_tagset(project).keywords["a"] == ["otters"]
    decide(project, "a", "rivers", ACCEPTED)
    decide(project, "a", "lakes", REJECTED)
    assert article_tags.article_tags(project)["a"] == tagset.load_tagset(project).keywords["a"] == ["otters", "rivers"]
    assert not article_tags.unconfirmed_tags(project)


def test_acronyms_that_the_archive_spells_out_are_duplicates_until_kept_apart(project_of):
    text = (
        "The Department of Agriculture (USDA) cares for UX (user experience), and for Open Government (OPEN). "
        "The Centers for Medicare and Medicaid Services (CMS) use a content management system (CMS)."
    )
    long = ["US Department of Agriculture", "user experience", "open government", "content management system"]
    short = ["USDA", "UX", "open", "CMS", "Centers for Medicare and Medicaid Services"]
    project = project_of({"text": text, "keywords": long + short}, {"text": "More of it.", "keywords": long})
    assert [pair[:2] for pair in tagset.duplicates(project, Work())] == [("USDA", long[0]), ("UX", long[1])]
    tagset.keep_apart(project, [("ux", "User Experience")])
    tagset.rename(project, ["user experience"], "User eXperience")
    tagset.rename(project, ["USDA"], long[0])
    assert tagset.duplicates(project, Work()) == []


def test_one_article_has_the_same_tags_alone_as_among_all(project):
    backlog.apply(project, {"a": ["lakes", "ponds"], "new": ["otter"], "gone": ["x"]})
    decide(project, "a", "rivers", REJECTED)
    correct(project, "a", "ponds", "Pools")
    tagset.rename(project, ["otter", "otters"], "Lutra")
    assert article_tags.article_tags(project)["a"] == ["Lutra", "Pools", "lakes"]
    assert article_tags.unconfirmed_tags(project) == {"a": ["lakes"], "new": ["Lutra"]}
    assert review_queue.all_reviews(project) == {id_: review_queue.review_of(project, id_) for id_ in [*"abc", "new"]}
    assert tagset.remove_everywhere(project, ["otter"]) == 4
    assert article_tags.article_tags(project) == {"a": ["Pools", "lakes"]}
    history.undo(project)
    assert article_tags.unconfirmed_tags(project)["new"] == ["Lutra"]


@pytest.mark.parametrize("name", ["tags.csv", "tags.ttl", "tags.rdf"])
def test_exported_tags_are_imported_as_they_were(project, tmp_path, name):
    odd = '=R&D, "<labs>" für alle'
    tagset.rename(project, ["otter", "otters"], odd)
    assert tagset_files.export_tagset(project, tmp_path / name) == 2
    read = tagset.read_list(project, tmp_path / name, None, Work())
    assert {tag: sorted(others) for tag, others in read} == {odd: ["otter", "otters"], "rivers": []}


def test_of_a_large_archive_only_the_articles_like_a_tags_own_are_read_for_it(project_of, monkeypatch):
    monkeypatch.setattr(lacking, "MOST_BY_LIKENESS", 2)
    monkeypatch.setattr(lacking, "MOST_BY_NAME", 2)
    themes = {"Nature": "Otters swim in the river by the reeds.", "Travel": "Buses leave the station for the coast."}
    records = [
        {"id": f"{tag} {number}", "text": f"{text} It is day {number}.", "keywords": ["News", *[tag] * (number < 10)]}
        for tag, text in themes.items()
        for number in range(12)
    ]
    named = [{"id": kind, "text": f"Nature is a {kind}.", "keywords": ["News"]} for kind in ("journal", "film")]
    project = project_of(*records, *named, {"id": "new", "text": "Bread rises."})
    ranker = training.train(project, "ranker", Work())
    without = [summary.id for summary in list_documents(project) if "Nature" not in summary.keywords]
    read = lacking.worth_reading("Nature", without, "en", ranker.folder)
    assert read == ["Nature 10", "Nature 11", "journal", "film", "new"]
    found = [proposal.id for proposal in backlog.lacking(project, "Nature", ["Nature 0", *without], Work())]
    assert {"Nature 10", "Nature 11"} <= set(found) and "Nature 0" not in found
