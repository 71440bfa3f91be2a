"""Registers the task `cvc` and the claims."""

from collections.abc import Iterator
from importlib.util import find_spec

import tgbench
from tgbench_papers.wang.cvc import CVC


@tgbench.hookimpl
def tgbench_tasks() -> list[tgbench.Task]:
    return [CVC()]


@tgbench.hookimpl
def tgbench_claims() -> Iterator[tgbench.Claim]:
    from tgbench_papers.abu_bakar import claims as abu_bakar
    from tgbench_papers.wang import claims as wang

    yield from wang.claims()
    yield from abu_bakar.claims()
    if find_spec("torch"):
        from tgbench_papers import sithcon

        yield from sithcon.claims()
