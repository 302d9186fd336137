from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from engines.errors import NotCached


@dataclass
class Counted:
    words: list
    counts: np.ndarray


def test_no_flipped_bit_turns_an_entry_into_another(cache):
    cache.save("key", Counted(["sea", "tide"], np.array([3, 4], np.int32)))
    (path,) = cache.folder.rglob("*.safetensors")
    whole, loaded = path.read_bytes(), []
    for place in range(len(whole)):
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :])
        with suppress(NotCached):
            loaded.append(cache.load(Counted, "key"))
    path.write_bytes(whole)
    for entry in [*loaded, cache.load(Counted, "key")]:
        assert (entry.words, entry.counts.tolist()) == (["sea", "tide"], [3, 4])
