"""Where and how a job was run."""

import platform
import re
from datetime import date
from pathlib import Path

import psutil

import tgbench
from tgbench.contracts.headers import Provenance


def provenance(command: str) -> Provenance:
    memory = psutil.virtual_memory().total / 2**30
    hardware = f"{_processor()}, {psutil.cpu_count()} cores, {memory:.0f} GiB, {platform.system()}"
    return Provenance(command, date.today().isoformat(), tgbench.__version__, hardware)


def _processor() -> str:
    """On Linux, `platform` gives only the architecture."""
    details = Path("/proc/cpuinfo")
    if details.exists() and (model := re.search(r"model name\s*: (.*)", details.read_text())):
        return model[1]
    return platform.processor() or platform.machine()
