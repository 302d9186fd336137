import subprocess
import sys

from engines.keywords.verdicts import Verdict
from workbench.operations import history
from workbench.operations.keywords import tagset, verdicts
from workbench.project.changes import DOCUMENTS
from workbench.project.kinds import KEYWORD, NOTE

TEXTS = [{"id": id_, "text": "The tide came in."} for id_ in "ab"]


def test_a_write_by_this_program_or_another_tells_its_kinds_and_documents(project_of):
    project = project_of(*TEXTS)
    imported = project.changes_since(0)
    assert imported.documents(DOCUMENTS) == {"a", "b"}
    verdicts.decide(project, "a", "tide", Verdict.ACCEPTED)
    ours = project.changes_since(imported.revision)
    assert ours.documents(KEYWORD) == {"a"} and not ours.touch(NOTE, DOCUMENTS)
    subprocess.run([sys.executable, "-m", "workbench", "keywords", "accept", project.path, "b", "tide"], check=True)
    theirs = project.changes_since(ours.revision)
    assert theirs.documents(KEYWORD) == {"b"} and not project.changes_since(theirs.revision)


def test_memory_is_renewed_for_what_changed_and_for_nothing_else(project_of):
    project = project_of(*TEXTS)
    for id_ in "ab":
        verdicts.decide(project, id_, "tide", Verdict.ACCEPTED)
    before = verdicts.all_decided(project)
    verdicts.decide(project, "b", "tide", Verdict.REJECTED)
    after = verdicts.all_decided(project)
    assert after["a"] is before["a"] and after["b"].rejected == ["tide"]
    tagset.rename(project, ["tide"], "Tides")
    assert verdicts.all_decided(project)["a"].accepted == ["Tides"]
    for _ in range(3):
        history.undo(project)
    assert list(verdicts.all_decided(project)) == ["a"]
