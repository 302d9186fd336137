"""A thesaurus as plain data, which a project stores."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Thesaurus:
    """For each word or phrase, the coarse and the fine class of each of its senses."""

    name: str
    classes: Mapping[str, Sequence[Sequence[str]]]
