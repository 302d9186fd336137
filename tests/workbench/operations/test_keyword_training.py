import zipfile

import pytest

from engines.errors import Cancelled, LecternError
from engines.keywords.ranker.ranking import RANKER
from engines.keywords.ranker.training_set import FAST
from engines.keywords.tagsets.tagset import Entry
from engines.keywords.verdicts import Verdict
from engines.readers.source import Options
from workbench.operations.keywords import model_files, suggesting, tagset, training
from workbench.operations.keywords import models as keyword_models
from workbench.operations.keywords.evaluation import evaluate
from workbench.operations.keywords.verdicts import decide
from workbench.operations.library.importing import import_paths
from workbench.operations.work import InPlace, Work
from workbench.project.file import Project

TODAY = {
    "id": "today",
    "title": "Report on the harbour",
    "text": "The town council met at the market. The town council heard of the clinic, and of a petition. "
    "Someone asked about the wind farm afterwards. The turbines were dear.",
}


def phrases(project, method=None, id_="today", count=10):
    return [s.phrase for s in suggesting.suggest(project, [id_], method, Work(), count).by_document[id_]]


def train(project, work=None, **options):
    return training.train(project, RANKER, work or Work(), FAST, **options)


@pytest.fixture
def trained(project_of, archive):
    train(project := project_of(*archive, TODAY))
    return project


def test_the_ranker_takes_over_once_enough_keywords_are_accepted(project_of, archive):
    project = project_of(*(record | {"keywords": []} for record in archive), TODAY)
    for record in archive[:10]:
        assert training.refit(project, Work()) is None
        decide(project, record["id"], record["keywords"][0], Verdict.ACCEPTED)
    assert suggesting.suggest(project, ["today"], None, Work()).method == "phrases"
    assert training.refit(project, Work()).details["documents"] == 10
    assert suggesting.suggest(project, ["today"], None, Work()).method == RANKER
    assert "Wind Farms" in phrases(project, count=3)
    assert training.refit(project, Work()) is None


def test_it_learns_the_houses_choices_and_spellings_and_the_same_seed_gives_the_same(trained):
    before = suggesting.suggest(trained, ["today"], None, Work()).by_document["today"]
    assert before[0].phrase == "Wind Farms" and phrases(trained, "phrases")[0] == "town council"
    train(trained)
    assert suggesting.suggest(trained, ["today"], None, Work()).by_document["today"] == before


def test_a_documents_own_keyword_is_neither_added_nor_favoured(trained):
    before = phrases(trained, id_="r0", count=3)
    for keyword in ("afterwards", "asked about the flood", "unheard of"):
        decide(trained, "r0", keyword, Verdict.ACCEPTED)
    training.catch_up(trained, Work())
    assert phrases(trained, id_="r0", count=1) == before[:1]
    assert not {"asked about the flood", "unheard of"} & set(phrases(trained, id_="r0", count=100))


def test_rejections_count_against_a_phrase_in_other_documents(trained):
    second = phrases(trained)[1]
    for number in range(4):
        decide(trained, f"r{number}", second, Verdict.REJECTED)
    assert phrases(trained)[1] == second
    assert training.refit(trained, Work())
    assert second not in phrases(trained, count=3)


def test_too_little_to_learn_from_says_what_is_needed(project_of, archive):
    project = project_of(*archive[:9], TODAY)
    with pytest.raises(LecternError, match="at least 10 documents with keywords, and there are 9"):
        train(project)
    assert training.refit(project, Work()) is None
    assert phrases(project) == phrases(project, "phrases")


def test_a_cancelled_or_failed_training_leaves_the_previous_model_in_use(trained):
    before, models = phrases(trained), keyword_models.trained(trained)

    def cancel(stage, done, total):
        if stage == "Learning to rank" and done:
            raise Cancelled

    with pytest.raises(Cancelled):
        train(trained, Work(InPlace(cancel)), seed=1)
    with pytest.raises(LecternError, match="at least 10"):
        train(trained, where=[("id", "r1")])
    assert (phrases(trained), keyword_models.trained(trained)) == (before, models)
    assert list(trained.weights_folder.iterdir()) == [models[0].folder]


def test_a_refit_under_a_request_does_not_fail_it(trained):
    refits = [lambda: train(trained, seed=1)]

    def run(step, *arguments, long=False):
        if refits:
            refits.pop()()
        return InPlace()(step, *arguments)

    assert suggesting.suggest(trained, ["today"], None, Work(run)).by_document["today"][0].phrase == "Wind Farms"


@pytest.mark.parametrize("method", [RANKER, "phrases", "tagset", "structure"])
def test_the_tagset_holds_for_every_method_at_once(project_of, archive, method):
    project = project_of(*archive, TODAY | {"title": "Wind farm, harbours and turbines"})
    if method == RANKER:
        train(project)
    tagset.rename(project, ["Wind Farms"], "Wind power")
    assert "Wind power" in phrases(project, method)
    assert not any("farm" in phrase.lower() and "wind" in phrase.lower() for phrase in phrases(project, method))
    tagset.store_list(project, "House list", [Entry("Ports", ("harbour",)), Entry("Wind power")])
    assert "Ports" in phrases(project, method)
    tagset.restrict(project, True)
    assert set(phrases(project, method)) == {"Ports", "Wind power"}
    tagset.block(project, "Wind power")
    assert phrases(project, method) == ["Ports"]


@pytest.mark.parametrize(
    ("language", "tag", "before", "today", "new"),
    [
        ("et", "Euroopa Liit", "Euroopa Liit otsustas.",
         "Euroopa Liidus räägiti palju, ka riigieelarvest.", "riigieelarve"),
        ("lv", "mākslīgais intelekts", "Mākslīgais intelekts aug.",
         "Par mākslīgo intelektu un centrālajai bankai.", "centrālā banka"),
        ("hr", "umjetna inteligencija", "Umjetna inteligencija raste.",
         "O umjetnoj inteligenciji i o državnom proračunu.", "državni proračun"),
        ("ru", "центральный банк", "Центральный банк решил.",
         "Мы спорим о центральном банке и о внешней политике.", "внешняя политика"),
        ("fr", "réseau social", "Le réseau social grandit.",
         "On parle des réseaux sociaux et de la vie privée.", "vie privée"),
    ],
)  # fmt: skip
def test_other_languages_need_no_pipeline(project_of, language, tag, before, today, new):
    earlier = [{"id": f"r{n}", "language": language, "text": before, "keywords": [tag]} for n in range(10)]
    train(project := project_of(*earlier, {"id": "today", "language": language, "text": today}))
    assert phrases(project)[0] == tag and new in phrases(project)
    assert phrases(project, "tagset") == [tag]


def test_a_model_travels_to_another_project_and_stays_as_it_is(trained, archive, write, tmp_path):
    model_files.export_model(trained, RANKER, file := tmp_path / "house.lectern-model")
    others = [record | {"id": f"o{record['id']}", "keywords": ["petition"]} for record in archive[:12]]
    import_paths(tmp_path / "other.lectern", [write("other.jsonl", [TODAY, *others])], Options(), Work())
    model_files.import_model(other := Project.open(tmp_path / "other.lectern"), file)
    assert training.refit(other, Work()) is None
    assert phrases(other)[0] == "Wind Farms"


def test_a_damaged_model_file_is_refused_and_changes_nothing(trained, write, tmp_path):
    model_files.export_model(trained, RANKER, file := tmp_path / "house.lectern-model")
    with zipfile.ZipFile(file) as whole, zipfile.ZipFile(tmp_path / "hollow", "w") as hollow:
        for name in whole.namelist():
            hollow.writestr(name, whole.read(name)[:500])
    models = keyword_models.trained(trained)
    for damaged in (write("empty", b""), write("cut", file.read_bytes()[:-99]), tmp_path / "hollow", trained.path):
        with pytest.raises(LecternError, match="damaged"):
            model_files.import_model(trained, damaged)
    assert list(trained.weights_folder.iterdir()) == [models[0].folder]


def test_evaluation_never_sees_the_held_out_keywords(project_of, archive):
    known = TODAY | {"id": "known", "part": "held", "keywords": ["wind farm", "not in the text"]}
    unknown = TODAY | {"part": "held", "keywords": ["asked about the wind"]}
    model = train(project := project_of(*archive, known, unknown))
    found = evaluate(project, Work(), [("part", "held")], [RANKER, "tagset"])
    assert found.documents == 2 and [row["R@10"] for row in found.rows] == [0.5, 0.5]
    assert [stored.folder for stored in keyword_models.trained(project)] == [model.folder]


def test_the_ranker_offers_no_tag_for_its_relative(trained, project_of):
    project_of(
        {"id": "form", "text": "Someone asked about the flood wall afterwards."},
        {"id": "relative", "text": "Someone asked about the flooding wall afterwards."},
    )
    found = suggesting.suggest(trained, ["form", "relative"], RANKER, Work(), is_in_text_only=True).by_document
    assert ["Flood Walls" in [s.phrase for s in its] for its in found.values()] == [True, False]
