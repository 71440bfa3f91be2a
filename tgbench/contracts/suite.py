"""A suite: which models meet which tasks, over which seeds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tgbench.contracts.model import ModelSpec


@dataclass(frozen=True)
class Suite:
    """A named set of tasks, models and seeds, for `tgbench.run` or the hook `tgbench_suites`.

    Parameters
    ----------
    name : str
        What `tgbench run` calls it, and what its results are headed with.
    tasks, models : sequence of str
        What `-t` and `-m` accept. Where one is empty, the default suite's are used.
    seeds : int or sequence of int
        A count, which starts at 0, or the seeds themselves.
    description : str
        One line, for `tgbench list`.
    default : bool
        Whether `tgbench run` takes it when no suite is named.
    baselines : path, optional
        Stored scores, among which a newcomer is placed: a file or a folder that
        `tgbench report --save-scores` wrote.
    origins : mapping
        For a suite file, the place of each task in it, which opens any message about that task.

    Examples
    --------
    >>> import tgbench
    >>> tgbench.Suite("noisy", ["laps(noise=0.2)", "route(noise=0.2)"], ["dtw"]).seeds
    5
    """

    name: str
    tasks: Sequence[str] = ()
    models: Sequence[str | ModelSpec] = ()
    seeds: int | Sequence[int] = 5
    description: str = ""
    default: bool = False
    baselines: Path | None = None
    origins: Mapping[str, str] = field(default_factory=dict, repr=False)
