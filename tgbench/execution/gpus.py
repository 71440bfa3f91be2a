"""Shares a machine's NVIDIA GPUs out among its workers."""

import os
import subprocess
from functools import cache


def visible_to(worker: int) -> str | None:
    """CUDA_VISIBLE_DEVICES for a worker's jobs, or None where there is nothing to share.

    Each worker sees every GPU, but has another one first, which is the one that "cuda" means.
    """
    given = os.environ.get("CUDA_VISIBLE_DEVICES")
    gpus = _installed() if given is None else [name.strip() for name in given.split(",")]
    if len(gpus) < 2:
        return None
    first = worker % len(gpus)
    return ",".join(gpus[first:] + gpus[:first])


@cache
def _installed() -> list[str]:
    """From the driver's own tool, since asking a library would wake every GPU."""
    command = ["nvidia-smi", "--query-gpu=index", "--format=csv,noheader"]
    try:
        listing = subprocess.run(command, capture_output=True, text=True, check=True, timeout=30)
    except (OSError, subprocess.SubprocessError):
        return []
    return listing.stdout.split()
