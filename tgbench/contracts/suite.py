"""A suite: which models meet which tasks, over which seeds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Choice:
    """A model as someone asked for it. `source` is a name, an import string or an estimator.

    A relative file in `source` is taken from `folder`; `origin` opens any message about it.
    """

    source: Any
    params: Mapping[str, Any] = field(default_factory=dict)
    label: str | None = None
    folder: Path = Path()
    origin: str = ""


@dataclass(frozen=True)
class Suite:
    """`baselines` is a file of stored scores, among which a newcomer is placed."""

    name: str
    tasks: Sequence[str] = ()
    models: Sequence[str | Choice] = ()
    seeds: int | Sequence[int] = 5
    description: str = ""
    default: bool = False
    baselines: Path | None = None


def call_text(name: str, params: Mapping[str, Any]) -> str:
    """`name(key=value, ...)`, or the bare name."""
    arguments = ", ".join(f"{key}={value!r}" for key, value in params.items())
    return f"{name}({arguments})" if params else name
