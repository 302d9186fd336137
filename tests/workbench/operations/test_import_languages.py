import pytest

from engines.readers.source import Options
from workbench.operations.library.corpus import list_documents
from workbench.operations.library.importing import import_paths
from workbench.operations.work import Work
from workbench.project.file import Project

LONG = {
    "ru": "Паром всю зиму простоял у берега, потому что никто в деревне не хотел его чинить. ",
    "es": "El barco pasó todo el invierno en la orilla, porque nadie del pueblo quería arreglarlo. ",
    "sv": "Färjan låg vid stranden hela vintern, eftersom ingen i byn ville laga den. ",
    "en": "The ferry lay on the bank all winter, because nobody in the village would mend it. ",
}


@pytest.mark.parametrize(
    ("usual", "short", "language"),
    [
        ("ru", "Два года на море.", "ru"),
        ("es", "La casa grande.", "es"),
        ("sv", "Det var en god dag.", "sv"),
        ("en", "Hotel in Berlin", "en"),
        ("ru", "В нашия град беше открита нова библиотека.", "bg"),
        ("en", "Je pense, donc je suis.", "fr"),
    ],
)
def test_a_short_file_takes_its_neighbours_language_unless_its_words_are_anothers(write, usual, short, language):
    files = [write("a.txt", short), write("b.txt", LONG[usual] * 3), write("c.txt", short)]
    import_paths(path := files[0].with_name("p.lectern"), files, Options(), Work())
    listed = [(summary.id, summary.language) for summary in list_documents(Project.open(path))]
    assert listed == [("a.txt", language), ("b.txt", usual), ("c.txt", language)]
