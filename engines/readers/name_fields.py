"""Fields that stand in the names of folders and files, as in `2024/B1_anna_03.txt`."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from engines.errors import LecternError
from engines.readers.records import BODY_FIELDS, SKIP
from engines.text.document import field_name

# The first of these that most names hold parts them.
SEPARATORS = ("_", " - ", "-", ".", " ")
FEWEST_FILES = 4
USUAL_SHARE = 0.8


@dataclass(frozen=True)
class NameFields:
    """What the subfolders, from the outermost, and the parts of a file's name stand for. An empty name skips one."""

    folders: Sequence[str] = ()
    parts: Sequence[str] = ()
    separator: str = ""  # detected if empty


@dataclass(frozen=True)
class SplitNames:
    """For each file, its subfolders and the parts of its name."""

    folders: list[tuple[str, ...]]
    parts: list[tuple[str, ...]]  # none for a name with more or fewer than most have: which is which would be a guess
    separator: str

    @property
    def depth(self) -> int:
        return max(map(len, self.folders), default=0)

    @property
    def width(self) -> int:
        return max(map(len, self.parts), default=0)

    def seem_to_hold_fields(self) -> bool:
        """Whether a folder or a part of the names sorts the files into groups."""
        if len(self.parts) < FEWEST_FILES:
            return False
        columns = [[its[level] for its in self.folders if level < len(its)] for level in range(self.depth)]
        if self.width > 1 and self.separator != " ":
            columns += [[its[place] for its in self.parts if its] for place in range(self.width)]
        usual = [column for column in columns if len(column) >= USUAL_SHARE * len(self.parts)]
        return any(1 < len(set(column)) <= len(column) / 2 for column in usual)


def split_names(names: Sequence[str], separator: str = "") -> SplitNames:
    """The names are relative to what was imported."""
    paths = [PurePosixPath(name.removesuffix(".gz")) for name in names]
    stems = [path.stem for path in paths]
    held = (mark for mark in SEPARATORS if sum(mark in stem for stem in stems) > len(stems) / 2)
    separator = separator or next(held, SEPARATORS[0])
    parts = [tuple(part.strip() for part in stem.split(separator)) for stem in stems]
    usual = next((width for width, _ in Counter(map(len, parts)).most_common(1)), 0)
    fitting = [its if len(its) == usual else () for its in parts]
    return SplitNames([path.parts[:-1] for path in paths], fitting, separator)


def fields_in(split: SplitNames, meaning: NameFields) -> list[dict[str, str]]:
    """For each name, the fields that it gives."""
    folder_fields, part_fields = list(map(field_name, meaning.folders)), list(map(field_name, meaning.parts))
    taken = Counter(name for name in (*folder_fields, *part_fields) if name not in ("", SKIP))
    for name, times in taken.items():
        if name in ("id", "keywords", *BODY_FIELDS):
            raise LecternError(f"The field “{name}” can't come from a file's name. Choose another name.")
        if times > 1:
            raise LecternError(f"The field “{name}” is named twice. Give each part its own.")
    if split.parts and not taken.keys().isdisjoint(folder_fields[split.depth :]):
        raise LecternError("The files lie in fewer subfolders than were named. Import the folder that holds those.")
    if split.parts and not taken.keys().isdisjoint(part_fields[split.width :]):
        raise LecternError(
            f"{len(part_fields)} parts were named, but “{split.separator}” parts most file names into {split.width}."
        )
    return [
        {
            name: value
            for name, value in (*zip(folder_fields, folders, strict=False), *zip(part_fields, parts, strict=False))
            if name in taken and value
        }
        for folders, parts in zip(split.folders, split.parts, strict=True)
    ]
