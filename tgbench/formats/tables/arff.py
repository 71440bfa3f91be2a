"""Weka's ARFF: a flat table, or the UEA archive's channels in one relational attribute."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path

import polars as pl

from tgbench.contracts.reader import Labelled, Layout
from tgbench.errors import InputError
from tgbench.formats.labels import meaning
from tgbench.formats.tables.delimited import Body, parse
from tgbench.formats.tables.dialect import cells_of, head_lines
from tgbench.formats.tables.layouts import read_table
from tgbench.formats.tables.table import Table
from tgbench.formats.text import decoded, folded, tidy
from tgbench.formats.ts import Header, Line, read_items

_DATA = re.compile(r"^[ \t]*@data\b.*\n?", re.IGNORECASE | re.MULTILINE)
_DECLARATION = re.compile(r"""\s*@(attribute|end)\s+('[^']*'|"[^"]*"|[^\s{]+)\s*(.*)""", re.I)
_NOMINAL_VALUE = re.compile(r"""'([^']*)'|"([^"]*)"|([^,\s][^,]*)""")
_COMMENT = re.compile(r"^[ \t]*%.*", re.MULTILINE)


@dataclass
class _Attributes:
    """`nominal` has the values that each such attribute declares."""

    names: list[str] = field(default_factory=list)
    nominal: dict[int, list[str]] = field(default_factory=dict)
    is_relational: bool = False


def read_arff(path: Path, layout: Layout) -> Labelled:
    text = re.sub(r"\r\n?", "\n", decoded(path.read_bytes()))
    data = _DATA.search(text)
    if not data:
        raise InputError(f"{path} has no line @data.")
    header, body = text[: data.end()], text[data.end() :]
    attributes, skipped = _attributes(header), header.count("\n")
    body = _COMMENT.sub("", body) if "%" in body else body
    if body.lstrip().startswith("{"):
        raise InputError(f"{path} is a sparse ARFF file. Save it as a dense one.")
    if attributes.is_relational:
        return _read_relational(path, body, skipped, attributes, layout)

    names = attributes.names
    if layout.label == Layout.label and layout.label not in map(folded, names):
        # Weka's own default.
        layout = replace(layout, label=names[max(attributes.nominal, default=len(names) - 1)])
    quote = "'" if "'" in body else '"'
    body = body.replace(f", {quote}", f",{quote}")
    head = [cells_of(line, ",", quote) for line in head_lines(body.lstrip()) if line.strip()]
    rows = Body(path, body.encode(), body.count(quote), 0, head, ",", quote)
    table = parse(rows, names, replace(layout, decimal="."))
    table = replace(table, lines=table.lines + skipped)
    if table.height:
        table = _only_declared(table, table.column(layout.label), attributes)
    return read_table(table, layout)


def _attributes(header: str) -> _Attributes:
    """Those within a relational attribute are left out."""
    found, is_within = _Attributes(), False
    for match in filter(None, map(_DECLARATION.match, header.splitlines())):
        keyword, name, kind = match[1].lower(), match[2].strip("'\""), match[3].strip()
        if keyword == "end" or is_within:
            is_within = keyword != "end"
            continue
        if kind.startswith("{"):
            values = _NOMINAL_VALUE.findall(kind[1:].rpartition("}")[0])
            found.nominal[len(found.names)] = [tidy("".join(value)) for value in values]
        is_within = kind.lower().startswith("relational")
        found.is_relational |= is_within
        found.names.append(tidy(name))
    return found


def _only_declared(table: Table, label: int, attributes: _Attributes) -> Table:
    """A label that is missing or not declared becomes an empty cell."""
    cells = table.columns[label].cast(pl.String).str.strip_chars()
    declared = set(map(meaning, attributes.nominal.get(label, [])))
    written = cells.drop_nulls().unique().to_list()
    allowed = [cell for cell in written if (meaning(cell) in declared if declared else cell != "?")]
    columns = list(table.columns)
    columns[label] = cells.set(~cells.is_in(allowed).fill_null(False), None)
    return replace(table, columns=columns)


def _read_relational(
    path: Path, body: str, skipped: int, attributes: _Attributes, layout: Layout
) -> Labelled:
    """A row is 'channel\\nchannel',label: a line of a .ts file, but for its marks."""
    if len(attributes.names) != 2 or 1 not in attributes.nominal:
        raise InputError(f"{path}: expected one relational attribute, and then a nominal class.")
    lines = []
    for number, line in enumerate(body.split("\n"), skipped + 1):
        if row := line.strip():
            channels, _, label = row[1:].partition(row[0])
            text = channels.removesuffix("\\n").replace("\\n", ":") + ":" + label.strip(" ,'\"")
            lines.append(Line(f"{path}, line {number}", text))
    return read_items(path, lines, Header(classes=attributes.nominal[1]), layout)
