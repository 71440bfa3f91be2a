"""Full-batch optimisers. Each changes `weights` in place, and returns each iteration's loss."""

from collections.abc import Callable

import numpy as np
from numba import njit

Objective = Callable[[np.ndarray], tuple[float, np.ndarray]]

LINE_SEARCH_TRIALS = 12


def adam(objective: Objective, weights: np.ndarray, steps: int, rate: float) -> list[float]:
    """Adam with the gradient's norm clipped at 1. It ends on the best weights that it met, since
    a recurrent net's loss can jump at any step."""
    moments, best, lowest, losses = np.zeros((2, len(weights))), weights.copy(), np.inf, []
    for step in range(1, steps + 1):
        loss, gradient = objective(weights)
        losses.append(loss)
        if loss < lowest:
            best[:], lowest = weights, loss
        _adam_step(weights, gradient, moments, step, rate)
    weights[:] = best
    return losses


@njit(cache=True, fastmath=True, error_model="numpy")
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
    """Polak-Ribière+, until an iteration gains less than `tol` and a restart does no better.

    A step's norm is capped at 1: longer ones saturate the units, and training stalls for good.
    """
    loss, gradient = objective(weights)
    direction, losses, reach, stalled = -gradient, [loss], 1.0, False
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
        if loss - new_loss < tol and stalled:
            break
        stalled = loss - new_loss < tol
        beta = max(0.0, float(new_gradient @ (new_gradient - gradient) / (gradient @ gradient)))
        direction = beta * direction - new_gradient
        if stalled or (restart and step % restart == 0) or direction @ new_gradient >= 0:
            direction = -new_gradient
        loss, gradient, reach = new_loss, new_gradient, distance or reach
    return losses


def _line_search(
    objective: Objective,
    weights: np.ndarray,
    unit: np.ndarray,
    loss: float,
    gradient: np.ndarray,
    trial: float,
) -> tuple[float, float, np.ndarray]:
    """Secant steps on the slope, until it has lost most of its size."""
    start = float(gradient @ unit)
    best, low_slope, high = (0.0, loss, gradient), start, np.inf
    for _ in range(LINE_SEARCH_TRIALS):
        low = best[0]
        trial_loss, trial_gradient = objective(weights + trial * unit)
        slope = float(trial_gradient @ unit)
        root = (
            low + (trial - low) * low_slope / (low_slope - slope) if slope > low_slope else np.inf
        )
        if trial_loss < best[1] and (abs(slope) <= -0.2 * start or (slope < 0 and trial >= 1)):
            return trial, trial_loss, trial_gradient
        if trial_loss < best[1] and slope < 0:
            best, low_slope = (trial, trial_loss, trial_gradient), slope
        else:
            high = trial
        if high < np.inf:
            margin = 0.1 * (high - best[0])
            inside = best[0] < root < high
            trial = (
                min(max(root, best[0] + margin), high - margin) if inside else (best[0] + high) / 2
            )
        else:
            trial = min(root, 4 * trial, 1.0)
    return best
