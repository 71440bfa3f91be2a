"""One record as an .npz file."""

import io
import json
import logging
import zipfile
import zlib
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from tgbench.contracts.record import ExperimentRecord, FitRecord, Record
from tgbench.files import write_atomically
from tgbench.storage import format_1
from tgbench.storage.encoding import LaterFormat, decode, encode, format_of

_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    KeyError,
    TypeError,
    ValueError,
    OSError,
    RuntimeError,
)

log = logging.getLogger("tgbench")


def write_record(path: Path, record: Record) -> None:
    header = encode(replace(record, arrays={}), without="arrays")
    arrays: dict[str, Any] = {"header": np.array(header.encode()), **record.arrays}
    content = io.BytesIO()
    np.savez(content, **arrays)
    write_atomically(path, content.getvalue())


def read_record(path: Path) -> Record | None:
    """A record of any format; None if there is none, or if it is damaged."""
    if not path.exists():
        return None
    try:
        content = path.read_bytes()
        # numpy would miss the checksum of an array whose damaged header says that it is shorter.
        if zipfile.ZipFile(io.BytesIO(content)).testzip():
            raise zipfile.BadZipFile
        with np.load(io.BytesIO(content), allow_pickle=False) as file:
            arrays = dict(file)
        fields = json.loads(arrays.pop("header").item())
        if format_of(fields, path) == 1:
            fields = format_1.record_fields(fields)
        record = decode(FitRecord if "model" in fields else ExperimentRecord, fields)
        return replace(record, arrays=arrays)
    except LaterFormat:
        raise
    except _DAMAGE:
        log.warning("The record %s is damaged and is not used; a run fits it again.", path)
        return None
