"""Headers as JSON, with the number of their format."""

import dataclasses
import json
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter

from tgbench.errors import InputError

FORMAT = 2

Decoded = TypeVar("Decoded")
Fields = dict[str, Any]  # JSON that is not yet checked


class LaterFormat(InputError):
    """A file that is sound, but too new to read."""


def encode(header: Any, without: str) -> str:
    """A dataclass as a JSON object, less the field `without`."""
    fields = {"format": FORMAT, **_fields_of(header)}
    del fields[without]
    return json.dumps(fields, default=_fields_of)


def _fields_of(header: Any) -> Fields:
    """Unlike `asdict`, it copies nothing."""
    return {field.name: getattr(header, field.name) for field in dataclasses.fields(header)}


def decode(cls: type[Decoded], fields: Fields) -> Decoded:
    """Raises ValueError where the fields do not fit the class."""
    return _adapter(cls).validate_python(fields)  # type: ignore[arg-type]


def format_of(fields: Fields, path: Path) -> int:
    number = fields["format"]
    if number > FORMAT:
        raise LaterFormat(f"{path} was written by a later tgbench. Upgrade to read it.")
    if number < 1:
        raise ValueError(f"There is no format {number}.")
    return number


@cache
def _adapter(cls: type) -> TypeAdapter[Any]:
    return TypeAdapter(cls)
