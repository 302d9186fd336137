import shutil
from dataclasses import replace

import pytest

from engines.concepts.concept import Concept
from engines.errors import LecternError
from engines.keywords.tagsets.tagset import Entry
from engines.keywords.verdicts import Verdict
from workbench.operations import history, merging
from workbench.operations.concepts import judging
from workbench.operations.concepts.passages import passages_of
from workbench.operations.keywords import tagset
from workbench.operations.keywords.verdicts import decide, decided_on
from workbench.operations.merging import Merged
from workbench.project import actions, log, user_settings
from workbench.project.file import Project


@pytest.fixture
def copies(project_of, tmp_path, monkeypatch):
    """Two copies that share one decision, and a way to decide in each under its owner's account."""
    ours = project_of({"id": "a", "text": "The tide came in over the sand."})
    monkeypatch.setenv("LOGNAME", "first")
    decide(ours, "a", "shared", Verdict.ACCEPTED)
    theirs = Project.open(shutil.copyfile(ours.path, tmp_path / "theirs.lectern"))

    def decide_in(project, keyword, verdict, **more):
        monkeypatch.setenv("LOGNAME", "first" if project is ours else "second")
        decide(project, "a", keyword, verdict, **more)

    return ours, theirs, decide_in


def test_a_colleagues_work_is_taken_in_and_disagreements_are_listed(copies):
    ours, theirs, decide_in = copies
    decide_in(ours, "tide", Verdict.ACCEPTED)
    decide_in(ours, "sand", Verdict.ACCEPTED)
    decide_in(theirs, "tide", Verdict.REJECTED)
    decide_in(theirs, "sand", Verdict.ACCEPTED, suggested_by="phrases")
    decide_in(theirs, "sea", Verdict.ACCEPTED)
    decide_in(theirs, "shared", Verdict.REJECTED)

    assert merging.merge(ours, theirs.path) == Merged(taken=2, disagreed=1, unknown_documents=0)
    assert (decided_on(ours, "a").accepted, decided_on(ours, "a").rejected) == (["tide", "sand", "sea"], ["shared"])
    assert [step.described.decision.who for step in history.steps(ours)] == ["second"] * 4 + ["first"] * 3
    ((mine, other),) = merging.disagreements(ours)
    assert [(side.answer, side.decision.who) for side in (mine, other)] == [
        ("accepted", "first"),
        ("rejected", "second"),
    ]
    assert merging.merge(ours, theirs.path) == Merged(0, 0, 0) and len(merging.disagreements(ours)) == 1

    # Merging the other way overrides nothing of theirs either.
    assert merging.merge(theirs, ours.path).disagreed == 1 and "tide" in decided_on(theirs, "a").rejected
    merging.settle(ours, [other.decision])
    assert "tide" in decided_on(ours, "a").rejected and merging.disagreements(ours) == []


def test_a_merge_is_undone_as_one(copies):
    ours, theirs, decide_in = copies
    decide_in(theirs, "sea", Verdict.ACCEPTED)
    decide_in(theirs, "shared", None)
    merging.merge(ours, theirs.path)
    assert decided_on(ours, "a").accepted == ["sea"]
    history.undo(ours)
    assert decided_on(ours, "a").accepted == ["shared"]


def test_what_a_colleague_took_back_is_no_disagreement(copies):
    ours, theirs, decide_in = copies
    decide_in(ours, "tide", Verdict.ACCEPTED)
    decide_in(theirs, "tide", Verdict.REJECTED)
    history.undo(theirs)
    assert merging.merge(ours, theirs.path) == Merged(0, 0, 0)


def test_a_project_is_not_merged_with_itself(copies):
    with pytest.raises(LecternError, match="this project itself"):
        merging.merge(copies[0], copies[0].path)


def test_undoing_a_merge_takes_nothing_from_the_colleague_and_it_can_be_merged_again(copies):
    ours, theirs, decide_in = copies
    decide_in(theirs, "sea", Verdict.ACCEPTED)
    merging.merge(ours, theirs.path)
    history.undo(ours)
    assert merging.merge(theirs, ours.path) == Merged(0, 0, 0)
    assert (decided_on(ours, "a").accepted, decided_on(theirs, "a").accepted) == (["shared"], ["shared", "sea"])
    assert merging.merge(ours, theirs.path).taken == 1 and decided_on(ours, "a").accepted == ["shared", "sea"]


def test_undoing_a_merge_that_only_disagreed_ends_the_disagreement_and_nothing_else(copies):
    ours, theirs, decide_in = copies
    decide_in(ours, "tide", Verdict.ACCEPTED)
    decide_in(theirs, "tide", Verdict.REJECTED)
    merging.merge(ours, theirs.path)
    history.undo(ours)
    assert merging.disagreements(ours) == [] and decided_on(ours, "a").accepted == ["shared", "tide"]
    history.redo(ours)
    assert len(merging.disagreements(ours)) == 1


@pytest.mark.parametrize("withdraw", [history.undo, lambda project: decide(project, "a", "tide", None)])
def test_a_withdrawn_answer_no_longer_disagrees(copies, withdraw):
    ours, theirs, decide_in = copies
    decide_in(ours, "tide", Verdict.ACCEPTED)
    decide_in(theirs, "tide", Verdict.REJECTED)
    assert merging.merge(ours, theirs.path).disagreed == 1
    withdraw(theirs)
    merging.merge(ours, theirs.path)
    assert merging.disagreements(ours) == [] and "tide" in decided_on(ours, "a").accepted


def test_lists_of_one_name_and_length_disagree_by_their_tags(copies):
    ours, theirs, _ = copies
    tagset.store_list(ours, "tags.txt", [Entry("tide"), Entry("sand")])
    tagset.store_list(theirs, "tags.txt", [Entry("tide"), Entry("gull")])
    merging.merge(ours, theirs.path)
    ((mine, other),) = merging.disagreements(ours)
    assert (mine.answer, other.answer) == ("2 tags: tide, sand", "2 tags: tide, gull")


def test_two_peoples_changes_to_a_concept_are_both_taken_unless_they_conflict(copies):
    ours, theirs, _ = copies
    (passage,) = passages_of(ours).places
    sea = judging.save_concept(ours, Concept("Sea", ("sea", "main")))
    merging.merge(theirs, ours.path)
    judging.add_example(ours, sea, passage)
    judging.save_concept(theirs, Concept("Sea", ("sea", "tide"), definition="Salt water."))
    assert merging.merge(ours, theirs.path) == merging.merge(theirs, ours.path) == Merged(1, 0, 0)
    both = Concept("Sea", ("sea", "tide"), (), "Salt water.", (passage,))
    assert judging.saved_concepts(ours) == judging.saved_concepts(theirs) == [both]

    judging.save_concept(ours, replace(both, definition="The ocean."))
    judging.save_concept(theirs, replace(both, definition="The deep."))
    assert merging.merge(ours, theirs.path) == Merged(0, 1, 0)
    # Working on does not settle it unseen.
    judging.switch_topic(ours, both, "wave, gull", True)
    assert [pair.theirs.decision.value.definition for pair in merging.disagreements(ours)] == ["The deep."]


def test_two_new_names_for_one_tag_disagree_until_settled(copies):
    ours, theirs, _ = copies
    tagset.rename(ours, ["shared"], "X")
    tagset.rename(theirs, ["shared"], "Y")
    assert merging.merge(ours, theirs.path).disagreed == merging.merge(theirs, ours.path).disagreed == 1
    assert (decided_on(ours, "a").accepted, decided_on(theirs, "a").accepted) == (["X"], ["Y"])
    merging.settle(ours, [merging.disagreements(ours)[0].ours.decision])
    merging.merge(theirs, ours.path)
    assert decided_on(theirs, "a").accepted == ["X"] and merging.disagreements(theirs) == []


def test_tags_merged_into_each_other_get_one_name_in_both_copies(copies):
    ours, theirs, decide_in = copies
    for project in (ours, theirs):
        decide_in(project, "common", Verdict.ACCEPTED)
    tagset.rename(ours, ["shared"], "common")
    tagset.rename(theirs, ["common"], "shared")
    merging.merge(ours, theirs.path)
    merging.merge(theirs, ours.path)
    assert decided_on(ours, "a").accepted == decided_on(theirs, "a").accepted == ["common"]


def test_a_copy_with_a_value_of_the_wrong_type_is_refused_whole(copies):
    ours, theirs, decide_in = copies
    decide_in(theirs, "sea", Verdict.ACCEPTED)
    with theirs.writing() as db:
        log.append(db, log.Entry("x", "2026", "second", "keyword", "a", "k", '{"keyword": 1}'), actions.current(db))
    with pytest.raises(LecternError, match=r"theirs\.lectern is damaged"):
        merging.merge(ours, theirs.path)
    assert decided_on(ours, "a").accepted == ["shared"]


def test_decisions_are_recorded_under_the_users_name(copies):
    user_settings.set_user_name("  First   reader ")
    decide(copies[0], "a", "sea", Verdict.ACCEPTED)
    assert history.steps(copies[0])[0].as_row()["who"] == "First reader"
