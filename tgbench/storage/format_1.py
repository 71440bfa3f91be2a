"""Migrates the JSON of format 1 to that of format 2. The files themselves are left as they are."""

from tgbench.contracts.record import FIRST_SERIES
from tgbench.storage.encoding import Fields

_ROLES = {"classification": "classifier", "trajectory": "regressor"}
_LENGTH_CONTROL = "length alone (control)"  # a label that made a model a probe's control


def model_fields(old: Fields) -> Fields:
    return {
        "label": old["label"],
        "spec": None,
        "identity": old["identity"],
        "params": {_ROLES[kind]: params for kind, params in old["params"].items()},
        "libraries": old["libraries"],
        "online": old["online"],
        "note": old["note"],
        "control": old["label"] == _LENGTH_CONTROL,
    }


def task_fields(old: Fields) -> Fields:
    return {**old, "spec": {"name": old["name"], "version": old["version"]}}


def record_fields(old: Fields) -> Fields:
    """The provenance stood in the model's plan."""
    about = old["about"]
    new = {
        "key": old["key"],
        "series": FIRST_SERIES,
        "seed": old["seed"],
        "provenance": None,
        "error": old["error"],
    }
    if "model" not in about:
        experiment = {"name": old["model"], "paper": old["task"], "identity": old["key"]}
        return new | {"experiment": experiment | {"libraries": about["libraries"]}}
    return new | {
        "model": model_fields(about["model"]),
        "task": task_fields(about["task"]),
        "data": {"exact": old["data"]},
    }


def scorecard_fields(lines: list[Fields]) -> list[Fields]:
    """From the lines of a file of baselines: one for the tasks, each model and each job."""
    tasks = [task_fields(task) for task in lines[0]["tasks"]]
    plans = [line["plan"] for line in lines[1:] if "plan" in line]
    jobs = [line for line in lines[1:] if "plan" not in line]
    scorecards = []
    for plan in plans:
        cells = [job for job in jobs if job["model"] == plan["model"]["label"]]
        scored = {cell["task"] for cell in cells}
        scorecards.append(
            {
                "model": model_fields(plan["model"]),
                "tasks": [task for task in tasks if task["name"] in scored],
                "cells": cells,
                "provenance": [plan["provenance"]],
            }
        )
    return scorecards
