"""Tables as terminal text, Markdown or LaTeX. Whatever a cell says stays text."""

import re
import textwrap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from tabulate import tabulate

WIDTH = 100
FORMATS = ("table", "json", "csv", "markdown", "latex")

_GAP, _HEADER_MARGIN = 2, 2  # what tabulate adds
_NARROWEST = 8

_LATEX = str.maketrans(
    {character: "\\" + character for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
    | {"[": "{[}", "*": "{*}"}  # after a row's end, both would be read as its options
)


@dataclass(frozen=True)
class Table:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


def document(blocks: Iterable[Table | str], format: str = "table") -> str:
    """Tables and paragraphs. `format` is "table", "markdown" or "latex"."""
    write_table, write_paragraph = {
        "table": (terminal, _terminal_text),
        "markdown": (markdown, _markdown_text),
        "latex": (latex, _latex_text),
    }[format]
    parts = []
    for block in blocks:
        parts.append(write_paragraph(block) if isinstance(block, str) else write_table(block))
    return "\n\n".join(parts) + "\n"


def terminal(table: Table) -> str:
    """The widest columns wrap until the table fits."""
    widths = [len(head) + _HEADER_MARGIN for head in table.header]
    for row in table.rows:
        widths = [max(width, len(cell)) for width, cell in zip(widths, row, strict=True)]
    while sum(widths) + _GAP * (len(widths) - 1) > WIDTH and max(widths) > _NARROWEST:
        widths[widths.index(max(widths))] -= 1

    def wrapped(cells: Sequence[str], margin: int = 0) -> list[str]:
        pairs = zip(cells, widths, strict=True)
        return [textwrap.fill(cell, max(1, width - margin)) for cell, width in pairs]

    rows = [wrapped(row) for row in table.rows]
    body = tabulate(rows, wrapped(table.header, _HEADER_MARGIN), disable_numparse=True)
    return f"{_terminal_text(table.title)}\n{body}"


def markdown(table: Table) -> str:
    return f"**{_markdown_text(table.title)}**\n\n{_escaped(table, _markdown_text, 'github')}"


def latex(table: Table) -> str:
    return f"\\paragraph{{{_latex_text(table.title)}}}\n{_escaped(table, _latex_text, 'latex_raw')}"


def _escaped(table: Table, escape: Callable[[str], str], style: str) -> str:
    header = [escape(cell) for cell in table.header]
    rows = [[escape(cell) for cell in row] for row in table.rows]
    return tabulate(rows, header, style, disable_numparse=True)


def _terminal_text(text: str) -> str:
    return textwrap.fill(text, WIDTH)


def _latex_text(text: str) -> str:
    return text.translate(_LATEX)


def _markdown_text(text: str) -> str:
    return re.sub(r"[\\`*_\[\]|$~&]", r"\\\g<0>", text).replace("<", "&lt;").replace(">", "&gt;")
