"""Signals that stop a run reach every process of its group. Only the main one acts on them."""

import signal
import sys

STOPS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


def hold_back() -> None:
    """Processes that this thread starts get no Ctrl-C or hang-up until they are ready for one."""
    if sys.platform != "win32":
        from multiprocessing import resource_tracker  # here, to keep `--help` quick

        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGHUP])
        resource_tracker.ensure_running()  # first, since starting it lets Ctrl-C through again
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])


def leave_to_parent() -> None:
    """In a worker, which must live to stop its job."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for stop in STOPS:
        if signal.getsignal(stop) == signal.SIG_DFL:
            # Not SIG_IGN, which every program that a model starts would inherit.
            signal.signal(stop, lambda *_: None)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT, signal.SIGHUP])


def restore_for_job() -> None:
    """A model may stop its own processes with these, as `Pool.terminate` does."""
    for stop in STOPS:
        if callable(signal.getsignal(stop)):
            signal.signal(stop, signal.SIG_DFL)
