"""Submissions: one model's scores on one suite, as they ship with it and as others send them in."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path

from tgbench.contracts.scorecard import Scorecard
from tgbench.errors import InputError
from tgbench.files import file_name, write_atomically
from tgbench.storage import format_1
from tgbench.storage.encoding import FORMAT, Fields, LaterFormat, decode, format_of


def save_submissions(scorecards: Sequence[Scorecard], suite: str | None, path: Path) -> None:
    """Into a folder, a file for each model; or into one file, one after the other."""
    if any(cell.error for scorecard in scorecards for cell in scorecard.cells):
        raise InputError("These results have failed or missing jobs, so no scores are saved.")
    texts = {each.model.label: _text(each, suite) for each in scorecards if each.cells}
    if path.is_dir():
        for label, text in texts.items():
            write_atomically(path / f"{file_name(label)}.json", text.encode())
    else:
        write_atomically(path, "".join(texts.values()).encode())


def load_submissions(path: Path) -> list[Scorecard]:
    """What `save_submissions` wrote, marked as stored."""
    files = sorted(path.glob("*.json")) if path.is_dir() else [path]
    return [replace(each, stored=True) for file in files for each in _read(file)]


def _text(scorecard: Scorecard, suite: str | None) -> str:
    """JSON with a line for each task and each job, which keeps a diff readable."""
    cells = [asdict(cell) for cell in scorecard.cells]
    for cell in cells:
        del cell["error"]
    parts = {
        "format": json.dumps(FORMAT),
        "suite": json.dumps(suite),
        "model": json.dumps(asdict(scorecard.model)),
        "provenance": _a_line_each([asdict(each) for each in scorecard.provenance]),
        "tasks": _a_line_each([asdict(task) for task in scorecard.tasks]),
        "cells": _a_line_each(cells),
    }
    return "{\n" + ",\n".join(f' "{key}": {text}' for key, text in parts.items()) + "\n}\n"


def _a_line_each(entries: list[Fields]) -> str:
    return "[\n" + ",\n".join(f"  {json.dumps(entry)}" for entry in entries) + "\n ]"


def _read(path: Path) -> list[Scorecard]:
    try:
        documents = list(_documents(path.read_text("utf-8-sig")))
        if format_of(documents[0], path) == 1:
            documents = format_1.scorecard_fields(documents)
        return [_checked(decode(Scorecard, fields)) for fields in documents]
    except LaterFormat:
        raise
    except OSError as error:
        raise InputError(f"Cannot read the stored scores {path}: {error.strerror}.") from None
    except (IndexError, KeyError, TypeError, ValueError):
        raise InputError(f"{path} is damaged, or holds no stored scores.") from None


def _documents(text: str) -> Iterator[Fields]:
    decoder, rest = json.JSONDecoder(), text.strip()
    while rest:
        document, end = decoder.raw_decode(rest)
        yield document
        rest = rest[end:].lstrip()


def _checked(scorecard: Scorecard) -> Scorecard:
    conditions = {task.label: {each.name for each in task.conditions} for task in scorecard.tasks}
    for cell in scorecard.cells:
        in_range = all(0 <= score <= 1 for score in cell.scores.values())
        if cell.scores.keys() != conditions[cell.task] or not in_range:
            raise ValueError
    return scorecard
