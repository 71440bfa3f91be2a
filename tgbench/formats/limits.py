"""The limits on the size of a user's data. They are checked before the memory is taken."""

from tgbench.errors import InputError

MAX_BYTES = 1_000_000_000
MAX_VALUES = 60_000_000
MAX_PADDED_BYTES = 1_000_000_000
MIN_FRAMES = 6
MAX_FRAMES = 10_000
MAX_ROWS = 20_000_000
MAX_TABLE_CELLS = 120_000_000
# An item, a channel and a cell each cost far more memory than a value, even when empty.
MAX_ITEMS = 1_000_000
MAX_CHANNELS = 100_000
MAX_CELLS = 200_000
# In an array, every label takes the room of the longest.
MAX_LABEL_CHARACTERS = 20_000_000
# A waveform has far more samples than an item has frames, and each takes half the memory.
MAX_SOUND_SAMPLES = 50_000_000
MAX_SAMPLES = 250_000_000


class Budget:
    """Counts items and values as they are read, so that too large an input is refused early."""

    def __init__(self) -> None:
        self.items = 0
        self.values = 0

    def add_item(self, place: str, frames: int, channels: int) -> None:
        check_shape(place, frames, channels)
        self.items += 1
        check_items(place, self.items)
        self.add_values(place, frames * channels)

    def add_waveform(self, place: str, samples: int) -> None:
        check_sound(place, samples)
        self.items += 1
        check_items(place, self.items)
        self.values += samples
        if self.values > MAX_SAMPLES:
            raise InputError(f"{place}: waveforms may have at most {MAX_SAMPLES:,} samples in all.")

    def add_values(self, place: str, values: int) -> None:
        self.values += values
        check_values(place, self.values)


def check_bytes(place: str, size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"{place}: a file or a folder may have at most {MAX_BYTES:,} bytes.")


def check_padded_bytes(place: str, size: int) -> None:
    if size > MAX_PADDED_BYTES:
        raise InputError(
            f"{place}: the data may hold at most {MAX_VALUES:,} values, and take at most "
            f"{MAX_PADDED_BYTES:,} bytes with their padding."
        )


def most_rows(columns: int) -> int:
    return min(MAX_ROWS, MAX_TABLE_CELLS // max(1, columns))


def check_rows(place: str, rows: int, columns: int) -> None:
    if rows > most_rows(columns):
        raise InputError(
            f"{place}: a table of {columns:,} columns may have at most {most_rows(columns):,} rows."
        )


def check_shape(place: str, frames: int, channels: int) -> None:
    if frames > MAX_FRAMES:
        raise InputError(f"{place}: an item may have at most {MAX_FRAMES:,} frames.")
    if channels > MAX_CHANNELS:
        raise InputError(f"{place}: an item may have at most {MAX_CHANNELS:,} channels.")


def check_sound(place: str, samples: int) -> None:
    """`samples` are counted over all channels."""
    if samples > MAX_SOUND_SAMPLES:
        raise InputError(f"{place}: a sound may have at most {MAX_SOUND_SAMPLES:,} samples.")


def check_items(place: str, items: int) -> None:
    if items > MAX_ITEMS:
        raise InputError(f"{place}: the data may hold at most {MAX_ITEMS:,} items.")


def check_values(place: str, values: int) -> None:
    if values > MAX_VALUES:
        raise InputError(f"{place}: the data may hold at most {MAX_VALUES:,} values.")


def check_cells(place: str, cells: int) -> None:
    if cells > MAX_CELLS:
        raise InputError(f"{place}: a row may have at most {MAX_CELLS:,} cells.")


def check_label_length(place: str, items: int, longest: int) -> None:
    if items * longest > MAX_LABEL_CHARACTERS:
        raise InputError(
            f"{place}: with {items:,} items, a label or a group may have at most "
            f"{MAX_LABEL_CHARACTERS // items:,} characters, not {longest:,}."
        )
