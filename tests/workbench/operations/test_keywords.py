import math

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engines.errors import LecternError
from engines.keywords.verdicts import Verdict
from engines.text import index, models
from tests.sample_texts import SAMPLE_FOLDER
from workbench.operations import history
from workbench.operations.keywords import article_tags, suggesting
from workbench.operations.keywords import verdicts as decisions
from workbench.operations.library.corpus import Analysable, load_documents
from workbench.operations.library.indexing import build_index
from workbench.operations.models import ModelMissing
from workbench.operations.work import Work

TITLE, _, NEWS = (SAMPLE_FOLDER / "river-town-votes-for-wetland.md").read_text("utf-8").partition("\n")
ARTICLE = {"id": "a", "title": TITLE.removeprefix("# "), "text": NEWS}


def suggestions(project, method="phrases", id_="a"):
    return suggesting.suggest(project, [id_], method, Work()).by_document[id_]


def phrases(project, method="phrases", id_="a"):
    return [suggestion.phrase for suggestion in suggestions(project, method, id_)]


@pytest.mark.parametrize("method", ["phrases", "meaning"])
def test_ten_phrases_that_stand_in_the_text(project_of, encoder, method):
    project = project_of(ARTICLE)
    best, (document,) = suggestions(project, method), load_documents(project, ["a"])
    assert len(best) == 10
    assert {"flood wall", "wetland", "town council"} <= {suggestion.phrase for suggestion in best}
    for suggestion in best:
        assert suggestion.phrase.lower() in {document.text[start:end].lower() for start, end in suggestion.spans}


def test_the_default_needs_no_model_and_no_method_downloads_unasked(project_of, monkeypatch, tmp_path):
    monkeypatch.setenv(models.FOLDER_VARIABLE, str(tmp_path / "none"))
    project = project_of(ARTICLE)
    assert {"flood wall", "wetland"} <= set(phrases(project))
    with pytest.raises(ModelMissing):
        phrases(project, "meaning")


@pytest.mark.parametrize(
    ("language", "text", "wanted", "unwanted"),
    [
        ("ru", "Министр говорил о санкциях. Совет обсуждал санкции, и мы боимся санкций.", "санкция", "говорить"),
        (
            "fr",
            "Nous proposons un modèle de langage. Ce modèle de langage est simple.",
            "modèle de langage",
            "proposons",
        ),
    ],
)
def test_other_languages_get_forms_that_an_editor_would_write(project_of, language, text, wanted, unwanted):
    best = phrases(project_of({"id": "a", "language": language, "text": text}))
    assert wanted in best and not any(unwanted[:6] in phrase for phrase in best)


def test_a_rejected_keyword_makes_room_and_an_accepted_one_changes_nothing(project_of):
    project = project_of(ARTICLE, ARTICLE | {"id": "b"})
    before = phrases(project)
    decisions.decide(project, "a", before[1], Verdict.ACCEPTED)
    decisions.decide(project, "a", "something else", Verdict.ACCEPTED)
    assert phrases(project) == before
    decisions.decide(project, "a", before[0].upper(), Verdict.REJECTED)
    assert len(after := phrases(project)) == 10 and before[0] not in after
    assert phrases(project, id_="b") == before


def test_tagset_matching_by_hand(project_of):
    project = project_of(
        {"id": "1", "text": "A river and a bank.", "keywords": ["Rivers", "IT", "Bank of England reserve"]},
        {"id": "2", "text": "A river.", "keywords": ["Rivers", "mouse"]},
        {"id": "3", "text": "Rivers.", "keywords": ["river", "desert"]},
        {"id": "a", "text": "It is a river, a long river, the river of mice and of Bank of England reserves."},
    )
    assert {s.phrase: s.score for s in suggestions(project, "tagset")} == pytest.approx(
        {"Rivers": 3 * (math.log(4 / 4) + 1), "mouse": math.log(4 / 1) + 1, "Bank of England reserve": math.log(4) + 1}
    )


def test_accepted_keywords_form_a_tagset_and_none_is_explained(project_of):
    project = project_of({"id": "a", "text": "Two rivers."}, {"id": "b", "text": "A stream."})
    with pytest.raises(LecternError, match="no known tags"):
        phrases(project, "tagset")
    decisions.decide(project, "b", "River", Verdict.ACCEPTED)
    assert phrases(project, "tagset") == ["River"]


def test_a_damaged_cache_costs_only_time(project_of):
    project = project_of(ARTICLE)
    before = phrases(project)
    for entry in project.cache.folder.rglob("*.safetensors"):
        entry.write_bytes(entry.read_bytes()[:50])
    moved = project.path.parent.rename(project.path.parent.with_name("moved"))  # so that nothing is held in memory
    assert phrases(type(project).open(moved / project.path.name)) == before


def test_shards_that_are_merged_in_groups_give_the_same_index(project_of, monkeypatch):
    monkeypatch.setattr(index, "SHARD_CHARACTERS", 10)
    monkeypatch.setattr(index, "SHARDS_A_GROUP", 2)
    project = project_of(*({"id": f"{n}", "text": f"The river {n} floods field {n % 3}."} for n in range(5)))
    analysable = Analysable.of(project)
    build_index(project, analysable, Work())
    index.load_index.cache_clear()
    grouped, whole = index.load_index(analysable.corpus), index.index_documents(load_documents(project, analysable.ids))
    assert len(list((project.cache.folder / "CorpusIndex").iterdir())) == 5 + 2
    assert [grouped.forms[word] for word in grouped.words] == [whole.forms[word] for word in whole.words]
    assert grouped.block_lengths.tolist() == whole.block_lengths.tolist()


def test_adding_a_document_leaves_full_shards_alone(project_of, monkeypatch):
    monkeypatch.setattr(index, "SHARD_CHARACTERS", 1_000)
    phrases(project_of(ARTICLE))
    indexed, index_documents = [], index.index_documents
    monkeypatch.setattr(
        index, "index_documents", lambda documents: index_documents(indexed.extend(documents) or documents)
    )
    phrases(project_of({"id": "b", "text": "A new text."}))
    assert [document.id for document in indexed] == ["b"]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=20)
@given(st.lists(st.tuples(st.sampled_from("ab"), st.sampled_from(["x", "X", "y"]), st.sampled_from([*Verdict, None]))))
def test_undo_and_redo_walk_back_and_forth_through_every_state(project_of, moves):
    project = project_of({"id": "a", "text": "One."}, {"id": "b", "text": "Two."})
    states = [decisions.all_decided(project)]
    for move in moves:
        if decisions.decide(project, *move):
            states.append(decisions.all_decided(project))
    for step, expected in ((history.undo, states[-2::-1]), (history.redo, states[1:])):
        assert [step(project) and decisions.all_decided(project) for _ in expected] == expected


def test_a_new_decision_ends_redo(project_of):
    project = project_of(ARTICLE)
    assert history.undo(project) is None
    decisions.decide(project, "a", "flood", Verdict.ACCEPTED)
    first = history.steps(project)[0].described.decision
    assert first.who and first.at
    history.undo(project)
    decisions.decide(project, "a", "wall", Verdict.REJECTED)
    assert history.redo(project) is None
    assert article_tags.export_rows(project) == [{"id": "a", "accepted": [], "rejected": ["wall"], "tags": []}]
