"""numba kernels that are cached on disk, wherever the package is installed."""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any


def compiled(**options: Any) -> Callable[[Callable[..., Any]], Any]:
    """A decorator that compiles a function with numba, and keeps the machine code between jobs.

    Most jobs have a process of their own, so a kernel without a cache is compiled again for each.
    Plain `njit(cache=True)` raises where neither the package nor a home folder can be written;
    this then caches in a temporary folder.

    Parameters
    ----------
    **options
        Passed to `numba.njit`, such as `fastmath=True`.

    Examples
    --------
    >>> import tgbench
    >>> def halve(value):
    ...     return value / 2
    >>> tgbench.compiled(nogil=True)(halve)(3.0)
    1.5
    """
    import numba

    def decorate(function: Callable[..., Any]) -> Any:
        try:
            return numba.njit(cache=True, **options)(function)
        except RuntimeError:  # numba found no folder to write to
            numba.config.CACHE_DIR = _temporary_folder()
        try:
            return numba.njit(cache=True, **options)(function)
        except RuntimeError:  # the function has no source file, as at a prompt
            return numba.njit(**options)(function)

    return decorate


def _temporary_folder() -> str:
    """The same for every process of one user, so that a run compiles each kernel once."""
    user = os.getuid() if hasattr(os, "getuid") else 0
    folder = Path(tempfile.gettempdir(), f"tgbench-kernels-{user}")
    folder.mkdir(mode=0o700, exist_ok=True)
    # A cache is code that gets run, so a folder that another user made will not do.
    return str(folder) if folder.lstat().st_uid == user else tempfile.mkdtemp()
