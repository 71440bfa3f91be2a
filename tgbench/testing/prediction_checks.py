"""Checks that an answer depends on its own sequence, and on nothing else."""

import copy

import numpy as np
from hypothesis import strategies as st

from tgbench.testing.searching import CHANNELS, Batch, Failure, batches, search, sequences
from tgbench.testing.subject import CLASSES, Subject, agree, alike


def any_length(subject: Subject) -> None:
    def answers_well(length: int) -> bool:
        frames = np.random.default_rng(length).normal(size=(length, CHANNELS))
        (answer,) = subject.answers(subject.fitted, [frames])
        if subject.role == "classifier" and answer.predicted not in range(CLASSES):
            return False
        steps = answer.steps
        return steps is None or (len(steps) == length and bool(np.isfinite(steps).all()))

    search(
        st.one_of(st.integers(1, 40), st.integers(1, 2000)),
        answers_well,
        "A sequence of this many frames gets no valid answer. Tests run from 1 frame to far "
        "beyond the trained lengths: look for a fixed size, or a window longer than the input.",
    )


def batch_independence(subject: Subject) -> None:
    def independent(X: Batch) -> bool:
        alone = [subject.answers(subject.fitted, [frames])[0] for frames in X]
        together = subject.answers(subject.fitted, X)
        backwards = subject.answers(subject.fitted, X[::-1])
        return agree(alone, together) and agree(alone, backwards[::-1])

    search(
        batches(min_size=2),
        independent,
        "An answer depends on the other items or on their order. Look for padding that is not "
        "masked, statistics taken over the batch, or a state carried from item to item.",
    )


def no_learning_in_predict(subject: Subject) -> None:
    pristine, probes = subject.fit(), subject.data()[0]
    expected = subject.answers(copy.deepcopy(pristine), probes)

    def unmoved(X: Batch) -> bool:
        model = copy.deepcopy(pristine)
        subject.answers(model, X)
        return agree(subject.answers(model, probes), expected)

    search(
        batches(),
        unmoved,
        "After predicting these items, the model answers differently. Look for running statistics "
        "or a random generator that predict updates, or a network left in training mode.",
    )


def no_look_ahead(subject: Subject) -> None:
    if not subject.online:
        return
    if subject.answers(subject.fitted, subject.data()[0][:1])[0].steps is None:
        raise Failure("The model is marked online, but has no predict_steps to show it with.")

    def causal(parts: tuple[np.ndarray, np.ndarray]) -> bool:
        (early,) = subject.answers(subject.fitted, [parts[0]])
        (late,) = subject.answers(subject.fitted, [np.concatenate(parts)])
        return late.steps is not None and alike(early.steps, late.steps[: len(parts[0])])

    search(
        st.tuples(sequences(), sequences()),
        causal,
        "The model is marked online, but the second of these parts changes its steps on the first. "
        "Look for a centred window, a backward pass, or statistics over the whole sequence.",
    )
