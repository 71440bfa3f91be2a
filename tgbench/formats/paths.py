"""A folder of recordings: its files, and the labels and groups that their paths hold."""

import logging
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from tgbench.errors import InputError
from tgbench.formats.summary import shown
from tgbench.formats.units import words

SOUND_SUFFIXES = (".wav", ".flac")
TEXT_SUFFIXES = (".csv", ".tsv", ".txt", ".dat")
TABLE_SUFFIXES = (*TEXT_SUFFIXES, ".parquet", ".xlsx")
_PARTS_OF_A_SPLIT = {"", "train", "test", "val", "valid", "validation", "dev"}
_SENSORS = [
    re.compile("acc(el(erometer|eration)?)?"),
    re.compile("gyr(o(scope)?)?"),
    re.compile("mag(netometer)?"),
    re.compile("gravity"),
    re.compile("uncalibrated"),
]

log = logging.getLogger("tgbench")


def holds(folder: Path, suffixes: Collection[str], pattern: str | None = None) -> bool:
    files = _visible_files(folder) if pattern is None else _chosen_files(folder, pattern)
    return any(file.suffix.lower() in suffixes for file in files)


def commonest_suffix(folder: Path, suffixes: Collection[str], pattern: str | None) -> str:
    counts = Counter(file.suffix.lower() for file in _chosen_files(folder, pattern))
    return max(suffixes, key=lambda suffix: counts[suffix])


def files_in(folder: Path, suffixes: Collection[str], pattern: str | None) -> list[Path]:
    files: list[Path] = []
    others: list[Path] = []
    for file in _chosen_files(folder, pattern):
        is_wanted = file.suffix.lower() in suffixes and file.stem.casefold() != "readme"
        (files if is_wanted else others).append(file)
    if others:
        message = "%s: files that are left out, since they are no recordings in %s: %d, such as %s."
        log.warning(message, folder, " or ".join(suffixes), len(others), shown(others[0].name))
    return files


def subfolders(folder: Path, files: Sequence[Path]) -> list[str]:
    """Each file's class by default. Empty for one that lies in the folder itself."""
    paths = [file.relative_to(folder).parts for file in files]
    if all(len(parts) == 1 for parts in paths):
        raise InputError(
            f"{folder} has no subfolder for each class. Give --label: a column, or a pattern "
            "that finds the label in a file's name, such as '^([A-Za-z]+)_'."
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
    matches = _matches(folder, files, flag, pattern)
    if not any(matches):
        raise InputError(
            f"{folder}: {flag} {pattern!r} is neither a column nor found in a path, such as "
            f"{files[0].relative_to(folder).as_posix()!r}."
        )
    return [match[match.lastindex or 0] if match else "" for match in matches]


def refuse_several_sensors(folder: Path, files: Sequence[Path]) -> None:
    """An app saves a file for each sensor, with the same columns. Those are no separate items."""
    found = {}
    for file in files:
        named = words(file.stem)
        if sensors := tuple(each for each in _SENSORS if any(map(each.fullmatch, named))):
            found[sensors] = file
    if len(found) > 1:
        first, second = (shown(file.name) for file in list(found.values())[:2])
        raise InputError(
            f"{folder} holds the files of several sensors, such as {first} and {second}. Choose "
            "one sensor's with --files PATTERN. If each file is an item, give --files ."
        )


def _chosen_files(folder: Path, pattern: str | None) -> list[Path]:
    files = sorted(_visible_files(folder))
    if pattern is None:
        return files
    matches = _matches(folder, files, "--files", pattern)
    if not any(matches):
        raise InputError(f"{folder}: --files {pattern!r} is found in no file's path.")
    return [file for file, match in zip(files, matches, strict=True) if match]


def _matches(
    folder: Path, files: Sequence[Path], flag: str, pattern: str
) -> list[re.Match[str] | None]:
    try:
        search = re.compile(pattern).search
    except re.error as error:
        problem = f"For a folder, {flag} is a regular expression: {error}."
        raise InputError(f"{problem} For any text, write .* and not *.") from None
    return [search(file.relative_to(folder).as_posix()) for file in files]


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
