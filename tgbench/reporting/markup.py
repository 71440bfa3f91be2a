"""Tables as terminal text, Markdown, LaTeX or CSV. Whatever a cell says stays text."""

import csv
import io
import re
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tabulate import tabulate

WIDTH = 100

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
    render, escape = {
        "table": (terminal, lambda text: textwrap.fill(text, WIDTH)),
        "markdown": (markdown, _markdown_text),
        "latex": (latex, lambda text: text.translate(_LATEX)),
    }[format]
    return "\n\n".join(escape(b) if isinstance(b, str) else render(b) for b in blocks) + "\n"


def terminal(table: Table) -> str:
    """The widest columns wrap until the table fits."""
    widths = [
        max([len(head) + 2, *(len(row[column]) for row in table.rows)])
        for column, head in enumerate(table.header)
    ]
    while sum(widths) + 2 * (len(widths) - 1) > WIDTH and max(widths) > 8:
        widths[widths.index(max(widths))] -= 1

    def wrapped(cells: Sequence[str], margin: int = 0) -> list[str]:
        return [
            textwrap.fill(cell, max(1, w - margin)) for cell, w in zip(cells, widths, strict=True)
        ]

    rows = [wrapped(row) for row in table.rows]
    body = tabulate(rows, wrapped(table.header, 2), disable_numparse=True)
    return f"{textwrap.fill(table.title, WIDTH)}\n{body}"


def markdown(table: Table) -> str:
    header, *rows = [list(map(_markdown_text, row)) for row in [table.header, *table.rows]]
    body = tabulate(rows, header, "github", disable_numparse=True)
    return f"**{_markdown_text(table.title)}**\n\n{body}"


def latex(table: Table) -> str:
    header, *rows = [[c.translate(_LATEX) for c in row] for row in [table.header, *table.rows]]
    body = tabulate(rows, header, "latex_raw", disable_numparse=True)
    return f"\\paragraph{{{table.title.translate(_LATEX)}}}\n{body}"


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [f"'{c}" if isinstance(c, str) and re.match(r"\s*[=+@-]", c) else c for c in row]
        for row in rows
    )
    return text.getvalue()


def _markdown_text(text: str) -> str:
    return re.sub(r"[\\`*_\[\]|$~&]", r"\\\g<0>", text).replace("<", "&lt;").replace(">", "&gt;")
