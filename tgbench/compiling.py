"""numba kernels that are cached on disk, wherever the package is installed."""

from collections.abc import Callable
from functools import cache
from tempfile import TemporaryDirectory
from typing import Any


def compiled(**options: Any) -> Callable[[Callable[..., Any]], Any]:
    """A decorator that compiles a function with numba, and keeps the machine code between jobs.

    Each job has a process of its own, so a kernel without a cache is compiled again for each.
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
            numba.config.CACHE_DIR = _temporary_cache().name  # type: ignore[attr-defined]
        try:
            return numba.njit(cache=True, **options)(function)
        except RuntimeError:  # the function has no source file, as at a prompt
            return numba.njit(**options)(function)

    return decorate


@cache
def _temporary_cache() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="tgbench-kernels-")
