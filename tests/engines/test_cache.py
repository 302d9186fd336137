import os
import pickle
import time
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from engines.cache import DAY, REVISION, Cache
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


def save_aged(cache, key, days):
    """An entry of a little over 10,000 bytes."""
    Cache(cache.folder).save(key, Counted([key], np.zeros(10_000, np.uint8)))
    return aged(cache.folder / "Counted" / f"{key}-{REVISION}.safetensors", days)


def aged(path, days):
    path.touch()
    os.utime(path, (time.time() - days * DAY,) * 2)
    return path


def keys(cache):
    return sorted(path.name.partition("-")[0] for path in cache.folder.rglob("*.safetensors"))


def test_trimming_drops_the_least_recently_used_down_to_the_limit(tmp_path):
    cache = Cache(tmp_path, limit=35_000)
    for days, key in enumerate("edcba", 1):
        save_aged(cache, key, days)
    assert cache.load(Counted, "a").words == ["a"] and cache.holds(Counted, "b")
    cache.trim()
    assert keys(cache) == ["a", "b", "e"] and cache.size() <= 35_000


def test_trimming_drops_what_is_stale_and_nothing_that_is_not_the_caches(tmp_path, write):
    cache, folder = Cache(tmp_path / "cache", limit=10**9), tmp_path / "cache" / "Counted"
    save_aged(cache, "forgotten", 91)
    aged(folder / f"earlier-{REVISION - 1}.safetensors", 1)
    aged(folder / f".{'a' * 12}.partial", 1)
    kept = {save_aged(cache, "used", 89), aged(folder / f".{'b' * 32}.partial", 0), aged(folder / "notes.txt", 999)}
    cache.trim()
    assert set(folder.iterdir()) == kept


def test_saving_keeps_to_the_limit_but_spares_what_running_work_needs(tmp_path):
    cache = pickle.loads(pickle.dumps(Cache(tmp_path, limit=25_000)))  # as it reaches an engine process
    save_aged(cache, "old", 2)
    save_aged(cache, "needed", 3)
    assert cache.holds(Counted, "needed")
    for key in "ab":
        cache.save(key, Counted([], np.zeros(10_000, np.uint8)))
    assert keys(cache) == ["a", "b", "needed"]


def test_a_read_only_cache_is_read_and_its_damage_is_made_good_elsewhere(tmp_path, make_read_only):
    theirs = Cache(tmp_path / "theirs")
    save_aged(theirs, "good", 1)
    save_aged(theirs, "bad", 1).write_bytes(b"damaged")
    make_read_only(theirs.folder)
    cache = Cache(tmp_path / "ours", read_only_folder=theirs.folder)
    assert cache.load(Counted, "good").words == ["good"]
    with suppress(NotCached):
        cache.load(Counted, "bad")
    assert not cache.holds(Counted, "bad")
    cache.save("bad", Counted(["new"], np.zeros(1)))
    assert cache.load(Counted, "bad").words == ["new"]
