"""The libraries that the application needs, and which of their files it takes.

PyInstaller finds modules by following imports. torch, transformers and spaCy import by name, read their own source and
look up entry points, so that takes many minutes and still misses some. Their wheels are self-contained, so every
library but Qt's is instead copied as it was installed.
"""

import re
import sys
import sysconfig
from collections.abc import Iterable, Iterator, Sequence
from importlib.metadata import Distribution, distribution
from importlib.util import find_spec
from pathlib import Path

from packaging.requirements import Requirement

FOLLOWED = {"lectern-workbench", "pyside6_essentials", "shiboken6", "pyqtgraph"}
# Outside site-packages, or only for testing a library, compiling against it, or installing others.
UNUSED_FILES = re.compile(
    r"\.\./|pip/|torch/(test/|include/|bin/(?!torch_shm_manager))|gensim/test/|.*/tests/|.*\.lib$"
)
# Never used, and the first five would bring system libraries under the GPL or the Sleepycat licence.
UNUSED_STANDARD = """
    readline _gdbm _dbm dbm nis
    _curses _curses_panel _tkinter antigravity curses distutils ensurepip idlelib lib2to3 test this tkinter turtle
    turtledemo venv
""".split()
UNCHECKED_BYTECODE = (1).to_bytes(4, "little")  # PEP 552


def runtime_distributions(extras: Sequence[str] = ("japanese",)) -> list[Distribution]:
    """Lectern, and all that it requires on this platform."""
    found: dict[str, Distribution] = {}
    waiting, seen = [("lectern-workbench", extra) for extra in ("", *extras)], set()
    while waiting:
        name, extra = entry = waiting.pop()
        if entry not in seen:
            seen.add(entry)
            installed = distribution(name)
            found[installed.name.lower()] = installed
            for needed in map(Requirement, installed.requires or ()):
                if not needed.marker or needed.marker.evaluate({"extra": extra}):
                    waiting += [(needed.name, its_extra) for its_extra in ("", *needed.extras)]
    return [found[name] for name in sorted(found)]


def copied_files(scratch: Path) -> dict[str, Path]:
    """From each file's place in the application to its source."""
    files = {}
    for installed in runtime_distributions():
        for file in installed.files or ():
            place, source = file.as_posix(), Path(str(file.locate()))
            is_metadata = file.parts[0].endswith(".dist-info")
            if (is_metadata or installed.name.lower() not in FOLLOWED) and not UNUSED_FILES.match(place):
                files[place] = _timeless(source, scratch / place) if file.suffix == ".pyc" else source
    return files


def top_modules(places: Iterable[str]) -> set[str]:
    tops = {place.partition("/")[0] for place in places}
    return {top.partition(".")[0] for top in tops if not top.endswith((".dist-info", ".pth"))}


def standard_modules() -> Iterator[str]:
    """All of them, as nothing follows the copied libraries' imports."""
    root = Path(sysconfig.get_path("stdlib"))
    for name in filter(find_spec, sorted(sys.stdlib_module_names - set(UNUSED_STANDARD))):
        yield name
        for file in (root / name).rglob("*.py"):
            if file.stem != "__main__" and "test" not in file.relative_to(root).parts:
                yield ".".join(file.relative_to(root).with_suffix("").parts).removesuffix(".__init__")


def _timeless(bytecode: Path, copy: Path) -> Path:
    """pip's bytecode holds its source's time, which unpacking changes. Python would compile all of it again."""
    content = bytecode.read_bytes()
    copy.parent.mkdir(parents=True, exist_ok=True)
    copy.write_bytes(content[:4] + UNCHECKED_BYTECODE + content[8:])
    return copy
