"""Hears one-hot notes through noise, for the solver of the stream tasks."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

import tgbench

LEAST_NOISE = 0.1  # a clean stream is heard as if it had this much, which keeps evidence finite


class Hearing:
    """One stream, (time, symbols), whose notes last about `usual_note` frames."""

    def __init__(self, stream: np.ndarray, noise: float, usual_note: float) -> None:
        self.evidence = stream / max(noise, LEAST_NOISE) ** 2  # log likelihood, less a constant
        self.symbols = stream.shape[1]
        self.change = -np.log(max(usual_note, 2))

    def rhythm_misfits(self, rhythms: Sequence[np.ndarray]) -> np.ndarray:
        """For notes that cycle through the symbols: how far each rhythm is, at best, from some
        notes in a row that start on the first symbol."""
        # A hearing that is slow to change misses short notes, and a quick one invents them.
        changes = self.change * np.array([0.3, 1, 2])
        return np.min([self._rhythm_misfits(rhythms, change) for change in changes], axis=0)

    def _rhythm_misfits(self, rhythms: Sequence[np.ndarray], change: float) -> np.ndarray:
        moves = _staying(self.symbols)
        for symbol in range(self.symbols):
            moves[symbol, (symbol + 1) % self.symbols] = change
        anywhere = np.zeros(self.symbols)
        _, path = _best_path(self.evidence, moves, anywhere, anywhere)
        notes, counts = tgbench.runs(path)
        size = len(rhythms[0])
        starts = np.flatnonzero(notes[: 1 - size] == 0)
        if not len(starts):
            return np.full(len(rhythms), np.inf)
        windows = sliding_window_view(counts, size)[starts]
        shares = windows / windows.sum(axis=1, keepdims=True)
        return np.array([np.square(shares - each / each.sum()).sum(1).min() for each in rhythms])

    def word_misfits(self, words: Sequence[np.ndarray]) -> np.ndarray:
        """How much less likely the stream is with each word in it than with any notes at all."""
        anywhere = np.zeros(self.symbols)
        free, _ = _best_path(self.evidence, self._free_moves(), anywhere, anywhere)
        return np.array([free - self._likelihood_with(word) for word in words])

    def _free_moves(self) -> np.ndarray:
        return np.where(np.eye(self.symbols), 0, self.change - np.log(self.symbols - 1))

    def _likelihood_with(self, word: np.ndarray) -> float:
        """The states are any notes, then the word's, then any notes again."""
        count = self.symbols
        symbols = np.concatenate([np.arange(count), word, np.arange(count)])
        first, last = count, count + len(word) - 1
        moves = _staying(len(symbols))
        moves[:count, :count] = moves[-count:, -count:] = self._free_moves()
        moves[:count, first] = moves[last, -count:] = self.change
        for state in range(first, last):
            moves[state, state + 1] = self.change
        states = np.arange(len(symbols))
        starts, ends = np.where(states <= first, 0, -np.inf), np.where(states >= last, 0, -np.inf)
        return _best_path(np.ascontiguousarray(self.evidence[:, symbols]), moves, starts, ends)[0]


def _staying(states: int) -> np.ndarray:
    return np.where(np.eye(states), 0, -np.inf)


@tgbench.compiled()
def _best_path(
    evidence: np.ndarray, moves: np.ndarray, starts: np.ndarray, ends: np.ndarray
) -> tuple[float, np.ndarray]:
    """Viterbi's algorithm, on logarithms: the best total, and each frame's state."""
    length, states = evidence.shape
    sources, targets = np.nonzero(np.isfinite(moves))
    totals = np.full((length, states), -np.inf)
    came_from = np.zeros((length, states), np.int64)
    totals[0] = starts + evidence[0]
    for time in range(1, length):
        for move in range(len(sources)):
            source, target = sources[move], targets[move]
            total = totals[time - 1, source] + moves[source, target] + evidence[time, target]
            if total > totals[time, target]:
                totals[time, target] = total
                came_from[time, target] = source
    path = np.empty(length, np.int64)
    path[-1] = (totals[-1] + ends).argmax()
    for time in range(length - 1, 0, -1):
        path[time - 1] = came_from[time, path[time]]
    return (totals[-1] + ends).max(), path
