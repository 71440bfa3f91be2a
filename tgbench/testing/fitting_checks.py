"""Checks of how an estimator is built, fitted and copied."""

import pickle

import joblib
import numpy as np
from sklearn.base import clone

from tgbench.contracts.ragged import Ragged
from tgbench.errors import describe
from tgbench.execution.fitting import Inputs, fit_and_predict
from tgbench.models.estimators import parameters, seeded
from tgbench.testing.searching import Batch, Failure, batches, search
from tgbench.testing.subject import Subject, agree, asking


def fits_and_predicts(subject: Subject) -> None:
    X, y = subject.data()
    if subject.role == "classifier":
        inputs = Inputs("classification", Ragged.of(X), (y,), Ragged.of(X))
    else:
        inputs = Inputs("trajectory", Ragged.of(X), Ragged.of(y), Ragged.of(X))
    try:
        fit_and_predict(subject.estimator, 0, inputs._replace(stretches=(1, 1)))
    except Exception as error:
        raise Failure(
            f"{describe(error)}\nX is a list of (time, channels) arrays of unequal length; a model "
            f"for tables or cubes needs Resample or Pad before it.\nExample: {len(X)} items of "
            f"shapes {X[0].shape}, {X[1].shape}, ..."
        ) from None


def cloning(subject: Subject) -> None:
    try:
        clone(subject.estimator)
    except Exception as error:
        raise Failure(
            "Inherit from sklearn's BaseEstimator, and let __init__ do nothing but store each "
            f"argument under its own name.\nExample: clone(model) raised {describe(error)}"
        ) from None


def parameters_unchanged(subject: Subject) -> None:
    model = seeded(subject.estimator, 0)
    before = {name: joblib.hash(value) for name, value in _plain_parameters(model).items()}
    if asking(model).fit(*subject.data()) is not model:
        raise Failure("fit must return self.\nExample: model.fit(X, y) is not model")
    for name, value in _plain_parameters(model).items():
        if joblib.hash(value) != before[name]:
            raise Failure(
                "fit changes a parameter. Keep what it learns in attributes that end in an "
                f"underscore.\nExample: {name} became {value!r}"
            )


def _plain_parameters(model: object) -> dict[str, object]:
    """A Pipeline fits its steps in place, so nested estimators stand for their own parameters."""
    return {
        name: value
        for name, value in parameters(model, deep=True).items()
        if not hasattr(value, "fit") and name.split("__")[-1] != "steps"
    }


def pickling(subject: Subject) -> None:
    try:
        restored = pickle.loads(pickle.dumps(subject.fitted))
    except Exception as error:
        raise Failure(
            "The fitted model holds something that pickle cannot store, such as a lambda or an "
            f"open file.\nExample: pickle.dumps(model) raised {describe(error)}"
        ) from None
    search(
        batches(),
        lambda X: agree(subject.answers(subject.fitted, X), subject.answers(restored, X)),
        "A pickled copy answers differently: some fitted state is lost on the way.",
    )


def same_seed_same_answer(subject: Subject) -> None:
    first, second = subject.fit(), subject.fit()
    search(
        batches(),
        lambda X: agree(subject.answers(first, X), subject.answers(second, X)),
        "Two fits with one seed disagree. Draw all random numbers from a random_state parameter.",
    )


def inputs_unchanged(subject: Subject) -> None:
    given = subject.data()
    subject.fit(given)
    for name, after, before in zip("Xy", given, subject.data(), strict=True):
        if len(after) != len(before) or not all(map(np.array_equal, after, before)):
            raise Failure(
                f"fit changes {name}, probably by arithmetic in place such as -=. Work on a copy."
                f"\nExample: {len(before)} items, from {np.ravel(before[0])[:2].round(2)}..."
            )

    def untouched(X: Batch) -> bool:
        copies = [frames.copy() for frames in X]
        asking(subject.fitted).predict(copies)
        return len(copies) == len(X) and all(map(np.array_equal, copies, X))

    search(batches(), untouched, "predict changes X, probably by arithmetic in place such as -=.")


def string_labels(subject: Subject) -> None:
    if subject.role != "classifier":
        return
    X, y = subject.data()
    names = np.array(["ba", "bad", "wa"])
    cause = "Labels may be text. Encode them with np.unique(y, return_inverse=True), and decode."
    try:
        model = subject.fit((X, names[y]))
    except Exception as error:
        raise Failure(
            f"{cause}\nExample: fit on {names.tolist()} raised {describe(error)}"
        ) from None
    search(batches(), lambda batch: set(asking(model).predict(batch)) <= set(names), cause)
