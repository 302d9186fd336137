"""The libraries that the application needs, and which of their files it takes.

PyInstaller finds modules by following imports. torch, transformers and spaCy import by name, read their own source and
look up entry points, so that takes many minutes and still misses some. Their wheels are self-contained, so every
library but Qt's is instead copied as it was installed.
"""

import os
import re
import sys
import sysconfig
from collections.abc import Iterable, Iterator, Sequence
from importlib.metadata import Distribution, distribution
from importlib.util import find_spec
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

FOLLOWED = {"lectern-workbench", "pyside6_essentials", "shiboken6", "pyqtgraph"}
# Required by a library, or by the notebook interface, and never loaded by the application.
UNUSED_LIBRARIES = {"hf-xet", "pandas", "pip"}
UNUSED_FILES = re.compile(
    r"""
    \.\./                                                          # outside site-packages
    | .*/tests/ | (torch|gensim)/test/ | torch/bin/(?!torch_shm_manager)  # for testing a library
    | torch/(include|share)/ | .*\.(a|c|cc|cpp|cuh|h|hpp|lib|pxd|pxi|pyi|pyx)$  # for compiling against it
    | [^/]*\.dist-info/[^/]*/                                      # licences, which have a folder of their own
    | transformers/models/(?!(auto|bert|__pycache__)/)[^/]*/       # hundreds of other networks
    """,
    re.VERBOSE,
)
# Never used, and the first five would bring system libraries under the GPL or the Sleepycat licence.
UNUSED_STANDARD = """
    readline _gdbm _dbm dbm nis
    _curses _curses_panel _tkinter antigravity curses distutils ensurepip idlelib lib2to3 test this tkinter turtle
    turtledemo venv
""".split()
CPP_RUNTIME = re.compile(
    r"(msvcp|vcruntime|vcomp|concrt)140(_1|_2|_atomic_wait|_codecvt_ids|_threads)?\.dll", re.IGNORECASE
)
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


def shipped_distributions() -> list[Distribution]:
    return [each for each in runtime_distributions() if canonicalize_name(each.name) not in UNUSED_LIBRARIES]


def copied_files(scratch: Path) -> dict[str, Path]:
    """From each file's place in the application to its source."""
    files = {}
    for installed in shipped_distributions():
        for file in installed.files or ():
            place, source = file.as_posix(), Path(str(file.locate()))
            is_metadata = file.parts[0].endswith(".dist-info")
            if (is_metadata or installed.name.lower() not in FOLLOWED) and not UNUSED_FILES.match(place):
                files[place] = _timeless(source, scratch / place) if file.suffix == ".pyc" else source
    return files


def cpp_runtime() -> list[Path]:
    """Microsoft's libraries that the wheels link to and a new Windows lacks, all of one version."""
    for folder in (Path(sys.base_prefix), Path(os.environ["SYSTEMROOT"], "System32")):
        if (folder / "msvcp140.dll").exists():
            return [file for file in folder.glob("*140*.dll") if CPP_RUNTIME.fullmatch(file.name)]
    sys.exit("Install Microsoft's Visual C++ Redistributable, whose libraries go into the application.")


def top_modules(places: Iterable[str]) -> set[str]:
    tops = {place.partition("/")[0] for place in places}
    return {top.partition(".")[0] for top in tops if not top.endswith((".dist-info", ".pth"))}


def standard_modules() -> Iterator[str]:
    """All modules of the standard library, since the copied libraries' imports are not traced."""
    root = Path(sysconfig.get_path("stdlib"))
    for name in filter(find_spec, sorted(sys.stdlib_module_names - set(UNUSED_STANDARD))):
        yield name
        for file in (root / name).rglob("*.py"):
            if file.stem != "__main__" and "test" not in file.relative_to(root).parts:
                yield ".".join(file.relative_to(root).with_suffix("").parts).removesuffix(".__init__")


def _timeless(bytecode: Path, copy: Path) -> Path:
    """Makes bytecode independent of its source's time, which unpacking changes, or Python would compile it again."""
    content = bytecode.read_bytes()
    copy.parent.mkdir(parents=True, exist_ok=True)
    copy.write_bytes(content[:4] + UNCHECKED_BYTECODE + content[8:])
    return copy
