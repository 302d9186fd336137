import pytest

from workbench.operations import starts
from workbench.operations.concepts import browsing, comparing, finding, judging
from workbench.operations.concepts.finding import ConceptSettings
from workbench.operations.concepts.passages import passages_of
from workbench.operations.work import Work

BY_WORD = ConceptSettings("keyword")


def everything(project):
    return set(passages_of(project).sources)


def index_of(project, within=None):
    return {entry.name: entry for entry in browsing.index_of(project, within or everything(project), Work()).entries}


def compare(project, query, field, other=None):
    found, second = (
        name and finding.find(project, judging.concept_named(project, name), BY_WORD, Work()) for name in (query, other)
    )
    return found, comparing.compare(found, second, everything(project), field, Work())


@pytest.fixture
def shelf(project_of):
    def book(author, year, *paragraphs):
        return {"id": author, "author": author, "title": f"Of {year}", "year": year, "text": "\n\n".join(paragraphs)}

    filler = ["A walk by the river is pleasant in spring.", "The market opens early, and the bread is warm."] * 4
    return project_of(
        book("Zed Early", 1651, *["The liberty of a subject ends at the sword of the sovereign."] * 4, *filler),
        book(
            "Ann Late",
            1859,
            "By liberty I mean the absence of interference.",
            *["Our liberty is lost to the tyranny of opinion."] * 4,
            "The sword is in a museum.",
            *filler,
        ),
    )


def test_the_sample_s_index_begins_with_its_subjects(tmp_path):
    index = list(index_of(starts.open_sample(starts.STARTS["Concepts"], tmp_path, Work())))
    assert {"liberty", "justice", "memory", "property"} <= set(index[:10])


def test_the_index_has_no_name_or_label_and_joins_old_spellings(project_of):
    old = "Hobbes hath said vnto vs that the lawes of the towne bind euery man."
    new = "The sense-data of a judge, said the heir of Hobbes, are no part of the laws."
    sections = [{"heading": f"Chapter {number}", "text": f"{old}\n\nOf the lawes."} for number in range(3)]
    project = project_of({"id": "old", "sections": sections}, {"id": "new", "text": f"{new}\n\n{new} So."})
    index = index_of(project)
    assert sorted(index["laws"].counts) == [2, 6] and "sense-data" in index
    assert not {"lawes", "hobbes", "chapter", "part"} & set(index)
    assert "heir" in index and "heir" not in index_of(project, {"old"})


@pytest.mark.parametrize("text", ["Yes.", "1 2 3\n\n4 5 6", "the of and"])
def test_a_text_with_nothing_to_index_gives_an_empty_index(project_of, text):
    project = project_of({"text": text})
    assert index_of(project) == {}
    assert browsing.topic_index(project, ConceptSettings(), everything(project), Work()).entries == []


def test_authors_come_in_the_order_of_time_each_with_their_own_company(shelf):
    found, compared = compare(shelf, "liberty", "author", other="sword")
    early, late = compared.groups
    assert [(group.name, group.rate.passages) for group in compared.groups] == [("Zed Early", 4), ("Ann Late", 5)]
    assert any("sovereign" in word for word in early.companions) and any("tyranny" in word for word in late.companions)
    assert not any("tyranny" in word or "river" in word for word in early.companions)
    assert [found.corpus.passages[place].text[:17] for place in late.definitions] == ["By liberty I mean"]
    assert (len(compared.both), early.other_rate.passages, late.other_rate.passages) == (4, 4, 1)
    assert [group.name for group in compare(shelf, "liberty", "period")[1].groups] == ["1600–1699", "1800–1899"]


def test_the_nearest_passage_is_another_author_s(shelf):
    museum = next(passage for passage in passages_of(shelf).passages if "museum" in passage.text)
    nearest = comparing.nearest_elsewhere(shelf, comparing.Sought(museum, museum.span), everything(shelf), Work())
    own, other = (nearest.corpus.passages[neighbour.passage] for neighbour in nearest.neighbours)
    assert own == museum and other.author == "Zed Early" and nearest.neighbours[1].shared == ["sword"]
    assert (
        len(comparing.nearest_elsewhere(shelf, comparing.Sought(museum, museum.span), {"Ann Late"}, Work()).neighbours)
        == 1
    )
