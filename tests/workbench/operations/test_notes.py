import shutil
from pathlib import Path

import pytest

from engines.citations.exchange import read_references
from engines.errors import LecternError
from engines.readers.source import Options
from engines.text.sections import Attribution
from workbench.notebook import open_project
from workbench.operations import history, merging
from workbench.operations.concepts.judging import write_note
from workbench.operations.library import apparatus
from workbench.operations.library.editing import edit_each
from workbench.operations.library.importing import import_paths
from workbench.operations.notes import batch, citing, keeping, references
from workbench.operations.notes.entries import by_concept, outline_of
from workbench.operations.work import Work
from workbench.project.file import Project

SHELF = Path(__file__).parents[4] / "shared" / "data" / "concepts" / "philosophy"
FIRST, SECOND = (
    "The tide came in at noon. The boats rose with it.",
    "By evening the harbour lay dry again. Nobody sailed.",
)
TIDES = {"id": "a", "title": "Tides", "author": "Ann Lee", "year": 1901, "text": f"{FIRST}\n\n{SECOND}"}


def span_of(project, words, document="a"):
    start = citing.source_of(project, document).document.text.index(words)
    return start, start + len(words)


def keep(project, words, *concepts):
    return keeping.keep(project, "a", span_of(project, words), concepts)


def words_in(project):
    return [entry.cited.words.text for entry in outline_of(project).entries]


def test_words_kept_twice_are_one_quotation_under_both_concepts(project_of):
    project = project_of(TIDES)
    keep(project, " The boats rose", "Tide")
    keep(project, "The boats rose ", "tide", "boats")
    keep(project, "Nobody sailed")
    groups = by_concept(outline_of(project))
    assert [(group.title, len(group.entries)) for group in groups] == [("boats", 1), ("Tide", 1), ("", 1)]
    history.undo(project)
    history.undo(project)
    assert [entry.kept.concepts for entry in outline_of(project).entries] == [("Tide",)]
    with pytest.raises(LecternError, match="Select the words"):
        keep(project, "\n\n")


def test_quotations_follow_their_words_through_an_update(project_of):
    project = project_of(TIDES)
    for words in ("came in at noon", "rose with it.\n\nBy evening the harbour lay dry", "Nobody sailed."):
        keep(project, words)
    text = f"A new opening.\n\nAt last! {FIRST.replace('noon', 'noone')}\n\nBy nightfall the harbour lay dry again."
    project_of(TIDES | {"text": text}, update=True)
    outline = outline_of(project)
    assert words_in(project) == ["came in at noone", "rose with it.\n\nBy nightfall the harbour lay dry"]
    assert (str(outline.entries[0].cited.place), outline.unplaced) == ("¶ 2", 1)
    history.undo(project)
    assert len(words_in(project)) == 3


def test_two_people_can_file_and_annotate_one_quotation(project_of, tmp_path):
    mine = project_of(TIDES)
    entry = keep(mine, "The boats rose", "tide")
    theirs = Project.open(Path(shutil.copy(mine.path, tmp_path / "theirs.lectern")))
    keeping.change(mine, entry, ["tide", "boats"], "", "")
    keeping.change(theirs, entry, ["tide"], "Twice a day", "Motion")
    merging.merge(mine, theirs.path)
    (merged,) = (outline := outline_of(mine)).entries
    assert (merged.kept.concepts, merged.kept.note, outline.headings) == (("boats", "tide"), "Twice a day", ["Motion"])
    assert not merging.disagreements(mine)


def test_quotations_and_notes_on_passages_are_arranged_under_headings(project_of):
    project = project_of(TIDES)
    tide, boats, nobody = (keep(project, words) for words in ("The tide", "The boats", "Nobody"))
    write_note(project, nobody.passage, "Dry by six")
    note = outline_of(project).entries[-1]
    keeping.move(project, [nobody, tide], "Ebb")
    keeping.move(project, [note, boats], "Ebb", before=tide)
    assert words_in(project) == ["Nobody", SECOND, "The boats", "The tide"]
    keeping.set_headings(project, ["Flow", "Low water"], ("Ebb", "Low water"))
    outline = outline_of(project)
    assert outline.headings == ["Flow", "Low water"] and outline.entries[1].kept.note == "Dry by six"
    assert {entry.kept.heading for entry in outline.entries} == {"Low water"}


def test_the_notes_of_release_1_are_listed_with_their_passages(release_1):
    listed = open_project(release_1).notes()
    assert len(listed) and all(listed["note"]) and all(listed["text"]) and all(listed["citation"])


def test_exports_keep_the_users_text_as_text(project_of, tmp_path):
    project = project_of(TIDES | {"text": "# 2 * 3 = <six>.\n\n1. It [is] so."})
    entry = keeping.keep(project, "a", span_of(project, "# 2 * 3 = <six>.\n\n1. It [is] so."))
    keeping.change(project, entry, [], "=SUM(A1)", "Sums_1")
    for name in ("out.md", "out.csv"):
        assert batch.save(project, tmp_path / name, (), "six lee", None, "heading") == 1
    markdown = (tmp_path / "out.md").read_text("utf-8")
    assert "## Sums\\_1\n\n> \\# 2 \\* 3 = \\<six\\>.\n>\n> 1\\. It \\[is\\] so.[^1]" in markdown
    assert markdown.endswith("[^1]: Ann Lee, *Tides* (1901), ¶ 1.\n")
    assert ",'=SUM(A1)," in (tmp_path / "out.csv").read_text("utf-8")
    with pytest.raises(LecternError, match="nothing to export"):
        batch.save(project, tmp_path / "none.md", (), "whale", None, "heading")
    with pytest.raises(LecternError, match=r"\.docx, \.md or \.csv"):
        batch.save(project, tmp_path / "out.pdf", (), "", None, "heading")


def test_a_reference_goes_only_to_the_text_with_its_author_title_and_translator(project_of):
    titles = {"a": "Tides", "b": "Essays II", "c": "Winds (tr. Roy)", "d": "Winds (tr. Chen)"}
    project = project_of(*(TIDES | {"id": id_, "title": title} for id_, title in titles.items()))
    found = read_references(
        "@book{1, author={Lee, Ann}, title={Tides: A Study}, year=1980, publisher={Harbour}}"
        "@book{2, author={Lee, Ann}, title={Essays I}}"
        "@book{3, author={Lee, Ann}, title={Winds}, translator={Bo Chen}}"
        "@book{4, author={Roy, Al}, title={Essays II}}"
    )
    edit_each(project, edits := references.matched(project, list(titles), found))
    assert list(edits) == ["a", "d"]
    copied = citing.copied(project, [("a", span_of(project, "The tide came in at noon."))], "apa")
    assert copied.text == "“The tide came in at noon” (Lee, 1901/1980, para. 1)."

    references.set_reference(project, "c", {"translator": "", "year": "375 BC"})
    work = references.works_of(project, ["c"])["c"]
    assert (work.translators, work.year) == ((), -375)
    with pytest.raises(LecternError, match="“long ago” is no year"):
        references.set_reference(project, "c", {"year": "long ago"})


@pytest.mark.skipif(not SHELF.exists(), reason="needs the shelf of philosophy in ../shared/data")
def test_famous_passages_are_cited_at_their_known_places(tmp_path):
    known = {
        ("hobbes-leviathan.txt", "Liberty, or FREEDOME, signifieth"): "Hobbes, Leviathan, part 2, ch. 21, ¶ 1",
        (
            "locke-second-treatise.txt",
            "THE natural liberty of man",
        ): "Locke, Second Treatise of Government, ch. 4, § 22",
        ("spinoza-ethics.txt", "Will cannot be called a free cause"): "Spinoza, Ethics, part 1, prop. 32",
        ("mill-on-liberty.txt", "John Stuart Mill was born"): "Courtney, introduction to On Liberty, sect. 1, ¶ 1",
    }
    (tmp_path / "shelf").mkdir()
    for name in ["metadata.csv", *(name for name, _ in known)]:
        shutil.copy(SHELF / name, tmp_path / "shelf")
    import_paths(tmp_path / "shelf.lectern", [tmp_path / "shelf"], Options(language="en"), Work())
    project = Project.open(tmp_path / "shelf.lectern")
    introduction = apparatus.offers(project).undecided[0]
    apparatus.decide(project, introduction, Attribution(author=introduction.likely_author))
    cited = {key: citing.source_of(project, key[0]).quote(span_of(project, key[1], key[0])).source for key in known}
    assert cited == known
