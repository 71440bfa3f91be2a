"""What a worker is asked to do, and what it answers."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Generic, Protocol, TypeVar

from tgbench.models.snapshot import Snapshot

Value = TypeVar("Value")


@dataclass(frozen=True)
class Call(Generic[Value]):
    """`function` is tgbench's own, and holds the user's objects only in parcels. It runs in a
    process of its own, while `snapshot` is active. With an `environment`, that process starts
    Python afresh with those variables, so that every library reads them. A `built_in` call runs
    no code of the user's and leaves nothing behind, so such calls may share a process."""

    function: Callable[[], Value]
    snapshot: Snapshot = field(default_factory=Snapshot)
    environment: Mapping[str, str] = field(default_factory=dict)
    built_in: bool = False


@dataclass(frozen=True)
class Outcome(Generic[Value]):
    """The function's value, or why there is none."""

    value: Value | None = None
    error: str | None = None


class Executor(Protocol):
    @property
    def width(self) -> int:
        """How many calls can run at once."""

    def submit(self, call: Call[Value], timeout: float | None) -> Future[Outcome[Value]]: ...

    def close(self) -> None:
        """Stop whatever still runs."""
