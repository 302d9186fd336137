"""The table of concept methods."""

from dataclasses import dataclass

from engines.concepts import heuristics
from engines.concepts.heuristics import Heuristic


@dataclass(frozen=True)
class Method:
    title: str
    description: str
    uses_word: bool = False
    trainer: str = ""  # a key of topics.TRAINERS
    heuristic: Heuristic | None = None
    is_fusion: bool = False


MOST_LIKELY = "Passages that have the topic in which the word is likeliest."
HIGHEST_RANK = "Passages that have the topic in whose word list the word stands highest."
TOP_30 = "Passages that have a topic with the word among its first 30."

METHODS = {
    "fusion": Method(
        "Fusion",
        "Runs of about 90 words are ranked by BM25, sentence embeddings and likeness to the clearest runs. "
        "The ranking and the cut follow the reader's judgements.",
        trainer="gibbs",
        is_fusion=True,
    ),
    "hybrid": Method(
        "The word, and its topics",
        "Passages that hold the word, and those that online LDA with Top 30 finds without it.",
        uses_word=True,
        trainer="online",
        heuristic=heuristics.top_30,
    ),
    "keyword": Method("The word alone", "Passages that hold the word, in any of its forms.", uses_word=True),
    "online-most-likely": Method("Online LDA: Most Likely", MOST_LIKELY, False, "online", heuristics.most_likely),
    "online-highest-rank": Method("Online LDA: Highest Rank", HIGHEST_RANK, False, "online", heuristics.highest_rank),
    "online-top-30": Method("Online LDA: Top 30", TOP_30, False, "online", heuristics.top_30),
    "gibbs-most-likely": Method("Gibbs LDA: Most Likely", MOST_LIKELY, False, "gibbs", heuristics.most_likely),
    "gibbs-highest-rank": Method("Gibbs LDA: Highest Rank", HIGHEST_RANK, False, "gibbs", heuristics.highest_rank),
    "gibbs-top-30": Method("Gibbs LDA: Top 30", TOP_30, False, "gibbs", heuristics.top_30),
    "gibbs-concrete-assignment": Method(
        "Gibbs LDA: Concrete Assignment",
        "Passages that have a topic to which any occurrence of the word was assigned.",
        trainer="gibbs",
        heuristic=heuristics.concrete_assignment,
    ),
}
DEFAULT_METHOD = "fusion"
