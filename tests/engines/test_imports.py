import sys

from engines.imports import import_without


def test_the_unwanted_library_is_hidden_only_meanwhile(tmp_path, monkeypatch):
    (tmp_path / "heavy_one.py").write_text("WEIGHT = 9")
    (tmp_path / "light_one.py").write_text("try:\n    import heavy_one\nexcept ImportError:\n    heavy_one = None")
    monkeypatch.syspath_prepend(tmp_path)
    import_without("light_one", "heavy_one")
    assert sys.modules.pop("light_one").heavy_one is None
    assert __import__("heavy_one") is sys.modules.pop("heavy_one")
