"""Registers the tasks of parameters/ and the suites of suites/."""

import pkgutil
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import yaml

import tgbench
import tgbench_leaderboard

HERE = Path(__file__).parent
LEADERBOARD = Path(tgbench_leaderboard.__file__).parent


@tgbench.hookimpl
def tgbench_tasks() -> Iterator[tgbench.Task]:
    for file in sorted(HERE.glob("parameters/*.yaml")):
        for name, parameters in yaml.safe_load(file.read_bytes()).items():
            cls = pkgutil.resolve_name(f"tgbench_tasks.{file.stem}:{parameters.pop('class')}")
            yield cls(name=name, **parameters)


@tgbench.hookimpl
def tgbench_suites() -> Iterator[tgbench.Suite]:
    for file in sorted(HERE.glob("suites/*.yaml")):
        scores = LEADERBOARD / file.stem
        baselines = scores if scores.is_dir() else None
        yield replace(tgbench.load_suite(file), default=file.stem == "classic", baselines=baselines)
