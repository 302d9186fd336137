import numpy as np
import pytest

from engines.keywords.ranker.archive import model
from engines.keywords.ranker.archive.evidence import evidence_for
from engines.keywords.ranker.archive.meanings import Meanings, opening_text
from engines.keywords.ranker.archive.vectors import Counted
from engines.keywords.ranker.keys import word_key
from engines.keywords.ranker.reading import read_words
from engines.progress import silent


@pytest.fixture
def evidence(read, archive, cache):
    """The archive's model and what it says of its own articles, with these tags for the article r21."""
    documents = read("archive.jsonl", [r | {"date": f"{2000 + n // 2}-01-01"} for n, r in enumerate(archive)])
    counted = Counted.of(documents, read_words(documents, [None] * len(documents), cache))
    texts = [opening_text(document) for document in documents]
    keys = np.unique(np.array([word_key(text) for text in texts], np.uint64))
    meanings = Meanings(keys, np.random.default_rng(0).normal(size=(len(keys), 8)) / 3)

    def with_tags(tags):
        keywords = {document.id: document.keywords for document in documents} | {"r21": tags}
        built = model.build_archive(documents, counted, keywords, {}, meanings, "", silent)
        return built, evidence_for(built, counted, built.places_of(documents), meanings.of(texts), "en")

    return with_tags


@pytest.mark.parametrize("most_in_a_part", [100, 15])
def test_what_the_archive_says_of_an_article_ignores_its_own_tags(evidence, monkeypatch, most_in_a_part):
    monkeypatch.setattr(model, "MOST_IN_A_PART", most_in_a_part)
    said = []
    for tags in (["School Meals"], ["Bus Lanes", "Wind Farms"]):
        built, found = evidence(tags)
        said.append(np.stack([scores[:, np.argsort(built.names)] for scores in found.scores.values()], axis=1))
    assert said[0][21] == pytest.approx(said[1][21], abs=1e-4)
    assert said[0][25] != pytest.approx(said[1][25], abs=1e-4)


def test_leaving_an_article_out_gives_the_ridge_regression_fitted_without_it(evidence):
    built, found = evidence(["School Meals"])
    vectors, tags = built.index.T.toarray().astype(float), built.tags.toarray()
    kernel = vectors[1:] @ vectors[1:].T + model.SHRINKAGE * np.eye(len(vectors) - 1)
    expected = np.linalg.solve(kernel, vectors[1:] @ vectors[0]) @ tags[1:]
    assert found.scores["ridge"][0] == pytest.approx(expected, abs=1e-3)
