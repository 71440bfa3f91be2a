"""Errors that are the user's to mend, and are shown without a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Something that was asked for cannot be done. The message names the cause.

    The command line prints it without a traceback, and exits with 2. Raise it in a plugin for
    whatever is the user's to mend.

    Parameters
    ----------
    message : str
        The cause and, where there is one, the remedy.

    Examples
    --------
    >>> import tgbench
    >>> try:
    ...     tgbench.load_task("rythm")
    ... except tgbench.InputError as error:
    ...     print(error)
    Unknown task 'rythm'. Did you mean 'rhythm'?
    """


def unknown(what: str, name: object, known: Iterable[str]) -> InputError:
    """The error for a name that does not exist, with the nearest one that does."""
    names = sorted(known)
    nearest = get_close_matches(str(name), names, n=1, cutoff=0.5)
    hint = f"Did you mean {nearest[0]!r}?" if nearest else f"Known: {', '.join(names) or 'none'}."
    return InputError(f"Unknown {what} {name!r}. {hint}")


def describe(error: BaseException) -> str:
    """One line for any exception."""
    text = " ".join(str(error).split())
    if isinstance(error, InputError):
        return text
    return f"{type(error).__name__}: {text}" if text else type(error).__name__
