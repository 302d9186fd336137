from engines.keywords.verdicts import Verdict
from engines.text.models import MULTILINGUAL_ENCODER
from workbench.operations.keywords import tagset, verdicts
from workbench.operations.library.corpus import list_documents, load_documents
from workbench.operations.structure import papers, trials
from workbench.operations.structure.trials import Split
from workbench.operations.work import Work


def test_missing_keywords_leave_out_what_is_there_rejected_or_blocked(project_of, journal):
    project = project_of(*journal)

    def missing(id_):
        return [found.phrase for found in papers.missing_keywords(project, *load_documents(project, [id_]), Work())]

    assert missing("solar-pump")[0] == "copper coil" and "solar pump" not in missing("solar-pump")
    verdicts.decide(project, "solar-pump", "copper coils", Verdict.REJECTED)
    assert "copper coil" not in missing("solar-pump") and "copper coil" in missing("tidal-pump")
    verdicts.decide(project, "solar-sensor", "copper coil", Verdict.ACCEPTED)
    tagset.block(project, "copper coil")
    assert "copper coil" not in missing("tidal-pump")


def test_a_stock_heading_is_no_missing_keyword_even_with_nothing_to_learn_from(project_of):
    sections = [{"heading": name, "text": f"See the {name}. We like the {name}."} for name in ("results", "glazes")]
    project = project_of({"id": "a", "sections": sections})
    assert [found.phrase for found in papers.missing_keywords(project, *load_documents(project, "a"), Work())] == [
        "glazes"
    ]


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
