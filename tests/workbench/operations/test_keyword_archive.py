"""Tags that the text doesn't hold, names, and what is no keyword. The texts are model-written."""

import pytest

from engines.keywords.ranker.archive import meanings
from engines.keywords.ranker.ranking import RANKER
from engines.keywords.tagsets.tagset import Entry
from workbench.operations.keywords import backlog, suggesting, tagset, training
from workbench.operations.keywords import meanings as embedding
from workbench.operations.library.corpus import load_documents
from workbench.operations.work import Work

DESKS = {"flood wall": "Water", "school meal": "Children", "bus lane": "Transport", "wind farm": "Energy"}
TODAY = {"id": "today", "title": "Report", "text": "The town council met. Someone asked about the wind farm."}


def suggested(project, id_="today", method=None, count=10, **options):
    return suggesting.suggest(project, [id_], method, Work(), count, **options).by_document[id_]


@pytest.fixture
def by_desk(archive):
    """The archive, under tags that none of its texts holds."""
    return [
        record | {"keywords": [desk for topic, desk in DESKS.items() if topic in record["text"]]} for record in archive
    ]


def test_a_tag_outside_the_text_comes_with_a_chance_and_the_articles_that_have_it(project_of, by_desk):
    training.train(project := project_of(*by_desk, TODAY), RANKER, Work())
    first, second, *_ = suggested(project)
    assert (first.phrase, first.spans) == ("Energy", ()) and first.score > 0.5 > second.score
    assert first.similar and {int(id_[1:]) % 4 for id_ in first.similar} == {3}
    in_text = suggested(project, is_in_text_only=True)
    assert in_text and all(suggestion.spans for suggestion in in_text)

    backlog.apply(project, {"today": ["Energy"], "r0": ["Transport"]})
    assert not training.status(project).is_behind


def test_a_category_speaks_for_a_tag(project_of, archive):
    sections = ["Opinion", "Opinion", "News"]
    records = [
        record | {"categories": [sections[n % 3]], "keywords": ["Leaders" if n % 3 < 2 else "Dispatches"]}
        for n, record in enumerate(archive)
    ]
    training.train(project := project_of(*records, TODAY | {"categories": ["News"]}), RANKER, Work())
    assert suggested(project)[0].phrase == "Dispatches"


def test_a_compound_finds_the_tag_of_its_part(project_of):
    parts = {"kirjasto": "kirjastot", "jalkapallo": "urheilu", "rautatie": "liikenne", "sairaala": "terveydenhuolto"}
    endings = "n ssa sta lle a lla lta ksi kin han".split()
    earlier = [
        {"id": part + ending, "language": "fi", "text": f"Kysymys: {part}{ending} tänään?", "keywords": [tag]}
        for part, tag in parts.items()
        for ending in endings
    ]
    today = {"id": "today", "language": "fi", "text": "Milloin naisjalkapalloilijoiden kausi alkaa?"}
    training.train(project := project_of(*earlier, today), RANKER, Work())
    assert suggested(project)[0].phrase == "urheilu"


def test_a_listed_tag_is_suggested_by_meaning_and_the_window_never_waits_for_it(project_of, encoder):
    text = "The striker scored twice in the second half, and the keeper saved a penalty before the final whistle."
    project = project_of({"id": "today", "text": text})
    tagset.store_list(project, "House", [Entry("Desk 4", ("football match",)), Entry("Cookery"), Entry("Taxation")])
    tagset.restrict(project, True)
    assert not suggesting.suggest_for(project, load_documents(project, ["today"]), None, Work()).by_document["today"]
    assert not len(meanings.Meanings.kept(encoder, project.cache).keys)
    assert [(s.phrase, s.spans) for s in suggested(project)] == [("Desk 4", ())]


def test_the_background_fits_by_words_first_and_again_once_it_has_embedded(project_of, by_desk, encoder, monkeypatch):
    monkeypatch.setattr(embedding, "LEAST_TAGGED", 10)
    project = project_of(*by_desk, TODAY)
    assert training.refit(project, Work()).details["embedded"] == 0
    assert training.learn_meanings(project, Work()).details["embedded"] == 40
    assert training.learn_meanings(project, Work()) is None
    assert suggested(project)[0].phrase == "Energy"


def test_names_are_whole_and_sorted_and_credits_are_no_keywords(project_of, archive):
    text = (
        "By Maria Lindqvist\n\n"
        "The mayor, Daniel Okafor, opened the harbour in Lisbon on Monday. Okafor said that the harbour was safe. "
        "A study by Harris et al. agreed. Okafor said that ships would come. Critics of Okafor live in Lisbon.\n\n"
        "© 2024 Northwind Media. All rights reserved."
    )
    training.train(project := project_of(*archive, {"id": "today", "text": text}), RANKER, Work())
    (document,) = load_documents(project, ["today"])
    for method in (RANKER, "phrases"):
        found = suggested(project, method=method, count=60)
        phrases = [suggestion.phrase for suggestion in found]
        assert "Daniel Okafor" in phrases and not {"Okafor", "Daniel"} & set(phrases)
        unwanted = {"said", "et", "al", "maria", "lindqvist", "northwind", "rights"}
        assert not [phrase for phrase in phrases if unwanted & set(phrase.lower().split())]
        kinds = suggesting.name_kinds(project, document, found, Work())
        assert (kinds["Daniel Okafor"], kinds["Lisbon"], kinds.get("harbour")) == ("person", "place", None)
