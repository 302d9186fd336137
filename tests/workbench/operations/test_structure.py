import pytest

from engines.errors import LecternError
from engines.keywords.tagsets.tagset import Entry
from engines.keywords.verdicts import Verdict
from engines.structure.rules import Rules
from engines.text.models import MULTILINGUAL_ENCODER
from workbench.operations.keywords import tagset, verdicts
from workbench.operations.library.corpus import list_documents, load_documents
from workbench.operations.structure import trials
from workbench.operations.structure.journal import missing_keywords, set_rules
from workbench.operations.structure.trials import Split
from workbench.operations.work import Work


def missing(project, id_):
    return [found.phrase for found in missing_keywords(project, *load_documents(project, [id_]), Work()).phrases]


def test_missing_keywords_leave_out_what_is_there_rejected_or_blocked(project_of, journal):
    project = project_of(*journal)
    assert missing(project, "solar-pump")[0] == "copper coil" and "solar pump" not in missing(project, "solar-pump")
    verdicts.decide(project, "solar-pump", "copper coils", Verdict.REJECTED)
    assert "copper coil" not in missing(project, "solar-pump") and "copper coil" in missing(project, "tidal-pump")
    verdicts.decide(project, "solar-sensor", "copper coil", Verdict.ACCEPTED)
    tagset.block(project, "copper coil")
    assert "copper coil" not in missing(project, "tidal-pump")


def test_what_is_offered_is_no_stock_phrase_and_follows_the_rules(project_of):
    names = ("experimental results", "glazes", "kilns", "method", "car")
    sections = [{"heading": name, "text": f"Look at the {name}. We like the {name}."} for name in names]
    project = project_of({"id": "a", "language": "en", "title": "Kilns: a study", "sections": sections})
    assert sorted(missing(project, "a")) == ["glazes", "kilns"]
    set_rules(project, Rules(not_in_title=True))
    assert missing(project, "a") == ["glazes"]

    for impossible, words in ((Rules(from_vocabulary=True), "no vocabulary"), (Rules("", 5, 3), "at least 5")):
        with pytest.raises(LecternError, match=words):
            set_rules(project, impossible)
    tagset.store_list(project, "terms.txt", [Entry("Furnace", ("kiln",)), Entry("Method"), Entry("Astronomy")])
    set_rules(project, Rules(from_vocabulary=True))
    assert missing(project, "a") == ["Furnace"]


def test_raters_get_as_many_words_of_keywords_as_others_and_keep_them_after_an_import(project_of, journal):
    project = project_of(*journal[:8])
    drawn = trials.draw_study(project, list_documents(project), Split(), "title+headings", Work())
    in_keywords = [q.form.rstrip("s") in drawn.papers[q.document].keywords[0].split() for q in drawn.questions]
    assert (len(drawn.papers), len(in_keywords), sum(in_keywords)) == (4, 16, 8)
    for question in drawn.questions:
        trials.answer(project, "First", question, True)
    project = project_of(*journal)
    later = trials.draw_study(project, list_documents(project), Split(), "title+headings", Work())
    assert later.questions[:16] == drawn.questions
    assert trials.unanswered(project, later, " first ") == later.questions[16:]


def test_a_filter_does_not_change_the_encoder(project_of, journal, monkeypatch):
    project = project_of(*journal, {"id": "fr", "language": "fr", "text": "La marée monte. " * 100})
    monkeypatch.setattr(trials, "locate", lambda _: None)
    english = list_documents(project, [("language", "en")])
    assert trials.models_wanted(project, english) == [MULTILINGUAL_ENCODER]
