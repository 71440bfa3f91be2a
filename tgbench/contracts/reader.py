"""A reader: from a file or a folder to labelled sequences."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from tgbench.errors import InputError


@dataclass(frozen=True)
class Labelled:
    """Sequences with their labels: what a reader returns, and what a probe is run on.

    Parameters
    ----------
    X : list of arrays, each of shape (time, channels)
        The items. Their lengths may differ.
    y : array of shape (items,)
        Their labels.
    places : sequence of str, optional
        Where each item came from, such as "data.csv, line 7". Errors name an item by it.
    groups : array of shape (items,), optional
        Items of one group, such as a speaker, stay on one side of a split.
    channels : sequence of str, optional
        The channels' names. A test set's channels are put in the training set's order by them.
    rate : float, optional
        Frames a second, where that is known.
    waveforms : bool
        Whether the items are sound itself: float32 of shape (samples, 1), at `rate`.
    step : float, optional
        The time from frame to frame, where a file has times but their unit is not known.
    test : Labelled, optional
        The items that the file itself holds apart for testing.

    Examples
    --------
    >>> import numpy as np
    >>> import tgbench
    >>> data = tgbench.Labelled([np.zeros((8, 2)), np.ones((5, 2))], np.array(["low", "high"]))
    >>> [frames.shape for frames in data.X]
    [(8, 2), (5, 2)]
    """

    X: list[np.ndarray]
    y: np.ndarray
    places: Sequence[str] = ()
    groups: np.ndarray | None = None
    channels: Sequence[str] = ()
    rate: float | None = None
    waveforms: bool = False
    step: float | None = None
    test: "Labelled | None" = None


@dataclass(frozen=True)
class Layout:
    """What a file cannot say about itself, as the user told `tgbench probe` or `read_data`.

    A reader uses the fields that its format needs.

    Parameters
    ----------
    id : str
        A table's column for an item's id, or several with commas between them. Any column may
        be given by its number, counted from 1.
    label : str
        Where the labels are: a column, an array, or a pattern in the paths of a folder's files.
    time : str, optional
        A table's column of times, if that is not evident. "none" takes the rows as they come.
    channels : sequence of str, optional
        A table's columns of values. By default, all that hold a signal.
    group : str, optional
        Where the groups are: a column, an array, or a pattern in the paths of a folder's files.
    decimal : {".", ","}, optional
        The decimal mark, where the numbers leave it open.
    channels_first : bool, optional
        Whether an array's items are (channels, time) rather than (time, channels).
    rate : float, optional
        The frames a second that every item is to have. By default, the commonest. Items without
        times are taken to have this rate.
    waveforms : bool
        Whether sound is wanted as it is, rather than as log-mel frames.
    time_unit : {"ns", "us", "ms", "s", "min", "h", "d"}, optional
        What times are counted in, if that is not evident.
    step : float, optional
        In place of `rate` where that unit is not known: another file's `Labelled.step`.
    window : float, optional
        Cut the recordings into windows of so many seconds.
    skip_labels : sequence of str, optional
        Labels whose items are left out.
    wide : bool, optional
        Whether a table's row is an item rather than a frame, if that is not evident.
    sheet : str, optional
        A workbook's sheet. By default, the longest.
    events : bool
        Whether a table's row is an event, with its onset in the column `time`.
    kind, length : str, optional
        The columns of the events' kinds and lengths.
    files : str, optional
        A pattern. Of a folder, only the files whose path holds it are read.

    Examples
    --------
    >>> import tgbench
    >>> layout = tgbench.Layout(label="word")
    >>> layout.id, layout.label
    ('id', 'word')
    """

    id: str = "id"
    label: str = "label"
    time: str | None = None
    channels: Sequence[str] = ()
    group: str | None = None
    decimal: str | None = None
    channels_first: bool | None = None
    rate: float | None = None
    waveforms: bool = False
    time_unit: str | None = None
    step: float | None = None
    window: float | None = None
    skip_labels: Sequence[str] = ()
    wide: bool | None = None
    sheet: str | None = None
    events: bool = False
    kind: str | None = None
    length: str | None = None
    files: str | None = None


@dataclass(frozen=True)
class Reader:
    """A format for `tgbench probe` and `read_data`. Return it from the hook `tgbench_readers`.

    Parameters
    ----------
    name : str
        Unique among the readers.
    suffixes : sequence of str
        The endings of the files that it reads, such as ".json" or ".csv.gz", in any case.
    read : callable
        `read(path, layout)` returns a `Labelled`. It may raise `InputError` for a bad file.
    description : str, optional
        One line on what such a file holds.
    claims_folder : callable, optional
        `claims_folder(folder)` says whether a folder is in this format. Without it, the reader
        is given no folders.
    yields : bool
        Whether it leaves a file or folder to any other reader that takes it.

    Examples
    --------
    >>> import json
    >>> from pathlib import Path
    >>> import numpy as np
    >>> import tgbench
    >>> def read_json(path, layout):
    ...     items = json.loads(path.read_text())
    ...     X = [np.array(item["frames"]) for item in items]
    ...     return tgbench.Labelled(X, np.array([item[layout.label] for item in items]))
    >>> reader = tgbench.Reader("json", [".json"], read_json)
    >>> _ = Path("one.json").write_text('[{"label": "up", "frames": [[0.0], [1.0]]}]')
    >>> reader.read(Path("one.json"), tgbench.Layout()).y.tolist()
    ['up']
    """

    name: str
    suffixes: Sequence[str]
    read: Callable[[Path, Layout], Labelled]
    description: str = ""
    claims_folder: Callable[[Path], bool] | None = None
    yields: bool = False

    def __post_init__(self) -> None:
        dotted = all(suffix.startswith(".") for suffix in self.suffixes)
        if isinstance(self.suffixes, str) or not dotted:
            raise InputError(
                f"The suffixes of the reader {self.name!r} must be a list such as ['.json'], "
                f"not {self.suffixes!r}."
            )
