import csv
from dataclasses import replace

import docx
import pytest
from markdown_it import MarkdownIt

from engines.concepts import vectors
from engines.concepts.concept import Answer, Concept, Judgement
from engines.concepts.topics import TRAINERS
from engines.errors import LecternError
from engines.text.sections import Attribution
from workbench.operations import history
from workbench.operations.concepts import browsing, comparing, finding
from workbench.operations.concepts import judging as decisions
from workbench.operations.concepts.export import export_passages
from workbench.operations.concepts.finding import ConceptSettings
from workbench.operations.contours import measuring
from workbench.operations.keywords import suggesting
from workbench.operations.library import sections
from workbench.operations.library.corpus import load_documents
from workbench.operations.work import Work

PRESENT, ABSENT = Judgement(Answer.PRESENT), Judgement(Answer.ABSENT)


def find(project, concept, **settings):
    concept = decisions.concept_named(project, concept) if isinstance(concept, str) else concept
    return finding.find(project, concept, ConceptSettings(**settings), Work())


def documents(hits):
    return [hit.passage.document for hit in hits]


@pytest.fixture
def embedded(sample, encoder):
    finding.embed_passages(sample, Work())
    return sample


def test_the_first_answer_does_not_wait_for_embeddings_and_the_next_is_better(sample, encoder):
    first = find(sample, "horticulture")
    assert first.awaited_encoder and first.hits == []
    finding.embed_passages(sample, Work())
    better = find(sample, "horticulture")
    assert better.awaited_encoder is None
    possible = list(finding.Hits(better, better.among(better.scores.possible)))
    assert better.hits == [] and documents(possible[:4]).count("the-seed-library.md") >= 2
    assert better.why(better.corpus.places[possible[0].passage.id]).startswith("Without the word")


def test_a_concept_that_the_corpus_lacks_has_no_passage_and_is_no_typo(embedded):
    for query in ("smartphone", "dinosaur", "Smartphones make teenagers anxious and lonely"):
        found = find(embedded, query)
        assert found.hits == [] and not found.scores.is_treated
        assert "definition or an example" in found.scores.warnings[-1]
        assert not any("Did you mean" in warning for warning in found.scores.warnings)


def test_a_half_remembered_claim_finds_its_sentence(project_of, two_themes, encoder):
    claim = "It is better to be Socrates dissatisfied than a fool satisfied."
    others = [{"text": text} for text in ("Socrates was happy, and drank.", "A better harbour was built.")]
    project = project_of(
        {"text": f"Few would agree to be a beast. {claim} The pig thinks otherwise."}, *others, *two_themes
    )
    found = find(project, "better an unhappy Socrates than a contented fool")
    best = int(found.places()[0])
    assert found.hit(best).passage.text[slice(*found.key_sentence(best).span)] == claim


def test_a_phrase_ranks_higher_where_its_words_stand_together_and_quoted_only_there(project_of, two_themes):
    texts = {
        "apart": "The social season had ended long before the builder signed his contract.",
        "plural": "They spoke for long of social contracts, and of the builder who signed.",
        "exact": "They spoke for long of the social contract, and of the builder who signed.",
        "half": "The builder signed one contract, then a second contract, then a third contract.",
    }
    project = project_of(*({"id": id_, "text": text} for id_, text in texts.items()), *two_themes)
    for query in ("social contract", "What is the social contract?"):
        found = find(project, query)
        assert set(documents(found.hits)) == {"plural", "exact"}
        assert documents(found.ranked(absent_too=True)[2:4]) == ["apart", "half"]
        assert found.hit(0).possible
    assert documents(find(project, "“social contract”").hits) == ["exact"]


def test_a_definition_is_marked_and_the_corpus_offers_its_other_words(project_of, two_themes, encoder):
    texts = [
        "The people rose against the king for their liberty and their laws, and liberty they had.",
        "Much is disputed. By liberty I mean the power to act as one wills under the laws.",
        *["The people lost their freedom to the king, and their laws with it."] * 2,
    ]
    found = find(project_of(*({"text": text} for text in texts), *two_themes), "liberty")
    assert list(found.definitions) == [1] and found.why(1) == "Defines the word"
    assert texts[1][slice(*found.key_sentence(1).span)].startswith("By liberty I mean")
    assert found.why(0) == "Has the word twice" and found.scores.other_words[0] == "freedom"
    assert found.hit(2).possible and found.why(2).startswith("Without the word · freedom")


def test_fusion_learns_no_topics_until_the_reader_asks_for_them(project_of, two_themes, monkeypatch):
    project = project_of(*two_themes)
    with monkeypatch.context() as patched:
        patched.delitem(TRAINERS, "gibbs")
        assert find(project, "sea").hits
    assert find(project, "sea", topics=2).scores.topics


def test_narrowed_embeddings_of_a_large_corpus_give_the_same_best_passages(embedded, monkeypatch):
    whole = find(embedded, "promise").places()
    monkeypatch.setattr(vectors, "NARROWED_FROM", 1)
    vectors.load_embeddings.cache_clear()
    assert find(embedded, "promise").places()[:3].tolist() == whole[:3].tolist()
    vectors.load_embeddings.cache_clear()


def test_an_export_calls_implicit_only_what_the_search_found(project_of, two_themes, tmp_path):
    texts = ["The king feared for the liberty of his people and their laws."] * 3 + [
        "The king feared for the charters of his people and their laws."
    ]
    project = project_of(*({"text": text} for text in texts), *two_themes)
    before = find(project, "liberty")
    unnamed, bread, other_bread = (before.corpus.passages[place].id for place in (3, 5, 7))
    for passage, judgement in ((unnamed, PRESENT), (bread, PRESENT), (other_bread, ABSENT)):
        decisions.judge(project, before.concept, passage, judgement)
    found = find(project, "liberty")
    export_passages(tmp_path / "out.csv", found, found.hits_for([unnamed, bread, other_bread]))
    rows = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert [row["kind"] for row in rows] == ["implicit", "added by the reader", "not found"]


def test_an_unknown_word_gets_near_spellings(sample):
    assert find(sample, "wetlnd").scores.warnings == ["“wetlnd” is not in the corpus. Did you mean “wetland”?"]


def test_a_concept_can_be_words_a_definition_or_an_example(embedded):
    by_words = find(embedded, Concept("x", ("oxbow lake", "squash")))
    assert {hit.passage.document for hit in by_words.hits if hit.explicit} == {
        "why-rivers-wander.md",
        "the-seed-library.md",
    }
    defined = find(embedded, Concept("x", definition="The duty to do what one has said that one will do."))
    assert set(documents(defined.hits[:2])) == {"on-keeping-promises.md"}
    example = next(hit.passage for hit in by_words.hits if "Squashes" in hit.passage.text)
    alike = find(embedded, Concept("x", examples=(example.id,)))
    assert alike.hits[0].passage == example and alike.ranked(absent_too=True)[1].passage.document == example.document


def test_a_phrase_to_exclude_must_stand_in_a_row(embedded):
    texts = [hit.passage.text for hit in find(embedded, Concept("x", ("flood",), ("flood walls",))).hits]
    assert not any("flood wall" in text for text in texts)
    assert any("flood" in text and "wall" in text for text in texts)


def test_the_slider_moves_the_cut_but_keeps_explicit_passages(embedded):
    strict, usual, generous = (find(embedded, "memory", generosity=g).hits for g in (0.25, 1, 2))
    assert strict == [hit for hit in usual if hit.explicit] and len(strict) <= len(usual) < len(generous)


def test_fragments_and_contents_do_not_crowd_the_passages(project_of, encoder):
    prose = "A people that may speak, print and assemble without leave of its rulers lives in freedom. " * 4
    other = "The baker kneads the dough at dawn, and the loaves cool on the rack until the shop is open. " * 4
    lines = [prose, "Freedom!", "Yes, free.", *[other] * 8, *["Very true."] * 8]
    project = project_of({"text": "\n\n".join(f"{line} {'And so on. ' * (n % 2)}" for n, line in enumerate(lines))})
    finding.embed_passages(project, Work())
    assert find(project, "liberty").ranked(absent_too=True)[0].passage.text == prose.strip()


def test_each_language_of_a_mixed_corpus_gets_its_share(project_of, two_themes, encoder):
    french = ["La mer, le marin, le port, l’ancre et la tempête.", "Le pain, la farine, le four et le boulanger."]
    project = project_of(
        *two_themes, *({"id": f"fr-{n}", "language": "fr", "text": french[n % 4 > 0]} for n in range(32))
    )
    found = find(project, Concept("x", ("sea", "mer")))
    assert {f"fr-{n}" for n in range(0, 32, 4)} == {id_ for id_ in documents(found.hits) if id_.startswith("fr")}
    assert "sea-0" in documents(found.hits)


def test_judgements_move_the_ranking_and_survive_new_topics_and_imports(project_of, two_themes):
    project = project_of(*two_themes)
    before = find(project, "sea")
    assert not any(id_.startswith("bread") for id_ in documents(before.ranked(absent_too=True)[:30]))
    for passage in before.corpus.passages[:24]:
        decisions.judge(project, before.concept, passage.id, PRESENT if "bread" in passage.document else ABSENT)
    project_of({"id": "later", "text": "The baker and the oven."})
    after = find(project, "Sea", seed=3)
    assert len(after.judgements) == 24
    assert all(hit.present == (hit.judgement == PRESENT) for hit in after.hits_for(after.judgements))
    assert all(
        id_.startswith("bread") for id_ in documents([h for h in after.hits if not h.judgement and not h.explicit][:15])
    )
    assert not {after.corpus.passages[place].id for place in after.scores.questions} & after.judgements.keys()
    assert after.scores.unfound.low <= after.scores.unfound.high <= 61 - 24


def test_unsure_teaches_nothing_and_one_on_the_scale_is_absent(sample):
    before = find(sample, "flood")
    first, second = (hit.passage.id for hit in before.hits[:2])
    decisions.judge(sample, before.concept, first, Judgement(Answer.UNSURE))
    assert find(sample, "flood").scores.score.tolist() == before.scores.score.tolist()
    decisions.judge(sample, before.concept, first, Judgement.rated(1))
    decisions.judge(sample, before.concept, second, Judgement.rated(2))
    assert [hit.present for hit in find(sample, "flood").hits_for([first, second])] == [False, True]
    history.undo(sample)
    assert find(sample, "flood").judgements == {first: Judgement(Answer.ABSENT, 1)}


@pytest.mark.parametrize("method", ["fusion", "gibbs-most-likely"])
def test_a_topic_can_be_switched(project_of, two_themes, method):
    project = project_of(*two_themes)
    found = find(project, "sea", method=method, topics=2)
    sea, bread = sorted(browsing.topics_of(project, found.settings, Work()), key=lambda topic: "oven" in topic.words)
    assert found.scores.topics == [sea.number] and sea.coherence > 0 and sea.size == 30
    assert all("sea" in found.hit(place).passage.document for place in sea.best_passages)
    decisions.save_concept(project, replace(found.concept, topic_switches={sea.words: False, bread.words: True}))
    switched = find(project, "sea", method=method, topics=2)
    assert switched.scores.topics == [bread.number] and switched.scores.score[1] > found.scores.score[1]


def test_a_change_to_the_corpus_embeds_only_its_own_part():
    texts = [f"Passage number {number} says something. " * 10 for number in range(1_000)]
    before, after = list(vectors._parts(texts)), list(vectors._parts(texts[:100] + texts[103:]))
    assert len(before) > 10 and len([part for part in after if part not in before]) <= 2


@pytest.fixture
def book(project_of):
    text = "INTRODUCTION\n\nThe translator admires justice. The translator is modest.\n\n"
    text += "BOOK I.\n\nJustice is dear.\n\nSo is bread."
    return project_of(
        {"id": "a", "title": "Republic", "author": "Plato", "year": -375, "text": text},
        {"id": "b", "author": "Mill", "year": 1859, "text": "Justice and bread."},
    )


def test_an_excluded_section_is_left_out_of_every_workspace(book):
    (introduction, _), (first_book, _) = sections.list_sections(book, "a")
    assert (introduction.title, first_book.title) == ("INTRODUCTION", "BOOK I.")
    kept = find(book, "justice", method="keyword").hits
    sections.attribute(book, "a", [introduction.id], Attribution(excluded=True))
    assert {hit.passage for hit in find(book, "justice", method="keyword").hits} == {
        h.passage for h in kept if "admires" not in h.passage.text
    }
    assert "translator" not in [s.phrase for s in suggesting.suggest(book, ["a"], "phrases", Work()).by_document["a"]]
    (document,) = load_documents(book, ["a"])
    assert suggesting.locate_keywords(document, ["translator"], Work()) == {}
    assert len(next(measuring.count_documents(book, [document], Work()))) == 2
    history.undo(book)
    assert find(book, "justice", method="keyword").hits == kept


def test_the_passages_with_both_concepts_follow_the_filter_and_the_judgements(book):
    def with_both(within):
        justice, bread = (find(book, word, method="keyword") for word in ("justice", "bread"))
        both = comparing.compare(justice, bread, within, "author", Work()).both
        return list(finding.Hits(justice, both))

    (hit,) = with_both({"a", "b"})
    assert hit.passage.text == "Justice and bread." and with_both({"a"}) == []
    decisions.judge(book, decisions.concept_named(book, "bread"), hit.passage.id, ABSENT)
    assert with_both({"a", "b"}) == []


def test_exports_keep_text_as_text_and_state_the_method(project_of, tmp_path):
    text = "=Liberty *is* <b>dear</b> [sic] & 1. costly."
    project = project_of({"title": "On Liberty", "author": "Mill", "year": 1859, "text": f"CHAPTER I.\n\n{text}"})
    concept = find(project, "liberty").concept
    passage = find(project, concept).hits[0].passage
    decisions.judge(project, concept, passage.id, Judgement.rated(4))
    decisions.write_note(project, passage.id, "# Café")
    found = find(project, concept)
    for suffix in ("csv", "md", "docx"):
        export_passages(tmp_path / f"out.{suffix}", found, found.hits)

    (row,) = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    citation = "Mill, On Liberty (1859), ch. 1, ¶ 1."
    assert (row["citation"], row["text"], row["judgement"], row["note"]) == (
        citation,
        f"'{text}",
        "present (4)",
        "# Café",
    )
    assert "Method: Fusion" in row["method"] and "judged 1 present, 0 absent" in row["method"]
    paragraphs = [paragraph.text for paragraph in docx.Document(tmp_path / "out.docx").paragraphs]
    inline = [token for token in MarkdownIt().parse((tmp_path / "out.md").read_text("utf-8")) if token.children]
    rendered = ["".join(child.content for child in token.children if child.type == "text") for token in inline]
    for written in ("\n".join(paragraphs), "\n".join(rendered)):
        assert all(part in written for part in (row["method"], text, "[explicit; judged present (4)]", "Note: # Café"))
    with pytest.raises(LecternError, match="docx"):
        export_passages(tmp_path / "out.pdf", found, found.hits)
