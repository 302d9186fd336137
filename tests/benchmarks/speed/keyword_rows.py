"""Keywords for a test split. Each side is whole processes and, except in `all_tags`, was trained beforehand."""

from bench import empty_cache, english_pipeline, lectern, model_folder
from harness import read_records, write_records
from keyword_recall import LABELS

from engines.text.models import ENGLISH_ENCODER

FEWEST_TO_LEARN_FROM = 40
ANNIF = "annif_subjects"


def all_tags(bench):
    """Training and suggesting together. The untimed first round embeds the articles, which is done once."""
    for name in ("digitalgov", "ru-rt"):
        training, texts, _ = _splits(bench, name)
        project, folder = trained(bench, name, "standard"), bench.unused("annif").parent
        suggest = ("keywords", "suggest", project, "--where", "part=new", "--format", "jsonl")
        lectern(*suggest)
        ours = lectern("keywords", "train", project) + lectern(*suggest)
        theirs = bench.peer(ANNIF, "ensemble", folder, training) + bench.peer(ANNIF, "ensemble", folder, texts)
        yield f"{name}, Lectern: {ours}"
        yield f"{name}, Annif's ensemble: {theirs}; Lectern is {theirs.seconds / ours.seconds:.2f} times"


def fast(bench):
    for name in ("inspec", "ru-rt"):
        training, texts, count = _splits(bench, name)
        ours = suggested(trained(bench, name, "fast"))
        yield f"{name}, Lectern: {count / ours.seconds:.0f} documents/s; {ours}"
        annif = bench.kept(f"annif-{name}", lambda path, on=training: bench.peer(ANNIF, "mllm", path.parent, on))
        peers = {"Annif MLLM": (ANNIF, "mllm", annif.parent, texts), "YAKE": ("yake_keywords", texts)}
        for peer, arguments in peers.items():
            theirs = bench.peer(*arguments)
            ratio = theirs.seconds / ours.seconds
            yield f"{name}, {peer}: {count / theirs.seconds:.0f} documents/s; {theirs}; Lectern is {ratio:.2f} times"


def default(bench):
    """On English only: the peer needs a parser for its noun phrases."""
    _, texts, count = _splits(bench, "inspec")
    ours = suggested(trained(bench, "inspec", "standard"))
    yield f"inspec, Lectern: {count / ours.seconds:.1f} documents/s; {ours}"
    theirs = bench.peer("keybert_phrases", texts, english_pipeline(), model_folder(ENGLISH_ENCODER))
    ratio = theirs.seconds / ours.seconds
    yield f"inspec, KeyBERT: {count / theirs.seconds:.1f} documents/s; {theirs}; Lectern is {ratio:.2f} times"


def suggested(project):
    return lectern("keywords", "suggest", empty_cache(project), "--where", "part=new", "--format", "jsonl")


def trained(bench, name, preset):
    def make(project):
        training, texts, _ = _splits(bench, name)
        lectern("import", project, training)
        lectern("import", project, texts, "--set", "part=new")
        lectern("keywords", "train", project, "--preset", preset)

    return bench.kept(f"{name}-{preset}", make)


def _splits(bench, name):
    training, test = (read_records(bench.data / "keywords" / name / f"{part}.jsonl.gz") for part in ("train", "test"))
    training, test = training[: bench.scaled(len(training), FEWEST_TO_LEARN_FROM)], test[: bench.scaled(len(test))]
    return (
        write_records(bench.folder / "training.jsonl", training, LABELS[1:]),
        write_records(bench.folder / "texts.jsonl", test, LABELS),
        len(test),
    )
