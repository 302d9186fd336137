"""Documents that share tags."""

import heapq
import math
from collections.abc import Iterable
from typing import NamedTuple

from engines.keywords.tagsets.tagset import Tagset


class Related(NamedTuple):
    id: str
    shared: list[str]  # the rarest first


def related_documents(tagset: Tagset, keywords: Iterable[str], apart_from: str, count: int) -> list[Related]:
    """A shared tag weighs ln(1 + documents / its uses), so a rare one counts for more. Later documents win ties."""
    known = filter(None, map(tagset.find, keywords))
    weights = {tag.name: math.log(1 + len(tagset.keywords) / tag.uses) for tag in known if tag.uses}
    sharing = (
        (math.fsum(weights[name] for name in shared), place, id_, shared)
        for place, (id_, its) in enumerate(tagset.keywords.items())
        if id_ != apart_from and (shared := [name for name in its if name in weights])
    )
    return [
        Related(id_, sorted(shared, key=lambda name: -weights[name]))
        for _, _, id_, shared in heapq.nlargest(count, sharing)
    ]
