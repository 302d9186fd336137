import pytest

from engines.errors import LecternError
from tests.engines.readers import made_files as made


def turns(document):
    return [(block.speaker, document.text_of(block)) for block in document.blocks if block.kind != "title"]


SAID = ["Where did you grow up?", "On a farm near the coast.", "Was it lonely there?", "Only in winter."]


@pytest.mark.parametrize("gap", ["\n", "\n\n", "\r\n"])
@pytest.mark.parametrize(
    ("form", "names"),
    [
        ("{name}: {said}", ("Interviewer", "Respondent 2")),
        ("{name}:\t{said}", ("Q", "A")),
        ("{name} : {said}", ("Enquêtrice", "Mme Roux")),
        ("{name}：{said}", ("田中", "佐藤")),
        ("{name}: {said}", ("Ведущий", "Анна Петрова")),
        ("{name}: {said}", ("DR. OKAFOR", "O'Neill")),
        ("{name}: {said} #00:00:{n:02}-4#", ("I", "B1")),
        ("{name} (00:{n:02}): {said}", ("Ann", "Ben")),
        ("{name}: [00:00:{n:02}] {said}", ("Ann", "Ben")),
        ("00:00:{n:02} {name}: {said}", ("SPEAKER_00", "SPEAKER_01")),
        ("[00:{n:02}.000 --> 00:{n:02}.900] {name}: {said}", ("ann", "ben")),
        ("{name}  0:{n:02}\n{said}", ("Ann Lee", "Speaker 2")),
        ("00:00:{n:02} {name}\n{said}", ("Speaker 1", "Speaker 2")),
        ("[{name}] 10:03:{n:02}\n{said}", ("Lee, Ann", "Ben")),
        ("{name}:\n\n{said}", ("SOCRATES", "MENO")),
    ],
)
def test_labels_and_times_leave_the_text_and_the_speaker_stays(read, form, names, gap):
    text = gap.join(form.format(name=names[n % 2], said=said, n=n) for n, said in enumerate(SAID))
    assert turns(read("a.txt", text)[0]) == [(names[n % 2], said) for n, said in enumerate(SAID)]


def test_a_turn_runs_on_over_lines_and_paragraphs_and_the_heading_is_nobodys(read):
    text = "Date: 3 May\n\nI: Why?\n\nR: We had a boat\nthat leaked. [00:01:02]\n\nSo we sold it."
    text += "\n\nI: Ah.\n\nEva: No.\n\nR: Yes."
    assert turns(read("a.txt", text)[0]) == [
        ("", "Date: 3 May"),
        ("I", "Why?"),
        ("R", "We had a boat that leaked."),
        ("R", "So we sold it."),
        ("I", "Ah."),
        ("Eva", "No."),
        ("R", "Yes."),
    ]


LABELLED = [f"{'Ann' if n % 2 else 'Ben'}: {said}" for n, said in enumerate(SAID)]
TYPED = {
    "a.docx": made.docx("".join(map(made.word_paragraph, LABELLED))),
    "a.odt": made.odt("".join(f"<text:p>{line}</text:p>" for line in LABELLED)),
    "a.rtf": made.rtf(r"\par ".join(LABELLED)),
    "a.md": "\n".join("**" + line.replace(":", ":**") for line in LABELLED),
    "a.tei": made.tei("".join(f"<sp><speaker>{line[:3]}.</speaker><p>{line[5:]}</p></sp>" for line in LABELLED)),
    "b.tei": made.tei("".join(f'<u who="#{line[:3]}">{line[5:]}</u>' for line in LABELLED)),
}


@pytest.mark.parametrize("name", TYPED)
def test_a_transcript_is_the_same_in_every_format(read, name):
    assert turns(read(name, TYPED[name])[0])[-4:] == [tuple(line.split(": ")) for line in LABELLED]


@pytest.mark.parametrize(
    "paragraphs",
    [
        ["Aims: We count owls.", "Sample: We took ten barns.", "Findings: Three had nests."],
        ["All is one.", "Proof: It has no parts.", "Note: See above.", "Proof: It is plain.", "Note: So it is."],
        ["Colour: red", "Size: 4", "Colour: blue", "Size: 5"],
        ["Achtung: Die Stufe ist hoch.", "Wir gehen weiter.", "Achtung: Der Weg ist glatt.", "Achtung: Es zieht."],
        ["She said: go home.", "I went.", "She said: come back.", "I came.", "She said: stay."],
        ["John 3:16 is short.", "Mark 2:10 is long.", "John 1:14 is known.", "Mark 1:11 is not."],
        ["10:30 We left the hut.", "11:45 We reached the pass.", "13:00 We ate."],
        ["Ann: Hello there.", "Ben: Hello.", "Ann: Goodbye.", *["The story went on without them."] * 20],
    ],
    ids=range(8),
)
def test_a_colon_in_other_writing_marks_no_speaker(read, paragraphs):
    assert turns(read("a.txt", "\n\n".join(paragraphs))[0]) == [("", paragraph) for paragraph in paragraphs]


def test_a_transcript_without_speakers_loses_its_times(read):
    (document,) = read("a.txt", "[00:00:01] We left.\n[00:00:05] It rained.\n[00:00:09] We came back.\n")
    assert document.text.split() == "We left. It rained. We came back.".split()


def srt(*cues):
    return "".join(f"{n + 1}\n00:00:0{n},000 --> 00:00:0{n},900\n{cue}\n\n" for n, cue in enumerate(cues))


def vtt(*cues):
    return "WEBVTT\n\n" + "".join(f"00:0{n}.000 --> 00:0{n}.900 line:0\n{cue}\n\n" for n, cue in enumerate(cues))


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        (
            "a.srt",
            srt('{\\an8}<font color="red">Wir fuhren</font>', "über\ndie Brücke."),
            [("", "Wir fuhren über die Brücke.")],
        ),
        ("a.txt", "\ufeff\r\n" + srt("In 1984", "12 came.").replace("\n", "\r\n"), [("", "In 1984 12 came.")]),
        ("a.srt", srt("- Tu viens ?\n- Non.", "[la porte claque]"), [("", "Tu viens ?"), ("", "Non.")]),
        ("a.srt", srt("I thought...", "...you knew."), [("", "I thought you knew.")]),
        ("a.srt", srt("今日は", "晴れです。"), [("", "今日は晴れです。")]),
        (
            "a.vtt",
            vtt("<v.loud Ann &amp; Ben>Tea &amp; cake.", "<v Eva>No</v> <v Jo>Yes</v>"),
            [("Ann & Ben", "Tea & cake."), ("Eva", "No"), ("Jo", "Yes")],
        ),
        (
            "a.vtt",
            vtt("Ann Lee: Shall we", "Ann Lee: begin?", "Ben: Yes.", "Ann Lee: Good."),
            [("Ann Lee", "Shall we begin?"), ("Ben", "Yes."), ("Ann Lee", "Good.")],
        ),
        (
            "a.vtt",
            vtt(" \nso<00:00:00.500><c> today</c>", "so today\nwe<00:00:01.500><c> bake</c>"),
            [("", "so today we bake")],
        ),
    ],
    ids=range(8),
)
def test_subtitles_are_speech(read, name, content, expected):
    assert turns(read(name, content)[0]) == expected


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("<I want> [//] I need &-um (be)cause it's cold .", "I need because it's cold."),
        ("der [/] der Hund &=lacht bellt ! \x15100_900\x15", "der Hund bellt!"),
        ("he goed [: went] [* m] to the choo+choo@c (.) and +...", "he went to the choo choo and…"),
        ("+< ¿dónde xxx está: 0el\n\tgato ? [+ bch]", "¿dónde está gato?"),
        ("Mummy ‡ <that one> [!] is mine „ isn't it +/?", "Mummy, that one is mine, isn't it?"),
    ],
)
def test_chat_gives_the_words_that_were_meant(read, line, said):
    head = "@UTF8\n@Begin\n@Languages:\tdeu, eng\n@ID:\tdeu|Own|CHI|2;01.|male|||Target_Child|||\n"
    (document,) = read("a.cha", f"{head}*MOT:\txxx .\n*CHI:\t{line}\n%com:\ta note\n\tgoes on\n*CHI:\tno .\n@End\n")
    assert (turns(document), document.language, document.metadata["age"]) == ([("CHI", f"{said}\nno.")], "de", "2;01.")


@pytest.mark.parametrize(("name", "cause"), [("a.srt", "no subtitles"), ("a.vtt", "no subtitles"), ("a.cha", r"\*CHI")])
def test_prose_under_such_a_suffix_is_refused(read, name, cause):
    with pytest.raises(LecternError, match=cause):
        read(name, "Just some words.")
