"""How to run, as opposed to what."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from numbers import Integral, Real
from pathlib import Path
from typing import Any, TypedDict

from tgbench import defaults
from tgbench.errors import InputError, unknown
from tgbench.storage.store import Store

MAX_JOBS = 1_000_000

Seeds = int | Iterable[int]


class Keywords(TypedDict, total=False):
    """The keyword arguments of `tgbench.run`, for the calls that pass them on."""

    out: str | Path | None
    jobs: int | None
    timeout: float | None
    force: bool
    scheduler: str | None
    reuse: bool


@dataclass(frozen=True)
class Settings:
    """`command` is for the records' provenance. The rest are the options of `tgbench run`."""

    command: str
    out: str | Path | None = defaults.OUT
    jobs: int | None = None
    timeout: float | None = defaults.TIMEOUT
    force: bool = False
    scheduler: str | None = None
    reuse: bool = False

    def __post_init__(self) -> None:
        if self.jobs is not None and not (isinstance(self.jobs, Integral) and self.jobs >= 1):
            raise InputError(f"jobs must be a whole number, at least 1, not {self.jobs!r}.")
        if self.timeout is not None and not (isinstance(self.timeout, Real) and self.timeout > 0):
            raise InputError(f"timeout must be a number of seconds above 0, not {self.timeout!r}.")
        if not isinstance(self.out, str | Path | None):
            raise InputError(f"out must be a folder or None, not {self.out!r}.")
        if not isinstance(self.scheduler, str | None):
            raise InputError(f"scheduler must be an address, as text, not {self.scheduler!r}.")
        if self.force and self.reuse:
            raise InputError("Choose between force, which refits everything, and reuse.")

    @classmethod
    def of(cls, command: str, out: str | None, keywords: Mapping[str, Any]) -> "Settings":
        """From a call's keyword arguments, with `out` as the default folder."""
        known = [field.name for field in fields(cls) if field.name != "command"]
        for name in keywords:
            if name not in known:
                raise unknown("argument", name, known)
        return cls(command, **{"out": out, **keywords})

    @property
    def store(self) -> Store | None:
        return None if self.out is None else Store(Path(self.out))


def seed_list(seeds: Seeds) -> tuple[int, ...]:
    """A count, which starts at 0, or the seeds themselves."""
    if isinstance(seeds, Integral) and 1 <= int(seeds) <= MAX_JOBS:
        return tuple(range(int(seeds)))
    listed = list(seeds) if isinstance(seeds, Iterable) else []
    if listed and all(isinstance(seed, Integral) and 0 <= int(seed) < 2**32 for seed in listed):
        return tuple(sorted({int(seed) for seed in listed}))
    raise InputError(
        f"seeds must be a count from 1 to {MAX_JOBS:,} or a list of seeds, not {seeds!r}."
    )
