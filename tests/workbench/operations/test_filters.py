import pytest

from engines.errors import LecternError
from engines.keywords.verdicts import Verdict
from engines.readers.name_fields import NameFields, fields_in, split_names
from engines.readers.source import Options
from engines.text.ordering import natural_key
from workbench.operations.keywords import verdicts
from workbench.operations.library import editing, filters, table
from workbench.operations.library.corpus import list_documents
from workbench.operations.library.importing import import_paths
from workbench.operations.work import Work
from workbench.project import decisions
from workbench.project.file import Project
from workbench.project.kinds import TAG_RENAME, TagRename

TEXTS = [
    {"id": "a", "text": "The tide came in.", "year": -375, "author": "Plato", "keywords": ["Sea", "Moon"]},
    {"id": "b", "text": "The bread rose.", "year": "c. 1651", "author": "Hobbes", "date": "2020-03-05T10:00"},
    {"id": "c", "text": "The tide went out again.", "year": 1859, "date": "31.12.2020", "keywords": ["sea"]},
    {"id": "1..2", "text": "A loaf.", "author": ["Mill", "Taylor"], "date": "Jan 2, 2021"},
    {"id": "2", "text": "A crust.", "year": "unknown"},
]


def kept(project, *conditions):
    return " ".join(summary.id for summary in list_documents(project, [each.split("=") for each in conditions]))


def test_each_kind_of_condition(project_of):
    project = project_of(*TEXTS)
    assert kept(project, "author=plato", "Author=TAYLOR") == "a 1..2"
    assert kept(project, "year=-400..1651") == "a b"
    assert kept(project, "year=1651..", "year=unknown") == "b c 2"
    assert kept(project, "year>=0", "year<=1700") == "b"
    assert kept(project, "date=2020..2020") == "b c"
    assert kept(project, "date=2020-03-06..2021-01") == "c 1..2"
    assert kept(project, "author=") == "c 2"
    assert kept(project, "author!=", "author!=Plato") == "b 1..2"
    assert kept(project, "length=..8") == "1..2 2"
    assert kept(project, "text=TIDE", "author=") == "c"
    assert kept(project, "id=1..2") == "1..2"
    with pytest.raises(LecternError, match="no number or date"):
        kept(project, "year>=long ago")
    with pytest.raises(LecternError, match="No document has the field “autor”"):
        kept(project, "autor!=Plato")


def test_tags_are_the_present_ones_and_keywords_those_imported(project_of):
    project = project_of(*TEXTS)
    verdicts.decide(project, "a", "sea", Verdict.REJECTED)
    verdicts.decide(project, "b", "Sea", Verdict.ACCEPTED)
    with project.writing() as db:
        decisions.record(db, TAG_RENAME, "sea", "", TagRename("Sea", "Ocean"))
    assert kept(project, "tag=ocean") == kept(project, "tag=Sea") == "b c"
    assert kept(project, "tag=") == "1..2 2"
    assert kept(project, "keywords=sea") == "a c"


def test_a_field_of_the_users_goes_before_a_reserved_name(project_of):
    project = project_of({"id": "a", "text": "One.", "tag": "x", "length": "long", "filter": "on"}, *TEXTS[1:])
    assert kept(project, "tag=x") == kept(project, "length=long") == kept(project, "filter=on") == "a"


def test_a_value_that_no_document_has_finds_those_that_are_typed_alike(project_of):
    authors = {"a": "Brontë", "b": "O’Brien", "c": "Müller", "d": "Muller"}
    project = project_of(*({"id": id_, "text": "A loaf.", "author": name} for id_, name in authors.items()))
    assert kept(project, "author=bronte", "author=O'Brien", "author=muller") == "a b d"
    assert kept(project, "id=c", "author=Muller") == ""


def test_a_saved_filter_is_applied_by_name(project_of):
    project = project_of(*TEXTS)
    filters.save_filter(project, "Modern", [("year", "1600..")])
    assert kept(project, "filter=modern", "author=") == "c"
    filters.save_filter(project, "MODERN", ())
    with pytest.raises(LecternError, match="No filter is saved"):
        kept(project, "filter=modern")


def test_values_are_sorted_as_people_count():
    ordered = ["380 BC", "-375", "2.5", "10", "1,200", "05.03.2020", "2020-11-01", "Émile", "issue 9", "Issue 10"]
    assert sorted(set(ordered), key=natural_key) == ordered


def test_folders_and_parts_of_names_become_fields(write, tmp_path):
    for name in ("spring/B1_anna_03", "spring/A2_omar_01", "autumn/B1_li_01", "autumn/B1_li_01_draft"):
        write(f"essays/{name}.txt", f"An essay, kept as {name}.")
    write("essays/spring/metadata.csv", "file,Level\nA2_omar_01.txt,B2\n")
    path, meaning = tmp_path / "essays.lectern", NameFields(["Term"], ["level", "learner", "skip"])
    report = import_paths(path, [tmp_path / "essays"], Options("en"), Work(), name_fields=meaning)
    assert report.odd_names == ["autumn/B1_li_01_draft.txt"]
    assert [summary.metadata for summary in list_documents(Project.open(path))] == [
        {"term": "autumn", "level": "B1", "learner": "li"},
        {"term": "autumn"},
        {"term": "spring", "level": "B2", "learner": "omar"},
        {"term": "spring", "level": "B1", "learner": "anna"},
    ]


@pytest.mark.parametrize("meaning", [NameFields(["term"]), NameFields((), "abc"), NameFields((), ["id"])])
def test_fields_that_the_names_do_not_have_are_refused(meaning):
    with pytest.raises(LecternError):
        fields_in(split_names(["B1_anna.txt", "B2_omar.txt"]), meaning)


def test_only_names_that_make_groups_are_taken_for_fields():
    assert split_names(["B1_anna.txt", "B1_li.txt", "B2_omar.txt", "B2_eva.txt"]).seem_to_hold_fields()
    assert not split_names([f"chapter_{number}.txt" for number in range(9)]).seem_to_hold_fields()
    assert not split_names(["The sea.txt", "The sky.txt", "A loaf.txt", "A crust.txt"]).seem_to_hold_fields()


def test_a_field_that_few_texts_have_is_no_usual_column(project_of):
    project = project_of(*TEXTS)
    editing.edit_metadata(project, ["a"], {"editor": "Jowett"})
    columns = table.first_columns(list_documents(project), filters.Fields.of(project))
    assert set(columns) == {"year", "author", "date", "tag", "language", "length"}
