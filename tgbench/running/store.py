"""The records in an output folder. docs/records.md gives the format."""

import io
import json
import logging
import re
import uuid
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from os import fsync
from pathlib import Path
from typing import Any

import numpy as np

from tgbench.contracts.record import Plan, Record
from tgbench.errors import InputError
from tgbench.running.program import digest

FORMAT = 1
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, OSError)

log = logging.getLogger("tgbench")


def write_atomically(path: Path, content: bytes) -> None:
    """Readers see the old file or the whole new one, on a shared file system too."""
    temporary = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with temporary.open("wb") as file:
            file.write(content)
            file.flush()
            fsync(file.fileno())
        temporary.replace(path)
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror}. Stored files are intact."
        ) from None
    finally:
        with suppress(OSError):
            temporary.unlink()


class Store:
    def __init__(self, folder: Path) -> None:
        self.root = folder / "records"

    def save(self, record: Record) -> None:
        path = self._path(record.model, record.task, record.seed, record.key)
        if record.error and (earlier := _read(path)) and not earlier.error:
            return  # a refit that fails must not cost a good result
        header = {"format": FORMAT, **{k: v for k, v in vars(record).items() if k != "arrays"}}
        content = io.BytesIO()
        arrays: dict[str, Any] = {"header": np.array(json.dumps(header).encode()), **record.arrays}
        np.savez(content, **arrays)
        write_atomically(path, content.getvalue())

    def load(self, model: str, task: str, seed: int, key: str) -> Record | None:
        return _read(self._path(model, task, seed, key))

    def save_plan(self, plan: Plan) -> None:
        content = json.dumps({"format": FORMAT, **asdict(plan)}).encode()
        write_atomically(self.root / file_name(plan.model.label) / "plan.json", content)

    def plans(self) -> Iterator[Plan]:
        for path in sorted(self.root.glob("*/plan.json")):
            try:
                fields = json.loads(path.read_bytes())
                yield Plan.from_json(_current(fields, path))
            except InputError:
                raise
            except _DAMAGE:
                raise InputError(f"{path} is damaged. Run that model again to mend it.") from None

    def records(self, model: str) -> Iterator[Record]:
        """Every record of the model, also those of its earlier versions."""
        return filter(None, map(_read, sorted((self.root / file_name(model)).glob("*.npz"))))

    def _path(self, model: str, task: str, seed: int, key: str) -> Path:
        return self.root / file_name(model) / f"{file_name(task)}.{seed}.{key}.npz"


def file_name(label: str) -> str:
    """Readable, safe on any file system, and different for different labels."""
    if re.fullmatch(r"[a-z0-9][a-z0-9-]{0,59}", label):
        return label
    return f"{re.sub(r'[^A-Za-z0-9=-]+', '_', label)[:50]}_{digest(label)[:8]}"


def _current(fields: dict[str, Any], path: Path) -> dict[str, Any]:
    if fields.pop("format") > FORMAT:
        raise InputError(f"{path} was written by a later tgbench. Upgrade to read it.")
    return fields


def _read(path: Path) -> Record | None:
    if not path.exists():
        return None
    try:
        with np.load(io.BytesIO(path.read_bytes()), allow_pickle=False) as file:
            arrays = dict(file)
        return Record(**_current(json.loads(arrays.pop("header").item()), path), arrays=arrays)
    except InputError:
        raise
    except (*_DAMAGE, NotImplementedError, RuntimeError):
        log.warning("The record %s is damaged and is not used; a run fits it again.", path)
        return None
