"""The cost of learning from a large archive, and of answering a pasted article there. Nothing is embedded.

An article is sentences of digitalgov's posts, among which stand half of its tags. Tags are used as Zipf's law has it.
"""

import random
import resource
import tempfile
import time
from itertools import accumulate
from pathlib import Path

from harness import lectern, parser, read_records, write_records
from keyword_latency import latencies

from workbench.operations.keywords import training
from workbench.operations.work import Work
from workbench.project.file import Project

SENTENCES, TAGS_AN_ARTICLE = 12, 5


def archive(posts, articles, tag_count):
    chance = random.Random(0)
    sentences = [sentence for post in posts for sentence in post["text"].split(". ") if 40 < len(sentence) < 300]
    words = sorted({word for sentence in sentences for word in sentence.split() if word.isalpha() and word.islower()})
    tags = [" ".join(chance.sample(words, 2)) for _ in range(tag_count)]
    weights = list(accumulate(1 / (rank + 10) for rank in range(tag_count)))
    for number in range(articles):
        its = sorted({tags[number % tag_count], *chance.choices(tags, cum_weights=weights, k=TAGS_AN_ARTICLE - 1)})
        text = chance.sample(sentences, SENTENCES) + [f"It is about {tag}" for tag in its if chance.random() < 0.5]
        chance.shuffle(text)
        yield {"id": str(number), "title": text[0][:60], "text": ". ".join(text), "keywords": its, "language": "en"}


def main():
    arguments = parser(__doc__)
    arguments.add_argument("--articles", type=int, default=25_000)
    arguments.add_argument("--tags", type=int, default=5_000)
    arguments.add_argument("--keep", type=Path, metavar="FOLDER", help="keeps the project")
    options = arguments.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder = options.keep or Path(temporary)
        folder.mkdir(parents=True, exist_ok=True)
        if not (path := folder / "archive.lectern").exists():
            posts = read_records(options.data / "keywords" / "digitalgov" / "train.jsonl.gz")
            records = archive(posts, options.articles, options.tags)
            lectern("import", path, write_records(folder / "archive.jsonl", records))
        project, started = Project.open(path), time.process_time()
        training.refit(project, Work())
        gigabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
        print(f"trained in {time.process_time() - started:.0f} CPU s and {gigabytes:.1f} GB", flush=True)
        print(latencies(project))


if __name__ == "__main__":
    main()
