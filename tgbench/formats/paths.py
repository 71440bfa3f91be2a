"""A folder of recordings: its files, and the labels and groups that their paths hold."""

import logging
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from tgbench.errors import InputError
from tgbench.formats.summary import shown

SOUND_SUFFIXES = (".wav", ".flac")
TEXT_SUFFIXES = (".csv", ".tsv", ".txt", ".dat")
TABLE_SUFFIXES = (*TEXT_SUFFIXES, ".parquet", ".xlsx")
_PARTS_OF_A_SPLIT = {"", "train", "test", "val", "valid", "validation", "dev"}

log = logging.getLogger("tgbench")


def holds(folder: Path, suffixes: Collection[str]) -> bool:
    return any(file.suffix.lower() in suffixes for file in _visible_files(folder))


def commonest_suffix(folder: Path, suffixes: Collection[str]) -> str:
    counts = Counter(file.suffix.lower() for file in sorted(_visible_files(folder)))
    return max(suffixes, key=lambda suffix: counts[suffix])


def files_in(folder: Path, suffixes: Collection[str]) -> list[Path]:
    files: list[Path] = []
    others: list[Path] = []
    for file in sorted(_visible_files(folder)):
        is_wanted = file.suffix.lower() in suffixes and file.stem.casefold() != "readme"
        (files if is_wanted else others).append(file)
    if others:
        message = "%s: %d files are no recordings in %s and are left out, such as %s."
        log.warning(message, folder, len(others), " or ".join(suffixes), shown(others[0].name))
    return files


def subfolders(folder: Path, files: Sequence[Path]) -> list[str]:
    """Each file's class by default. Empty for one that lies in the folder itself."""
    paths = [file.relative_to(folder).parts for file in files]
    if all(len(parts) == 1 for parts in paths):
        raise InputError(
            f"{folder} has no subfolder for each class. Give --label: a column, or a pattern "
            "that finds the label in a file's name, such as '^([a-z]+)_'."
        )
    classes = [parts[0] if len(parts) > 1 else "" for parts in paths]
    if {"train", "test"} <= {name.casefold() for name in classes} <= _PARTS_OF_A_SPLIT:
        names = {name.casefold(): folder / name for name in classes}
        raise InputError(
            f"{folder}: its subfolders are the parts of a split, and no classes. Give "
            f"{names['train']} with --test {names['test']}."
        )
    return classes


def found_in_paths(folder: Path, files: Sequence[Path], flag: str, pattern: str) -> list[str]:
    """What the pattern's last group finds in each file's path. Empty where it finds nothing."""
    try:
        search = re.compile(pattern).search
    except re.error as error:
        raise InputError(f"For a folder, {flag} is a regular expression: {error}.") from None
    matches = [search(file.relative_to(folder).as_posix()) for file in files]
    if not any(matches):
        raise InputError(
            f"{folder}: {flag} {pattern!r} is neither a column nor found in a path, such as "
            f"{files[0].relative_to(folder).as_posix()!r}."
        )
    return [match[match.lastindex or 0] if match else "" for match in matches]


def _visible_files(folder: Path) -> Iterator[Path]:
    for entry in folder.iterdir():
        # From each subfolder, since rglob does not enter one that is a link.
        for path in entry.rglob("*") if entry.is_dir() else [entry]:
            parts = path.parts[len(folder.parts) :]
            is_hidden = any(part.startswith((".", "__MACOSX", "~$")) for part in parts)
            if not is_hidden and path.is_file():
                yield path


def label_file(part: Path) -> Path:
    """As UCI HAR names it: train/y_train.txt."""
    return part / f"y_{part.resolve().name}.txt"


def channel_files(part: Path) -> list[Path]:
    files = part.glob(f"*/*_{part.resolve().name}.txt")
    return sorted(file for file in files if not file.name.startswith("."))


def holds_channel_files(folder: Path) -> bool:
    parts = (folder, folder / "train")
    return any(label_file(part).is_file() and channel_files(part) for part in parts)
