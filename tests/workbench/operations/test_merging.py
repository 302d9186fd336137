import shutil

import pytest

from engines.errors import LecternError
from engines.keywords.verdicts import Verdict
from workbench.operations import history, merging
from workbench.operations.keywords.verdicts import decide, decided_on
from workbench.operations.merging import Merged
from workbench.project.file import Project


@pytest.fixture
def copies(project_of, tmp_path, monkeypatch):
    """Two copies that share one decision, and a way to decide in each under its owner's account."""
    ours = project_of({"id": "a", "text": "The tide came in over the sand."})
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
    assert [step.described.decision.who for step in history.steps(ours)[:4]] == ["second", "second", "first", "first"]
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
    history.undo(ours, ["keyword"])
    assert decided_on(ours, "a").accepted == ["shared"]


def test_what_a_colleague_took_back_is_no_disagreement(copies):
    ours, theirs, decide_in = copies
    decide_in(ours, "tide", Verdict.ACCEPTED)
    decide_in(theirs, "tide", Verdict.REJECTED)
    history.undo(theirs, ["keyword"])
    assert merging.merge(ours, theirs.path) == Merged(0, 0, 0)


def test_a_project_is_not_merged_with_itself(copies):
    with pytest.raises(LecternError, match="this project itself"):
        merging.merge(copies[0], copies[0].path)
