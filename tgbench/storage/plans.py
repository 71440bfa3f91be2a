"""What each run meant to do, so that a partial result is known to be partial.

A plan's file has one line for the plan, and then one for each task and seed that the run reached,
with the digest of its data. Together they give the key of every record that the run used.
"""

import json
import logging
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from tgbench.contracts.headers import ModelHeader, SuiteHeader, TaskHeader
from tgbench.files import write_atomically, writing
from tgbench.storage.encoding import LaterFormat, decode, encode, format_of

log = logging.getLogger("tgbench")


@dataclass(frozen=True)
class Plan:
    """`series` is by model. `data` holds the exact digests, by task and then by seed."""

    models: tuple[ModelHeader, ...]
    series: Mapping[str, str]
    tasks: tuple[TaskHeader, ...]
    seeds: tuple[int, ...]
    suite: SuiteHeader | None
    data: Mapping[str, Mapping[int, str]] = field(default_factory=dict)


class PlanLog:
    """Writes the plan with the first note, so that a run which cannot start leaves nothing."""

    def __init__(self, path: Path, plan: Plan) -> None:
        self._path, self._plan, self._begun = path, plan, False

    def note(self, task: str, seed: int, digest: str) -> None:
        if not self._begun:
            write_atomically(self._path, encode(self._plan, without="data").encode() + b"\n")
            self._begun = True
        with writing(self._path), self._path.open("ab") as file:
            file.write(json.dumps([task, seed, digest]).encode() + b"\n")


def read_plan(path: Path) -> Plan | None:
    """None if it is damaged."""
    try:
        first_line, *notes = path.read_bytes().splitlines()
        fields = json.loads(first_line)
        format_of(fields, path)
        plan = decode(Plan, fields)
    except LaterFormat:
        raise
    except (OSError, KeyError, TypeError, ValueError):
        log.warning("The plan %s is damaged, so that run is left out. Run it again.", path)
        return None
    data: dict[str, dict[int, str]] = {}
    for line in notes:
        try:
            task, seed, digest = json.loads(line)
            data.setdefault(task, {})[seed] = digest
        except (TypeError, ValueError):
            continue  # cut off by a stop; its jobs count as missing
    return replace(plan, data=data)
