import shutil

import pytest

from engines.concepts import folding
from engines.concepts.methods import METHODS
from engines.concepts.topics import TRAINERS
from engines.concepts.training import TopicSettings, load_topics
from engines.text.words import spans_of
from workbench.operations.concepts import finding
from workbench.operations.concepts.finding import ConceptSettings
from workbench.operations.concepts.judging import concept_named
from workbench.operations.library.corpus import Analysable
from workbench.operations.work import Work
from workbench.project.file import Project


def find(project, query, settings, work):
    return finding.find(project, concept_named(project, query), settings, work)


def documents(project, query, method="keyword", **settings):
    return {hit.passage.document for hit in find(project, query, ConceptSettings(method, **settings), Work()).hits}


def test_the_keyword_heuristic(project_of):
    project = project_of(
        {"id": "plural", "text": "Ancient Liberties were lost."},
        {"id": "apart", "text": "In nature there are no states, and none of us is safe."},
        {"id": "title", "title": "Liberty", "text": "The will is nothing."},
        {"id": "being", "text": "A free being has a free will."},
        {"id": "french", "language": "fr", "text": "Mes doutes et l’état."},
    )
    assert documents(project, "liberty") == {"plural"}
    assert documents(project, "state of nature") == {"apart"}
    assert documents(project, "free will") == documents(project, "being") == {"being"}
    assert documents(project, "Doute") == documents(project, "état") == {"french"}


@pytest.mark.parametrize("method", [name for name in METHODS if "likely" in name or "rank" in name or "assign" in name])
def test_topics_find_the_concept_where_its_word_is_absent(project_of, two_themes, method):
    found = documents(project_of(*two_themes), "sea", method, topics=2)
    assert found == {record["id"] for record in two_themes if record["theme"] == "sea"}


@pytest.mark.parametrize("method", ["hybrid", "online-top-30", "gibbs-top-30"])
def test_present_passages_rank_first_and_the_right_theme_leads(project_of, two_themes, method):
    hits = find(project_of(*two_themes), "sea", ConceptSettings(method), Work()).ranked(absent_too=True)
    assert len(hits) == 60
    assert [hit.present for hit in hits] == sorted((hit.present for hit in hits), reverse=True)
    assert all(hit.passage.document.startswith("sea") for hit in hits[:20])
    assert [hit.explicit for hit in hits] == ["sea" in hit.passage.text for hit in hits]
    assert any(hit.present and not hit.explicit for hit in hits)


def test_the_hybrid_is_the_word_and_online_top_30_together(project_of, two_themes):
    project = project_of(*two_themes, {"id": "rare", "text": "A lone albatross."})
    for query in ("sea", "albatross"):
        either = documents(project, query) | documents(project, query, "online-top-30")
        assert documents(project, query, "hybrid") == either


@pytest.mark.parametrize("method", ["online-most-likely", "gibbs-most-likely"])
def test_the_same_seed_gives_the_same_result(project_of, two_themes, method):
    project = project_of(*two_themes)
    copy = Project.open(shutil.copy(project.path, project.path.with_name("copy.lectern")))
    first, again, other = (
        find(where, "sea", ConceptSettings(method, seed=seed), Work())
        for where, seed in ((project, 1), (copy, 1), (copy, 2))
    )
    assert first.hits == again.hits != other.hits
    assert "topics 12, seed 1" in str(first.scores.provenance)


def test_the_papers_word_classes_keep_other_words_out_of_topics(project_of, two_themes):
    project = project_of(*(record | {"text": record["text"] + " Alas, alas!"} for record in two_themes))
    assert documents(project, "alas", "gibbs-concrete-assignment")
    assert not documents(project, "alas", "gibbs-concrete-assignment", word_classes=True)
    assert documents(project, "baker", "gibbs-concrete-assignment", word_classes=True)


def test_a_corpus_too_small_for_topics_still_answers(project_of):
    found = find(
        project_of({"text": "Liberty is dear."}, {"text": "So is bread."}), "liberty", ConceptSettings("hybrid"), Work()
    )
    assert [hit.passage.text for hit in found.hits] == ["Liberty is dear."]
    assert "at least 10 passages" in found.scores.warnings[0]


def test_a_corpus_of_stop_words_has_no_topics(project_of):
    assert len(documents(project_of(*[{"text": "It is so."}] * 12), "so", "hybrid")) == 12


@pytest.mark.parametrize(
    ("language", "text", "queries"),
    [
        ("de", "Die Häuser und Bücher haben ihre Rechte.", ["Haus", "haus", "Buch", "Recht"]),
        ("tr", "İstanbul güzel. Işık var.", ["istanbul", "ışık"]),
        ("en", "I don’t write C++.", ["don't", "c++"]),
    ],
)
def test_letter_case_and_signs_are_read_as_the_language_has_them(project_of, language, text, queries):
    project = project_of({"id": "a", "language": language, "text": text}, {"text": "Take vitamin C."})
    for query in queries:
        found = find(project, query, ConceptSettings("keyword"), Work())
        assert [hit.passage.document for hit in found.hits] == ["a"] and len(spans_of(found.scores.forms, text)) == 1


def test_further_documents_in_a_large_corpus_get_topics_without_learning_them_again(
    project_of, two_themes, monkeypatch
):
    monkeypatch.setattr(folding, "ALWAYS_LEARNT", len(two_themes))
    project = project_of(*two_themes)
    before = documents(project, "sea", "gibbs-most-likely")
    monkeypatch.delitem(TRAINERS, "gibbs")

    project_of({**two_themes[0], "id": "new-sea"}, {"id": "new-bread", "text": "The baker, the oven and the loaf."})

    assert documents(project, "sea", "gibbs-most-likely") - before <= {"new-sea"}
    model = load_topics(Analysable.of(project).corpus, "gibbs", TopicSettings())
    assert set(model.passages) == set(range(len(two_themes) + 2))


def test_topics_that_are_learnt_from_a_sample_reach_every_passage(project_of, two_themes, monkeypatch):
    monkeypatch.setattr(folding, "SAMPLE_SIZE", 30)
    found = find(project_of(*two_themes), "sea", ConceptSettings(topics=2), Work())

    model = load_topics(found.corpus.analysable.corpus, "gibbs", TopicSettings(2, may_sample=True))

    strongest = model.by_topic.toarray().argmax(axis=1)
    assert len(strongest) == len(two_themes)
    assert set(strongest[::2]) == {strongest[0]} and set(strongest[1::2]) == {1 - strongest[0]}
