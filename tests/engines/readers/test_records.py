import pytest

from engines.errors import LecternError
from engines.readers.formats import read_documents
from engines.readers.records import keyword_list
from engines.readers.source import Source

CLEAN = 'id,title,text,keywords,year\n7,Tea,"Tea is hot, and sweet.",tea; heat,1990\n8,Ice,Ice is cold.,,1991\n'


def essentials(documents):
    return [(d.id, d.title, d.body, d.keywords, d.metadata) for d in documents]


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "Our texts,,,,\n\n" + CLEAN + ",,,,\n\n",
        "Text\n" + CLEAN,
        CLEAN.replace("id,title,text,keywords,year", "ID, Title, TEXT , Keywords,Year"),
        'sep=;\nid;title;text;keywords;year\n7;Tea;Tea is hot, and sweet.;"tea; heat";1990\n8;Ice;Ice is cold.;;1991',
        "id\ttitle\ttext\tkeywords\tyear\n7\tTea\tTea is hot, and sweet.\ttea, heat\t1990\n"
        "8\tIce\tIce is cold.\t\t1991",
        CLEAN.replace("\n", ",\n"),
    ],
    ids=range(9),
)
def test_a_table_as_people_save_it_reads_like_a_clean_one(read, saved):
    assert essentials(read("a.csv", saved)) == [
        ("7", "Tea", "Tea is hot, and sweet.", ("tea", "heat"), {"year": "1990"}),
        ("8", "Ice", "Ice is cold.", (), {"year": "1991"}),
    ]


def test_one_column_of_prose_is_not_split_and_rows_number_the_documents(read):
    documents = read("a.csv", "text\nFirst, a; b.\n\nSecond, c.\n")
    assert [(d.id, d.text) for d in documents] == [("a.csv#1", "First, a; b."), ("a.csv#2", "Second, c.")]


def test_a_cell_can_hold_a_long_text(read):
    assert len(read("a.csv", "id,text\n1," + "word " * 50_000)[0].text) == 249_999


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "id,body\n1,Words.", "no column named “text”"),
        ("a.csv", "id,body\n1," + "word " * 50_000, "no column named “text”"),
        ("a.csv", "id,text\n", "no records"),
        ("a.csv", 'id,text\n1,Fine.\n2,"Open\n3,Lost.\n', "line 3 has a stray quotation mark"),
        ("a.csv", "id,text\n1,Hot, and sweet.\n", "Line 2 has 3 cells"),
        ("a.csv", "text,Text\na,b\n", "Two of its columns"),
        ("a.jsonl", '{"text": "Fine."}\n\n{"text": \n', "Line 3 is not valid JSON"),
        ("a.jsonl", '{"text": "Fine."}\n["text"]', "Line 2 is not a record"),
        ("a.csv", "id,body,type\n1,Words.,text\n2,More.,video\n", "no column named “text”"),
        ("a.tsv", 'id\ttext\n1\t"Open\nand on\n2\tLost.\n', "line 2 has a stray quotation mark"),
    ],
    ids=range(10),
)
def test_a_broken_file_is_refused_with_the_place_and_cause(read, name, content, cause):
    with pytest.raises(LecternError, match=cause):
        read(name, content)


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ({"text": ""}, "no text"),
        ({"text": "Odd.", "language": "Martian!"}, "“Martian!” is not a language"),
        ({"text": {"a": 1}}, "“text” must be text"),
        ({"text": "Odd.", "keywords": [{"name": "x"}]}, "keyword must be text"),
        ({"sections": "none"}, "“sections” must be a list"),
        ({"sections": [{"heading": "One", "paragraphs": ["Lost."]}]}, "None of its sections"),
    ],
)
def test_a_bad_record_costs_only_itself(write, record, cause):
    path = write("a.jsonl", [{"text": "Kept.", "id": 0}, record])
    documents, ((source, reason),), *_ = read_documents(Source(path, "a.jsonl"))
    assert [document.id for document in documents] == ["0"]
    assert source.endswith("a.jsonl, record 2") and cause in reason


def test_tab_separated_text_need_not_be_quoted(read):
    assert read("a.tsv", 'id\ttext\n1\t"Hello," she said.\n')[0].text == '"Hello," she said.'


@pytest.mark.parametrize("language", ["unknown", "n/a", "und", "NA"])
def test_a_language_marked_as_unknown_is_detected(read, language):
    assert read("a.jsonl", [{"text": "Je pense, donc je suis.", "language": language}])[0].language == "fr"


def test_metadata_is_cleaned_at_any_depth(read):
    (document,) = read("a.jsonl", [{"text": "Hi.", "user": {"name": "Ann \ud83d", "scores": [float("inf")]}}])
    assert document.metadata == {"user": {"name": "Ann", "scores": [None]}}


@pytest.mark.parametrize(
    "record",
    [
        {"text": "We  study\ntea. It is hot."},
        {"text": "It is hot."},
        {"text": "It is hot.", "sections": "[]"},
        {"text": "It is hot.", "sections": [{"heading": "Empty"}]},
        {"text": "We study tea.\n\nIt is hot.", "sections": [{"heading": "", "text": "It is hot."}]},
    ],
)
def test_nothing_is_added_twice(read, record):
    (document,) = read("a.jsonl", [{"title": "Tea", "abstract": "We study tea.", **record}])
    assert [(block.kind, document.text_of(block)) for block in document.blocks] == [
        ("title", "Tea"),
        ("abstract", "We study tea."),
        ("paragraph", "It is hot."),
    ]


def test_sections_give_headings_with_levels(read):
    sections = [{"heading": "1 Tea", "text": "Hot."}, {"heading": "1.1 Milk", "text": "Cold."}]
    (document,) = read("a.jsonl", [{"sections": sections}])
    assert [(document.text_of(b), b.level) for b in document.blocks if b.level] == [("1 Tea", 1), ("1.1 Milk", 2)]


@pytest.mark.parametrize(
    "typed", ["tea; milk, warm;", "tea|milk, warm", "['tea', \"milk, warm\"]", ["tea ", "milk,  warm"]]
)
def test_keywords_are_a_list_however_they_were_written(typed):
    assert keyword_list(typed) == ("tea", "milk, warm")
