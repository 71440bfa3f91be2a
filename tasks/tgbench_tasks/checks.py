"""Refuses values of a task's parameters that have the right type but make no sense."""

from typing import NoReturn

import numpy as np

import tgbench


def refuse(task: tgbench.Task, parameter: str, rule: str) -> NoReturn:
    value = getattr(task, parameter)
    raise tgbench.InputError(f"The task {task.name!r}: {parameter} must {rule}, not {value!r}.")


def positive(task: tgbench.Task, *parameters: str) -> None:
    """Each parameter is a number or a list of numbers."""
    for parameter in parameters:
        values = np.asarray(getattr(task, parameter), dtype=float)
        if not (np.isfinite(values) & (values > 0)).all():
            refuse(task, parameter, "be finite and above 0")


def not_negative(task: tgbench.Task, *parameters: str) -> None:
    for parameter in parameters:
        if not 0 <= getattr(task, parameter) < np.inf:
            refuse(task, parameter, "be finite and at least 0")


def not_empty(task: tgbench.Task, *parameters: str) -> None:
    for parameter in parameters:
        if len(getattr(task, parameter)) == 0:
            refuse(task, parameter, "have at least one entry")


def between(task: tgbench.Task, parameter: str, least: float, most: float) -> None:
    if not least <= getattr(task, parameter) <= most:
        refuse(task, parameter, f"be from {least} to {most}")


def positive_range(task: tgbench.Task, *parameters: str) -> None:
    for parameter in parameters:
        ends = getattr(task, parameter)
        if len(ends) != 2 or not 0 < ends[0] <= ends[1] < np.inf:
            refuse(task, parameter, "be [least, most], both above 0")
