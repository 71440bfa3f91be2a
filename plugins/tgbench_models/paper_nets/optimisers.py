"""Full-batch optimisers. Each changes `weights` in place, and returns each iteration's loss."""

from collections.abc import Callable

import numpy as np

import tgbench

Objective = Callable[[np.ndarray], tuple[float, np.ndarray]]

LINE_SEARCH_TRIALS = 12
# Near a cliff in the loss, single iterations gain next to nothing while the gradient is large.
PATIENCE = 50


def adam(objective: Objective, weights: np.ndarray, steps: int, rate: float) -> list[float]:
    """Adam with the gradient's norm clipped at 1. It ends on the best weights that it met, since
    a recurrent net's loss can jump at any step."""
    moments = np.zeros((2, len(weights)))
    best, lowest = weights.copy(), np.inf
    losses = []
    for step in range(1, steps + 1):
        loss, gradient = objective(weights)
        losses.append(loss)
        if loss < lowest:
            best[:] = weights
            lowest = loss
        _adam_step(weights, gradient, moments, step, rate)
    weights[:] = best
    return losses


@tgbench.compiled(fastmath=True, error_model="numpy")
def _adam_step(
    weights: np.ndarray, gradient: np.ndarray, moments: np.ndarray, step: int, rate: float
) -> None:
    clip = 1 / max(1.0, np.sqrt(np.dot(gradient, gradient)))
    size = rate * np.sqrt(1 - 0.999**step) / (1 - 0.9**step)
    first, second = moments[0], moments[1]
    for i in range(len(weights)):
        first[i] = 0.9 * first[i] + 0.1 * clip * gradient[i]
        second[i] = 0.999 * second[i] + 0.001 * (clip * gradient[i]) ** 2
        weights[i] -= size * first[i] / (np.sqrt(second[i]) + 1e-8)


def conjugate_gradient(
    objective: Objective, weights: np.ndarray, steps: int, tol: float, restart: int | None
) -> list[float]:
    """Polak-Ribière+, until `PATIENCE` iterations together gain less than `tol`.

    A step's norm is capped at 1: longer ones saturate the units, and training stalls for good.
    """
    loss, gradient = objective(weights)
    losses = [loss]
    direction = -gradient
    reach = 1.0  # the line search's first try
    for step in range(1, steps + 1):
        norm = float(np.linalg.norm(direction))
        if norm == 0:
            break
        unit = direction / norm
        distance, new_loss, new_gradient = _line_search(
            objective, weights, unit, loss, gradient, reach
        )
        weights += distance * unit
        losses.append(new_loss)
        if step >= PATIENCE and losses[step - PATIENCE] - new_loss < tol:
            break
        stalled = distance == 0
        beta = max(0.0, float(new_gradient @ (new_gradient - gradient) / (gradient @ gradient)))
        direction = beta * direction - new_gradient
        restart_due = restart is not None and step % restart == 0
        if stalled or restart_due or direction @ new_gradient >= 0:
            direction = -new_gradient
        loss, gradient = new_loss, new_gradient
        reach = reach / 10 if stalled else distance
    return losses


def _line_search(
    objective: Objective,
    weights: np.ndarray,
    unit: np.ndarray,
    loss: float,
    gradient: np.ndarray,
    trial: float,
) -> tuple[float, float, np.ndarray]:
    """Secant steps on the slope, until it has lost most of its size.

    Returns the distance along `unit`, and the loss and the gradient there.
    """
    first_slope = float(gradient @ unit)
    # The minimum lies between `low`, the best point so far, and `high`.
    low, low_loss, low_gradient, low_slope = 0.0, loss, gradient, first_slope
    high = np.inf
    for _ in range(LINE_SEARCH_TRIALS):
        trial_loss, trial_gradient = objective(weights + trial * unit)
        slope = float(trial_gradient @ unit)
        root = np.inf
        if slope > low_slope:
            root = low + (trial - low) * low_slope / (low_slope - slope)
        flat = abs(slope) <= -0.2 * first_slope
        at_cap = slope < 0 and trial >= 1
        if trial_loss < low_loss and (flat or at_cap):
            return trial, trial_loss, trial_gradient
        if trial_loss < low_loss and slope < 0:
            low, low_loss, low_gradient, low_slope = trial, trial_loss, trial_gradient, slope
        else:
            high = trial
        if high == np.inf:
            trial = min(root, 4 * trial, 1.0)
        elif low < root < high:
            margin = 0.1 * (high - low)
            trial = min(max(root, low + margin), high - margin)
        else:
            trial = (low + high) / 2
    return low, low_loss, low_gradient
