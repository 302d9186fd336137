import shutil
from itertools import count

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engines.concepts.concept import Answer, Concept, Judgement
from engines.keywords.verdicts import Verdict
from workbench.operations import history
from workbench.operations.concepts import judging
from workbench.operations.concepts.passages import passages_of
from workbench.operations.keywords import verdicts
from workbench.operations.library import editing
from workbench.operations.library.corpus import list_documents
from workbench.project import decisions
from workbench.project.file import Project
from workbench.project.kinds import JUDGEMENT, KEYWORD, REMOVAL

TEXTS = [{"id": "a", "title": "<b>Sea</b>", "text": "The tide came in."}, {"id": "b", "text": "The bread rose."}]
copies = count()


def state(project):
    with project.reading() as db:
        standing = {question: held.value for question, held in decisions.all_standing(db).items()}
    return standing, list_documents(project)


ids, words = st.sampled_from("ab"), st.sampled_from(["sea", "Sea", "bread"])
moves = st.one_of(
    st.tuples(st.just("keyword"), ids, words, st.sampled_from([*Verdict, None])),
    st.tuples(st.just("judge"), st.integers(0, 1), words, st.sampled_from([*Answer, None])),
    st.tuples(st.just("edit"), ids, words),
    st.tuples(st.sampled_from(["remove", "bring back"]), st.lists(ids, min_size=1)),
    st.tuples(st.sampled_from(["undo", "redo"]), st.sampled_from([None, [KEYWORD], [JUDGEMENT, REMOVAL]])),
    st.tuples(st.just("reverse"), st.integers(0, 5)),
)


def make(project, passages, move):
    present = {summary.id for summary in list_documents(project)}
    match move:
        case "keyword", id_, word, verdict if id_ in present:
            verdicts.decide(project, id_, word, verdict)
        case "judge", place, word, answer:
            judging.judge(project, Concept(word, (word,)), passages[place].id, answer and Judgement(answer))
        case "edit", id_, word if id_ in present:
            editing.edit_metadata(project, [id_], {"theme": word, "title": word})
        case "remove", chosen:
            editing.remove(project, chosen)
        case "bring back", chosen:
            editing.bring_back(project, chosen)
        case "undo" | "redo" as direction, kinds:
            getattr(history, direction)(project, kinds)
        case "reverse", place if steps := history.steps(project):
            history.reverse(project, steps[place % len(steps)])


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(st.lists(moves, min_size=3, max_size=12))
def test_any_decisions_undone_restore_the_start_and_redone_the_end(project_of, tmp_path, sequence):
    original = project_of(*TEXTS)
    project = Project.open(shutil.copyfile(original.path, tmp_path / f"{next(copies)}.lectern"))
    start, passages = state(project), passages_of(project).passages
    for move in sequence:
        make(project, passages, move)
    end, undone = state(project), 0
    while history.undo(project):
        undone += 1
    assert state(project) == start
    for _ in range(undone):
        history.redo(project)
    assert state(project) == end


def test_the_history_reads_in_the_users_words_and_any_step_can_be_undone(project_of):
    project = project_of(*TEXTS)
    verdicts.decide(project, "a", "tide", Verdict.REJECTED)
    verdicts.decide(project, "a", "tide", Verdict.ACCEPTED)
    judging.write_note(project, passages_of(project).passages[1].id, "Check {this}.")
    editing.remove(project, ["a", "b"])
    removal, _, note, accepted, rejected = history.steps(project)
    assert (note.described.question, note.described.answer) == ("Note on “The bread rose.”", "Check {this}.")
    assert (accepted.described.question, accepted.described.answer) == ("Keyword “tide” for “<b>Sea</b>”", "accepted")
    assert history.reverse(project, removal)
    assert len(list_documents(project)) == 2

    assert history.reverse(project, rejected) is None  # the later answer has replaced it
    assert history.reverse(project, accepted)
    assert verdicts.decided_on(project, "a").rejected == ["tide"]
    assert [step.is_in_effect for step in history.steps(project)] == [False, False, True, False, True]


def test_a_new_decision_ends_what_can_be_redone(project_of):
    project = project_of(*TEXTS)
    verdicts.decide(project, "a", "tide", Verdict.ACCEPTED)
    assert history.undo(project).now.answer == "undecided"
    verdicts.decide(project, "b", "bread", Verdict.ACCEPTED)
    assert history.redo(project) is None
