"""The look that all figures share."""

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

from tgbench.contracts.record import ModelInfo
from tgbench.errors import unknown

FORMATS = ("svg", "pdf", "png")

# Okabe and Ito's palette, which colour-blind readers tell apart, without its faint yellow.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
MARKERS = ("o", "s", "^", "D", "v", "P", "X")
GREY = "#B4B4B4"

_RC: Any = {
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": "medium",
    "figure.titlesize": "medium",
    "font.size": 9,
    "image.cmap": "cividis",
    "legend.frameon": False,
    "lines.linewidth": 1.3,
    "lines.markersize": 4.5,
    "pdf.fonttype": 42,
    "svg.fonttype": "none",
    "svg.hashsalt": "tgbench",
    "text.parse_math": False,  # a label such as "$x_1" stays text
    "text.usetex": False,
}


@contextmanager
def styled() -> Iterator[None]:
    with matplotlib.rc_context(_RC), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        yield


def canvas(width: float, height: float) -> Figure:
    return Figure((width, height), layout="constrained")


@styled()
def encode(figure: Figure, format: str) -> bytes:
    if format not in FORMATS:
        raise unknown("figure format", format, FORMATS)
    content = io.BytesIO()
    undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(format)
    figure.savefig(content, format=format, dpi=130, metadata=undated)
    return content.getvalue()


def highlights(models: Sequence[ModelInfo]) -> dict[str, dict[str, Any]]:
    """A colour and a marker for the first few models, with those fitted in this run first."""
    ordered = sorted(models, key=lambda model: model.stored)
    return {
        model.label: {"color": colour, "marker": marker}
        for model, colour, marker in zip(ordered, COLOURS, MARKERS, strict=False)
    }


def shortened(text: str, length: int = 26) -> str:
    """The middle goes, since labels from one grid differ at their ends."""
    return text if len(text) <= length else f"{text[: length // 2 - 1]}…{text[-(length // 2) :]}"
