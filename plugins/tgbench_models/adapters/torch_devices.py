"""Naming, choosing and seeding the device that a torch module runs on."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import torch

from tgbench_models import require

Device = str | torch.device


def check_name(device: Device) -> None:
    """Only the name: the machine that checks need not be the one that trains."""
    if device == "auto":
        return
    try:
        torch.device(device)
    except (RuntimeError, TypeError):
        require.refuse("device", "'auto' or a device such as 'cpu', 'cuda:1' or 'mps'", device)


def choose(device: Device) -> torch.device:
    if device == "auto":
        return torch.device("cuda" if torch.cuda.is_available() else "cpu")
    chosen = torch.device(device)
    backend = getattr(torch, chosen.type, None)
    if backend is None or not backend.is_available():
        raise ValueError(f"device is {device!r}, but torch finds no such device on this machine.")
    return chosen


@contextmanager
def seeded(device: torch.device, seed: int) -> Iterator[None]:
    """Seed the CPU and this device for the block, and then put their generators back.

    `fork_rng()` and `torch.manual_seed` as they come would reach every GPU of the machine.
    """
    if device.type == "cpu":
        forked = torch.random.fork_rng(devices=[])
    else:
        forked = torch.random.fork_rng(devices=[device], device_type=device.type)
    with forked:
        torch.default_generator.manual_seed(seed)  # modules are built on the CPU
        if device.type == "mps":
            torch.mps.manual_seed(seed)
        elif device.type != "cpu":
            backend = getattr(torch, device.type)
            with backend.device(device):
                backend.manual_seed(seed)
        yield


@contextmanager
def without_denormals() -> Iterator[None]:
    """A fading memory ends in numbers so small that a processor is many times slower on them."""
    flushed_before = bool(torch.tensor(1e-30) * 1e-10 == 0)
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(flushed_before)


def to_numpy(tensor: torch.Tensor) -> np.ndarray:
    """In double precision. It is moved first, because MPS has none."""
    return tensor.cpu().double().numpy()
